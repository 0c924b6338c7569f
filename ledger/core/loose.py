"""Choosing among a loose line's readings. A misreading costs far more than a refusal."""

from collections.abc import Callable, Iterator, Sequence

from ledger.core.errors import Readings, Refusal, UnknownName
from ledger.core.words import listed
from ledger.games.table.listening import Listener
from ledger.games.table.state import TableState
from ledger.notation.names import nearest
from ledger.notation.pieces import NEVER, PLAYER, Line, words_of

_MOST_WORDS = 60
_MOST_READINGS = 24

# What these strict lines would come to, or the refusal that they would meet.
Trial = Callable[[Sequence[str]], object]


def meant(listener: Listener[TableState], text: str, trial: Trial, strict: Refusal) -> list[str]:
    """The strict lines for a statement that the strict reader refused."""
    if len(words_of(text)) > _MOST_WORDS:
        raise strict
    line = listener.line(text)
    readings = [] if _is_question(line) else sorted(listener.readings(line), key=len)
    if not 0 < len(readings) <= _MOST_READINGS:
        raise _not_understood(listener, line, trial, strict)
    if not readings[1:]:
        return readings[0]
    outcomes = [trial(it) for it in readings]
    legal = [
        it
        for index, (it, outcome) in enumerate(zip(readings, outcomes, strict=True))
        if not isinstance(outcome, Refusal) and outcome not in outcomes[:index]
    ]
    if legal[1:]:
        raise Readings(["; ".join(it) for it in legal])
    # The rules' own objection says more than that a name or a die was not found.
    telling = [isinstance(it, Refusal) and it.forceable for it in outcomes]
    known = [not isinstance(it, UnknownName) for it in outcomes]
    return (
        legal[0]
        if legal
        else readings[max(range(len(readings)), key=lambda it: (telling[it], known[it]))]
    )


def _is_question(line: Line) -> bool:
    """A driver may be called Will: `will works` is none, and `will dana race` is one."""
    return bool(line.at(0, "ASKING") and (line.at(1, PLAYER) or not line.at(0, PLAYER)))


def _not_understood(
    listener: Listener[TableState], line: Line, trial: Trial, strict: Refusal
) -> Refusal:
    asks = _is_question(line) or (line.text.endswith("?") and not line.text.endswith(" ?"))
    hedges = [line.typed(it.start, it.end) for it in line.of_kind(NEVER)]
    if not _is_table_talk(listener, line, strict) and not (asks and ":" not in line.text):
        strict.suggestion = strict.suggestion or next(_mended(listener, line, trial, False), "")
        return strict
    if asks:
        return Refusal("unreadable", "That is a question, so nothing was recorded.")
    if hedges:
        message = (
            f"With “{hedges[0]}” in it, this says nothing for certain, so it was not recorded."
        )
        return Refusal("unreadable", message, "Say only what did happen.")
    unknown = listed(
        dict.fromkeys(f"“{line.typed(it, it + 1)}”" for it in line.unknown()[:3]), "or"
    )
    message = (
        f"I can make nothing of {unknown}." if unknown else "I cannot tell what happened from that."
    )
    refusal = Refusal("unreadable", message, "`help` shows what can be typed now.")
    return refusal.with_suggestion(next(_mended(listener, line, trial, True), ""))


def _is_table_talk(listener: Listener[TableState], line: Line, strict: Refusal) -> bool:
    """Whether the strict reader lost its way, and its advice would be beside the point."""
    if line.of_kind(NEVER) and not line.words[1:]:
        return True
    if not isinstance(strict, UnknownName) or (
        strict.nearest and (" " not in strict.name or ":" in line.text)
    ):
        return False
    if strict.kind in ("command", "action"):
        return ":" not in line.text or len(line.words) > 6
    name = listener.line(strict.name)
    if strict.kind == listener.state.player_noun:
        return ":" not in line.text and any(
            it.kind.isupper() or it.kind == PLAYER for it in name.pieces
        )
    return ":" not in line.text and bool(name.of_kind(NEVER) or name.of_kind(PLAYER))


def _mended(
    listener: Listener[TableState], line: Line, trial: Trial, or_cut: bool
) -> Iterator[str]:
    """Lines that would be accepted now, with the unknown words respelled or else left out."""
    unknown = line.unknown()
    if not 0 < len(unknown) <= 3 or line.of_kind(NEVER):
        return
    for cut in (False, True)[: 1 + or_cut]:
        mended = line
        for index in reversed(unknown):
            word = "" if cut else nearest(line.words[index], listener.words(line.words[index][0]))
            mended = listener.line(mended.replaced(index, word or line.words[index] * (not or_cut)))
        for reading in sorted(listener.readings(mended), key=len)[:_MOST_READINGS]:
            if not isinstance(trial(reading), Refusal):
                yield "; ".join(reading)
