"""One evening: say what is owed, take a line, record it, answer it."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta

from ledger import Campaign, LedgerError, Refusal
from ledger.core import lines
from ledger.core.errors import Stale, quoting
from ledger.core.kinds import Command
from ledger.core.scribe import Recorded, Scribe
from ledger.games.scope import Scope
from ledger.games.table.features.campaign import EndGame, StartSession
from ledger.games.table.state import TableState
from ledger.notation.text import first_word, fold, tidy
from narrator import games
from narrator.messages import Message, explained
from narrator.presenter import TablePresenter
from narrator.reports import answers, views
from narrator.sitting import correcting, help, setting_up
from narrator.sitting.commands import COMMANDS
from narrator.sitting.options import Options, parsed
from narrator.sitting.watch import AnotherCampaign, Watch
from narrator.story.teller import Teller
from narrator.talk import Dropped, Left, Question, Reply, Shown, Talk, advance, agrees

# A pause this long means that the table has gone home and come back.
_ANOTHER_EVENING = timedelta(hours=8)
_NOT_RECORDED = Message("Your line was not recorded. If it still applies, press Up and Enter.")


class Sitting:
    """Call `open` once. Each reply ends on a question, and its answer is the next `submit`."""

    def __init__(self, campaign: Campaign, show_odds: bool = True, is_new: bool = False) -> None:
        self.campaign = campaign
        self.show_odds = show_odds
        self._watch = Watch(self)
        self._fresh = True
        self._talk = self._evening(is_new)

    @property
    def presenter(self) -> TablePresenter:
        return games.presenter(self.campaign.view())

    def open(self) -> Reply:
        return advance(self._talk)

    def submit(self, text: str | Dropped) -> Reply:
        return advance(self._talk, text)

    def record(self, line: str) -> list[Recorded]:
        recorded = self.campaign.record(line, self._watch.seen[-1].hash)
        self._watch.look()
        return recorded

    def answers(self, recorded: list[Recorded]) -> Iterable[Shown]:
        return answers.answered(self.presenter, recorded)

    def enter(self, line: str) -> Talk[None]:
        """Record a line, asking first about anything in it that the ledger does not know."""
        command = self._command(line)
        if isinstance(command, EndGame) and not (yield from self._sure_to_end()):
            return
        if command and (request := (yield from self.presenter.meant_as_correction(command))):
            options = Options(why="a typo in the definition")
            yield from correcting.correct(self.campaign, [request], options)
            yield from self._watch.catch_up(own=True)
            return
        yield from self._greet_new_evening(command)
        recorded = yield from self._record_once_taught(line)
        recorded = yield from self.presenter.offer_rerolls(self, recorded)
        yield from self.answers(recorded)
        yield from self.presenter.follow_up(recorded, self.show_odds)

    def _evening(self, is_new: bool) -> Talk[None]:
        if not is_new:
            presenter = self.presenter
            yield from (*Teller(presenter.chronicle()).previously(), *views.scene(presenter))
        elif not (yield from setting_up.interview(self)):
            return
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
            text = yield Question(owed, open=True)
            if text.lower() in ("quit", "exit", "q"):
                return False
            for line in text.splitlines():
                yield from self._take(line)
        except Left:
            return False
        except Dropped:
            yield Message("Dropped that. `quit` or Ctrl-D leaves.")
        return True

    def _take(self, text: str) -> Talk[None]:
        try:
            with quoting(text):
                text = tidy(text)
            moved = yield from self._watch.catch_up()
            word, rest = first_word(text)
            is_command = word in (*COMMANDS, "help") and not self._is_a_players_line(text)
            if moved and text and (not is_command or word in ("undo", "redo")):
                yield _NOT_RECORDED
            elif is_command:
                yield from self._run(word, rest)
                yield from self._watch.catch_up(own=True)
            elif text:
                yield from self.enter(self._completed(text))
        except Stale:
            yield _NOT_RECORDED
        except LedgerError as error:
            yield from explained(error)

    def _run(self, word: str, rest: str) -> Talk[None]:
        if word == "help":
            yield from help.on(self.presenter, rest)
        elif word == "undo" and len(self.campaign.history.in_force) == 1:
            yield Message("Only the `game` line is left, and the prompt needs it.")
        elif word == "odds" and rest.lower() in ("on", "off"):
            self.show_odds = rest.lower() == "on"
            yield Message(
                f"The odds are {'shown' if self.show_odds else 'hidden'} for this sitting."
            )
        else:
            options = parsed(rest, COMMANDS[word].takes)
            if word in ("undo", "redo"):
                options.seal = self.campaign.seal
            yield from COMMANDS[word].run(self.campaign, options)

    def _record_once_taught(self, line: str) -> Talk[list[Recorded]]:
        taught = set()
        while True:
            try:
                return self.record(line)
            except Refusal as refusal:
                if refusal.message in taught:
                    raise
                taught.add(refusal.message)
                if not (mended := (yield from self.presenter.teach(self, line, refusal))):
                    raise
                line = mended

    def _completed(self, text: str) -> str:
        """A bare answer, made into the line that is owed."""
        if self._command(text):
            return text
        readings = [self._after(it.opening, text) for it in self.presenter.askings()]
        # Debts are settled in any order: the d4 often lands before the prize is chosen.
        if readable := next((line for line in readings if line and self._command(line)), None):
            return readable
        return text if self._meant_as_line(text) else readings[0] or text

    def _after(self, opening: str, text: str) -> str:
        who, colon, verb = opening.partition(":")
        if colon and self.campaign.history.game.grammar.player_verb(first_word(text)[0]):
            return f"{who}: {text}"
        return f"{opening} {text}" if verb or (who and not colon) else ""

    def _meant_as_line(self, text: str) -> bool:
        word, grammar = first_word(text)[0].rstrip(";"), self.campaign.history.game.grammar
        if word in ("force", "others", "everyone", *grammar.table_verbs) or ":" in text:
            return True
        # A verb alone is not enough: Road Work may be a card.
        names = [f" {fold(it.name)}" for it in self.campaign.history.state.players.values()]
        return grammar.looks_like_line(text) and any(f" {word}" in it for it in names)

    def _scope(self) -> Scope[TableState]:
        scribe = Scribe(self.campaign.history)
        return scribe.scope(scribe.history.state, scribe.next_number)

    def _is_a_players_line(self, text: str) -> bool:
        return self.campaign.history.game.grammar.is_a_players_line(self._scope(), text)

    def _command(self, line: str) -> Command | None:
        """What the line's first statement asks for, if it can be read at all."""
        game, scope = self.campaign.history.game, self._scope()
        try:
            statements, _ = lines.next_statements(game, scope, line)
            return lines.resolve(game, scope, statements[0]).command
        except Refusal:
            return None

    def _sure_to_end(self) -> Talk[bool]:
        state = self.campaign.history.state
        if state.ended or state.turn >= state.planned_turns:
            return True
        question = f"This is {self.presenter.moment()}, with turns still to play. End now?"
        return (yield from agrees(question, "n"))

    def _greet_new_evening(self, command: Command | None) -> Iterable[Shown]:
        if not command or not self._fresh:
            return
        self._fresh = False
        last, state = self._watch.seen[-1], self.campaign.history.state
        pause = datetime.now().astimezone() - datetime.fromisoformat(last.time)
        begun = isinstance(command, StartSession) or isinstance(last.command, StartSession)
        if pause > _ANOTHER_EVENING and state.turn and not state.ended and not begun:
            yield from self.answers(self.record(f"session {date.today()}"))
