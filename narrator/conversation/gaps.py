"""Asking for what a line lacks, while the rest of the table carries on."""

from collections.abc import Callable
from typing import Protocol

from ledger import Refusal
from ledger.history.scribe import Recorded
from ledger.language.tokens import COLOUR, FILLER, PLAYER
from narrator.conversation.hearing import Hearing
from narrator.presenter import TablePresenter
from narrator.talk import Desk, Talk, ask


class Evening(Desk, Protocol):
    @property
    def presenter(self) -> TablePresenter: ...


def recorded_once_whole(
    evening: Evening, line: str, take: Callable[[str], Talk[None]]
) -> Talk[list[Recorded]]:
    """`take` is for whatever else is typed while a question is open."""
    taught = set()
    while line:
        try:
            return evening.record(line)
        except Refusal as refusal:
            presenter = evening.presenter
            # A loose line, or one of several, is mended in its strict form.
            parts = Hearing(presenter).statements(line) if refusal.part else []
            parts, part = (parts, refusal.part) if refusal.part in parts else ([line], line)
            readings = presenter.view.history.matcher().readings(part)
            strict = str(readings[0]) if len(readings) == 1 else part
            if question := presenter.lacking(strict, refusal):
                if not (answer := (yield from ask(question))):
                    raise
                parts = [strict if it == part else it for it in parts]
                line = "; ".join((yield from _answered(evening, parts, strict, answer, take)))
                continue
            if (part, refusal.message) in taught:
                raise
            taught.add((part, refusal.message))
            if not (mended := (yield from presenter.teach(evening, part, refusal))):
                raise
            if mended != part:
                line = "; ".join(mended if it == part else it for it in parts)
    return []


def _answered(
    evening: Evening, parts: list[str], part: str, answer: str, take: Callable[[str], Talk[None]]
) -> Talk[list[str]]:
    """The answer goes on the part that was asked about, or on those that it names."""
    history = evening.campaign.history
    matcher = history.matcher()
    heard, tries = matcher.line(answer), [([part], answer)]
    whose, _, act = part.partition(": ")
    if whose in matcher.names()[PLAYER] and parts[1:]:
        wanted, numbers = matcher.dice_wanted(whose, act), heard.of_kind("number")
        are_totals = wanted == 2 and any(it.value not in "123456" for it in numbers)
        is_everyones = len(numbers) > (1 if are_totals else max(wanted, 1))
        tries = [(parts, f": {answer}")] if is_everyones and not heard.of_kind(PLAYER) else tries
    if heard.is_only("number", FILLER, COLOUR, "SMALL", "ROLL") and heard.of_kind("number"):
        tries.append(([part], " ".join(it.value for it in heard.of_kind("number"))))
    for name in heard.at(0, PLAYER):
        tries.append((parts, answer))
        if name.value == whose:
            tries.append(([part], heard.replaced(dict.fromkeys(range(name.end), ""))))
    for old, words in tries:
        for reading in matcher.readings(", ".join([*old, words])):
            if len(new := reading.statements) == len(old) and all(map(str.startswith, new, old)):
                longer = {was: now for was, now in zip(old, new, strict=True) if was != now}
                if part in longer or (longer and words == answer):
                    return [longer.get(it, it) for it in parts]
    before, owed = history.state, matcher.owed
    if any(whose in matcher.going_by(it.value) for it in heard.at(0, "pronoun")):
        answer = heard.replaced({0: whose})
    yield from take(answer)
    after = evening.campaign.history.matcher()
    # Whatever that line settled is no longer asked about.
    settled = {it.player and before.name(it.player) for it in owed if it not in after.owed}
    if after.state.turn != before.turn or ": " not in part:
        return parts * (after.state is before)
    return [it for it in parts if it.partition(": ")[0] not in settled]
