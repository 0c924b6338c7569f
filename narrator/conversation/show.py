"""What the screens show in place of the game: the ceremony, or an earlier race die by die."""

import time
from collections.abc import Iterator

from msgspec import Struct

from ledger import Campaign, LedgerError
from ledger.language.numbers import number
from ledger.model.events import GameEnded
from narrator.figures import Stage
from narrator.messages import Message
from narrator.presenter import Presenter
from narrator.shown import Shown
from narrator.story.teller import Story, Teller

WORDS = ("next", "back", "pause", "play", "skip", "replay", "race")
SECONDS_A_SLIDE, SECONDS_A_WORD = 4.0, 0.3


class Progress(Struct):
    # The entry that ended the game, and how many of the ceremony's slides have gone by.
    ending: int = 0
    slide: int = 0
    is_paused: bool = False
    # The race that is on the board, and how many of its rounds have gone by.
    race: int = 0
    round: int = 0


class Show:
    """After the last slide come all the titles, and after the last round comes the result."""

    def __init__(self, campaign: Campaign, progress: Progress) -> None:
        self._campaign, self.progress = campaign, progress
        self._slides: tuple[str, list[Story]] = ("", [])
        self._since = time.monotonic()

    @property
    def slides(self) -> list[Story]:
        campaign = self._campaign
        if self.progress.ending and self._slides[0] != campaign.seal:
            self._slides = campaign.seal, Teller(Presenter(campaign.view()).chronicle()).awards
        return self._slides[1] if self.progress.ending else []

    @property
    def slide(self) -> Story | None:
        """While there is one, the titles are a secret."""
        return next(iter(self.slides[self.progress.slide :]), None)

    @property
    def rounds(self) -> list[Stage]:
        presenter = Presenter(self._campaign.view())
        return presenter.audits.stages(presenter.state, presenter.view.race(self.progress.race))

    def follow(self, is_watched: bool) -> None:
        """Keep in step with the ledger and the clock."""
        history, progress, ending = self._campaign.history, self.progress, 0
        if history.state.ended:
            ending = next(it.number for it in reversed(history.steps) if GameEnded() in it.events)
        if progress.race > history.state.races_run or ending != progress.ending:
            progress.race = 0
        if ending != progress.ending:
            progress.ending, progress.is_paused = ending, False
            self._go_to(0)
        elif (slide := self.slide) and is_watched and not progress.is_paused:
            words = sum(len(it.text.split()) for it in slide.paragraphs)
            if time.monotonic() - self._since > SECONDS_A_SLIDE + SECONDS_A_WORD * words:
                self._go_to(progress.slide + 1)
        else:
            self._since = time.monotonic()

    def _go_to(self, slide: int) -> None:
        self.progress.slide = max(min(slide, len(self.slides)), 0)
        self._since = time.monotonic()

    def steer(self, word: str, race: str = "") -> None:
        """By one of `WORDS`."""
        self.follow(is_watched=False)
        progress = self.progress
        if word == "race":
            view = self._campaign.view()
            progress.race, progress.round = view.race(number(race, "The race's number")).number, 0
        elif progress.race:
            wanted = progress.round + {"next": 1, "back": -1, "replay": -progress.round}.get(
                word, 0
            )
            progress.round = max(wanted, 0)
            if word == "skip" or wanted > len(self.rounds):
                progress.race = 0
        elif progress.ending:
            moves = {"next": 1, "back": -1, "replay": -progress.slide, "skip": len(self.slides)}
            self._go_to(progress.slide + moves.get(word, 0))
            progress.is_paused = word in ("pause", "next", "back")
        else:
            raise LedgerError("The board has only the game on it.", "For a race: table race 3")

    def described(self) -> Iterator[Shown]:
        if self.progress.race:
            titles = [*(it.title for it in self.rounds), "the result"]
            yield Message(
                f"On the board: race {self.progress.race}, {titles[self.progress.round]}."
            )
        elif self.slide:
            yield from self.slide.blocks(2)
        else:
            yield Message(
                f"On the board: {'all the titles' if self.progress.ending else 'the game'}."
            )
