"""The parts of a ceremony that both games have."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from ledger.history.view import GameView
from ledger.model.events import GameStarted, TurnStarted
from ledger.model.races import Race
from narrator.story import careers
from narrator.story import table_facts as f
from narrator.story.beats import Beat, Plan, beat, reworded, told
from narrator.story.facts import Fact, cast

# A title lost by no more than one small win is a near miss.
_CLOSE = 3


def whole_game(view: GameView) -> tuple[int, ...]:
    """The first line and the latest turn, for what is true of the game as a whole."""
    marks = [
        it.number
        for it in view.steps
        if any(isinstance(e, GameStarted | TurnStarted) for e in it.events)
    ]
    return tuple(dict.fromkeys((marks[0], marks[-1])))


def welcome(view: GameView) -> Plan:
    state = view.state
    fact = f.Welcome(
        entries=whole_game(view),
        how="final" if state.ended else "provisional",
        title=state.title,
        cast=[cast(state, it) for it in state.players],
        turns=state.turn,
        races=sum(it.finished for it in view.races),
    )
    note = [told(f.Unofficial(entries=fact.entries))] if state.players else []
    return Plan(None, [[told(fact), *(reworded("unofficial", it.facts[0]) for it in note)]])


def award(view: GameView, name: str, holders: Sequence[str], entries: Iterable[int]) -> f.Award:
    people = [cast(view.state, player) for player in holders]
    how = "provisional" if not view.state.ended else "shared" if people[1:] else "won"
    return f.Award(
        entries=tuple(entries) or whole_game(view),
        how=how if people else "unclaimed",
        title=name,
        holders=people,
        who=people[0] if people else "",
    )


def title(build_up: Iterable[Beat], award: f.Award, after: Iterable[Beat] = ()) -> Plan:
    return Plan(None, [[*build_up, told(award), *after]], label=award.title, kind="title")


def crown(
    view: GameView,
    award: f.Award,
    points: Mapping[str, int],
    unit: str,
    name: Callable[[Race], str],
) -> Plan:
    """The last title: the margin, then the name, then how it was earned."""
    build_up = [reworded(it.key, it) for it in _margin(view, award, points, unit)]
    after = [reworded(it.key, it) for it in _best_wins(view, award, unit, name)]
    last_word = [beat("curtain", cites=award.entries)] * view.state.ended
    return title(build_up, award, [*careers.crowned(view, award), *after, *last_word])


def _margin(view: GameView, award: f.Award, points: Mapping[str, int], unit: str) -> Iterator[Fact]:
    if len(points) < 2:
        return
    first, second = sorted(points, key=lambda player: -points[player])[:2]
    gap = points[first] - points[second]
    yield f.Margin(
        entries=award.entries,
        how="tied" if not gap else "close" if gap <= _CLOSE else "clear",
        rival=cast(view.state, second),
        leaders=award.holders,
        points=points[first],
        rival_points=points[second],
        gap=gap,
        unit=unit,
    )


def _best_wins(
    view: GameView, award: f.Award, unit: str, name: Callable[[Race], str]
) -> Iterator[Fact]:
    for who in award.holders:
        if wins := [race for race in view.races if who.id in race.winners]:
            paid, _, race = max((it.outcome()[who.id], it.number, it) for it in wins)
            yield f.BestWin(
                entries=tuple(it.decided_by for it in wins),
                who=who,
                race=name(race),
                paid=paid,
                unit=unit,
                wins=len(wins),
            )
