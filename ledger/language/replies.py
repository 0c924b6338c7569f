"""Short answers to the program's own questions: yes or no, one of a list, or nothing."""

import re
from collections.abc import Sequence

from ledger.language.names import Names
from ledger.language.text import fold

_YES = (
    r"y|ya+h?|ye[aps]*h?|yup|aye|ok(?:ay)?|sure|fine|right|correct|exactly|do it"
    r"|go (?:ahead|on|for it)|that(?:'?s (?:it|right|fine)| one)?|(?:sounds|looks) good"
    r"|let'?s (?:go|play)|write it"
)
_NO = r"n|no(?:pe)?|nah|cancel|not (?:yet|now|really)|later|don'?t|never ?mind|leave it|wait"
_POLITE = r"please|thanks|thank you|sorry|oh|it is"
_NOTHING = re.compile(
    r"-|n/a|done|skip(?: it| that)?|no(?:ne|pe|thing|body| more| one)?|nah|neither|nobody else"
    r"|(?:\w+ )?(?:do(?:es)?n'?t have|ha(?:s|ve) no(?:ne)?)\b.*|not yet"
    r"|(?:(?:ok|no),? )?(?:that'?s|that is) (?:it|all|everyone|everybody)(?: of us)?"
)
_AS_SUGGESTED = ("default", "the default", "standard", "usual", "the usual", "keep it")


def yes_or_no(answer: str) -> bool | None:
    """None if it is neither, or says more besides."""
    words = " ".join(re.findall(r"[\w']+", fold(answer)))
    for verdict, own in ((True, _YES), (False, _NO)):
        if re.fullmatch(rf"(?:(?:{_POLITE}) )*(?:{own})(?: (?:{own}|{_POLITE}))*", words):
            return verdict
    return None


def is_nothing(answer: str) -> bool:
    return not answer or bool(_NOTHING.fullmatch(fold(answer).rstrip("!")))


def takes_the_default(answer: str) -> bool:
    return fold(answer) in _AS_SUGGESTED or bool(yes_or_no(answer))


def named(answer: str, options: Sequence[str]) -> int:
    """By its number, or by how it or one of its words starts."""
    if answer in map(str, range(1, len(options) + 1)):
        return int(answer) - 1
    leading = [index for index, it in enumerate(options) if fold(it).startswith(fold(answer))]
    if len(leading) == 1:
        return leading[0]
    return Names("choice", ((option, index) for index, option in enumerate(options))).find(answer)


def chosen(answer: str, options: Sequence[str]) -> int:
    """Or by a word that only it has, as in `the horse one, please`."""
    said = _stems(answer) - {"the", "one", "and"}
    heads = [_stems(it.partition(":")[0]) for it in options]
    firsts = [_stems(it.partition(" ")[0]) for it in options]
    mentioned = [index for index, first in enumerate(firsts) if said & first]
    mentioned = mentioned or [index for index, head in enumerate(heads) if said & head]
    if len(mentioned) == 1 and not said & {"not", "don't", "dont"}:
        return mentioned[0]
    return named(answer, options)


def _stems(text: str) -> set[str]:
    return {it[:5] for it in re.findall(r"[\w']{3,}", fold(text))}
