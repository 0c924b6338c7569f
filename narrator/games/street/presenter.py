"""Street by Street, as the narrator presents it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, cast, final

from ledger import LedgerError, Refusal, Request
from ledger.games.street.content import KIND_NAMES, MOD_EFFECTS
from ledger.games.street.features.dealing import Trade
from ledger.games.street.game import STREET
from ledger.games.street.state import StreetState
from ledger.history.scribe import Recorded
from ledger.model.kinds import Command
from ledger.model.owed import Owed
from ledger.model.state import GameState
from narrator.document import Block, Grid, Report
from narrator.figures import Axis, Chart, Outlook, Stage, Summary
from narrator.games.street import answers, packs, prompt, setting_up, teaching, views
from narrator.games.street.primer import PRIMER
from narrator.presenter import Asking, Detail, Presenter
from narrator.talk import Desk, Shown, Talk

if TYPE_CHECKING:
    from ledger.games.street.timeline import StreetRace
    from narrator.controls import Control
    from narrator.story.chronicle import BaseChronicle


@final
class StreetPresenter(Presenter[StreetState]):
    unit = "[R]"
    points_key = "respect"
    no_winner = "every car drops out"
    labels = {
        "respect": "[R]",
        "skill": "Skill",
        "durability": "Durability",
        "max_durability": "maximum Durability",
    }
    keywords = (*MOD_EFFECTS, *KIND_NAMES.values(), "buy", "install", "remove", "swap", "because")
    rulings = setting_up.RULINGS
    primer = PRIMER
    look = "street"

    def is_personal(self, owed: Owed) -> bool:
        return owed.kind in ("prize", "take", "learn")

    def asking(self, owing: list[Owed]) -> Asking:
        return prompt.asking(self.state, owing)

    def reminders(self) -> list[Asking]:
        return prompt.reminders(self.state)

    def answer(self, recorded: Recorded) -> Iterable[str]:
        return answers.answer(recorded)

    def moment(self) -> str:
        return views.moment(self.state)

    def sheet(self, player: str) -> Iterable[Block]:
        return views.sheet(self.state, player)

    def sheet_details(self, player: str) -> dict[str, object]:
        return views.sheet_details(self.state, player)

    def standings(self) -> Grid:
        return views.standings(self.view)

    def outlook(self) -> Outlook:
        return views.outlook(self.state)

    def standing_details(self, player: str) -> dict[str, object]:
        return views.standing_details(self.state, player)

    def status(self) -> Iterable[Block]:
        return views.status(self.view)

    def status_details(self) -> dict[str, object]:
        return views.status_details(self.view)

    def race_at_hand(self) -> Summary | None:
        return views.race_at_hand(self.state)

    def calendar(self) -> Report:
        raise LedgerError("Street by Street has no calendar.", "Try `rivercity standings`.")

    def shop(self) -> Report:
        return packs.shop(self.state)

    def useful_verbs(self) -> Sequence[str]:
        return prompt.useful_verbs(self.state)

    def lacking(self, statement: str, refusal: Refusal) -> str:
        return prompt.lacking(statement, refusal)

    def teach(self, desk: Desk, line: str, refusal: Refusal) -> Talk[str | None]:
        return teaching.teach(desk, line, refusal)

    def meant_as_correction(self, command: Command) -> Talk[tuple[Request, str] | None]:
        if request := (yield from prompt.mended_typo(self.view, command)):
            return request, "a typo in the definition"
        request = prompt.longer_tune(self.view, command)
        return (request, "") if request else None

    def offer_rerolls(self, desk: Desk, recorded: list[Recorded]) -> Talk[list[Recorded]]:
        return prompt.offer_rerolls(desk, recorded)

    def follow_up(self, recorded: list[Recorded], show_odds: bool) -> Iterable[Shown]:
        return prompt.follow_up(self.state, recorded, show_odds)

    def partner_in(self, command: Command) -> str | None:
        return command.other if isinstance(command, Trade) else None

    def ask_game(self, desk: Desk) -> Talk[None]:
        return setting_up.ask_game(desk)

    def details(self, said: Mapping[str, str]) -> Sequence[Detail]:
        return setting_up.details(self.state, said)

    # These import their modules when called, as recording a line needs none of them.

    def summary(self, race: int) -> Summary:
        from narrator.games.street import charts

        return charts.summary(self._race(race))

    def gaps(self, race: int) -> Chart:
        from narrator.games.street import charts

        return charts.gaps(self._race(race))

    def moment_axis(self, race: int) -> Axis:
        from narrator.games.street import charts

        return charts.moment_axis(self._race(race))

    def stages(self, race: int) -> list[Stage]:
        from narrator.games.street import audits

        return audits.stages(self.state, self._race(race))

    def odds(self, names: list[str], course: str) -> Report:
        from narrator.games.street import odds

        return Report(*odds.answer(self.state, names, course))

    def advice(self, player: str) -> Report:
        from narrator.games.street import advice

        return advice.report(self.view, player)

    def audit(self, race: int) -> Iterable[Block]:
        from narrator.games.street import audits

        return audits.report(self.view, self._race(race))

    @staticmethod
    def content(state: GameState) -> tuple[Iterable[Block], Mapping[str, object]]:
        return packs.blocks(STREET.own(state)), packs.data(STREET.own(state))

    def controls(self, player: str, places: Mapping[str, str]) -> Iterable["Control"]:
        from narrator.games.street import controls

        return controls.controls(self.view, player)

    def scene(self, places: Mapping[str, str]) -> object:
        from narrator.games.street import scene

        return scene.of(self.state)

    def chronicle(self) -> "BaseChronicle[StreetState]":
        from narrator.games.street.story.chronicle import Chronicle

        return Chronicle(self.view)

    def _race(self, number: int) -> "StreetRace":
        return cast("StreetRace", self.view.race(number))
