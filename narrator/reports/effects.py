"""How two versions of a campaign differ in their results and sheets, in plain words."""

from collections import Counter
from collections.abc import Iterator, Mapping

from msgspec import to_builtins

from ledger.history.view import GameView
from ledger.model.races import Race
from ledger.model.words import dollars, listed
from narrator.presenter import Presenter
from narrator.reports.audits import totals_words

Fields = Mapping[str, object]


def between(old: Presenter, new: GameView) -> list[str]:
    return [*on_races(old, new), *_on_sheets(old, new)] or ["No result or sheet changes."]


def on_races(presenter: Presenter, new: GameView, only: int | None = None) -> Iterator[str]:
    old, unit = presenter.view, presenter.terms.unit
    before, now = ({race.rolls["race"]: race for race in view.races} for view in (old, new))
    by_turn = {race.turn: race for race in new.races}
    for entry, race in before.items():
        if only not in (None, race.number):
            continue
        other = now.get(entry) or by_turn.get(race.turn)
        was = _result(old, race, unit)
        becomes = _result(new, other, unit) if other else "it is not run"
        if was != becomes:
            yield f"Race {race.number}: {becomes}. Before: {was}."
    turns = {race.turn for race in old.races}
    for race in new.races:
        if race.turn not in turns and race.rolls["race"] not in before and not only:
            yield f"A new race {race.number}: {_result(new, race, unit)}."


def _rerun(old: GameView, new: GameView) -> Iterator[tuple[Race, Race]]:
    """The races that are in both versions."""
    now = {race.turn: race for race in new.races}
    return ((it, now[it.turn]) for it in old.races if it.turn in now)


def overturned(old: GameView, new: GameView) -> Iterator[str]:
    for was, now in _rerun(old, new):
        if was.finished and now.finished and set(was.outcome()) != set(now.outcome()):
            winners = [new.state.name(it) for it in now.outcome()]
            wins = f"{listed(winners) or 'nobody'} {'win' if winners[1:] else 'wins'}"
            takes = f" and takes {listed(now.spoils())}" if now.spoils() else ""
            yield f"Race {now.number} overturned: {wins}{takes}"
    was_run, is_run = ({it.turn: it for it in view.races if it.finished} for view in (old, new))
    for turn in sorted(was_run.keys() - is_run.keys()):
        yield f"Race {was_run[turn].number} no longer has a result"
    for turn in sorted(is_run.keys() - was_run.keys()):
        winners = [new.state.name(it) for it in is_run[turn].outcome()]
        yield f"Race {is_run[turn].number} is now won by {listed(winners) or 'nobody'}"


def rescored(old: GameView, new: GameView) -> Iterator[str]:
    for was, now in _rerun(old, new):
        if was.totals != now.totals:
            same = ", with the same result" if was.finished else ""
            same = same if now.finished else " so far"
            yield f"Race {now.number} corrected to {totals_words(new, now)}{same}"


def _result(view: GameView, race: Race, unit: str) -> str:
    if not race.finished:
        return f"unfinished ({totals_words(view, race)})"
    name = view.state.name
    winners = listed(
        f"{name(player)} wins {paid} {unit}" if paid else f"{name(player)} wins"
        for player, paid in race.outcome().items()
    )
    return f"{winners or 'nobody wins'} ({totals_words(view, race)})"


def _on_sheets(old: Presenter, new: GameView) -> Iterator[str]:
    before, now = _summaries(old.view), _summaries(new)
    for player in before | now:
        if player not in before:
            yield f"{now[player]['name']} joins the game."
        elif player not in now:
            yield f"{before[player]['name']} is out of the game."
        elif changed := list(_differences(old.terms.labels, before[player], now[player])):
            yield f"{now[player]['name']}: {'; '.join(changed)}."


def _summaries(view: GameView) -> dict[str, Fields]:
    sheets = dict(zip(view.state.players, to_builtins(view.game.sheets(view.state)), strict=True))
    return {
        row.player: sheets[row.player] | {"if it ended now": row.on_course}
        for row in view.standings()
    }


def _differences(labels: Mapping[str, str], old: Fields, new: Fields) -> Iterator[str]:
    for key, was in old.items():
        now, label = new[key], labels.get(key, key.replace("_", " "))
        if was == now:
            continue
        if isinstance(was, bool):
            yield f"{'now' if now else 'no longer'} {label}"
        elif isinstance(was, list) and isinstance(now, list):
            yield from _list_differences(labels, label, was, now)
        else:
            was, now = (dollars(int(str(it))) if key == "cash" else it for it in (was, now))
            yield f"{label} goes from {was} to {now}"


def _list_differences(
    labels: Mapping[str, str], label: str, was: list[object], now: list[object]
) -> Iterator[str]:
    """A list holds either names, or possessions with figures of their own."""
    had, has = _by_name(was), _by_name(now)
    old_names, new_names = Counter(list(had) or was), Counter(list(has) or now)
    if gained := new_names - old_names:
        yield f"gains {listed(gained.elements())} ({label})"
    if lost := old_names - new_names:
        yield f"loses {listed(lost.elements())} ({label})"
    for name in had:
        if name in has:
            for change in _differences(labels, had[name], has[name]):
                yield f"{name} {change}"


def _by_name(items: list[object]) -> dict[object, Fields]:
    return {item["name"]: item for item in items if isinstance(item, dict)}
