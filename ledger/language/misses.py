"""Saying why a line had no reading, and offering the nearest one that has."""

from collections.abc import Iterator

from ledger.language import lines
from ledger.language.intents import Record
from ledger.language.matcher import MOST_WORDS, Matcher
from ledger.language.names import nearest
from ledger.language.reader import LineReader, is_refused
from ledger.language.tokens import COLOUR, FILLER, NEVER, PLAYER, Utterance, words_of
from ledger.model.errors import Refusal, UnknownName
from ledger.model.state import GameState
from ledger.model.words import listed

_MOST_UNKNOWN = 3
_LONGEST_NEW_NAME = 5  # words


def explained(reader: LineReader, text: str, strict: Refusal) -> Refusal:
    """`strict` is the notation's own refusal, which stands unless it is beside the point."""
    if len(words_of(text)) > MOST_WORDS:
        strict.gap = None
        return strict
    matcher = reader.matcher
    line = matcher.line(text)
    if line.is_question and ":" not in text:
        return unanswerable(reader)
    if isinstance(strict, UnknownName) and not _may_be_a_name(matcher.line(strict.name)):
        strict.gap = None
    is_table_talk = not strict.gap and _is_table_talk(matcher, line, strict)
    # An unknown name may be one that has yet to be taught, so it is never left out.
    may_cut = is_table_talk or not isinstance(strict, UnknownName)
    offers = (
        "; ".join(it.lines)
        for mended in _mended(matcher, line, may_cut)
        for it in reader.talk(mended)
        if not isinstance(it.outcome, Refusal) or it.outcome.gap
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
    refusal = Refusal("unreadable", message, hint).with_suggestion(next(offers, ""))
    refusal.part = text
    return refusal


def unanswerable(reader: LineReader) -> Refusal:
    examples = listed((f"“{it}”" for it in reader.matcher.sample_questions()), "or")
    return Refusal("question", "I can't answer that.", f"Try {examples}")


def offer(reader: LineReader, refusal: Refusal) -> str:
    """A line that would be accepted in place of the refused one, if there is one."""
    matcher, text = reader.matcher, refusal.line
    if not text or len(words_of(text)) > MOST_WORDS:
        return ""
    line, offers = matcher.line(text), [refusal.suggestion]
    if refusal.code in (*reader.game.out_of_turn, "unreadable") and not matcher.owing("action"):
        offers.append(f"turn; {text}")
    # A line that only just fails to read is about the game, and a note would lose it.
    is_prose = len(line.words) > 4 and len(line.unknown()) > 1 and not any(map(str.isdigit, text))
    if is_prose and refusal.code == "unreadable":
        offers.append(f"note {text}")
    return next((it for it in offers if it and _is_near(reader, it)), "")


def _is_near(reader: LineReader, line: str) -> bool:
    """Whether it would be accepted, if need be after a question."""
    while line:
        text, line = lines.cut(reader.game, reader.scope, line)
        reading = reader.best(text)[0]
        if not isinstance(reading.outcome, Record):
            return not is_refused(reading)
        scope = reader.scope.at(reading.outcome.after, reader.scope.entry + 1)
        reader = LineReader(reader.game, scope, reader.past)
    return True


def _may_be_a_name(name: Utterance) -> bool:
    is_talk = name.kinds & {NEVER, "THEY"} or any(it.start == 0 for it in name.whole_players)
    return not is_talk and len(name.words) <= _LONGEST_NEW_NAME


def _is_table_talk(matcher: Matcher[GameState], line: Utterance, strict: Refusal) -> bool:
    """Whether the strict reader lost its way, and its advice would be beside the point."""
    if line.of_kind(NEVER) and len(line.words) == 1:
        return True
    if not isinstance(strict, UnknownName):
        return False
    name = matcher.line(strict.name)
    is_a_word = any(it.isupper() or it == PLAYER for it in name.kinds - {COLOUR})
    is_verb = strict.kind in ("command", "action")
    is_no_slip = (
        is_a_word or len(name.words) > 1 or (is_verb and (name.pieces or len(line.unknown()) > 1))
    )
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
