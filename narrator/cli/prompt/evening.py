"""One sitting at the prompt: show what is owed, take a line, record it, answer it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import Any, Protocol

from ledger import Campaign, LedgerError, Refusal, lines
from ledger.errors import Stale
from ledger.games.game import Game
from ledger.games.kinds import Command
from ledger.games.table.commands import EndGame, StartSession
from ledger.notation.text import first_word, fold, tidy
from ledger.parting import Parting, parting
from ledger.scribe import Recorded, Scribe
from narrator import games
from narrator.cli import answers, output, views
from narrator.cli.prompt import asides, rescue
from narrator.document import bold, paragraph

# A pause this long means that the table has gone home and come back.
_ANOTHER_EVENING = timedelta(hours=8)


class _AnotherCampaign(Exception):
    """The file is no longer the campaign that the table was playing."""


class Ask(Protocol):
    def __call__(self, question: str, default: str = "") -> str: ...


class Evening:
    def __init__(self, campaign: Campaign, ask: Ask, show_odds: bool = True) -> None:
        self.campaign = campaign
        self.ask = ask
        self.show_odds = show_odds
        self.game: Game[Any] = campaign.history.game
        self.own = games.part("cli", self.game, "prompt")
        self._seen = list(campaign.history.entries)
        self._fresh = True
        self._lost = False

    @property
    def state(self) -> Any:
        return self.campaign.history.state

    def run(self, read_line: Callable[[], str]) -> None:
        while True:
            try:
                self._show_owed()
                text = read_line()
                if text.lower() in ("quit", "exit", "q"):
                    break
                for line in text.splitlines():  # A paste can hold several.
                    self.take(line)
            except KeyboardInterrupt:
                output.say("Dropped that. `quit` or Ctrl-D leaves.")
            except EOFError:
                break
            except _AnotherCampaign:
                return
        with suppress(_AnotherCampaign, KeyboardInterrupt, EOFError):
            self._leave()

    def _leave(self) -> None:
        try:
            self.catch_up()
        except LedgerError as error:
            output.report(error)
            self._rescue(parting(self._seen, ()))
        else:
            saved = "The rest" if self._lost else "Everything"
            output.say(f"{saved} is saved in {self.campaign.path}.")

    def _show_owed(self) -> None:
        try:
            self.catch_up()
            output.show([paragraph(bold(self.game.owed(self.state)[0].words))])
        except LedgerError as error:
            output.report(error)

    def take(self, text: str) -> None:
        try:
            with lines.quoting(text):
                text = tidy(text)
            if self.catch_up() and text and not asides.only_reads(self, text):
                output.say("Your line was not recorded. If it still applies, press Up and Enter.")
            elif text and asides.handled(self, text):
                self.catch_up(own=True)
            elif text:
                self.enter(self._completed(text))
        except Stale:
            self.catch_up()
            output.say("Your line was not recorded. If it still applies, press Up and Enter.")
        except LedgerError as error:
            output.report(error)

    def catch_up(self, own: bool = False) -> bool:
        """Say what became of the file since the table last looked, if anything."""
        self.campaign.refresh()
        history, path = self.campaign.history, self.campaign.path
        seen, self._seen = self._seen, list(history.entries)
        lost = parting(seen, self._seen)
        if (lost and not lost.shared) or history.game_or_last is not self.game:
            output.say(f"{path} now holds another campaign, so the prompt closes.")
            self._rescue(lost)
            raise _AnotherCampaign
        news = self._seen[lost.shared if lost else len(seen) :]
        if lost and news:
            output.say(f"{path} parted ways with this table after entry {lost.shared}. It now has:")
        elif lost:
            output.say(f"{path} went back to entry {lost.shared}: an earlier copy took its place.")
        elif news and not own:
            output.say("Meanwhile, from another terminal:")
        for entry in news[-10:] if lost or not own else ():
            output.say(f"#{entry.number} {entry.text}", indent="  ")
        if lost:
            self._offer_again(lost)
        return bool(lost or news)

    def _rescue(self, lost: Parting | None) -> None:
        for line in rescue.keep(self.campaign.path, lost) if lost else ():
            output.say(line)

    def _offer_again(self, lost: Parting) -> None:
        self._rescue(lost)
        earlier, self._lost = self._lost, self._lost or bool(rescue.gone(lost))
        if lost.lines and self.agrees("Record them again?", "y"):
            for line in lost.lines:
                answers.show(self.game, self.record(line))
            self._lost = earlier or bool(lost.corrections)

    def enter(self, line: str) -> None:
        """Record a line, asking first about anything in it that the ledger does not know."""
        command = self._command(line)
        if isinstance(command, EndGame) and not self._sure_to_end():
            return
        if command and self.own.settled_otherwise(self, command):
            self.catch_up(own=True)
            return
        self._greet_new_evening(command)
        taught = set()
        while True:
            try:
                recorded = self.record(line)
                break
            except Refusal as refusal:
                if refusal.message in taught or not (mended := self.own.teach(self, line, refusal)):
                    raise
                taught.add(refusal.message)
                line = mended
        recorded = self.own.second_thoughts(self, recorded)
        answers.show(self.game, recorded)
        self.own.follow_up(self, recorded)

    def record(self, line: str) -> list[Recorded]:
        recorded = self.campaign.record(line, self._seen[-1].hash)
        self._seen = list(self.campaign.history.entries)
        return recorded

    def agrees(self, question: str, default: str) -> bool:
        while (answer := self.ask(f"{question} (y/n)", default).lower()[:1]) not in ("y", "n"):
            output.say("Type y or n.")
        return answer == "y"

    def vocabulary(self, before: str) -> Iterator[str]:
        """What can be completed after the text so far."""
        state, grammar = self.state, self.game.grammar
        players = [it.name for it in state.players.values()]
        actions = [verb.name for verb in grammar.player_verbs.values()]
        if not (typed := fold(before.strip(" :"))):
            opening = self.game.owed(state)[0].opening
            yield from (*grammar.table_verbs, *asides.COMMANDS, "force", "others", "help", "quit")
            if opening.endswith(":"):
                yield from (*actions, *players)
            elif opening:
                yield from state.names()
            else:
                yield from players
        elif typed == "others" or (
            typed not in grammar.table_verbs and any(fold(it).startswith(typed) for it in players)
        ):
            yield from actions
        else:
            yield from (*state.names(), *state.switches, *self.own.WORDS)

    def _completed(self, text: str) -> str:
        """A bare answer, made into the line that is owed."""
        if self._command(text):
            return text
        owing = self.game.owed(self.state)
        readings = [self._after(it.opening, text) for it in owing]
        # Debts are settled in any order: the d4 often lands before the prize is chosen.
        if readable := next((line for line in readings if line and self._command(line)), None):
            return readable
        return text if self._meant_as_line(text) else readings[0] or text

    def _after(self, opening: str, text: str) -> str:
        who, colon, verb = opening.partition(":")
        if colon and self.game.grammar.player_verb(first_word(text)[0]):
            return f"{who}: {text}"
        return f"{opening} {text}" if verb or (who and not colon) else ""

    def _meant_as_line(self, text: str) -> bool:
        word = first_word(text)[0].rstrip(";")
        if word in ("force", "others", "everyone", *self.game.grammar.table_verbs) or ":" in text:
            return True
        # A verb alone is not enough: Road Work may be a card.
        names = [f" {fold(it.name)}" for it in self.state.players.values()]
        return self.game.grammar.looks_like_line(text) and any(f" {word}" in it for it in names)

    def _command(self, line: str) -> Command | None:
        """What the line's first statement asks for, if it can be read at all."""
        scribe = Scribe(self.campaign.history)
        scope = scribe.scope(self.state, scribe.next_number)
        try:
            statements, _ = lines.next_statements(self.game, scope, line)
            return lines.resolve(self.game, scope, statements[0]).command
        except Refusal:
            return None

    def _sure_to_end(self) -> bool:
        state = self.state
        if state.ended or state.turn >= state.planned_turns:
            return True
        moment = views.own(self.campaign.view()).moment(state)
        return self.agrees(f"This is {moment}, with turns still to play. End now?", "n")

    def _greet_new_evening(self, command: Command | None) -> None:
        if not command or not self._fresh:
            return
        self._fresh = False
        pause = datetime.now().astimezone() - datetime.fromisoformat(self._seen[-1].time)
        begun = isinstance(command, StartSession) or isinstance(
            self._seen[-1].command, StartSession
        )
        if pause > _ANOTHER_EVENING and self.state.turn and not self.state.ended and not begun:
            answers.show(self.game, self.record(f"session {date.today()}"))


def open_prompt(campaign: Campaign, show_odds: bool = True) -> tuple[Evening, Callable[[], str]]:
    from narrator.cli.prompt.keyboard import Keyboard

    if not output.at_terminal():
        raise LedgerError(
            "The prompt needs a terminal.", "Without one, use `add LINE` or `import FILE`."
        )
    earlier = [step.text for step in campaign.history.steps[-200:]]
    keyboard = Keyboard(lambda before: evening.vocabulary(before), earlier)
    evening: Evening = Evening(campaign, keyboard.ask, show_odds)
    return evening, keyboard.line
