"""The questions that start a campaign."""

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import takewhile
from pathlib import Path

import ledger.games
from ledger import Campaign, LedgerError, Refusal
from ledger.model import limits
from ledger.model.words import counted, listed
from ledger.store.naming import path_for
from narrator import games
from narrator.conversation import replies
from narrator.conversation.form import Form, objection, read_joining
from narrator.messages import Findings, Message, explained
from narrator.talk import Desk, Dropped, Question, Shown, Talk, agrees, ask, choose

_BACK = ("back", "go back", "undo", "oops")
_CANCEL = ("cancel", "never mind", "nevermind")
_QUIT = ("quit", "exit")
# A name ends at a colon, or where pronouns or money begin.
_DETAILED = re.compile(r"([^:/$]+?)(?::\s*|[,\s]+(?=\(?\w+/\w|\$\d))(.*)")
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
            if replies.plain(answer) not in _BACK:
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


def _without(given: list[tuple[Question, str]], question: Question) -> list[tuple[Question, str]]:
    """The answers given before this question came up, however many tries it has taken."""
    tries = list(takewhile(lambda it: it[0] == question, reversed(given)))
    return given[: len(given) - len(tries)]


def _step(talk: Talk[None], answer: str | None) -> tuple[list[Shown], Question | None]:
    shown: list[Shown] = []
    with suppress(StopIteration):
        if answer is None:
            item = next(talk)
        elif replies.plain(answer) in (*_CANCEL, *_QUIT):
            item = talk.throw(_Cancelled() if replies.plain(answer) in _CANCEL else Dropped())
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
        if replies.NOTHING.fullmatch(replies.plain(answer)) or replies.EVERYONE.fullmatch(
            replies.plain(answer)
        ):
            return
        forms = _forms(desk, answer)
        words = [word for it in forms for word in it.name.split()]
        is_run_on = answer.islower() and not re.search("[,;:/\"“']", answer) and words[2:]
        if is_run_on and len(words) > len(forms) and (forms[1:] or noun == "driver"):
            several = f"Is that {counted(len(words), noun)}: {listed(words)}?"
            forms = [Form(desk, it) for it in words] if (yield from agrees(several, "y")) else forms
        if len(forms) > 1:
            each = (f"“{it.name}”" if " " in it.name else it.name for it in forms)
            names = f"{counted(len(forms), noun)}: {listed(each)}."
            yield Message(f"{names} If that is one name, go `back` and put it in quotes.")
        for form in forms:
            try:
                yield from form.fill()
            except Refusal as refusal:
                yield objection(refusal)
            except _Cancelled:
                yield Message(f"{form.name} is left out.")


def _forms(desk: Desk, answer: str) -> list[Form]:
    """One for each name, or one already filled in as far as the answer goes."""
    if quoted := re.fullmatch(r'["“\'‘](.*)["”\'’]', answer):
        return [Form(desk, quoted[1])]
    answer = replies.LEAD_IN.sub("", answer)
    names = [
        it
        for it in re.split(r"(?i)\s*(?:[,;](?: and\b| plus\b)?|\s(?:and|&|plus)\s)\s*", answer)
        if it
    ]
    with suppress(Refusal):
        name, details = read_joining(desk, answer)
        form = Form(desk, name)
        if (said := form.news(details)) or len(names) == 1:
            form.said = said
            return [form]
    parts = [_DETAILED.fullmatch(it) for it in names]
    if all(parts):
        return [Form(desk, *it.groups()) for it in parts if it]
    if whole := _DETAILED.fullmatch(answer):
        return [Form(desk, *whole.groups())]
    return [Form(desk, it) for it in names]
