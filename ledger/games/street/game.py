"""Street by Street, put together."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from ledger.entries import Step
from ledger.games.game import Game
from ledger.games.kinds import Command, clone
from ledger.games.scope import Scope
from ledger.games.street import projections
from ledger.games.street.commands import DefineWhole, LateReroll
from ledger.games.street.echoes import ECHOES
from ledger.games.street.evolve import evolve
from ledger.games.street.notation import grammar
from ledger.games.street.owed import owed, waiting_for
from ledger.games.street.rules import decide, rerolls
from ledger.games.street.spelling import spell
from ledger.games.street.state import StreetState
from ledger.words import listed

if TYPE_CHECKING:
    from ledger.games.street.timeline import StreetRace
    from ledger.games.table.chances import Chances


class Street(Game[StreetState]):
    name = "street"
    full_name = "Street by Street"
    rules_version = 1
    state_type = StreetState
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

    def races(self, steps: Sequence[Step]) -> "list[StreetRace]":
        from ledger.games.street import timeline

        return timeline.races(self.walk(steps))

    @property
    def chances(self) -> "Chances":
        from ledger.games.street.odds import review

        return review

    def next_run(self, state: StreetState) -> Iterable[str]:
        from ledger.games.street import next_run

        return next_run.lines(state)

    def load_pack(self, scope: Scope[StreetState], name: str) -> Command:
        from ledger.games.street import packs

        return packs.load(scope, name)

    def save_pack(self, state: StreetState) -> str:
        from ledger.games.street import packs

        return packs.save(state, self.pack_label(state))

    def pack_label(self, state: StreetState) -> str:
        packs = listed(dict.fromkeys(state.packs))
        label = f"The cards of {state.title}"
        return f"{label}, with {packs}" if packs else label

    def restate(
        self, steps: Sequence[Step], state: StreetState, command: Command
    ) -> tuple[int, Command] | None:
        return rerolls.restate(steps, state, command) if isinstance(command, LateReroll) else None

    def reread(self, scope: Scope[StreetState], step: Step) -> Command | None:
        if not isinstance(step.command, DefineWhole):
            return None
        # With its own definition at hand, the line finds its name whatever was corrected.
        scope.state = clone(scope.state)
        scope.state.catalog = scope.state.catalog.including(step.command.item)
        return self.grammar.read(scope, step.text)

    def abandon(self, state: StreetState) -> list[str]:
        drivers = state.race.drivers if state.race else []
        state.race, state.debts = None, []
        return drivers


GAME = Street()
