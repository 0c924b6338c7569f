"""What the prompt asks and shows in Stride."""

from collections.abc import Iterator

from ledger.games.stride import events as e
from ledger.games.stride.owed import must_rest
from ledger.games.stride.state import StrideState
from ledger.history.scribe import Recorded
from ledger.history.view import View
from ledger.model.errors import Gap
from ledger.model.owed import Owed, grouped
from ledger.model.words import counted, listed
from narrator.games.stride.primer import PRIMER
from narrator.messages import Message
from narrator.presenter import Asking
from narrator.shown import Shown


def askings(state: StrideState, owed: list[Owed]) -> list[Asking]:
    return [*(_asking(state, it) for it in grouped(owed, apart=("train",))), *_reminders(state)]


def _asking(state: StrideState, owing: list[Owed]) -> Asking:
    first, names = owing[0], [state.name(it.player) for it in owing if it.player]
    name, choices = "".join(names[:1]), listed(first.choices, "or")
    training = f"{name}: train speed 3 4"
    match first.kind:
        case "pack":
            return Asking(f"The setting: {choices}", "pack horses")
        case "racer":
            example = "racer Sand Shark: speed 4, stamina 3, power 3, tactics 2"
            return Asking("Who is running?", example=example)
        case "turn" if not state.turn:
            return Asking("When everyone is in, type `turn`.", example="turn")
        case "turn" | "end" as then:
            return Asking(f"{state.date} is settled. Any bonds, then `{then}`.", example=then)
        case "card":
            return Asking(f"{state.date}: draw a playing card. Which is it?", "card 6H")
        case "train":
            left = counted(state.players[first.player or ""].catch_up, "more pre-season training")
            return Asking(f"{name} may roll {left}, or say `ready`", training)
    placed = [it for it in owing if it.player in state.tokens]
    parts = [f"{state.name(it.player or '')} to play at {it.choices[0].title()}" for it in placed]
    if others := [it for it in owing if it not in placed]:
        names = [state.name(it.player or "") for it in others]
        parts.append(f"{listed(names)} to {listed(others[0].choices, 'or')}")
    return Asking(f"{state.date}: {'; '.join(parts)}", training)


def _reminders(state: StrideState) -> list[Asking]:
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


def rule(state: StrideState, topic: str) -> str:
    return PRIMER[topic].format_map({it: state.rule(it) for it in state.switches})


def last_chances(view: View[StrideState], line: Recorded, seat: str) -> Iterator[tuple[str, Gap]]:
    return iter(())


def follow_up(state: StrideState, recorded: list[Recorded], show_odds: bool) -> Iterator[Shown]:
    drawn = any(isinstance(event, e.CardDrawn) for line in recorded for event in line.events)
    if drawn and state.free_snacks:
        yield Message("With `NAME: snack D6` it takes no turn.")
    if drawn and state.event.rest == "d3" and (hurt := [*map(state.name, must_rest(state))]):
        yield Message(
            f"For {listed(hurt)} the d3 counts 1, unless you type it: `{hurt[0]} rests 3`."
        )
    if drawn and show_odds and not state.resolved:
        from narrator.games.stride import odds

        yield Message(odds.one_line(state))
