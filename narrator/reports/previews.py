"""A correction in plain words: before it is written, for the group chat, or as a what-if."""

from collections.abc import Iterator, Sequence

from ledger import LedgerError
from ledger.history.corrections import Conflict, Plan
from ledger.history.scribe import Scribe
from ledger.history.view import GameView, View
from ledger.language import amendments, places
from ledger.model.entries import Step
from ledger.model.words import counted, listed
from narrator.document import Block, section
from narrator.presenter import Presenter
from narrator.reports import answers, effects


def edits(view: GameView, plan: Plan) -> Iterator[str]:
    texts = dict(view.lines())
    for edit in plan.edits:
        was = f"“{texts.get(edit.before or edit.entry)}”"
        same = edit.text == texts.get(edit.entry)
        becomes = "is read again, as typed" if same else f"becomes “{edit.text}”"
        yield {
            "amend": f"Entry {edit.entry}, {was}, {becomes}.",
            "void": f"Entry {edit.entry}, {was}, is dropped.",
            "insert": f"“{edit.text}” goes in before entry {edit.before}, {was}.",
            "stand": f"Entry {edit.entry}, {was}, stands; the true “{edit.text}” goes on record.",
        }[edit.action]


def told(presenter: Presenter, step: Step, place: int | None = None) -> str:
    """What a line did, played where it stands or just before the entry `place`."""
    history = presenter.view.history
    before = history.state_after(history.position(place or step.number) or 0)
    return next(iter(answers.of_step(presenter, step, before)), step.text)


def in_plain_words(presenter: Presenter, plan: Plan) -> Iterator[str]:
    old, new = ({it.number: it for it in steps} for steps in (presenter.view.steps, plan.steps))
    for index, edit in enumerate(plan.edits):
        if edit.entry in old:
            yield f"{'Was' if edit.command else 'Dropped'}: {told(presenter, old[edit.entry])}"
        if edit.command:
            # Only the first edit is played on a state that the ledger has.
            words = edit.text if index else told(presenter, new[edit.entry], edit.before)
            yield f"{'Added' if edit.before else 'Now'}: {words}"


def breakage(view: GameView, plan: Plan) -> str:
    """In one sentence, that later lines would no longer hold, and where."""
    broken = counted(len(plan.conflicts), "later line")
    return f"This change breaks {broken}, {listed(_by_race(view, plan))}."


def conflicts(view: GameView, plan: Plan) -> Iterator[Block]:
    for where, broken in _by_race(view, plan).items():
        lines = (f"Entry {it.step.number}, “{it.step.text}”: {it.refusal.message}" for it in broken)
        yield from section(f"Impossible {where}", lines)


def _by_race(view: GameView, plan: Plan) -> dict[str, list[Conflict]]:
    races = {
        entry: f"in race {it.number}"
        for it in view.races
        for entry in (*it.entries, *it.rolls.values())
    }
    groups: dict[str, list[Conflict]] = {}
    for it in plan.conflicts:
        groups.setdefault(races.get(it.step.number, "between races"), []).append(it)
    return groups


def after(view: GameView, plan: Plan) -> GameView:
    return View(view.history, plan.steps, plan.state)


def notice(view: GameView, plan: Plan, why: str) -> str:
    """For the group chat: one sentence on what it did to the results, or else to the sheets."""
    new = after(view, plan)
    results = list(effects.overturned(view, new)) or list(effects.rescored(view, new))
    players = {**view.state.players, **new.state.players}
    changed = [players[it].name for it in view.game.changed_sheets(view.state, new.state)]
    if results:
        news = "; ".join(results)
    elif changed:
        sheets = listed(f"{it}'s" for it in changed)
        change = "sheets change" if changed[1:] else "sheet changes"
        news = f"Correction: {sheets} {change}, but no result does"
    else:
        news = "Correction: no result or sheet changes"
    return news + (f" ({why.rstrip('.')})." if why else ".")


def what_if(presenter: Presenter, race: int, tries: Sequence[str]) -> tuple[GameView, list[Block]]:
    view, scribe, requests = presenter.view, Scribe(presenter.view.history), []
    for text in tries:
        place, colon, line = text.partition(":" if ":" in text else "=")
        if not colon:
            raise LedgerError(
                "--what-if takes a place and its roll.", "For example: --what-if 'leg 2: 61 23'"
            )
        entry = places.find(view.history, place, race)
        requests.append(
            amendments.of_entry(scribe.interpreter(), view.history, entry, line.strip())
        )
    plan = scribe.plan(requests)
    new = after(view, plan)
    last = max(
        (index for index, it in enumerate(new.steps) if it.number in view.race(race).entries),
        default=0,
    )
    trouble = [
        f"Entry {it.step.number}, “{it.step.text}”, would be impossible." for it in plan.conflicts
    ]
    shown: GameView = View(view.history, new.steps[: last + 1])
    lines = [*edits(view, plan), *effects.on_races(presenter, new, race), *trouble[:5]]
    return shown, section("What if (nothing is written)", lines, 2)
