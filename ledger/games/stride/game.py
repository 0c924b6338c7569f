"""Stride by Stride, put together."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from ledger.entries import Step
from ledger.games.game import Game
from ledger.games.kinds import Command
from ledger.games.scope import Scope
from ledger.games.stride import projections
from ledger.games.stride.commands import Define
from ledger.games.stride.echoes import ECHOES
from ledger.games.stride.evolve import evolve
from ledger.games.stride.notation import grammar
from ledger.games.stride.owed import owed
from ledger.games.stride.rules import decide
from ledger.games.stride.rules.base import waiting_for
from ledger.games.stride.spelling import spell
from ledger.games.stride.state import StrideState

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
    echoes = ECHOES
    sheets = staticmethod(projections.sheets)
    standings = staticmethod(projections.standings)
    sheet_rows = staticmethod(projections.sheet_rows)
    log_rows = staticmethod(projections.log_rows)
    waiting_for = staticmethod(waiting_for)
    owed = staticmethod(owed)

    # These import their modules when called, as most commands need none of them.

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

    def load_pack(self, scope: Scope[StrideState], name: str) -> Command:
        from ledger.games.stride import packs

        return packs.load(scope, name)

    def save_pack(self, state: StrideState) -> str:
        from ledger.games.stride import packs

        return packs.save(state)

    def reread(self, scope: Scope[StrideState], step: Step) -> Command | None:
        # A race's id is its date, which moves when an earlier race is dropped or put in.
        return self.grammar.read(scope, step.text) if isinstance(step.command, Define) else None

    def pack_label(self, state: StrideState) -> str:
        return state.setting.name if state.setting else state.title


GAME = Stride()
