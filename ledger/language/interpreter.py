"""Choosing among a loose line's readings. A misreading costs far more than a refusal."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ledger.language.matcher import MOST_WORDS, Matcher, Reading
from ledger.language.names import nearest
from ledger.language.tokens import COLOUR, FILLER, NEVER, PLAYER, Utterance, words_of
from ledger.model.errors import Readings, Refusal, UnknownName
from ledger.model.events import DieRolled, Noted
from ledger.model.kinds import Command, Event
from ledger.model.state import GameState
from ledger.model.words import listed

_MOST_READINGS = 24
_MOST_UNKNOWN = 3


class Outcome(NamedTuple):
    """What some strict lines would come to. Those that restate earlier ones are not played."""

    state: GameState
    events: list[Event]
    restating: list[Command]

    def essence(self) -> object:
        # Two readings can leave the same sheets and still put different things on record.
        told = {repr(it) for it in self.events if isinstance(it, DieRolled | Noted)}
        return self.state, told, self.restating


Trial = Callable[[Sequence[str]], Outcome | Refusal]


def meant(matcher: Matcher[GameState], text: str, trial: Trial, strict: Refusal) -> list[str]:
    """The strict lines for a statement that the strict reader refused."""
    if len(words_of(text)) > MOST_WORDS:
        raise strict
    line = matcher.line(text)
    readings = [] if _is_question(line) else matcher.readings(text)
    if not 0 < len(readings) <= _MOST_READINGS:
        raise _not_understood(matcher, line, trial, strict)
    if not readings[1:] and not readings[0].claims:
        return readings[0].statements
    legal: list[tuple[Reading, object]] = []
    refused, untrue = [], []
    for it in readings:
        if isinstance(outcome := trial(it.statements), Refusal):
            refused.append((it, outcome))
        elif it.claims and not it.claims <= set(matcher.facts(outcome.state, outcome.events)):
            untrue.append(it)
        elif outcome.essence() not in (essence for _, essence in legal):
            legal.append((it, outcome.essence()))
    if legal[1:]:
        raise Readings([str(it) for it, _ in legal])
    if legal:
        return legal[0][0].statements
    if untrue:
        message = "By the rules it does not come out as that says, so nothing was recorded."
        raise Refusal("unreadable", message, "Check the figures.").with_suggestion(str(untrue[0]))
    # The rules' own objection says more than that a name or a die was not found.
    best, _ = max(refused, key=lambda it: (it[1].forceable, not isinstance(it[1], UnknownName)))
    return best.statements


def _is_question(line: Utterance) -> bool:
    """A driver may be called Will: `will works` is none, and `will dana race` is one."""
    is_named = line.at(0, PLAYER) or line.at(1, "JOIN")
    return bool(line.at(0, "ASKING") and (line.at(1, PLAYER) or not is_named))


def _not_understood(
    matcher: Matcher[GameState], line: Utterance, trial: Trial, strict: Refusal
) -> Refusal:
    asks = _is_question(line) or (line.text.endswith("?") and not line.text.endswith(" ?"))
    if asks and ":" not in line.text:
        return Refusal("unreadable", "That is a question, so nothing was recorded.")
    is_table_talk = _is_table_talk(matcher, line, strict)
    # An unknown name may be one that has yet to be taught, so it is never left out.
    may_cut = is_table_talk or not isinstance(strict, UnknownName)
    offers = (
        str(it)
        for text in _mended(matcher, line, may_cut)
        for it in matcher.readings(text)[:_MOST_READINGS]
        if _is_near(trial(it.statements)) or matcher.lacks_only_dice(it)
    )
    if not is_table_talk:
        return strict.with_suggestion(strict.suggestion or next(offers, ""))
    hedges = [line.typed(it.start, it.end) for it in line.of_kind(NEVER)]
    unknown = dict.fromkeys(f"“{line.typed(it, it + 1)}”" for it in line.unknown()[:_MOST_UNKNOWN])
    message, hint = "I cannot tell what happened from that.", "`help` shows what can be typed now."
    if hedges:
        message = (
            f"With “{hedges[0]}” in it, this says nothing for certain, so it was not recorded."
        )
        hint = "If it did happen, say it without that word."
    elif unknown:
        message = f"I can make nothing of {listed(unknown, 'or')}."
    return Refusal("unreadable", message, hint).with_suggestion(next(offers, ""))


def _is_near(outcome: Outcome | Refusal) -> bool:
    """Legal, or short of a figure that can be asked for."""
    return not isinstance(outcome, Refusal) or outcome.code in ("no-price", "missing-figure")


def _is_table_talk(matcher: Matcher[GameState], line: Utterance, strict: Refusal) -> bool:
    """Whether the strict reader lost its way, and its advice would be beside the point."""
    if line.of_kind(NEVER) and not line.words[1:]:
        return True
    if not isinstance(strict, UnknownName):
        return False
    name = matcher.line(strict.name)
    is_a_word = any(it.isupper() or it == PLAYER for it in name.kinds - {COLOUR})
    is_verb = strict.kind in ("command", "action")
    is_no_slip = is_a_word or name.words[1:] or (is_verb and (name.pieces or line.unknown()[1:]))
    if strict.nearest and (":" in line.text or not is_no_slip):
        return False
    if is_verb:
        return ":" not in line.text or len(line.words) > 6
    if strict.kind == matcher.state.player_noun:
        return ":" not in line.text and is_a_word
    is_prose = line.at(0, PLAYER) and name.at(0, FILLER)
    return ":" not in line.text and bool(is_prose or name.of_kind(NEVER) or name.of_kind(PLAYER))


def _mended(matcher: Matcher[GameState], line: Utterance, may_cut: bool) -> Iterator[str]:
    """With a few unknown words respelled, or else left out."""
    unknown = line.unknown()
    if line.of_kind(NEVER) or not 0 < len(unknown) <= _MOST_UNKNOWN:
        return
    slips = ((it, line.words[it]) for it in unknown)
    respelled = {it: nearest(word, matcher.words(word[0])) for it, word in slips}
    if may_cut or all(respelled.values()):
        yield line.replaced(respelled)
    if may_cut:
        yield line.replaced(dict.fromkeys(unknown, ""))
