"""What the prompt asks and shows in Stride."""

import re
from collections.abc import Iterator

from ledger import Refusal
from ledger.core.scribe import Recorded
from ledger.core.words import counted, listed
from ledger.games.stride import events as e
from ledger.games.stride.content import STATS
from ledger.games.stride.owed import must_rest
from ledger.games.stride.state import StrideState
from ledger.games.table.owed import Owed
from ledger.notation.details import keyword
from narrator.messages import Message
from narrator.presenter import Asking
from narrator.talk import Desk, Shown, Talk, ask, ask_dice


def asking(state: StrideState, owing: list[Owed]) -> Asking:
    first, names = owing[0], [state.name(it.player) for it in owing if it.player]
    name, choices = "".join(names[:1]), listed(first.choices, "or")
    training = f"{name}: train speed 3 4"
    match first.kind:
        case "pack":
            return Asking(f"The setting: {choices}", "pack", "pack horses")
        case "racer":
            example = "racer Sand Shark: speed 4, stamina 3, power 3, tactics 2"
            return Asking("Who is running?", example=example)
        case "turn" if not state.turn:
            return Asking("When everyone is in, type `turn`.", example="turn")
        case "turn" | "end" as then:
            return Asking(f"{state.date} is settled. Any bonds, then `{then}`.", example=then)
        case "card":
            return Asking(f"{state.date}: the card", "card", "card 6H")
        case "train":
            left = counted(state.players[first.player or ""].catch_up, "more pre-season training")
            return Asking(f"{name} may roll {left}, or say `ready`", f"{name}: train", training)
    opening = f"{name}: train" if state.preseason else f"{name}:"
    return Asking(f"{state.date}: {listed(names)} to {choices}", opening, training)


def reminders(state: StrideState) -> list[Asking]:
    if state.ended:
        return [Asking("The season is over.", example="ceremony")]
    resting = listed(map(state.name, must_rest(state)))
    when = "next" if state.resolved else "this"
    return [Asking(f"{resting} must rest {when} turn.")] if resting else []


def useful_verbs(state: StrideState) -> tuple[str, ...]:
    if not state.turn:
        return "racer", "rule"
    if state.preseason:
        return "train", "bond"
    attend = ("snack" if state.free_snacks else "attend",) if state.event.offer else ()
    return "rest", "race", "train", *attend, "pass", "bond", "racer"


def teach(desk: Desk, line: str, refusal: Refusal) -> Talk[str | None]:
    """Ask for the dice or the choice that the line lacks, and return the line with them."""
    lacking = re.search(r"(?i)\b(?:(attend|rest|snack|race)s?|trains? (\w+))\.?$", line)
    if not lacking or (lacking[2] and keyword(lacking[2]) not in STATS):
        return None
    who, answer = line[: lacking.start()].strip(" :"), ""
    if refusal.code == "which-stat":
        answer = yield from ask(f"{refusal.message} Which stat? (Enter drops the line)")
    elif refusal.code in ("missing-die", "dice-count", "unreadable") and who:
        wanted = f"2d6 for {lacking[2].title()}?" if lacking[2] else f"roll? {refusal.message}"
        answer = yield from ask_dice(f"{who}'s {wanted}" if ":" in line else f"The {wanted}", who)
    return f"{line.rstrip('.')} {answer}" if answer else None


def follow_up(state: StrideState, recorded: list[Recorded], show_odds: bool) -> Iterator[Shown]:
    drawn = any(isinstance(event, e.CardDrawn) for line in recorded for event in line.events)
    if drawn and show_odds and not state.resolved:
        from narrator.games.stride import odds

        yield Message(odds.one_line(state))
