"""Stride by Stride, as the narrator presents it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, cast, final

from ledger import Refusal, Request
from ledger.games.stride.content import STATS
from ledger.games.stride.game import STRIDE
from ledger.games.stride.state import StrideState
from ledger.history.scribe import Recorded
from ledger.model.kinds import Command
from ledger.model.owed import Owed
from ledger.model.state import GameState
from narrator.document import Block, Grid, Report
from narrator.figures import Axis, Chart, Outlook, Stage, Summary
from narrator.games.stride import answers, outlook, prompt, setting_up, views
from narrator.games.stride.primer import PRIMER
from narrator.presenter import Asking, Detail, Presenter
from narrator.talk import Desk, Shown, Talk

if TYPE_CHECKING:
    from ledger.games.stride.timeline import StrideRace
    from narrator.controls import Control
    from narrator.story.chronicle import BaseChronicle


@final
class StridePresenter(Presenter[StrideState]):
    unit = "VP"
    points_key = "vp"
    no_winner = "no score is high enough"
    labels = {"vp": "VP", "exhaustion": "Exhaustion"} | {stat: stat.title() for stat in STATS}
    keywords = (*STATS, "because")
    rulings = setting_up.RULINGS
    primer = PRIMER

    @property
    def look(self) -> str:
        voice = self.state.setting.voice if self.state.setting else ""
        return voice if voice in ("cyber", "horses", "patrons") else "plain"

    def is_personal(self, owed: Owed) -> bool:
        return owed.kind == "train"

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
        return outlook.of(self.state)

    def standing_details(self, player: str) -> dict[str, object]:
        return views.standing_details(self.state, player)

    def status(self) -> Iterable[Block]:
        return views.status(self.view)

    def status_details(self) -> dict[str, object]:
        return views.status_details(self.view)

    def race_at_hand(self) -> Summary | None:
        return views.race_at_hand(self.state)

    def season(self) -> dict[str, object]:
        return views.season_details(self.view)

    def calendar(self) -> Report:
        return views.calendar(self.view)

    def useful_verbs(self) -> Sequence[str]:
        return prompt.useful_verbs(self.state)

    def lacking(self, statement: str, refusal: Refusal) -> str:
        return prompt.lacking(statement, refusal)

    def teach(self, desk: Desk, line: str, refusal: Refusal) -> Talk[str | None]:
        return prompt.teach(desk, line, refusal)

    def meant_as_correction(self, command: Command) -> Talk[tuple[Request, str] | None]:
        yield from ()
        return None

    def offer_rerolls(self, desk: Desk, recorded: list[Recorded]) -> Talk[list[Recorded]]:
        yield from ()
        return recorded

    def follow_up(self, recorded: list[Recorded], show_odds: bool) -> Iterable[Shown]:
        return prompt.follow_up(self.state, recorded, show_odds)

    def partner_in(self, command: Command) -> str | None:
        return None

    def ask_game(self, desk: Desk) -> Talk[None]:
        return setting_up.ask_game(desk)

    def details(self, said: Mapping[str, str]) -> Sequence[Detail]:
        return setting_up.DETAILS

    # These import their modules when called, as recording a line needs none of them.

    def summary(self, race: int) -> Summary:
        from narrator.games.stride import charts

        return charts.summary(self._race(race))

    def gaps(self, race: int) -> Chart:
        from narrator.games.stride import charts

        return charts.gaps(self._race(race))

    def moment_axis(self, race: int) -> Axis:
        from narrator.games.stride import charts

        return charts.moment_axis(self._race(race))

    def stages(self, race: int) -> list[Stage]:
        from narrator.games.stride import audits

        return audits.stages(self.state, self._race(race))

    def odds(self, names: list[str], course: str) -> Report:
        from narrator.games.stride import odds

        return Report(*odds.answer(self.state, names, course))

    def advice(self, player: str) -> Report:
        from narrator.games.stride import advice

        return advice.report(self.view, player)

    def audit(self, race: int) -> Iterable[Block]:
        from narrator.games.stride import audits

        return audits.report(self.view, self._race(race))

    @staticmethod
    def content(state: GameState) -> tuple[Iterable[Block], Mapping[str, object]]:
        from narrator.games.stride import packs

        return packs.blocks(STRIDE.own(state)), packs.data(STRIDE.own(state))

    def controls(self, player: str, places: Mapping[str, str]) -> Iterable["Control"]:
        from narrator.games.stride import controls

        return controls.controls(self.state, player, places.get(player, ""))

    def scene(self, places: Mapping[str, str]) -> object:
        from narrator.games.stride import scene

        return scene.of(self.state, places)

    def chronicle(self) -> "BaseChronicle[StrideState]":
        from narrator.games.stride.story.chronicle import Chronicle

        return Chronicle(self.view)

    def _race(self, number: int) -> "StrideRace":
        return cast("StrideRace", self.view.race(number))
