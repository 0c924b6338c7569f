"""Stride by Stride, put together."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, cast

from ledger.games.common.features.players import Pass
from ledger.games.stride import events, features, views
from ledger.games.stride.evolve import evolve
from ledger.games.stride.features.actions import Go, Snack
from ledger.games.stride.features.bonds import Bond
from ledger.games.stride.features.common import waiting_for
from ledger.games.stride.features.drawing import DrawCard
from ledger.games.stride.features.setting import Define, read_pack
from ledger.games.stride.features.tokens import PlaceToken
from ledger.games.stride.owed import owed
from ledger.games.stride.state import StrideState
from ledger.language.game import SpokenGame
from ledger.language.scope import Scope
from ledger.model.entries import Step
from ledger.model.kinds import Command

if TYPE_CHECKING:
    from ledger.games.stride.timeline import StrideRace
    from ledger.language.matcher import Matcher
    from ledger.model.chances import Chances
    from ledger.model.inquiries import Inquiries
    from ledger.model.races import Race


class Stride(SpokenGame[StrideState]):
    name = "stride"
    full_name = "Stride by Stride"
    rules_version = 1
    state_type = StrideState
    commands = features.STORED
    events = events.STORED
    grammar = features.grammar
    rules = features.decide
    evolve = evolve
    spell = features.spell
    tables = views.TABLES
    out_of_turn = ("no-turn", "preseason", "second-card")
    knock_ons = ("impossible-total", "no-setting", "nothing-to-attend", "which-stat")
    sheets = staticmethod(views.sheets)
    standings = staticmethod(views.standings)
    sheet_rows = staticmethod(views.sheet_rows)
    log_rows = staticmethod(views.log_rows)
    waiting_for = staticmethod(waiting_for)
    owed = staticmethod(owed)
    load_pack = staticmethod(read_pack)

    # These import their modules when called, as most commands need none of them.

    def races(self, steps: Sequence[Step], state: StrideState | None = None) -> "list[StrideRace]":
        from ledger.games.stride import timeline

        return timeline.races(self.walk(steps, state))

    @property
    def chances(self) -> "Chances[Race]":
        from ledger.games.stride import odds

        return cast("Chances[Race]", odds)

    @property
    def inquiries(self) -> "Inquiries[StrideState]":
        from ledger.games.stride import inquiries

        return inquiries

    def matcher(self, state: StrideState, steps: Sequence[Step] = ()) -> "Matcher[StrideState]":
        from ledger.games.stride.matcher import StrideMatcher

        return StrideMatcher(state, self.owed(state), self.waiting_for(state), steps)

    def settles_a_turn(self, step: Step) -> bool:
        return any(isinstance(it, events.TurnResolving | events.TurnReopened) for it in step.events)

    def waited_on(self, state: StrideState) -> list[str]:
        """Before the card, it is those who have yet to put a token down."""
        owing = super().waited_on(state)
        return (
            owing
            if state.preseason or state.card
            else [it for it in owing if it not in state.tokens]
        )

    def is_own(self, state: StrideState, command: Command, player: str) -> bool:
        in_bond = isinstance(command, Bond) and player in command.players
        return in_bond or isinstance(command, DrawCard) or super().is_own(state, command, player)

    def concerned(self, state: StrideState, command: Command, after: StrideState) -> Iterable[str]:
        if isinstance(command, Bond):
            return command.players
        if not (state.resolved and isinstance(command, Go | Pass | PlaceToken | Snack)):
            return ()
        # The turn is settled, and a line that replaces one of it settles it again.
        old, new = (
            {who: plan for who, plan in it.plans.items() if plan.action in ("race", "attend")}
            for it in (state, after)
        )
        return [*self.changed_sheets(state, after), *(old | new if old != new else ())]

    def without_dice(self, state: StrideState, command: Command, player: str | None) -> str:
        if player not in (None, command.actor):
            return ""
        if isinstance(command, Go) and (command.plan.dice or command.plan.total is not None):
            move = events.Move(command.plan.action, command.plan.stat)
            return self.spell(state, Go(command.player, move))
        return f"{state.name(command.player)}: snack" if isinstance(command, Snack) else ""

    def next_run(self, state: StrideState) -> Iterable[str]:
        from ledger.games.stride import next_run

        return next_run.lines(state)

    def save_pack(self, state: StrideState) -> str:
        from ledger.games.stride.features import pack_file

        return pack_file.save(state)

    def reread(self, scope: Scope[StrideState], step: Step) -> Command | None:
        # A race's id is its date, which moves when an earlier race is dropped or put in.
        return self.grammar.read(scope, step.text) if isinstance(step.command, Define) else None

    def pack_label(self, state: StrideState) -> str:
        return state.setting.name if state.setting else state.title


STRIDE = Stride()
