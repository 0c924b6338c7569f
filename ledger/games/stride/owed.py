"""What Stride by Stride is waiting for, most pressing first."""

from ledger.games.stride.content import STATS
from ledger.games.stride.rules.base import waiting_for
from ledger.games.stride.state import StrideState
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
    owing = [
        Owed(
            f"{it.name} may roll {counted(it.catch_up, 'more pre-season training')}, or say "
            "`ready`",
            f"{it.name}: train",
            f"{it.name}: train speed 3 4",
        )
        for it in state.players.values()
        if it.catch_up
    ]
    if not state.preseason and not state.card:
        owing.append(Owed(f"{state.date}: the card", "card", "card 6H"))
    if waiting := [state.name(player) for player in waiting_for(state)]:
        card = state.event
        open_to_all = {
            "rest": card.rest != "closed",
            "race": True,
            "train": len(card.closes) < len(STATS),
            "attend": card.offer,
        }
        moves = (
            "train"
            if state.preseason
            else listed((it for it in open_to_all if open_to_all[it]), "or")
        )
        opening = f"{waiting[0]}:{' train' * state.preseason}"
        owing.append(
            Owed(
                f"{state.date}: {listed(waiting)} to {moves}",
                opening,
                f"{waiting[0]}: train speed 3 4",
            )
        )
    then = "end" if state.turn == state.planned_turns else "turn"
    owing = owing or [Owed(f"{state.date} is settled. Any bonds, then `{then}`.", example=then)]
    if resting := [state.name(player) for player in must_rest(state)]:
        owing.append(
            Owed(f"{listed(resting)} must rest {'next' if state.resolved else 'this'} turn.")
        )
    return owing
