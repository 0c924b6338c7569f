"""The questions that start a campaign."""

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import takewhile
from pathlib import Path

import ledger.games
from ledger import Campaign, LedgerError, Refusal
from ledger.core import limits
from ledger.core.errors import UnknownName
from ledger.core.history import History
from ledger.core.scribe import Scribe
from ledger.core.words import counted, listed
from ledger.notation.details import labelled
from ledger.notation.names import new_name
from ledger.notation.text import fold, items
from ledger.store.naming import path_for
from narrator import games
from narrator.messages import Findings, Message, explained
from narrator.presenter import Detail
from narrator.sitting import replies
from narrator.talk import Desk, Dropped, Question, Shown, Talk, agrees, ask, choose, yes_or_no

_BACK = ("back", "go back", "undo", "oops")
_CANCEL = ("cancel", "never mind", "nevermind")
_QUIT = ("quit", "exit")
# A name ends at a colon, or where pronouns or money begin.
_DETAILED = re.compile(r"([^:/$]+?)(?::\s*|[,\s]+(?=\(?\w+/\w|\$\d))(.*)")
_A_LINE = re.compile(r": (define|driver|racer) ")
_WAYS_OUT = "`back` returns to the question before. `cancel` drops a player, or else stops."


class _Cancelled(Dropped):
    """The table wants no more of the player being asked about or, with none, of setting up."""


class SettingUp:
    """Asks for whatever of the path, the game and the title is not given, and then the rest."""

    def __init__(
        self,
        path: Path | None,
        game: str | None,
        title: str | None,
        desk: Callable[[Campaign], Desk],
    ) -> None:
        self._path, self._game, self._title, self._desk = path, game, title, desk
        self.campaign: Campaign | None = None
        self.play_now = False

    def talk(self) -> Talk[None]:
        """Going back starts afresh and silently gives all the answers but the last."""
        given: list[tuple[Question, str]] = []
        talk = self._questions()
        shown, question = _step(talk, None)
        yield Message(_WAYS_OUT)
        while True:
            yield from shown
            if not question:
                return
            try:
                answer = yield question
            except Dropped:
                answer = "quit"
            if _word(answer) not in _BACK:
                given.append((question, answer))
                shown, question = _step(talk, answer)
            elif not (earlier := _without(given, question)):
                shown = [Message("This is the first question.")]
            elif self._start_afresh():
                given, talk = _without(earlier, earlier[-1][0]), self._questions()
                for repeated in (None, *(it for _, it in given)):
                    shown, question = _step(talk, repeated)
            else:
                shown = [Message("Another terminal has written here, so there is no going back.")]

    def _start_afresh(self) -> bool:
        """Remove the new file, unless it holds anything that the answers will not put back."""
        if campaign := self.campaign:
            if Campaign.open(campaign.path).seal != campaign.seal:
                return False
            campaign.path.unlink()
        self.campaign = None
        return True

    def _questions(self) -> Talk[None]:
        self.campaign = campaign = yield from self._begin()
        desk, presenter = self._desk(campaign), games.presenter(campaign.view())
        saved = f"Saved in {campaign.path}. `rivercity play` picks it up."
        try:
            yield from presenter.ask_game(desk)
            yield from _seat_players(desk)
            yield Message("The rulings that most change a game (`help rules` has them all):")
            for default, other_way in presenter.rulings:
                yield from (Message(f"- {default}"), Message(other_way, "  "))
            self.play_now = yield from agrees("Play now?", "y")
        except Dropped:
            raise Findings([f"Stopped. {saved}"]) from None
        yield Message(saved)

    def _begin(self) -> Talk[Campaign]:
        if not (game := self._game):
            full_names = [ledger.games.load(name).full_name for name in ledger.games.NAMES]
            game = ledger.games.NAMES[(yield from choose("Which game?", full_names))]
        while True:
            name = self._title or (
                yield from ask("What shall the campaign be called?", "Friday Night")
            )
            try:
                campaign = Campaign.create(self._path or path_for(name))
                recorded = campaign.record(f"game {game} {name}")
            except LedgerError as error:
                if self._title or (self._path and not isinstance(error, Refusal)):
                    raise
                yield from explained(error)
            else:
                yield from self._desk(campaign).answers(recorded)
                return campaign


def _word(answer: str) -> str:
    return fold(answer).rstrip(".!")


def _without(given: list[tuple[Question, str]], question: Question) -> list[tuple[Question, str]]:
    """The answers given before this question came up, however many tries it has taken."""
    tries = list(takewhile(lambda it: it[0] == question, reversed(given)))
    return given[: len(given) - len(tries)]


def _step(talk: Talk[None], answer: str | None) -> tuple[list[Shown], Question | None]:
    shown: list[Shown] = []
    with suppress(StopIteration):
        if answer is None:
            item = next(talk)
        elif _word(answer) in (*_CANCEL, *_QUIT):
            item = talk.throw(_Cancelled() if _word(answer) in _CANCEL else Dropped())
        else:
            item = talk.send(answer)
        while not isinstance(item, Question):
            shown.append(item)
            item = next(talk)
        return shown, item
    return shown, None


def _seat_players(desk: Desk) -> Talk[None]:
    noun = desk.campaign.history.state.player_noun
    while (seated := len(desk.campaign.history.state.players)) < limits.PLAYERS:
        way_out = "Enter if that is everyone" if seated else "or several names"
        answer = yield from ask(f"Name of {noun} {seated + 1}? ({way_out})")
        if replies.NOTHING.fullmatch(_word(answer)) or replies.EVERYONE.fullmatch(_word(answer)):
            return
        forms = _forms(desk, answer)
        if len(forms) > 1:
            names = f"{counted(len(forms), noun)}: {listed(it.name for it in forms)}."
            yield Message(f"{names} If that is one name, go `back` and put it in quotes.")
        for form in forms:
            try:
                yield from form.fill()
            except Refusal as refusal:
                yield _objection(refusal)
            except _Cancelled:
                yield Message(f"{form.name} is left out.")


