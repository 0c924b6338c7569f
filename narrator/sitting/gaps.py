"""Asking for what a line lacks, while the rest of the table carries on."""

from collections.abc import Callable
from typing import Protocol

from ledger import Refusal
from ledger.core.scribe import Recorded
from ledger.notation.pieces import PLAYER
from narrator.presenter import TablePresenter
from narrator.sitting.hearing import Hearing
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
            readings = presenter.view.history.listener().readings(part)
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
            line = "; ".join(mended if it == part else it for it in parts)
    return []


def _answered(
    evening: Evening, parts: list[str], part: str, answer: str, take: Callable[[str], Talk[None]]
) -> Talk[list[str]]:
    """The answer goes on the part that was asked about, or on those that it names."""
    history = evening.campaign.history
    listener = history.listener()
    whose, _, act = part.partition(": ")
    wanted = listener.dice_wanted(whose, act) if whose in listener.names()[PLAYER] else 0
    heard, tries = listener.line(answer), [([part], answer)]
    if len(heard.of_kind("number")) not in (1, wanted) and parts[1:]:
        tries.insert(0, (parts, f": {answer}"))
    for name in heard.at(0, PLAYER):
        tries.append((parts, answer))
        if name.value == whose:
            tries.append(([part], heard.replaced(dict.fromkeys(range(name.end), ""))))
    for old, words in tries:
        for reading in listener.readings(", ".join([*old, words])):
            new = reading.statements
            if new != old and len(new) == len(old) and all(map(str.startswith, new, old)):
                longer = dict(zip(old, new, strict=True))
                return [longer.get(it, it) for it in parts]
    before, owed = history.state, listener.owed
    yield from take(answer)
    after = evening.campaign.history.listener()
    # Whatever that line settled is no longer asked about.
    settled = {it.player and before.name(it.player) for it in owed if it not in after.owed}
    if after.state.turn != before.turn or ": " not in part:
        return parts * (after.state is before)
    return [it for it in parts if it.partition(": ")[0] not in settled]
