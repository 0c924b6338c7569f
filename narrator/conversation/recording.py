"""Recording what was typed or tapped, and asking for whatever it lacks."""

from collections.abc import Callable, Sequence
from datetime import date, datetime, timedelta
from functools import partial
from typing import NamedTuple, TypeVar

from ledger import Campaign, Refusal, Request
from ledger.games.common.features.campaign import EndGame, StartSession
from ledger.history import rights
from ledger.history.scribe import Recorded, blank_line, not_a_line
from ledger.language import lines
from ledger.language.intents import Correct, Intent, Record
from ledger.language.interpreter import Interpreter
from ledger.language.scope import Scope
from ledger.language.tokens import PLAYER
from ledger.model.entries import Margin
from ledger.model.errors import Doubtful, Gap, Readings, UnknownName, quoting
from ledger.model.events import GameEnded
from ledger.model.kinds import Command
from ledger.model.state import GameState
from ledger.model.words import listed
from narrator.conversation.exchange import Dropped, Exchange, Left, perform
from narrator.conversation.outcomes import DROPS_THE_LINE, IS_NONE, LETS_IT_STAND, Actor, Form
from narrator.conversation.proposals import Proposal, require_consent
from narrator.messages import Findings, Message
from narrator.reports import answers

T = TypeVar("T")

# A pause this long means that the table has gone home and come back.
_ANOTHER_EVENING = timedelta(hours=8)


class Say(NamedTuple):
    """Text that has yet to be read."""

    text: str


class Press(NamedTuple):
    """A button, with its form's values."""

    make: Callable[[Scope[GameState]], Sequence[Command]]


class Reconsider(NamedTuple):
    """Lines that are stored, and that a player may yet do something about."""

    recorded: list[Recorded]


@perform.on(Say)
def say(exchange: Exchange, intent: Say) -> None:
    recording = Recording(exchange)
    try:
        with quoting(intent.text):
            recording.read(intent.text)
    except (Refusal, Dropped) as failure:
        recording.fail(failure)
    else:
        recording.finish()


@perform.on(Press)
def press(exchange: Exchange, intent: Press) -> None:
    recording = Recording(exchange)
    try:
        record = recording.asking(lambda it: it.of_commands(intent.make(it.scope)))
        recording.enter(record, Margin())
    except (Refusal, Dropped) as failure:
        recording.fail(failure)
    else:
        recording.finish()


@perform.on(Reconsider)
def reconsider(exchange: Exchange, intent: Reconsider) -> None:
    recording = Recording(exchange)
    recording.recorded = list(intent.recorded)
    recording.reconsider()
    recording.answer()


