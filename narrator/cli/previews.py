"""What a correction changes, in plain words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from ledger import LedgerError, Request, places
from ledger.corrections import Plan
from ledger.games.table.events import DieRolled, TotalClaimed
from ledger.games.table.races import Race
from ledger.notation.dice import tokens
from ledger.scribe import Scribe
from ledger.view import View
from ledger.words import dollars, listed
from narrator import games
from narrator.cli import views
from narrator.document import Block, section


def edits(view: View, plan: Plan) -> Iterator[str]:
    texts = dict(view.lines())
    for edit in plan.edits:
        was = f"“{texts.get(edit.before or edit.entry)}”"
        yield {
            "amend": f"Entry {edit.entry}, {was}, becomes “{edit.text}”.",
            "void": f"Entry {edit.entry}, {was}, is dropped.",
            "insert": f"“{edit.text}” goes in before entry {edit.before}, {was}.",
            "stand": f"Entry {edit.entry}, {was}, stands; the true “{edit.text}” goes on record.",
        }[edit.action]


def effects(old: View, new: View) -> list[str]:
    return [*_races(old, new), *_sheets(old, new)] or ["No result or sheet changes."]


def after(view: View, plan: Plan) -> View:
    return View(view.history, plan.steps, plan.state)


def notice(view: View, plan: Plan, why: str, seal: str) -> list[str]:
    """Short enough for the group chat."""
    changed = effects(view, after(view, plan))
    more = [f"...and {len(changed) - 8} smaller changes."] if len(changed) > 9 else []
    reason = [f"Why: {why}"] if why else []
    head = f"Correction to {view.state.title}"
    return [
        head,
        *edits(view, plan),
        *reason,
        *(changed[:8] + more if more else changed),
        f"Seal: {seal[:16]}",
    ]


def amended_line(view: View, entry: int, line: str) -> str:
    """Bare dice keep the words of the roll that they replace."""
    position = view.history.position(entry)
    if position is None or not line.strip() or not tokens(line):
        return line
    step = view.history.steps[position]
    if not any(isinstance(event, DieRolled | TotalClaimed) for event in step.events):
        return line
    # Spelled afresh, as the typed line may be hurried, forced or have names among its dice.
    words = (view.game.spell(view.history.state_after(position), step.command) or step.text).split()
    while words and tokens(words[-1]):
        words.pop()
    return " ".join([*words, line])


def what_if(view: View, race: int, tries: Sequence[str]) -> tuple[View, list[Block]]:
    requests = []
    for text in tries:
        place, colon, line = text.partition(":" if ":" in text else "=")
        if not colon:
            raise LedgerError(
                "--what-if takes a place and its roll.", "For example: --what-if 'leg 2: 61 23'"
            )
        entry = places.find(view, place, race)
        requests.append(Request("amend", entry, amended_line(view, entry, line.strip())))
    plan = Scribe(view.history).plan(requests)
    new = after(view, plan)
    last = max(
        (index for index, it in enumerate(new.steps) if it.number in view.race(race).entries),
        default=0,
    )
    trouble = [
        f"Entry {it.step.number}, “{it.step.text}”, would be impossible." for it in plan.conflicts
    ]
    shown = View(view.history, new.steps[: last + 1])
    lines = [*edits(view, plan), *_races(view, new, race), *trouble[:5]]
    return shown, section("What if (nothing is written)", lines, 2)


def _races(old: View, new: View, only: int | None = None) -> Iterator[str]:
    pay = games.part("cli", old.game, "audits").PAY
    before, now = ({race.rolls["race"]: race for race in view.races} for view in (old, new))
    by_turn = {race.turn: race for race in new.races}
    for key, race in before.items():
        if only not in (None, race.number):
            continue
        other = now.get(key) or by_turn.get(race.turn)
        was, becomes = (
            _result(old, race, pay),
            _result(new, other, pay) if other else "it is not run",
        )
        if was != becomes:
            yield f"Race {race.number}: {becomes}. Before: {was}."
    turns = {race.turn for race in old.races}
    for race in new.races:
        if race.turn not in turns and race.rolls["race"] not in before and not only:
            yield f"A new race {race.number}: {_result(new, race, pay)}."


def _result(view: View, race: Race, pay: str) -> str:
    name = view.state.name
    totals = ", ".join(f"{name(player)} {total}" for player, total in race.totals.items())
    winners = listed(
        f"{name(player)} wins" + f" {paid} {pay}" * bool(paid)
        for player, paid in race.outcome().items()
    )
    return f"{(winners or 'nobody wins') if race.finished else 'unfinished'} ({totals})"


def _sheets(old: View, new: View) -> Iterator[str]:
    before, now = (_summaries(view) for view in (old, new))
    labels = views.own(old).LABELS
    for player in before | now:
        if player not in before or player not in now:
            name = (before | now)[player]["name"]
            yield f"{name} {'joins' if player in now else 'is out of'} the game."
        elif changed := list(_differences(before[player], now[player], labels)):
            yield f"{now[player]['name']}: {'; '.join(changed)}."


def _summaries(view: View) -> dict[str, dict[str, Any]]:
    sheets = views.sheets_data(view, None)
    return {
        it.player: sheets[it.player] | {"titles in reach": it.on_course} for it in view.standings()
    }


def _differences(old: dict[str, Any], new: dict[str, Any], labels: dict[str, str]) -> Iterator[str]:
    for key, was in old.items():
        now, label = new[key], labels.get(key, key.replace("_", " "))
        if was == now:
            continue
        if isinstance(was, bool):
            yield f"{'now' if now else 'no longer'} {label}"
        elif not isinstance(was, list):
            shown = dollars if key == "cash" else str
            yield f"{label} goes from {shown(was)} to {shown(now)}"
        else:
            had, has = (
                {it["name"]: it for it in items if isinstance(it, dict)} for items in (was, now)
            )
            names = Counter(list(had) or was), Counter(list(has) or now)
            for verb, moved in (("gains", names[1] - names[0]), ("loses", names[0] - names[1])):
                yield from [f"{verb} {listed(moved.elements())} ({label})"] if moved else []
            for name in (it for it in had if it in has):
                yield from (
                    f"{name} {change}" for change in _differences(had[name], has[name], labels)
                )