def _forms(desk: Desk, answer: str) -> list["_Form"]:
    """One for each name, or one already filled in as far as the answer goes."""
    if quoted := re.fullmatch(r'["“\'‘](.*)["”\'’]', answer):
        return [_Form(desk, quoted[1])]
    answer = replies.LEAD_IN.sub("", answer)
    names = [
        it
        for it in re.split(r"(?i)\s*(?:[,;](?: and\b| plus\b)?|\s(?:and|&|plus)\s)\s*", answer)
        if it
    ]
    with suppress(Refusal):
        name, details = _read(desk, answer)
        form = _Form(desk, name)
        if (said := form.news(details)) or len(names) == 1:
            form.said = said
            return [form]
    parts = [_DETAILED.fullmatch(it) for it in names]
    if all(parts):
        return [_Form(desk, *it.groups()) for it in parts if it]
    if whole := _DETAILED.fullmatch(answer):
        return [_Form(desk, *whole.groups())]
    return [_Form(desk, it) for it in names]


def _read(desk: Desk, text: str) -> tuple[str, dict[str, str]]:
    """The name and the details of whoever would join by these words. Nothing is written."""
    history = History(desk.campaign.history.entries)
    Scribe(history).record(f"{history.state.player_noun} {text}")
    if len(history.steps) != len(desk.campaign.history.steps) + 1:
        raise Refusal("unreadable", "That is more than one line.", "Answer just this question.")
    head, _, rest = history.game.spell(history.state, history.steps[-1].command).partition(":")
    details: dict[str, str] = {}
    for label, value in map(labelled, items(rest)):
        details[label] = f"{details[label]}, {label} {value}" if label in details else value
    return head.partition(" ")[2], details


def _objection(refusal: Refusal) -> Message:
    """Without the line, or advice about lines: the table never typed one."""
    if isinstance(refusal, UnknownName) and refusal.kind == "detail":
        return Message(f"“{refusal.name}” is not understood here.")
    return Message(
        f"{refusal.message} {'' if _A_LINE.search(refusal.hint) else refusal.hint}".strip()
    )


def _odd_pronouns(answer: str) -> str | None:
    usual = "/" in answer or answer.lower() in ("", "he", "she", "they", "it", "any")
    return None if usual else f"Pronouns look like she/her. Keep “{answer}” anyway?"


class _Form:
    """One player's details. Each answer is checked by trying the line that it would make."""

    def __init__(self, desk: Desk, name: str, volunteered: str = "") -> None:
        self._desk, self.name, self._volunteered = desk, name, volunteered
        self._noun = desk.campaign.history.state.player_noun
        self.said: dict[str, str] = {}

    def fill(self) -> Talk[None]:
        new_name(self.name, self._noun)
        self._try("")  # A name that is taken is refused before any question.
        if self._volunteered:
            try:
                self.said = self.news(self._try(self._volunteered))
            except Refusal as refusal:
                yield _objection(refusal)
        while detail := next((it for it in self._details() if it.labels[0] not in self.said), None):
            answer = yield from ask(f"{self.name}'s {detail.question}", detail.default)
            if detail.default and (
                yes_or_no(answer) or replies.AS_SUGGESTED.fullmatch(_word(answer))
            ):
                answer = detail.default
            try:
                found = yield from self._understood(detail, answer)
            except Refusal as refusal:
                yield _objection(refusal)
                continue
            doubt = detail.doubt and detail.doubt(found.get(detail.labels[0], ""))
            if not doubt or (yield from agrees(doubt, "n")):
                self.said |= found
        details = ", ".join(f"{label} {value}" for label, value in self.said.items() if value)
        yield from self._desk.enter(f"{self._noun} {self.name}: {details}")

    def news(self, details: dict[str, str]) -> dict[str, str]:
        """Those that a player would not have had anyway."""
        usual = self._try("")
        changed = {label for label, value in details.items() if value != usual.get(label)}
        changed.update(*(it.labels for it in self._details() if changed & set(it.labels)))
        return {label: value for label, value in details.items() if label in changed}

    def _details(self) -> list[Detail]:
        pronouns = Detail(("pronouns",), "pronouns?", "they/them", doubt=_odd_pronouns)
        return [pronouns, *games.presenter(self._desk.campaign.view()).details(self.said)]

    def _try(self, words: str, asked: Detail | None = None) -> dict[str, str]:
        needed = [it.spelled(it.default) for it in self._details() if it.needed and it != asked]
        return _read(self._desk, f"{self.name}: {', '.join(filter(None, [*needed, words]))}")[1]

    def _understood(self, detail: Detail, answer: str) -> Talk[dict[str, str]]:
        """What the answer settles, which may be more than was asked."""
        label = detail.labels[0]
        if replies.NOTHING.fullmatch(_word(answer)) and not detail.needed:
            return {label: ""}
        if detail.free_text:
            answer = replies.ABOUT_THEM.sub("", answer) or answer
        elif any(map(str.isalpha, answer)):
            with suppress(Refusal):
                if found := self.news(self._try(answer, detail)):
                    return found
        while True:
            words = detail.spelled(answer)
            try:
                details = self._try(words, detail)
                return self.news(details) | {it: details.get(it, "") for it in detail.labels}
            except Refusal as refusal:
                presenter = games.presenter(self._desk.campaign.view())
                if not (line := (yield from presenter.teach(self._desk, refusal.line, refusal))):
                    raise
                answer = line.partition(":")[2].strip()
