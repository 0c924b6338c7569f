"""How two versions of a campaign differ in their results and sheets, in plain words."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from ledger.games.table.races import Race
from ledger.view import View
from ledger.words import listed
from narrator import games
from narrator.cli import views
from narrator.cli.audits import totals_words

Sheet = dict[str, Any]


def between(old: View, new: View) -> list[str]:
    return [*on_races(old, new), *_on_sheets(old, new)] or ["No result or sheet changes."]


def on_races(old: View, new: View, only: int | None = None) -> Iterator[str]:
    before, now = ({race.rolls["race"]: race for race in view.races} for view in (old, new))
    by_turn = {race.turn: race for race in new.races}
    for entry, race in before.items():
        if only not in (None, race.number):
            continue
        other = now.get(entry) or by_turn.get(race.turn)
        was = _result(old, race)
        becomes = _result(new, other) if other else "it is not run"
        if was != becomes:
            yield f"Race {race.number}: {becomes}. Before: {was}."
    turns = {race.turn for race in old.races}
    for race in new.races:
        if race.turn not in turns and race.rolls["race"] not in before and not only:
            yield f"A new race {race.number}: {_result(new, race)}."


def _result(view: View, race: Race) -> str:
    if not race.finished:
        return f"unfinished ({totals_words(view, race)})"
    unit, name = games.part("cli", view.game, "audits").PAY, view.state.name
    winners = listed(
        f"{name(player)} wins {paid} {unit}" if paid else f"{name(player)} wins"
        for player, paid in race.outcome().items()
    )
    return f"{winners or 'nobody wins'} ({totals_words(view, race)})"


def _on_sheets(old: View, new: View) -> Iterator[str]:
    before, now = _summaries(old), _summaries(new)
    for player in before | now:
        if player not in before:
            yield f"{now[player]['name']} joins the game."
        elif player not in now:
            yield f"{before[player]['name']} is out of the game."
        elif changed := list(_differences(old, before[player], now[player])):
            yield f"{now[player]['name']}: {'; '.join(changed)}."


def _summaries(view: View) -> dict[str, Sheet]:
    sheets = views.sheets_data(view, None)
    return {
        row.player: sheets[row.player] | {"titles in reach": row.on_course}
        for row in view.standings()
    }


def _differences(view: View, old: Sheet, new: Sheet) -> Iterator[str]:
    own = views.own(view)
    for key, was in old.items():
        now, label = new[key], own.LABELS.get(key, key.replace("_", " "))
        if was == now:
            continue
        if isinstance(was, bool):
            yield f"{'now' if now else 'no longer'} {label}"
        elif isinstance(was, list):
            yield from _list_differences(view, label, was, now)
        else:
            shown = own.FORMATS.get(key, str)
            yield f"{label} goes from {shown(was)} to {shown(now)}"


def _list_differences(view: View, label: str, was: list[Any], now: list[Any]) -> Iterator[str]:
    """A list holds either names, or possessions with figures of their own."""
    had, has = _by_name(was), _by_name(now)
    old_names, new_names = Counter(list(had) or was), Counter(list(has) or now)
    if gained := new_names - old_names:
        yield f"gains {listed(gained.elements())} ({label})"
    if lost := old_names - new_names:
        yield f"loses {listed(lost.elements())} ({label})"
    for name in had:
        if name in has:
            for change in _differences(view, had[name], has[name]):
                yield f"{name} {change}"


def _by_name(items: list[Any]) -> dict[str, Sheet]:
    return {item["name"]: item for item in items if isinstance(item, dict)}
