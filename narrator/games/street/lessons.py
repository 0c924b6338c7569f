"""The gist of an answer about a card, a car, a job or a mod that the game has yet to learn."""

import re

from ledger.games.street.content import MOD_EFFECTS
from ledger.language.tokens import FILLER, NEVER, Utterance

_SUBJECTS = ("THEY", "IT-IS", "MINE")
_LEADING_UP = (*_SUBJECTS, FILLER, "SMALL", "HAS", "TAKE", "DRAFT", "RANDOM", "NAMED")


def figure(heard: Utterance) -> str:
    """Its one number, as in `it has three` or `the card says $75`."""
    found = [*heard.of_kind("money"), *heard.of_kind("number")]
    is_qualified = heard.of_kind(NEVER) or heard.kinds & {"POINT", "EACH"}
    return found[0].value if len(found) == 1 and not is_qualified else heard.text


def details(kind: str, heard: Utterance) -> str:
    """As a `define` line has them. What has no plainer form is left for table talk."""
    numbers, stats = [it.value for it in heard.of_kind("number")], heard.of_kind("stat")
    if heard.of_kind(NEVER):
        return heard.text.replace(" but ", ", ")
    if kind == "job":
        return _wage(heard)
    if kind == "card" and stats and not (numbers or heard.unknown() or "mod" in heard.words):
        twice = not stats[1:] and heard.kinds & {"TWICE", "BOTH"}
        return " ".join(it.value for it in stats * (2 if twice else 1))
    if kind == "vehicle" and (found := re.fullmatch(r"((?:\d+[ ,]+){3}\d+)(,.*)?", heard.text)):
        named = zip(MOD_EFFECTS, re.findall(r"\d+", found[1]), strict=True)
        return ", ".join(map(" ".join, named)) + (found[2] or "")
    return heard.text


def _wage(heard: Utterance) -> str:
    """Such as `100 bucks plus a d8 times 10 in tips`."""
    text = re.sub(r"(\d+)\D* (?:x|times) (?:an? )?(\d?d\d+)", r"\2 x \1", heard.text.lower())
    if not (rolled := re.search(r"(\d?)d(\d+) ?(?:x|×|\*|times) ?\$?(\d+)", text)):
        return heard.text if re.search(r"d\d", text) else figure(heard)
    fixed = re.findall(r"\d[\d,]*\d|\d", text[: rolled.start()] + text[rolled.end() :])
    dice = f"{rolled[1] or 1}d{rolled[2]} x ${rolled[3]}"
    return heard.text if fixed[1:] else " + ".join([*(f"${it}" for it in fixed), dice])


def bare_name(heard: Utterance) -> str:
    """Less the `it's a` or `we flipped` that it opens with. Empty if it has no such words."""
    end = 0
    kinds: tuple[str, ...] = _SUBJECTS
    while ends := [it.end for kind in kinds for it in heard.at(end, kind)]:
        if end and not heard.typed(end, end + 1).islower():
            break
        end, kinds = max(ends), _LEADING_UP
    return heard.typed(end, len(heard.words)) if 0 < end < len(heard.words) else ""
