"""Choosing between a person's name and their pronoun, as a reader would need."""

import re
from collections.abc import Iterable

from narrator.document import BOLD
from narrator.story.grammar import REFERENCE, SOFT, Person

_OPEN = rf"{REFERENCE}(?P<form>\S+) (?P<id>[^{REFERENCE}]+){REFERENCE}"
_STOP = rf"(?P<stop>[.!?][”{BOLD}]*(?: |$))"


class Referrer:
    """Reads one paragraph as it is written, remembering who is in the last two sentences."""

    def __init__(self) -> None:
        self._earlier: list[Person] = []
        self._current: list[Person] = []
        self._by_pronoun: set[str] = set()

    def copy(self) -> "Referrer":
        twin = Referrer()
        twin._earlier, twin._current = self._earlier[:], self._current[:]
        return twin

    def resolved(self, text: str, people: Iterable[Person]) -> str:
        by_id = {it.id: it for it in people}
        by_name = {it.name: it for it in by_id.values()}
        names = "|".join(map(re.escape, sorted(by_name, key=len, reverse=True))) or "(?!)"

        def read(found: re.Match[str]) -> str:
            if found["form"]:
                return self._refer(by_id[found["id"]], found["form"])
            if found["stop"]:
                self._earlier, self._current = self._current, []
            else:
                self._current.append(by_name[found[0]])
                self._by_pronoun.discard(by_name[found[0]].id)
            return found[0]

        # The O'Leary Stakes is no mention of O'Leary.
        return re.sub(rf"{_OPEN}|(?<!\w)(?<!{SOFT}the )(?:{names})(?!\w)|{_STOP}", read, text)

    def _refer(self, who: Person, form: str) -> str:
        singular, is_verb, plural = form.partition("/")
        if is_verb:
            return who.verb(singular, plural) if who.id in self._by_pronoun else singular
        clear = self._is_clear(who, form)
        self._current.append(who)
        if form == "they":
            (self._by_pronoun.add if clear else self._by_pronoun.discard)(who.id)
        if clear:
            return str(getattr(who, form))
        return f"{who.name}'s" if form == "their" else who.name

    def _is_clear(self, who: Person, form: str) -> bool:
        # "It" could be a car or a race, and whoever the table has not named has no pronoun here.
        if who.they == f"{SOFT}it" or who.name.startswith(SOFT):
            return False
        in_sentence = any(it.id == who.id for it in self._current)
        # A new sentence's subject is taken to be the last one's, and "they" to be several people.
        if form == "they" and not in_sentence and (who.plural or who not in self._earlier[:1]):
            return False
        # Nobody looks back through a list for the one person whom a pronoun could mean.
        if not in_sentence and len({it.id for it in self._earlier}) > (1 if form == "them" else 2):
            return False
        nearby = self._current if in_sentence else self._earlier + self._current
        candidates = {it.id for it in nearby if it.they == who.they or who.plural}
        return candidates == {who.id}
