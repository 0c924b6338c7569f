"""Stride by Stride, put together."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from ledger.entries import Step
from ledger.games.game import Game
from ledger.games.kinds import Command, Event
from ledger.games.scope import Scope
from ledger.games.stride import owed, projections
from ledger.games.stride.evolve import evolve
from ledger.games.stride.notation import grammar
from ledger.games.stride.rules import decide
from ledger.games.stride.rules.base import waiting_for
from ledger.games.stride.spelling import spell
from ledger.games.stride.state import StrideState
from ledger.games.table.owed import Owed
from ledger.games.table.projections import Standing
from ledger.store.tables import Change, Put

if TYPE_CHECKING:
    from ledger.games.stride.timeline import StrideRace
    from ledger.games.table.chances import Chances


class Stride(Game[StrideState]):
    name = "stride"
    full_name = "Stride by Stride"
    rules_version = 1
    state_type = StrideState
    grammar = grammar
    rules = decide
    evolve = evolve
    spell = spell
    tables = projections.TABLES
    knock_on_codes = frozenset(
        {
            "check-failed",
            "impossible-total",
            "injured",
            "no-bond",
            "no-setting",
            "not-qualified",
            "strangers",
            "which-stat",
        }
    )
    leading_verbs = frozenset({"card"})
    following_codes = frozenset({"nothing-to-attend"})

    def sheets(self, state: StrideState) -> list[dict[str, Any]]:
        return [projections.sheet(state, racer) for racer in state.players.values()]

    def standings(self, state: StrideState) -> list[Standing]:
        return projections.standings(state)

    def races(self, steps: Sequence[Step]) -> "list[StrideRace]":
        from ledger.games.stride import timeline

        return timeline.races(self.walk(steps))

    @property
    def chances(self) -> "Chances":
        from ledger.games.stride import odds

        return odds

    def next_run(self, state: StrideState) -> Iterable[str]:
        from ledger.games.stride import next_run

        return next_run.lines(state)

    def waiting_for(self, state: StrideState) -> list[str]:
        return waiting_for(state)

    def owed(self, state: StrideState) -> list[Owed]:
        return owed.owed(state)

    def sheet_rows(self, state: StrideState) -> Iterable[Put]:
        return projections.sheet_rows(state)

    def log_rows(
        self, state: StrideState, entry: int, position: int, event: Event
    ) -> Iterable[Change]:
        return projections.log_rows(state, entry, position, event)

    def load_pack(self, scope: Scope[StrideState], name: str) -> Command:
        from ledger.games.stride import packs

        return packs.load(scope, name)

    def save_pack(self, state: StrideState) -> str:
        from ledger.games.stride import packs

        return packs.save(state)

    def pack_label(self, state: StrideState) -> str:
        return state.setting.name if state.setting else state.title


GAME = Stride()
