"""What the prompt asks and shows in Stride."""

from ledger import Refusal
from ledger.games.kinds import Command
from ledger.games.stride import events as e
from ledger.games.stride.content import STATS
from ledger.games.stride.state import StrideState
from ledger.scribe import Recorded
from narrator.cli import output
from narrator.cli.prompt.evening import Evening
from narrator.cli.stride import odds

WORDS = (*STATS, "because")


def useful_verbs(state: StrideState) -> tuple[str, ...]:
    if not state.turn:
        return "racer", "rule"
    if state.preseason:
        return "train", "bond"
    attend = ("attend",) if state.event.offer else ()
    return "rest", "race", "train", *attend, "bond", "racer"


def teach(evening: Evening, line: str, refusal: Refusal) -> str | None:
    """Ask for the die or the choice that the card calls for, and return the line with it."""
    bare = line.lower().rstrip(".s").endswith(("attend", "rest"))
    if bare and refusal.code in ("missing-die", "which-stat"):
        wanted = "What did it roll?" if refusal.code == "missing-die" else "Which stat?"
        answer = evening.ask(f"{refusal.message} {wanted} (Enter drops the line)")
        return f"{line} {answer}" if answer else None
    return None


def settled_otherwise(evening: Evening, command: Command) -> bool:
    """Every Stride line is recorded as it stands."""
    return False


def second_thoughts(evening: Evening, recorded: list[Recorded]) -> list[Recorded]:
    """Stride has no rerolls to offer."""
    return recorded


def follow_up(evening: Evening, recorded: list[Recorded]) -> None:
    state: StrideState = evening.state
    drawn = any(isinstance(event, e.CardDrawn) for line in recorded for event in line.events)
    if drawn and evening.show_odds and not state.resolved:
        output.say(odds.one_line(state))
