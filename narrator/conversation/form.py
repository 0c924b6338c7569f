"""Asking for one new player's details."""

import re
from contextlib import suppress

from ledger import Refusal
from ledger.history.history import History
from ledger.history.scribe import Scribe
from ledger.language.details import labelled
from ledger.language.names import by_id, new_name
from ledger.language.text import items
from ledger.language.tokens import COLOUR, FILLER
from ledger.model.errors import UnknownName
from ledger.model.kinds import Command
from ledger.model.words import listed
from narrator import games
from narrator.conversation import replies
from narrator.messages import Message
from narrator.presenter import Detail
from narrator.talk import Desk, Talk, agrees, ask, yes_or_no

_A_LINE = re.compile(r": (define|driver|racer) ")
_STAND_IN = "Zyx"


def read_joining(desk: Desk, text: str) -> tuple[str, dict[str, str]]:
    """The name and the details of whoever would join by these words. Nothing is written."""
    history = History(desk.campaign.history.entries)
    Scribe(history).record(f"{history.state.player_noun} {text}")
    if len(history.steps) != len(desk.campaign.history.steps) + 1:
        raise Refusal("unreadable", "That is more than one line.", "Answer just this question.")
    return _joining(history, history.steps[-1].command)


def _joining(history: History, command: Command) -> tuple[str, dict[str, str]]:
    head, _, rest = history.game.spell(history.state, command).partition(":")
    details: dict[str, str] = {}
    for label, value in map(labelled, items(rest)):
        details[label] = f"{details[label]}, {label} {value}" if label in details else value
    return head.partition(" ")[2], details


def objection(refusal: Refusal) -> Message:
    """Without the line, or advice about lines: the table never typed one."""
    if isinstance(refusal, UnknownName) and refusal.kind == "detail":
        return Message(f"“{refusal.name}” is not understood here.")
    return Message(
        f"{refusal.message} {'' if _A_LINE.search(refusal.hint) else refusal.hint}".strip()
    )


def _spelled(details: dict[str, str]) -> str:
    return ", ".join(f"{label} {value}" for label, value in details.items() if value)


def _odd_pronouns(answer: str) -> str | None:
    usual = re.fullmatch(r"\w+( ?/ ?\w+)+", answer) or answer.lower() in (
        "",
        "he",
        "she",
        "they",
        "it",
        "any",
    )
    return None if usual else f"Pronouns look like they/them. Keep “{answer}” anyway?"


class Form:
    """One player's details. Each answer is checked by trying the line that it would make."""

    def __init__(self, desk: Desk, name: str, volunteered: str = "") -> None:
        self._desk, self.name, self._volunteered = desk, name, volunteered
        self._noun = desk.campaign.history.state.player_noun
        self.said: dict[str, str] = {}

    def fill(self) -> Talk[None]:
        new_name(self.name, self._noun)
        self._try("", name=self.name)  # One that is taken is refused before any question.
        if self._volunteered:
            try:
                self.said = self.news(self._try(self._volunteered))
            except Refusal as refusal:
                yield objection(refusal)
        while detail := next((it for it in self._details() if it.labels[0] not in self.said), None):
            answer = yield from ask(f"{self.name}'s {detail.question}", detail.default)
            if detail.default and (
                yes_or_no(answer) or replies.AS_SUGGESTED.fullmatch(replies.plain(answer))
            ):
                answer = detail.default
            answer = replies.IS_FINE.sub("", answer)
            if replies.ASKS.search(answer):
                yield Message(self._so_far())
                continue
            try:
                found = self._copied(detail, answer) or (
                    yield from self._understood(detail, answer)
                )
            except Refusal as refusal:
                yield objection(refusal)
                continue
            if detail.labels[0] not in found:
                yield Message(f"Noted: {_spelled(found)}.")
            doubt = detail.doubt and detail.doubt(found.get(detail.labels[0], ""))
            if not doubt or (yield from agrees(doubt, "n")):
                self.said |= found
        yield from self._desk.enter(f"{self._noun} {self.name}: {_spelled(self.said)}")

    def _so_far(self) -> str:
        seated = listed(it.name for it in self._desk.campaign.history.state.players.values())
        own = _spelled(self.said) or "nothing yet"
        return f"In the game: {seated or 'nobody yet'}. {self.name}: {own}. `back` changes that."

    def _copied(self, detail: Detail, answer: str) -> dict[str, str]:
        """From the player that `same as Toast` names. `me` is whoever joined first."""
        history, found = self._desk.campaign.history, replies.SAME_AS.fullmatch(answer)
        if not found or not history.state.players:
            return {}
        players = history.state.players
        who = next(iter(players)) if found[1].lower() in ("me", "mine") else None
        who = who or by_id(self._noun, players).find(found[1])
        theirs = _joining(history, history.steps[history.position(int(who)) or 0].command)[1]
        return {it: theirs.get(it, "") for it in detail.labels}

    def news(self, details: dict[str, str]) -> dict[str, str]:
        """Those that a player would not have had anyway."""
        usual = self._try("")
        changed = {label for label, value in details.items() if value != usual.get(label)}
        changed.update(*(it.labels for it in self._details() if changed & set(it.labels)))
        return {label: value for label, value in details.items() if label in changed}

    def _details(self) -> list[Detail]:
        pronouns = Detail(("pronouns",), "pronouns?", "they/them", doubt=_odd_pronouns)
        return [pronouns, *games.presenter(self._desk.campaign.view()).details(self.said)]

    def _try(
        self, words: str, asked: Detail | None = None, name: str = _STAND_IN
    ) -> dict[str, str]:
        """Under a name that cannot be taken for details, as Wren of Ashford can."""
        needed = [it.spelled(it.default) for it in self._details() if it.needed and it != asked]
        return read_joining(self._desk, f"{name}: {', '.join(filter(None, [*needed, words]))}")[1]

    def _understood(self, detail: Detail, answer: str) -> Talk[dict[str, str]]:
        """What the answer settles, which may be more than was asked."""
        label, own = detail.labels[0], "|".join(map(re.escape, (self.name, *self.name.split())))
        answer = re.sub(rf"(?i)^(?:{own})(?=['’]s | \w+ \w)", "they", answer)
        if replies.NOTHING.fullmatch(replies.plain(answer)) and not detail.needed:
            return {label: ""}
        if detail.free_text:
            head, _, tail = answer.rpartition(",")
            remark = self._desk.campaign.history.matcher().line(tail)
            fillers = {
                n for it in remark.pieces if it.kind in (FILLER, COLOUR) for n in range(*it[:2])
            }
            answer = head if head and len(fillers) == len(remark.words) else answer
            answer = replies.ABOUT_THEM.sub("", answer) or answer
        elif any(map(str.isalpha, answer)):
            # What follows a comma may be only a remark.
            for words in (answer, replies.REMARK.sub("", answer)):
                with suppress(Refusal):
                    details = self._try(words, detail)
                    if found := self.news(details) or {
                        it: details[it] for it in detail.labels if it in details
                    }:
                        return found
        while True:
            words = detail.spelled(answer)
            try:
                details = self._try(words, detail)
                return self.news(details) | {it: details.get(it, "") for it in detail.labels}
            except Refusal as refusal:
                presenter = games.presenter(self._desk.campaign.view())
                line = refusal.line.replace(_STAND_IN, self.name, 1)
                if not (mended := (yield from presenter.teach(self._desk, line, refusal))):
                    raise
                answer = mended.partition(":")[2].strip()
