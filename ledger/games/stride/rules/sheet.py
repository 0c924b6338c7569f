"""Adjusting a sheet, and checking it against the paper one."""

from ledger.errors import Refusal
from ledger.games.stride import events as e
from ledger.games.stride.content import STATS
from ledger.games.stride.rules.base import StrideDraft, decide, racer_of
from ledger.games.stride.state import Racer
from ledger.games.table import rules as table
from ledger.games.table.commands import Adjust, Check
from ledger.games.table.events import Adjusted


def figures(racer: Racer) -> dict[str, int]:
    return {stat: racer.stats[stat] for stat in STATS} | {
        "exhaustion": racer.exhaustion,
        "vp": racer.vp,
    }


@decide.on(Check)
def check(draft: StrideDraft, command: Check) -> None:
    table.compare_sheet(
        draft, command, lambda it: figures(draft.state.players[command.player])[it.name]
    )


@decide.on(Adjust)
def adjust(draft: StrideDraft, command: Adjust) -> None:
    racer = racer_of(draft.state, command.player)
    draft.emit(Adjusted(racer.id, command.why))
    for figure in command.changes:
        now = figures(racer)[figure.name]
        if now + figure.value < 0:
            message = f"{racer.name}'s {figure.name} is {now}, and cannot go below 0."
            raise Refusal("out-of-range", message, f"The most it can lose is {now}.")
        if figure.name in STATS:
            draft.emit(e.StatChanged(racer.id, figure.name, figure.value, "adjust"))
        elif figure.name == "vp":
            draft.emit(e.VpChanged(racer.id, figure.value, "adjust"))
        else:
            draft.emit(e.ExhaustionChanged(racer.id, figure.value))
