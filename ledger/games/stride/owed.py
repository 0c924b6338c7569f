"""What Stride by Stride is waiting for, most pressing first."""

from ledger.games.stride.content import STATS
from ledger.games.stride.rules.base import waiting_for
from ledger.games.stride.state import Racer, StrideState
from ledger.games.table.owed import Owed
from ledger.words import counted, listed


def must_rest(state: StrideState) -> list[str]:
    """In this turn or, once it has resolved, in the next."""
    return [player for player in state.present() if state.players[player].injured]


def owed(state: StrideState) -> list[Owed]:
    if state.ended:
        return [Owed("The season is over.", example="ceremony")]
    if not state.calendar:
        return [Owed("The setting: cyber-athletes, horses or patrons", "pack", "pack horses")]
    if not state.players:
        return [
            Owed(
                "Who is running?",
                example="racer Sand Shark: speed 4, stamina 3, power 3, tactics 2",
            )
        ]
    if not state.turn:
        return [Owed("When everyone is in, type `turn`.", example="turn")]
    owing = [_catch_up(racer) for racer in state.players.values() if racer.catch_up]
    if not state.preseason and not state.card:
        owing.append(Owed(f"{state.date}: the card", "card", "card 6H"))
    if waiting := [state.name(player) for player in waiting_for(state)]:
        owing.append(_actions(state, waiting))
    then = "end" if state.turn == state.planned_turns else "turn"
    owing = owing or [Owed(f"{state.date} is settled. Any bonds, then `{then}`.", example=then)]
    if resting := [state.name(player) for player in must_rest(state)]:
        owing.append(
            Owed(f"{listed(resting)} must rest {'next' if state.resolved else 'this'} turn.")
        )
    return owing


def _catch_up(racer: Racer) -> Owed:
    trainings = counted(racer.catch_up, "more pre-season training")
    return Owed(
        f"{racer.name} may roll {trainings}, or say `ready`",
        f"{racer.name}: train",
        f"{racer.name}: train speed 3 4",
    )


def _actions(state: StrideState, waiting: list[str]) -> Owed:
    who, example = f"{state.date}: {listed(waiting)}", f"{waiting[0]}: train speed 3 4"
    if state.preseason:
        return Owed(f"{who} to train", f"{waiting[0]}: train", example)
    card = state.event
    is_open = {
        "rest": card.rest != "closed",
        "race": True,
        "train": len(card.closes) < len(STATS),
        "attend": bool(card.offer),
    }
    moves = listed((move for move in is_open if is_open[move]), "or")
    return Owed(f"{who} to {moves}", f"{waiting[0]}:", example)
