"""People, pronouns and numbers as a sentence needs them."""

import re
from collections.abc import Iterable

from msgspec import Struct

from ledger.model.words import listed
from narrator.document import BOLD

# Marks a word of ours that takes a capital if it opens a sentence. Players' names never change.
SOFT = "\x02"
REFERENCE = "\x03"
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
    # " this run" if there have been others, to bound a claim; and whether they surely won in none.
    this_run: str = ""
    winless: bool = False

    def __str__(self) -> str:
        return self.name

    # In a beat, these leave the choice between the name and the pronoun to `references`.

    @property
    def subject(self) -> str:
        return f"{REFERENCE}they {self.id}{REFERENCE}"

    @property
    def object(self) -> str:
        return f"{REFERENCE}them {self.id}{REFERENCE}"

    @property
    def possessive(self) -> str:
        return f"{REFERENCE}their {self.id}{REFERENCE}"

    def agreed(self, singular: str, plural: str) -> str:
        """The form that agrees with whichever was chosen for the `subject`."""
        return f"{REFERENCE}{singular}/{plural} {self.id}{REFERENCE}"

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
    vowel = re.match(r"(?!one\b|eu|u[^aeiou][aeiou])[aeiou8]", str(name).lstrip(SOFT).casefold())
    return f"{SOFT}{'an' if vowel else 'a'} {name}"


def and_list(items: Iterable[object]) -> str:
    return listed(items)


def stopped(text: str) -> str:
    """The table's own words, closed as a sentence if they were not."""
    return text if text.endswith(tuple('.!?…”"')) else f"{text}."


def spoken(text: str) -> str:
    """The table's own words, ready for `said Mei` to follow."""
    return re.sub(r"(?<!\.)\.$", ",", stopped(text))


def finished(sentence: str) -> str:
    sentence = re.sub(" +", " ", sentence.strip())
    sentence = _OPENING.sub(lambda found: found[1] + found[2].upper(), sentence)
    # A name such as Tiro Finale! brings its own closing mark.
    return re.sub(rf"(?<=[!?])({BOLD}?)\.(?={BOLD}?(?: |$))", r"\1", sentence.replace(SOFT, ""))
