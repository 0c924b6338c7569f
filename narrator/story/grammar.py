"""People, pronouns and numbers as a sentence needs them."""

import re
from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ledger.model.words import listed
from narrator.document import BOLD

# Marks a word of ours that takes a capital if it opens a sentence. Players' names never change.
SOFT = "\x02"
_OPENING = re.compile(rf"((?:^|[.!?][”{BOLD}]* +)[“({BOLD}]*){SOFT}+(.)")
_NUMBERS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
)
_ORDINALS = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth"
_PRONOUNS = {
    "he": ("he", "him", "his", "himself"),
    "she": ("she", "her", "her", "herself"),
    "they": ("they", "them", "their", "themself"),
    "it": ("it", "it", "its", "itself"),
    "xe": ("xe", "xem", "xyr", "xemself"),
    "ze": ("ze", "zir", "zir", "zirself"),
}


class Person(Struct, frozen=True):
    """Prints as the name. `they`, `them`, `their` and `themself` are this person's own words."""

    id: str
    name: str
    they: str
    them: str
    their: str
    themself: str
    plural: bool = False
    look: str = ""
    # The pronoun where it could mean nobody else, and otherwise the name.
    subject: str = ""

    def __str__(self) -> str:
        return self.name

    def among(self, people: Iterable["Person"]) -> "Person":
        others = [it for it in people if it.id != self.id]
        unclear = any(self.plural or it.they == self.they for it in others)
        return replace(self, subject=self.name if unclear else self.they)

    def verb(self, singular: str, plural: str) -> str:
        """The form that agrees with `they`."""
        return plural if self.plural else singular

    @property
    def was(self) -> str:
        return self.verb("was", "were")

    @property
    def has(self) -> str:
        return self.verb("has", "have")


def person(id: str, name: str, pronouns: str, look: str = "") -> Person:
    words = [word for word in re.split(r"[/ ]+", pronouns.casefold()) if word] or ["they"]
    forms = _PRONOUNS.get(words[0])
    if words[1:2] == ["hir"]:
        forms = (words[0], "hir", "hir", "hirself")
    if not forms and len(words) > 2:
        forms = (words[0], words[1], words[2], f"{words[1]}self")
    if not forms:  # Too little to go on: the name is never wrong.
        return Person(id, name, name, name, f"{name}'s", name, False, look)
    they, them, their, themself = (SOFT + form for form in forms)
    return Person(id, name, they, them, their, themself, words[0] == "they", look)


def words(number: int) -> str:
    return SOFT + _NUMBERS.split()[number] if 0 <= number <= 20 else f"{number:,}"


def ordinal(number: int) -> str:
    if number <= 10:
        return SOFT + _ORDINALS.split()[number]
    endings = {} if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{words(number)} {noun if number == 1 else plural or noun + 's'}"


def times(number: int) -> str:
    return {1: f"{SOFT}once", 2: f"{SOFT}twice"}.get(number) or f"{words(number)} times"


def the(name: object) -> str:
    return str(name) if str(name).casefold().startswith("the ") else f"{SOFT}the {name}"


def a(name: object) -> str:
    vowel = re.match(
        r"(?!one\b|eu|u[^aeiou][aeiou])([aeiou8]|1[18]\b)", str(name).lstrip(SOFT + "$").casefold()
    )
    return f"{SOFT}{'an' if vowel else 'a'} {name}"


def and_list(items: Iterable[object]) -> str:
    return listed(items)


def stopped(text: str) -> str:
    """The table's own words, closed as a sentence if they were not."""
    return text if text.endswith(tuple('.!?…”"')) else f"{text}."


def spoken(text: str) -> str:
    """The table's own words, ready for `said Mei` to follow."""
    return re.sub(r"(?<!\.)\.$", ",", stopped(text))


def faces(dice: Sequence[int]) -> str:
    if len(dice) == 2 and dice[0] == dice[1]:
        return f"{SOFT}double {dice[0]}s"
    return listed(map(a, dice)) if len(dice) < 3 else listed(dice)


def chance(share: float) -> str:
    """As in "one time in eight" or "six times in ten"."""
    if share < 0.36:
        return f"{words(1)} time in {words(round(1 / share))}"
    return f"{words(min(round(share * 10), 9))} times in {words(10)}"


def with_pronouns(texts: Sequence[str], people: Sequence[Person]) -> list[str]:
    """A sentence about the same person as the last one opens with he or she, if that is clear."""
    named = {it.name: it for it in people}
    longest_first = sorted(map(re.escape, named), key=len, reverse=True)
    names, about, reworded = re.compile(rf"(?<!\w)({'|'.join(longest_first)})(?!\w)"), None, []
    running = 0
    for text in texts if named else ():
        sentences = re.split(
            rf"(?<=[a-z\d)]{{2}}\.) |(?<=\d\.) |(?<=\.{BOLD}) |(?<={BOLD}\.) ", text
        )
        for place, sentence in enumerate(sentences):
            found = [named[it] for it in names.findall(sentence)]
            if about and found[:1] == [about] and sentence.startswith(f"{about.name} "):
                rest = sentence.removeprefix(about.name)
                # The name comes back every third time, or it reads like a list.
                running = 0 if running == 2 or rest.startswith(" and ") else running + 1
                if running:
                    sentences[place] = about.they.lstrip(SOFT).capitalize() + rest
            else:
                running = 0
            if found:
                who = found[0]
                is_one_of_several = sentence.startswith((f"{who.name} and ", f"{who.name}, "))
                opens = (sentence.startswith(who.name) or who is about) and not is_one_of_several
                clear = not who.plural and all(it is who or it.they != who.they for it in found)
                about = who if opens and clear and who.they != who.name else None
        reworded.append(" ".join(sentences))
    return reworded or list(texts)


def finished(sentence: str, opens: bool = True) -> str:
    sentence = re.sub(" +", " ", sentence.strip())
    if opens:
        sentence = _OPENING.sub(lambda found: found[1] + found[2].upper(), sentence)
    # A name such as Tiro Finale! brings its own closing mark.
    return re.sub(rf"(?<=[!?])({BOLD}?)\.(?={BOLD}?(?: |$))", r"\1", sentence.replace(SOFT, ""))
