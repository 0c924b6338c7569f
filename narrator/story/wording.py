"""Giving each beat of one telling its words."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from random import Random

from ledger import LedgerError
from narrator.document import Paragraph, Sentence, plain
from narrator.story.beats import Beat, facts_told, told
from narrator.story.phrasebook import Phrasebook, Phrasing
from narrator.story.references import Referrer
from narrator.story.table_facts import THE_TABLES_WORDS

_SENTENCE_END = re.compile(r"(?<=[.!?]) ")


class Wording:
    """Deals lines from decks that `seed` shuffles and `cut` cuts, and from nothing else, so that
    later play rewords no telling while consecutive ones differ."""

    def __init__(self, book: Phrasebook, seed: str, cut: int = 0) -> None:
        self._book, self._seed, self._cut = book, seed, cut
        self._used: Counter[Phrasing] = Counter()
        self._said: set[str] = set()
        self._referrer = Referrer()

    def paragraphs(self, planned: Sequence[Sequence[Beat]]) -> list[Paragraph]:
        worded, covered = [], facts_told(planned)
        for beats in planned:
            self._referrer = Referrer()
            wanted = (
                it
                for it in beats
                if not it.spare or (self._has_own(it) and it.facts[0] not in covered)
            )
            worded.append([it for beat in wanted for it in self._sentences(beat)])
        return [Paragraph(it) for it in worded if it]

    def _sentences(self, beat: Beat) -> Iterator[Sentence]:
        lines = self._fitting(beat)
        is_fact = [it.key for it in beat.facts] == [beat.key]
        if lines and (is_fact or not self._is_overruled(beat)):
            yield from self._first_fresh(beat, lines)
        elif is_fact:
            raise LedgerError(
                f"This voice has no phrasing that fits a fact of the kind [{beat.key}]."
            )
        else:
            for fact in beat.facts:
                yield from self._sentences(told(fact))

    def _has_own(self, beat: Beat) -> bool:
        written = any(it.own for it in self._book.get(beat.key, ()))
        return written and any(it.own for it in self._fitting(beat))

    def _is_overruled(self, beat: Beat) -> bool:
        """By the table's own line for one of its facts, unless they wrote the beat too."""
        by_fact = any(self._has_own(told(it)) for it in beat.facts)
        return by_fact and not any(map(self._has_own, [beat, *beat.clauses]))

    def _with_clauses(self, beat: Beat) -> dict[str, object]:
        values = dict(beat.values)
        for name, clause in beat.values.items():
            if isinstance(clause, Beat):
                values[name] = ""
                for line in self._fitting(clause)[:1]:
                    self._used[line] += 1
                    values[name] = line.draft(self._with_clauses(clause))
        return values

    def _first_fresh(self, beat: Beat, lines: list[Phrasing]) -> Iterator[Sentence]:
        """What could only be said as it was before is left unsaid, unless the table said it."""
        is_quoted = any(it.key.startswith(THE_TABLES_WORDS) for it in beat.facts)
        values = self._with_clauses(beat)
        if beat.afresh:
            self._referrer = Referrer()
        for line in lines:
            referrer = self._referrer.copy()
            text = line.render(values, partial(referrer.resolved, people=beat.people))
            parts = set(_SENTENCE_END.split(plain(text)))
            if is_quoted or line.own or not parts & self._said:
                self._used[line] += 1
                self._said |= parts
                # The table's own words may have named anyone, in any way.
                self._referrer = Referrer() if is_quoted or line.own else referrer
                yield Sentence(text, beat.entries, beat.key in ("note", "beat/scene"))
                return

    def _fitting(self, beat: Beat) -> list[Phrasing]:
        for key in (beat.key, f"{beat.key} before"):
            if lines := [it for it in self._book.get(key, ()) if it.fits(beat.values)]:
                Random(f"{self._seed} {key}").shuffle(lines)
                cut = self._cut % len(lines)
                # The voice's own words for a beat come first every other time, lest they wear out.
                in_character = bool((self._cut + len(key)) % 2)
                # A line with a condition was written for the occasion, so it comes early.
                return sorted(
                    lines[cut:] + lines[:cut],
                    key=lambda it: (
                        self._used[it],
                        not it.own,
                        it.in_character != in_character,
                        not it.condition,
                    ),
                )
        return []
