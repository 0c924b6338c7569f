"""Street by Street, put together."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, cast

from ledger.games.street import amending, events, features, seats, views
from ledger.games.street.evolve import evolve
from ledger.games.street.features.common import waiting_for
from ledger.games.street.features.definitions import Define, DefineWhole
from ledger.games.street.features.packs import read_pack
from ledger.games.street.features.rerolls import LateReroll, restate
from ledger.games.street.features.scenes import PlayScene
from ledger.games.street.owed import owed
from ledger.games.street.state import StreetState
from ledger.language.game import SpokenGame
from ledger.language.scope import Scope
from ledger.model.entries import Step
from ledger.model.kinds import Command, clone
from ledger.model.words import listed

if TYPE_CHECKING:
    from ledger.games.street.timeline import StreetRace
    from ledger.language.matcher import Matcher
    from ledger.model.chances import Chances
    from ledger.model.inquiries import Inquiries
    from ledger.model.races import Race


class Street(SpokenGame[StreetState]):
    name = "street"
    full_name = "Street by Street"
    rules_version = 1
    state_type = StreetState
    commands = features.STORED
    events = events.STORED
    grammar = features.grammar
    rules = features.decide
    evolve = evolve
    spell = features.spell
    tables = views.TABLES
    out_of_turn = ("no-turn", "second-action", "second-race")
    knock_ons = (
        "dice-count",
        "impossible-total",
        "missing-die",
        "no-car",
        "no-job",
        "no-race",
        "no-slot",
        "no-such-die",
        "not-in-hand",
        "not-owed",
        "not-owned",
        "race-open",
        "undamaged",
        "wage-dice",
        "which-car",
        "which-job",
        "wrecked",
        "wrong-round",
        "no-course",
    )
    unfinishable = ("missing-die", "race-open")
    sheets = staticmethod(views.sheets)
    standings = staticmethod(views.standings)
    sheet_rows = staticmethod(views.sheet_rows)
    log_rows = staticmethod(views.log_rows)
    waiting_for = staticmethod(waiting_for)
    owed = staticmethod(owed)
    load_pack = staticmethod(read_pack)
    amended = staticmethod(amending.amended)
    displaced = staticmethod(amending.displaced)
    as_correction = staticmethod(amending.as_correction)
    without_dice = staticmethod(amending.without_dice)
    waits_for = staticmethod(seats.waits_for)

    # These import their modules when called, as most commands need none of them.

    def races(self, steps: Sequence[Step], state: StreetState | None = None) -> "list[StreetRace]":
        from ledger.games.street import timeline

        return timeline.races(self.walk(steps, state))

    def race(self, steps: Sequence[Step], number: int) -> "StreetRace":
        from ledger.games.street import timeline

        first, end = timeline.stretch(steps, number)
        found = self.races(steps[first:end], self.replay(StreetState(), steps[:first]))
        return next(it for it in found if it.number == number)

    @property
    def chances(self) -> "Chances[Race]":
        from ledger.games.street.odds import review

        return cast("Chances[Race]", review)

    @property
    def inquiries(self) -> "Inquiries[StreetState]":
        from ledger.games.street import inquiries

        return inquiries

    def matcher(self, state: StreetState, steps: Sequence[Step] = ()) -> "Matcher[StreetState]":
        from ledger.games.street.matcher import StreetMatcher

        return StreetMatcher(state, self.owed(state), self.waiting_for(state), steps)

    def next_run(self, state: StreetState) -> Iterable[str]:
        from ledger.games.street import next_run

        return next_run.lines(state)

    def save_pack(self, state: StreetState) -> str:

        from ledger.games.street.features import pack_file

        return pack_file.save(state, self.pack_label(state))

    def pack_label(self, state: StreetState) -> str:
        packs = listed(dict.fromkeys(state.packs))
        label = f"The cards of {state.title}"
        return f"{label}, with {packs}" if packs else label

    def waited_on(self, state: StreetState) -> list[str]:
        return seats.waited_on(state) if state.open_race else super().waited_on(state)

    def is_own(self, state: StreetState, command: Command, player: str) -> bool:
        return seats.is_shared(state, command, player) or super().is_own(state, command, player)

    def concerned(self, state: StreetState, command: Command, after: StreetState) -> Iterable[str]:
        if isinstance(command, Define):
            return self.changed_sheets(state, after)
        return seats.parties(state, command)

    def restate(
        self, steps: Sequence[Step], state: StreetState, command: Command
    ) -> tuple[int, Command]:
        assert isinstance(command, LateReroll)
        return restate(steps, state, command)

    def is_in_time(self, state: StreetState, command: Command) -> bool:
        """A scene adds to a race's reward only if it comes first."""
        race = state.race if state.race and state.race.turn == state.turn else None
        return not isinstance(command, PlayScene) or not race or race.phase == "setup"

    def reread(self, scope: Scope[StreetState], step: Step) -> Command | None:
        if not isinstance(step.command, DefineWhole):
            return None
        # With its own definition at hand, the line finds its name whatever was corrected.
        scope.state = clone(scope.state)
        scope.state.catalog = scope.state.catalog.including(step.command.item)
        return self.grammar.read(scope, step.text)

    def abandon(self, state: StreetState) -> None:
        state.race, state.debts = None, []


STREET = Street()