class Recording:
    def __init__(self, exchange: Exchange) -> None:
        self._exchange, self._scribe, self._actor = exchange, exchange.scribe, exchange.actor
        self.recorded: list[Recorded] = []
        self._lessons = 0
        self._answers: dict[str, Sequence[str]] = {}
        # What a seat has sent, as strict lines, and those who must agree to it.
        self._spelled: list[str] = []
        self._awaited: list[str] = []

    def read(self, typed: str) -> None:
        if not (line := self._scribe.meant(typed)):
            raise blank_line()
        rest = line
        while rest:
            margin = Margin(typed=line if rest == line else "")
            intent, rest = self._next(rest, line)
            self._answers = {}
            if isinstance(intent, Record):
                self.enter(intent, margin)
            elif self._actor.is_at_play or isinstance(intent, Correct):
                self.answer()
                perform(self._exchange, intent)
            else:
                raise not_a_line(intent)

    def _next(self, text: str, line: str) -> tuple[Intent, str]:
        """A line that is refused, or that changes a definition, may be a correction."""
        try:
            intent, rest = self.asking(lambda it: it.read(text, line), text)
        except Refusal as refusal:
            if correction := self._as_correction(refusal.command, text, line):
                return correction, ""
            raise
        is_sole = isinstance(intent, Record) and len(intent.statements) == 1 and not rest
        command = (
            intent.statements[0].line.command if isinstance(intent, Record) and is_sole else None
        )
        return self._as_correction(command, text, line) or intent, rest

    def _as_correction(self, command: Command | None, text: str, line: str) -> Correct | None:
        history = self._scribe.history
        if not command or text != line or self._actor.door != "prompt" or not history.steps:
            return None
        if not (meant := history.game.as_correction(history.steps, history.state, command)):
            return None
        if meant.question and not self._exchange.agrees(meant.question):
            return None
        return Correct((Request(meant.action, meant.entry, command=meant.command),), meant.why)

    def asking(self, read: Callable[[Interpreter], T], text: str = "") -> T:
        """What `read` gives once the table has said which reading it means, and filled any gaps."""
        while True:
            interpreter = self._scribe.interpreter(text)
            interpreter.answers = self._answers
            try:
                return read(interpreter)
            except Refusal as refusal:
                if not self._actor.can_be_asked:
                    raise
                part = refusal.part or refusal.statement
                if isinstance(refusal, Readings):
                    self._answers[part] = self._which(refusal, interpreter)
                elif not refusal.gap:
                    raise
                else:
                    self._fill(refusal, refusal.gap, part)

    def _which(self, readings: Readings, interpreter: Interpreter) -> Sequence[str]:
        from ledger.language import replies

        matcher = interpreter.matcher
        named = {name for it in readings.options for name in matcher.line(it).values(PLAYER)}
        about = sorted(matcher.player(it).id for it in named)
        if len(readings.options) == 1:
            if not self._exchange.agrees(f"Do you mean “{readings.options[0]}”?", "y", about):
                raise Dropped
            return readings.lines[0]

        def read(answer: str) -> Sequence[str]:
            if replies.is_nothing(answer):
                raise Dropped
            # Saying it again, more plainly, is an answer too.
            again = [it.statements for it in matcher.matches(answer)]
            if not answer.isdigit() and len(again) == 1 and again[0] in readings.lines:
                return again[0]
            return readings.lines[replies.named(answer, readings.options)]

        form = Form("Which do you mean?", "choice", "", readings.options, about=about)
        return self._exchange.ask(form._replace(if_blank=DROPS_THE_LINE), read)

    def _fill(self, refusal: Refusal, gap: Gap, part: str) -> None:
        from ledger.language import replies

        exchange, form = self._exchange, _form(gap)
        slip = refusal.mended(part) if isinstance(refusal, UnknownName) else ""
        if slip and isinstance(refusal, UnknownName):
            form = form._replace(question=f"{form.question} Or y, if you meant {refusal.nearest}.")

        def read(answer: str) -> tuple[list[str], bool]:
            if replies.is_nothing(answer):
                raise Dropped
            if slip and replies.yes_or_no(answer):
                return [slip], False
            return self._scribe.interpreter().answered(gap, answer), gap.lesson

        if gap.kind:
            texts, is_lesson = exchange.ask(form, read)
        elif exchange.agrees(gap.question, "y", form.about):
            texts, is_lesson = gap.lines(""), gap.lesson
        else:
            raise Dropped
        if is_lesson:
            self._learn(texts)
            if more := gap.then and gap.then(texts):
                self._learn(
                    exchange.ask(
                        _form(more)._replace(if_blank=IS_NONE), partial(self._optional, more)
                    )
                )
        elif texts == [part]:
            raise refusal
        else:
            self._answers[part] = texts

    def _optional(self, gap: Gap, answer: str) -> list[str]:
        from ledger.language import replies

        return (
            [] if replies.is_nothing(answer) else self._scribe.interpreter().answered(gap, answer)
        )

    def _learn(self, texts: list[str]) -> None:
        if texts:
            before = len(self.recorded)
            lesson = self.asking(partial(_strictly, texts))
            self._check_rights(lesson)
            self.recorded += self._scribe.enter(lesson, Margin())
            self._lessons += len(self.recorded) - before

    def enter(self, record: Record, margin: Margin) -> None:
        exchange, actor = self._exchange, self._actor
        about = [it.line.command.actor for it in record.statements if it.line.command.actor]
        if record.mended and actor.is_at_play:
            exchange.say([Message(f"Taking that as “{record.mended}”.")])
        self._check_rights(record)
        restated = tuple(it.restates for it in record.statements if it.restates)
        if restated and self._awaited:  # It rewrites a settled race, so it needs a preview.
            if self.recorded or len(record.statements) > 1:
                raise Refusal("unreadable", "Send that reroll by itself.")
            self._awaited = []
            perform(exchange, Correct(restated))
            return
        doubt = record.gravity or ("mends a typo" if record.mended and not actor.is_at_play else "")
        if actor.door == "prompt" and _ends_early(record):
            self._confirm_ending(record)
        elif actor.door == "steward" and GameEnded() in record.events:
            self._confirm_stewards_ending(record.statements[-1].before)
        elif doubt:
            doubtful = Doubtful(record.reading, doubt)
            doubtful.hint = "If that is right, write it so, or add --yes."
            if not exchange.confirms(f"{doubtful.message} Record it?", doubtful, about):
                raise Dropped
        slips = record.slips if actor.is_at_play and not exchange.agreed else []
        if slips and not exchange.agrees(f"{' '.join(slips)} Go ahead?", "n", about):
            raise Dropped
        before = len(self.recorded)
        record = self._after_any_new_session(record)
        self.recorded += self._scribe.enter(record, margin)
        self.recorded[before:] = [
            it._replace(warnings=tuple(each for each in it.warnings if each not in slips))
            for it in self.recorded[before:]
        ]

    def _check_rights(self, record: Record) -> None:
        if self._actor.door == "phone":
            game = self._scribe.history.game
            self._awaited += rights.awaited(game, record, self._actor.seat)
            self._spelled += [game.spell(it.before, it.line.command) for it in record.statements]

    def _after_any_new_session(self, record: Record) -> Record:
        """After a long pause, a session begins first, and the line is played again after it."""
        history, state = self._scribe.history, record.statements[0].before
        if not self._actor.is_at_play or not state.turn or state.ended:
            return record
        last = history.entries[-1]
        pause = datetime.now().astimezone() - datetime.fromisoformat(last.time)
        commands = (last.command, record.statements[0].line.command)
        if pause < _ANOTHER_EVENING or any(isinstance(it, StartSession) for it in commands):
            return record
        spelled = [
            lines.spelled(history.game, it.before, it.line.command, it.line.forced_because)
            for it in record.statements
        ]
        self.recorded += self._scribe.record(f"session {date.today()}")
        return _strictly(spelled, self._scribe.interpreter())

    def _confirm_ending(self, record: Record) -> None:
        moment = self._exchange.presenter.moment()
        options = ["No, play on", "End just the evening", "Yes, end the whole game"]
        question = f"This is {moment}, with turns still to play. End the game?"
        choice = self._exchange.choose(question, options)
        if choice < 2:
            raise Left if choice else Dropped

    def _confirm_stewards_ending(self, state: GameState) -> None:
        owing = self._scribe.history.game.waited_on(state)
        cut_short = [f"The game is waiting for {listed(map(state.name, owing))}."] if owing else []
        if state.turn < state.planned_turns:
            cut_short.append("There are turns still to play.")
        if cut_short and not self._exchange.agrees(" ".join([*cut_short, "End the game?"])):
            raise Dropped

    def fail(self, failure: Refusal | Dropped) -> None:
        """What the table has taught is kept, though the line that needed it is not."""
        if self._awaited or not self._lessons or self._lessons < len(self.recorded):
            self._exchange.blocks = []
            raise failure
        self.answer()
        dropped = Findings(["The line itself was not recorded."])
        self._exchange.failure = failure if isinstance(failure, Refusal) else dropped

    def finish(self) -> None:
        exchange, actor = self._exchange, self._actor
        if self._awaited or (exchange.agreed and self._spelled):
            line, presenter = "; ".join(self._spelled), exchange.presenter
            lines = (each for it in self.recorded for each in presenter.answers.answer(it))
            awaited = list(dict.fromkeys(self._awaited))
            wanted = Proposal(
                maker=actor.seat, words=[" ".join(lines)], terms=line, awaited=awaited, line=line
            )
            require_consent(wanted, exchange.agreed)
        if actor.is_remote and actor.seat and actor.can_be_asked:
            # Their dice stay owed until they have decided, so that the race cannot go on without.
            self.reconsider()
        if actor.door == "prompt" and self._last_chances():
            exchange.then = Reconsider(self.recorded)
        else:
            self.answer()

    def _last_chances(self) -> list[tuple[str, Gap]]:
        if not self.recorded:
            return []
        presenter, seat = self._exchange.presenter, self._actor.seat
        return list(presenter.prompt.last_chances(presenter.view, self.recorded[-1], seat))

    def reconsider(self) -> None:
        from ledger.language import replies

        exchange, declined = self._exchange, set()

        def read(gap: Gap, answer: str) -> list[str]:
            if replies.is_nothing(answer) or replies.yes_or_no(answer) is False:
                raise Dropped
            if replies.yes_or_no(answer):
                raise Refusal("unreadable", "Type the new face.")
            return self._scribe.interpreter().answered(gap, answer)

        while chances := [it for it in self._last_chances() if it[1].player not in declined]:
            advice, gap = chances[0]
            exchange.say([Message(advice)] if advice else [])
            try:
                texts = exchange.ask(
                    _form(gap)._replace(if_blank=LETS_IT_STAND), partial(read, gap)
                )
                record = self.asking(partial(_strictly, texts))
            except Dropped:
                declined.add(gap.player)
            else:
                self.recorded[-1:] = self._scribe.enter(record, Margin())

    def answer(self) -> None:
        recorded, self.recorded = self.recorded, []
        if not recorded:
            return
        exchange, presenter = self._exchange, self._exchange.presenter
        for it in recorded:
            told = list(answers.answered(presenter, it))
            exchange.conversation.answered[presenter.view.entries[it.entry - 1].hash] = told
            exchange.say(answers.briefly(presenter, it) if self._actor.is_remote else told)
        if self._actor.door == "prompt":
            show_odds = exchange.conversation.show_odds
            exchange.say(presenter.prompt.follow_up(presenter.state, recorded, show_odds))


def offer(campaign: Campaign, actor: Actor, refusal: Refusal) -> str:
    from ledger.language import misses

    scribe = campaign.scribe()
    scribe.sender = actor.sender()
    return misses.offer(scribe.interpreter(), refusal)


def _strictly(texts: Sequence[str], interpreter: Interpreter) -> Record:
    return interpreter.rehearsal().read(texts).record()


def _form(gap: Gap) -> Form:
    about = [gap.player] if gap.player else []
    form = Form(gap.question, "text", "", gap.choices, gap.dice, about, DROPS_THE_LINE)
    return form._replace(kind="dice") if gap.dice else form


def _ends_early(record: Record) -> bool:
    return any(
        isinstance(it.line.command, EndGame) and it.before.turn < it.before.planned_turns
        for it in record.statements
    )
