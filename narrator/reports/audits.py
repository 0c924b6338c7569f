"""The steward's report on one race."""

from collections.abc import Iterable, Iterator

from msgspec import to_builtins

from ledger.analysis.audit import Alternative, Audit
from ledger.history.revisions import Revision
from ledger.history.view import GameView
from ledger.model.events import DieRolled, TotalClaimed
from ledger.model.races import Race
from ledger.model.words import listed
from narrator.document import Block, Grid, Heading, bold, paragraph, section
from narrator.figures import Stage
from narrator.presenter import Presenter
from narrator.reports import chances


def clock(time: str) -> str:
    return time[:19].replace("T", " ")


def roller(die: DieRolled) -> str:
    return "program" if die.by_program else "table"


def totals_words(view: GameView, race: Race) -> str:
    return ", ".join(f"{view.state.name(player)} {total}" for player, total in race.totals.items())


def _dice(stages: Iterable[Stage], full: bool) -> Iterator[Block]:
    for it in stages:
        where = f"{'entries' if len(it.entries) > 1 else 'entry'} {', '.join(map(str, it.entries))}"
        yield Heading(f"{it.title} ({where}{f', {clock(it.time)}' if full else ''})", 3)
        by_program = any(row.die and row.die.by_program for row in it.rows)
        shown = [
            n for n, name in enumerate(it.columns) if full or by_program or name != "Rolled by"
        ]
        if it.rows:
            cells = [[row.cells[n] for n in shown] for row in it.rows]
            yield Grid([it.columns[n] for n in shown], cells)
        yield paragraph(it.outcome)


def change_words(change: Revision) -> str:
    subject = f"Entry {change.target}, “{change.was}”,"
    if not change.was:
        subject = f"The correction in entry {change.target}"
    what = {
        "amend": f"Entry {change.target} was “{change.was}”, and became “{change.now}”",
        "void": f"{subject} was dropped",
        "undo": f"{subject} was undone",
        "redo": f"{subject} was brought back",
        "insert": f"Entry {change.target}, “{change.now}”, was inserted",
        "stand": f"{subject} stands, though the truth was “{change.now}”",
    }[change.action]
    why = f" Reason: {change.why}" if change.why else ""
    taken_back = "" if change.in_force else ", since taken back"
    return f"{what} (entry {change.entry}, {clock(change.time)}{taken_back}).{why}"


def report(presenter: Presenter, audit: Audit, full: bool = False) -> Iterator[Block]:
    """The verdict and the dice come first. Unless it is `full`, what is no news is left out."""
    view = presenter.view
    race, state = audit.race, view.state
    yield Heading(f"Race {race.number}, turn {race.turn}: the steward's report", 1)
    winners = listed(map(state.name, race.outcome())) or "Nobody"
    verdict = f"{winners} won." if race.finished else "Still running."
    yield paragraph(f"{bold(verdict)} Totals: {totals_words(view, race)}.")
    yield from _dice(presenter.audits.stages(state, race), full)
    yield from presenter.audits.report(view, race, full)
    yield from chances.review(view, view.game.chances.review(race))
    yield from section("Sent from phones", _from_phones(view, audit))
    yield from section(
        "Unverified totals",
        (
            f"Entry {step.number}: {state.name(event.player)}'s {event.total} is unverified, as "
            "no dice were kept."
            for step in audit.steps
            for event in step.events
            if isinstance(event, TotalClaimed) and event.player in race.totals
        ),
    )
    yield from section(
        "Forced lines",
        (
            f"Entry {step.number}, “{step.text}”, overruled {listed(step.forced.codes)}."
            for step in audit.steps
            if step.forced
        ),
    )
    yield from section("Corrections", map(change_words, audit.changes))
    switches = [
        f"{name} {value}"
        for name, value in audit.switches.items()
        if full or value != state.switches[name].values[0]
    ]
    in_force = [f"In force: {', '.join(switches)}."] if switches else []
    others = [_alternative(view, it, presenter.terms.unit) for it in audit.alternatives]
    if full and race.finished and not others:
        others = ["No other value of a switch changes the winner or the reward."]
    # A switch that only changes the reward is no news.
    if full or any(set(it.outcome or [""]) != set(race.outcome()) for it in audit.alternatives):
        in_force += others
    yield from section("Switches", in_force)
    agreement = ["The rules give exactly what is stored."] if full else []
    yield from section("Decided again", audit.differences or agreement)
    yield paragraph(f"Seal: {view.seal}")


def _sent(view: GameView, audit: Audit) -> dict[int, str]:
    """The name of whoever sent each line, or a reroll of it, from their own seat."""
    numbers, sent = {it.number for it in audit.steps}, {}
    for entry in view.entries[min(numbers, default=1) - 1 :]:
        about = {entry.number, *(it.entry for it in getattr(entry.command, "edits", ()))}
        if entry.margin.seat and about & numbers:
            sent[entry.number] = view.state.sender(entry.margin.seat)
    return sent


def _from_phones(view: GameView, audit: Audit) -> Iterator[str]:
    sent = _sent(view, audit)
    for name in dict.fromkeys(sent.values()):
        entries = [str(number) for number, it in sent.items() if it == name]
        which = f"{'entries' if len(entries) > 1 else 'entry'} {listed(entries)}"
        yield f"{name[:1].upper()}{name[1:]}'s seat sent {which}."


def _alternative(view: GameView, alternative: Alternative, pay: str) -> str:
    rule = f"With {alternative.switch} {alternative.value},"
    if alternative.outcome is None:
        return f"{rule} the race would have needed other dice, so the winner might differ."
    winners = [
        f"{view.state.name(who)} would have won, for {paid} {pay}"
        for who, paid in alternative.outcome.items()
    ]
    return f"{rule} {listed(winners) or 'nobody would have won'}."


def data(view: GameView, audit: Audit) -> dict[str, object]:
    race, state = audit.race, view.state
    dice = [
        {
            "entry": step.number,
            "time": step.time,
            "player": state.name(die.player),
            "purpose": die.purpose,
            "sides": die.sides,
            "face": die.face,
            "stat": die.stat,
            "against": die.against,
            "result": die.result,
            "rolled_by": roller(die),
            "fate": die.fate,
        }
        for step in audit.steps
        for die in step.events
        if isinstance(die, DieRolled) and die.player in race.totals
    ]
    alternatives = [
        {
            "switch": it.switch,
            "value": it.value,
            "outcome": it.outcome and {state.name(who): paid for who, paid in it.outcome.items()},
        }
        for it in audit.alternatives
    ]
    return {
        "race": race.number,
        "turn": race.turn,
        "finished": race.finished,
        **race.facts(state),
        "entries": race.entries,
        "dice": dice,
        **chances.review_data(view, view.game.chances.review(race)),
        "switches": audit.switches,
        "alternatives": alternatives,
        "seats": [{"entry": entry, "seat": it} for entry, it in _sent(view, audit).items()],
        "forced": [
            {"entry": it.number, **to_builtins(it.forced)} for it in audit.steps if it.forced
        ],
        "corrections": [change._asdict() for change in audit.changes],
        "differences": audit.differences,
    }
