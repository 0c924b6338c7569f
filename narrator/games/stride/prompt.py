"""What the prompt asks and shows in Stride."""

import re
from collections.abc import Iterator

from ledger import Refusal
from ledger.games.stride import events as e
from ledger.games.stride.content import STATS
from ledger.games.stride.owed import must_rest
from ledger.games.stride.state import StrideState
from ledger.history.scribe import Recorded
from ledger.model.owed import Owed
from ledger.model.words import counted, listed
from narrator.messages import Message
from narrator.presenter import Asking
from narrator.talk import OR_ROLLED, Desk, Shown, Talk, agrees, ask_for_line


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
            return Asking(f"{state.date}: draw a playing card. Which is it?", "card", "card 6H")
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


def lacking(statement: str, refusal: Refusal) -> str:
    found = re.fullmatch(r"([^:]+): (?:attend|rest|snack|race|train (\w+))", statement)
    if not found or refusal.code not in ("missing-die", "dice-count", "unreadable"):
        return ""
    if not found[2]:
        return f"{found[1]}'s roll? {refusal.message} {OR_ROLLED}"
    return f"{found[1]}'s 2d6 for {found[2].title()}? {OR_ROLLED}" * (found[2] in STATS)


def teach(desk: Desk, line: str, refusal: Refusal) -> Talk[str | None]:
    """Ask for the choice, stats or bond that the line lacks, and return the line with them."""
    joining = re.fullmatch(r"racer ([^:0-9]+)(: [^0-9]*)?", line)
    training = re.fullmatch(r"(?i)(.+ trains?)([ ,0-9]*)", line)
    if training and refusal.message.startswith("Training takes"):
        answer = yield from ask_for_line("Speed, Stamina, Power or Tactics?")
        return answer and f"{training[1]} {answer}{training[2]}"
    if refusal.code == "no-bond":
        bond = refusal.hint.removeprefix("First type: ")
        return (
            f"{bond}; {line}" if (yield from agrees(f"{refusal.message} Bond them?", "y")) else None
        )
    if refusal.code == "snacks-take-turn":
        attending = refusal.hint.split("`")[1]
        return attending if (yield from agrees(f"{refusal.message} Go ahead?", "y")) else None
    if refusal.code == "which-stat":
        question, line = f"{refusal.message} Which stat?", line.rstrip(".")
    elif joining and refusal.message.startswith("The racer needs"):
        question = f"{joining[1]}'s Speed, Stamina, Power and Tactics, from 2 3 3 4?"
        line += "," if joining[2] else ":"
    else:
        return None
    answer = yield from ask_for_line(question)
    return answer and f"{line} {answer}"


def follow_up(state: StrideState, recorded: list[Recorded], show_odds: bool) -> Iterator[Shown]:
    drawn = any(isinstance(event, e.CardDrawn) for line in recorded for event in line.events)
    if drawn and show_odds and not state.resolved:
        from narrator.games.stride import odds

        yield Message(odds.one_line(state))
