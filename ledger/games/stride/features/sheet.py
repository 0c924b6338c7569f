"""Adjusting a sheet, and checking it against the paper one."""

from ledger.games.common.features.sheet import Adjust, Check, compare_sheet, split_reason
from ledger.games.stride import events as e
from ledger.games.stride.content import STATS
from ledger.games.stride.features.common import racer_of
from ledger.games.stride.rulebook import StrideDraft, StrideScope, decide, grammar
from ledger.games.stride.state import Racer
from ledger.language.details import read_details
from ledger.language.numbers import change
from ledger.language.text import items, unreadable
from ledger.model.errors import Refusal
from ledger.model.events import Adjusted, Figure

_ADJUST = "Sand Shark: adjust speed +1 because new shoes"


def _figures(text: str, example: str) -> tuple[Figure, ...]:
    details = read_details(items(text), (*STATS, "exhaustion", "vp"), example)
    if not details:
        raise unreadable("The numbers are missing.", example)
    return tuple(
        Figure(label, change(value, f"The {label}")) for label, (value,) in details.items()
    )


@grammar.player("adjust", "NAME: adjust speed +1 because new shoes")
def read_adjust(scope: StrideScope, player: str, text: str) -> Adjust:
    changes, why = split_reason(text, _ADJUST)
    return Adjust(player, _figures(changes, _ADJUST), why)


@grammar.player("check", "NAME: check vp 7, exhaustion 2")
def read_check(scope: StrideScope, player: str, text: str) -> Check:
    return Check(player, _figures(text, "Sand Shark: check vp 7, exhaustion 2"))


def figures(racer: Racer) -> dict[str, int]:
    return {stat: racer.stats[stat] for stat in STATS} | {
        "exhaustion": racer.exhaustion,
        "vp": racer.vp,
    }


@decide.on(Check)
def check(draft: StrideDraft, command: Check) -> None:
    compare_sheet(draft, command, lambda it: figures(draft.state.players[command.player])[it.name])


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
