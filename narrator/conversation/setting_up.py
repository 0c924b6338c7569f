"""The questions that start a campaign. It is a draft until the last of them, or until they stop."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import ledger.games
from ledger import Campaign, LedgerError, Refusal
from ledger.history.scribe import tidy_reason
from ledger.language import joining, replies
from ledger.language.intents import Record
from ledger.language.interpreter import Interpreter
from ledger.language.joining import Details
from ledger.language.names import new_name
from ledger.language.text import fold
from ledger.model import limits
from ledger.model.entries import Margin
from ledger.model.state import GameState
from ledger.model.words import counted, listed
from ledger.store.file import require_absent
from ledger.store.naming import SUFFIX, path_for
from narrator.conversation.conversation import Conversation
from narrator.conversation.exchange import Dropped, Exchange, perform
from narrator.conversation.outcomes import Actor, Form, Outcome
from narrator.conversation.recording import Recording
from narrator.messages import Findings, Message, objection
from narrator.presenter import Detail, Setting

_PRONOUNS = Detail(("pronouns",), "pronouns?", "they/them", "pronouns-answer")
_MOST_EARLIER = 5
_WAYS_OUT = "`back` returns to the question before. `cancel` drops a player, or else stops."


class SetUp(NamedTuple):
    """Whatever of these is not given is asked for."""

    path: Path | None = None
    game: str | None = None
    title: str | None = None


class MakeCharacter(NamedTuple):
    name: str


class _Cancelled(Dropped):
    """They want no more of the player being asked about or, with none, of setting up."""


@perform.on(SetUp)
def set_up(exchange: Exchange, intent: SetUp) -> None:
    exchange.say([Message(_WAYS_OUT)])
    _begin(exchange, intent)
    setup, path = exchange.presenter.setup, exchange.campaign.path
    saved = f"Saved in {path}. `rivercity play` picks it up."
    try:
        for setting in setup.settings(_earlier_campaigns(exchange)):
            _settle(exchange, setting)
        exchange.say(setup.introduction(exchange.scribe.history.state))
        seat_players(exchange)
    except Dropped:
        exchange.failure = Findings([f"Stopped. {saved}"])
        return
    exchange.say([Message("The rulings that most change a game (`help rules` has them all):")])
    for default, other_way in setup.rulings():
        exchange.say([Message(f"- {default}"), Message(other_way, "  ")])
    exchange.say([Message(saved)])


@perform.on(MakeCharacter)
def make_character(exchange: Exchange, intent: MakeCharacter) -> None:
    Newcomer(exchange, tidy_reason(intent.name)).join()


def answered(conversation: Conversation, actor: Actor, answer: str) -> Outcome:
    if fold(answer) in ("back", "go back", "undo", "oops"):
        return conversation.back(actor)
    return conversation.answer(actor, None if fold(answer) in ("quit", "exit") else answer.strip())


def _begin(exchange: Exchange, intent: SetUp) -> None:
    if not (game := intent.game):
        full_names = [ledger.games.load(name).full_name for name in ledger.games.NAMES]
        game = ledger.games.NAMES[exchange.choose("Which game?", full_names)]

    def begin(title: str) -> None:
        exchange.campaign.path = intent.path or path_for(title)
        try:
            require_absent(exchange.campaign.path)
        except LedgerError as error:
            raise Refusal("name-taken", error.message, error.hint) from None
        _record(exchange, f"game {game} {title}")

    if intent.title:
        begin(intent.title)
    else:
        exchange.ask(Form("What shall the campaign be called?", default="Friday Night"), begin)


def _earlier_campaigns(exchange: Exchange) -> list[GameState]:
    """The latest few of the same game in the folder. One that cannot be read is passed over."""
    paths, found = exchange.campaign.path.parent.glob(f"*{SUFFIX}"), []
    for path in sorted(paths, key=lambda it: -it.stat().st_mtime)[:_MOST_EARLIER]:
        with suppress(LedgerError):
            found.append(Campaign.open(path).history.state)
    return [it for it in found if type(it) is type(exchange.scribe.history.state)]


def _record(exchange: Exchange, line: str) -> None:
    recording = Recording(exchange)
    recording.read(line)
    recording.answer()


def _uncancelled(answer: str) -> str:
    if fold(answer) in ("cancel", "never mind", "nevermind"):
        raise _Cancelled
    return answer


def _settle(exchange: Exchange, setting: Setting) -> None:
    def enter(answer: str) -> None:
        if setting.lines:
            line = list(setting.lines.values())[replies.chosen(answer, list(setting.lines))]
        else:
            value = exchange.scribe.interpreter().matcher.meaning(answer, "count-answer")
            is_usual = value == setting.default or replies.takes_the_default(answer)
            line = "" if is_usual else f"{setting.opening} {value}"
        if "\n" in line:
            for each in line.splitlines():
                exchange.scribe.record(each)
        elif line:
            _record(exchange, line)

    form = Form(setting.question, default=setting.default)
    if setting.lines:
        form = Form(setting.question, "choice", "1", list(setting.lines))
    exchange.ask(form, lambda it: enter(_uncancelled(it)))


def seat_players(exchange: Exchange) -> None:
    scribe = exchange.scribe
    noun = scribe.history.state.player_noun
    while (seated := len(scribe.history.state.players)) < limits.PLAYERS:
        way_out = "Enter if that is everyone" if seated else "or several names"
        answer = exchange.ask(Form(f"Name of {noun} {seated + 1}? ({way_out})"), _uncancelled)
        if replies.is_nothing(answer):
            return
        newcomers = joining.newcomers(scribe.interpreter().matcher, answer)
        if len(newcomers) > 1:
            each = (f"“{name}”" if " " in name else name for name, _ in newcomers)
            names = f"{counted(len(newcomers), noun)}: {listed(each)}."
            exchange.say([Message(f"{names} If that is one name, go `back` and put it in quotes.")])
        for name, said in newcomers:
            try:
                Newcomer(exchange, name).join(said)
            except Refusal as refusal:
                exchange.say([objection(refusal)])
            except _Cancelled:
                exchange.say([Message(f"{name} is left out.")])


class Newcomer:
    """One player's details. Each answer is checked by trying the line that it would make."""

    def __init__(self, exchange: Exchange, name: str) -> None:
        self._exchange, self._scribe = exchange, exchange.scribe
        self._noun = self._scribe.history.state.player_noun
        self._name, self._said = new_name(name, self._noun), Details()

    def join(self, volunteered: str = "") -> None:
        exchange, matcher = self._exchange, self._scribe.interpreter().matcher
        self._tried({})  # A name that is taken is refused before any question.
        if volunteered:
            try:
                said = joining.details(matcher, volunteered) or joining.labelled_items(volunteered)
                self._said = self._checked(said)
            except Refusal as refusal:
                exchange.say([objection(refusal)])
        while detail := next(
            (it for it in self._details() if it.labels[0] not in self._said), None
        ):
            form = Form(f"{self._name}'s {detail.question}", default=detail.default)
            found = exchange.ask(form, partial(self._understood, detail))
            if detail.labels[0] not in found:
                exchange.say([Message(f"Noted: {_spelled(found)}.")])
            doubt = _doubt(detail, found.get(detail.labels[0], ""))
            if not doubt or exchange.agrees(doubt):
                self._said |= found
        recording = Recording(exchange)
        recording.enter(self._tried({}), Margin())
        recording.answer()

    def _details(self) -> list[Detail]:
        presenter = self._exchange.presenter
        return [_PRONOUNS, *presenter.setup.details(presenter.state, self._said)]

    def _understood(self, detail: Detail, answer: str) -> Details:
        """What the answer settles, which may be more than was asked."""
        if detail.default and replies.takes_the_default(_uncancelled(answer)):
            answer = detail.default
        if replies.is_nothing(_uncancelled(answer)) and not detail.needed:
            return {detail.labels[0]: ""}
        return self._checked(self._read(detail, answer))

    def _read(self, detail: Detail, answer: str) -> Details:
        matcher, label = self._scribe.interpreter().matcher, detail.labels[0]
        meant = matcher.meanings(answer, detail.kind)
        if len(detail.labels) > 1:
            if meant:
                return joining.labelled_items(meant[0])
            if found := joining.details(matcher, answer):
                return found
            raise Refusal("unreadable", f"I cannot read that. For example: {detail.default}")
        is_free_text = detail.kind in ("look-answer", "house-answer")
        if meant or is_free_text:
            value = meant[0] if meant else answer
            return {label: value.replace(",", "") if is_free_text else value}
        return joining.details(matcher, answer) or {label: answer}

    def _checked(self, details: Details) -> Details:
        """As the game spells them, once it has learnt any car or job that they name."""
        statement = self._tried(details).statements[0]
        line = self._scribe.history.game.spell(statement.before, statement.line.command)
        spelled = joining.labelled_items(line.partition(": ")[2])
        return {label: spelled.get(label, value) for label, value in details.items()}

    def _tried(self, details: Details) -> Record:
        needed = Details()
        for detail in (it for it in self._details() if it.needed):
            needed |= self._read(detail, detail.default)
        line = f"{self._noun} {self._name}: {_spelled(needed | self._said | details)}".strip()

        def read(interpreter: Interpreter) -> Record:
            return interpreter.rehearsal().read([line]).record()

        recording = Recording(self._exchange)
        record = recording.asking(read)
        recording.answer()
        return record


def _spelled(details: Details) -> str:
    return ", ".join(f"{label} {value}" for label, value in details.items() if value)


def _doubt(detail: Detail, value: str) -> str:
    if detail is _PRONOUNS and value and "/" not in value and value.lower() not in ("it", "any"):
        return f"Pronouns look like they/them. Keep “{value}” anyway?"
    return detail.doubts.get(value, "")
