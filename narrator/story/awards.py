"""The parts of a ceremony that both games have."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from ledger.core.view import TableView
from ledger.games.table.races import Race
from narrator.story import table_facts as f
from narrator.story.facts import Fact, Passage, cast

# A title lost by no more than one small win is a near miss.
_CLOSE = 3


def last_entry(view: TableView) -> tuple[int, ...]:
    return (view.steps[-1].number,)


def welcome(view: TableView) -> Passage:
    state = view.state
    fact = f.Welcome(
        entries=last_entry(view),
        how="final" if state.ended else "provisional",
        title=state.title,
        cast=[cast(state, it) for it in state.players],
        turns=state.turn,
        races=sum(it.finished for it in view.races),
    )
    return Passage(paragraphs=[[fact]])


def title(
    view: TableView,
    name: str,
    holders: Sequence[str],
    build_up: Iterable[Fact] = (),
    after: Iterable[Fact] = (),
) -> Passage:
    people = [cast(view.state, player) for player in holders]
    how = (
        "unclaimed"
        if not people
        else "provisional"
        if not view.state.ended
        else "shared"
        if people[1:]
        else "won"
    )
    award = f.Award(
        entries=last_entry(view),
        how=how,
        title=name,
        holders=people,
        who=people[0] if people else "",
    )
    return Passage(paragraphs=[[*build_up, award, *after]], label=name, kind="title")


def margin(view: TableView, points: Mapping[str, int], unit: str) -> Iterator[Fact]:
    if len(points) < 2:
        return
    first, second = sorted(points, key=lambda player: -points[player])[:2]
    gap = points[first] - points[second]
    yield f.Margin(
        entries=last_entry(view),
        how="tied" if not gap else "close" if gap <= _CLOSE else "clear",
        rival=cast(view.state, second),
        leaders=[cast(view.state, it) for it in points if points[it] == points[first]],
        points=points[first],
        rival_points=points[second],
        gap=gap,
        unit=unit,
    )


def best_wins(
    view: TableView, holders: Sequence[str], unit: str, name: Callable[[Race], str]
) -> Iterator[Fact]:
    for player in holders:
        if wins := [race for race in view.races if player in race.winners]:
            race = max(reversed(wins), key=lambda it: it.outcome()[player])
            yield f.BestWin(
                entries=(race.entries[-1],),
                who=cast(view.state, player),
                race=name(race),
                paid=race.outcome()[player],
                unit=unit,
                wins=len(wins),
            )
