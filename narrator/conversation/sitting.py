"""One evening: say what is owed, take a line, record it, answer it."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta
from threading import RLock

from ledger import Campaign, LedgerError, Refusal, Request
from ledger.games.common.features.campaign import EndGame, StartSession
from ledger.history.history import History
from ledger.history.scribe import Recorded, Scribe
from ledger.language.matcher import phrases_of
from ledger.language.text import first_word, fold, tidy
from ledger.language.tokens import PLAYER
from ledger.model.errors import Doubtful, Stale, UnknownName, quoting
from ledger.model.kinds import Command
from narrator import games
from narrator.conversation import correcting, errands, gaps
from narrator.conversation.hearing import Hearing
from narrator.conversation.news import News
from narrator.conversation.options import Options
from narrator.conversation.pronouns import Pronouns
from narrator.conversation.seats import Seats, Tap
from narrator.conversation.watch import AnotherCampaign, Watch
from narrator.messages import Message, explained
from narrator.presenter import TablePresenter
from narrator.reports import answers, views
from narrator.story.teller import Teller
from narrator.talk import (
    Dropped,
    Left,
    Question,
    Reply,
    Shown,
    Talk,
    advance,
    agrees,
    ask,
    yes_or_no,
)

# A pause this long means that the table has gone home and come back.
_ANOTHER_EVENING = timedelta(hours=8)
_NOT_RECORDED = Message("Your line was not recorded. If it still applies, press Up and Enter.")
_HELD = Message("That line will follow, once this is answered.")


class Sitting:
    """Call `open` once. Each reply ends on a question, and its answer is the next `submit`."""

    def __init__(self, campaign: Campaign, show_odds: bool = True, is_new: bool = False) -> None:
        self.campaign = campaign
        self.show_odds = show_odds
        self._watch = Watch(self)
        self._fresh = True
        self._refused = False
        # The last line that the rules refused, by its turn. `same roll` can still refer to it.
        self._turned_down: dict[int, Refusal] = {}
        # The line that the last refusal offered, which a `y` takes.
        self._offered = ""
        self._asked: Question | None = None
        # Lines typed while a question was open. They follow its answer.
        self._held: list[str] = []
        self._pronouns = Pronouns()
        self._heard: Hearing | None = None
        self.seats = Seats(campaign)
        self._news = News(campaign, self.seats)
        # Whoever holds this has the ledger, as the prompt and the phones are in two threads.
        self.lock = RLock()
        # What `table` does, in a door that can serve one.
        self.table: Callable[[str], Talk[None]] | None = None
        self._talk = self._evening(is_new)

    @property
    def presenter(self) -> TablePresenter:
        return games.presenter(self.campaign.view())

    @property
    def _hearing(self) -> Hearing:
        if not self._heard or self._heard.seal != self.campaign.seal:
            self._heard = Hearing(self.presenter)
        return self._heard

    def open(self) -> Reply:
        with self.lock:
            return advance(self._talk)

    def submit(self, text: str | Dropped | Tap) -> Reply:
        """A tap has a reply of its own, and leaves the prompt's question as it was."""
        with self.lock:
            if isinstance(text, Tap):
                return self.seats.tap(text)
            if self._asked and isinstance(text, str) and self._is_held(self._asked, text):
                self._held.append(text)
                return Reply([_HELD], self._asked)
            reply = advance(self._talk, text)
            self._asked = reply.question
            return reply

    def _is_held(self, asked: Question, text: str) -> bool:
        """A bare `4 4` may well be the answer, unless that is a yes or a no."""
        if not asked.holds or yes_or_no(text) is not None or not self._hearing.command(text):
            return False
        if asked.default.isdigit() and text.strip().isdigit():  # a choice from a list
            return False
        return bool(asked.default or self.campaign.history.matcher().line(text).of_kind(PLAYER))

    def poll(self) -> None:
        with self.lock:
            self._news.poll()

    def news(self) -> Reply | None:
        """Lines from phones and other terminals, and what is owed after them."""
        with self.lock:
            self.poll()
            if not (entries := self._watch.news()):
                return None
            owed = Question(self.presenter.askings()[0].words, open=True)
            return Reply([*self._news.told(entries, self.show_odds)], owed)

    def record(self, line: str) -> list[Recorded]:
        recorded = self.campaign.record(line, self._watch.seen[-1].hash, yes=True)
        self._watch.look()
        return recorded

    def answers(self, recorded: list[Recorded]) -> Iterable[Shown]:
        return answers.answered(self.presenter, recorded)

    def enter(self, line: str) -> Talk[None]:
        """Record a line, asking first about anything in it that is unknown, unclear or a slip."""
        line = yield from self._chosen(line)
        command = self._hearing.command(line)
        if isinstance(command, EndGame) and not (yield from self._sure_to_end()):
            return
        if not isinstance(command, EndGame) and not (yield from self._sure_of(line)):
            return
        alone = self._hearing.sole_command(line)
        if alone and (meant := (yield from self.presenter.meant_as_correction(alone))):
            yield from self._correct(*meant)
            return
        doubts = self._hearing.doubts(line)
        if doubts and not (yield from agrees(f"{' '.join(doubts)} Go ahead?", "n")):
            held, self._held = self._held, []
            yield Message(f"Nothing was recorded{', nor what was to follow' * bool(held)}.")
            return
        if self._news.overtook(line):  # while a question was open
            raise Stale
        yield from self._greet_new_evening(command)
        if not (recorded := (yield from gaps.recorded_once_whole(self, line, self._take))):
            return
        recorded = yield from self.presenter.offer_rerolls(self, recorded)
        yield from self.answers(
            [
                it._replace(warnings=tuple(w for w in it.warnings if w not in doubts))
                for it in recorded
            ]
        )
        yield from self.presenter.follow_up(recorded, self.show_odds)

    def _evening(self, is_new: bool) -> Talk[None]:
        if not is_new:
            presenter = self.presenter
            yield from (*Teller(presenter.chronicle()).previously(), *views.scene(presenter))
        phrases_of(self.campaign.history.game.name)  # so that the first line does not wait for them
        saved = "" if is_new else " Every line is saved at once."
        yield Message(f"`help` says what you can type now, and `quit` leaves.{saved}")
        with suppress(AnotherCampaign, Dropped):
            while (yield from self._round()):
                pass
            yield from self._watch.leave()

    def _round(self) -> Talk[bool]:
        """Take one line, or a paste of several. False once the table leaves."""
        try:
            try:
                yield from self._watch.catch_up()
                owed = self.presenter.askings()[0].words
            except LedgerError as error:
                yield from explained(error)
                owed = ""
            held, self._held = "\n".join(self._held), []
            text = held or (yield Question(owed, open=True))
            for line in text.splitlines():
                yield from self._take(line)
        except Left:
            return False
        except Dropped:
            yield Message("Dropped that. `quit` or Ctrl-D leaves.")
        return True

    def _take(self, text: str) -> Talk[None]:
        was_refused, self._refused, self._heard = self._refused, False, None
        offered, self._offered = self._offered, ""
        try:
            with quoting(text):
                text = offered if offered and yes_or_no(text) else tidy(text)
            if text.lower() in ("quit", "exit", "q"):
                raise Left
            yield from self._news.told(self._watch.news(phones_only=True), self.show_odds)
            moved = (yield from self._watch.catch_up()) or self._news.overtook(text)
            down = self._turned_down.get(self.campaign.history.state.turn)
            refers_back = was_refused or "same" in fold(text)
            retried = self._hearing.retried(down, text) if down and refers_back else ""
            if (mended := retried or self._hearing.respelled(text)) != text:
                yield Message(f"Taking that as “{(text := mended)}”.")
            text = yield from self._pronouns.named(self._hearing, text)
            word, rest = first_word(self._hearing.errand(text) or "")
            if moved and text and word in ("", "undo", "redo"):
                yield _NOT_RECORDED
            elif word:
                if word != "undo" or rest or not was_refused or (yield from self._sure_to_undo()):
                    yield from errands.run(self, word, rest)
                yield from self._watch.catch_up(own=True)
            elif text and (request := self._hearing.correction(text)):
                is_in_time = request.action == "insert" and self._hearing.is_owed(request.line)
                yield from self.enter(request.line) if is_in_time else self._correct(request)
            elif text:
                yield from self.enter(self._hearing.completed(text))
        except Stale:
            yield _NOT_RECORDED
        except LedgerError as error:
            if isinstance(error, Refusal):
                self._refused, self._offered = True, self._hearing.offer(error)
                turn = self.campaign.history.state.turn
                self._turned_down = {} if error.code == "unreadable" else {turn: error}
                error.suggestion = self._offered or error.suggestion
            for it in explained(error):
                is_offer = self._offered and it.text == f"Try: {self._offered}"
                yield it._replace(text=f"Type y for: {self._offered}") if is_offer else it

    def _correct(self, request: Request, why: str = "") -> Talk[None]:
        try:
            yield from correcting.correct(self.campaign, [request], Options(why=why))
        except UnknownName as unknown:
            if not (line := (yield from self.presenter.teach(self, request.line, unknown))):
                raise
            yield from self._correct(request._replace(line=line), why)
        yield from self._watch.catch_up(own=True)

    def _sure_of(self, line: str) -> Talk[bool]:
        try:
            Scribe(History(self.campaign.history.entries)).record(line)
        except Doubtful as doubt:
            return (yield from agrees(f"{doubt.message} Record it?", "n"))
        except Refusal:
            pass
        return True

    def _sure_to_undo(self) -> Talk[bool]:
        newest = self.campaign.history.in_force[-1]
        question = f"That line was not recorded. Take back entry {newest.number}, “{newest.text}”?"
        if (sure := (yield from agrees(question, "n"))) and self._news.overtook("undo"):
            raise Stale
        return sure

    def _chosen(self, line: str) -> Talk[str]:
        numbered = {str(n): it for n, it in enumerate(self._hearing.options(line), 1)}
        if not numbered:
            return line
        yield from (Message(f"{number}. {it}", "  ") for number, it in numbered.items())
        meanings = [self._hearing.command(it) for it in numbered.values()]
        while answer := (yield from ask("Which do you mean? (Enter for none)")):
            if answer in numbered:
                return numbered[answer]
            if (
                fold(answer) in ("none", "neither")
                or yes_or_no(answer) is False
                or answer.isdigit()
            ):
                break
            # Saying it again, more plainly, is an answer too.
            if (command := self._hearing.command(answer)) and type(command) in map(type, meanings):
                return answer
            self._held.append(answer)
            yield _HELD
        raise Dropped

    def _sure_to_end(self) -> Talk[bool]:
        state = self.campaign.history.state
        if state.ended or state.turn >= state.planned_turns:
            return True
        question = (
            f"This is {self.presenter.moment()}, with turns still to play. End the whole game? "
            "(y/n, or e to end just the evening)"
        )
        while (
            answer := fold((yield from ask(question, "n"))).removeprefix("the ")[:1]
        ) not in "ygen":
            yield Message("Type y, n or e.")
        if answer == "e":
            raise Left
        return answer != "n"

    def _greet_new_evening(self, command: Command | None) -> Iterable[Shown]:
        if not command or not self._fresh:
            return
        self._fresh = False
        last, state = self._watch.seen[-1], self.campaign.history.state
        pause = datetime.now().astimezone() - datetime.fromisoformat(last.time)
        begun = isinstance(command, StartSession) or isinstance(last.command, StartSession)
        if pause > _ANOTHER_EVENING and state.turn and not state.ended and not begun:
            yield from self.answers(self.record(f"session {date.today()}"))
