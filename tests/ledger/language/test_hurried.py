"""Hurried typing records the same game as careful typing."""

import re
import unicodedata
from functools import cache

import pytest

from ledger.transfer import exports
from tests.table import EXAMPLES, Table

FREE_TEXT = re.compile(r"(^|; )(note|aside|scene|force|game|session)\b|: (say|sees|adjust)\b")
ACTION = re.compile(r"^(?!define|driver|racer|scene|note|aside|force)([^:]+): (\w+?)s?\b")


def each(pattern, replacement):
    return lambda lines: [
        it if FREE_TEXT.search(it) else re.sub(pattern, replacement, it) for it in lines
    ]


def joined(lines):
    out = lines[:1]
    for line in lines[1:]:
        if FREE_TEXT.search(out[-1]) or out[-1].count(";") >= 3:
            out.append(line)
        else:
            out[-1] += f"; {line}"
    return out


def plain_name(found):
    name = unicodedata.normalize("NFKD", found[1]).encode("ascii", "ignore").decode()
    return f"{name.lower().replace(chr(39), '’')} {found[2]}s"


SHORT = {"speed": "spd", "power": "pwr", "handling": "hdl"}
FORMS = {
    "no colon": each(ACTION, plain_name),
    "no colon in definitions": each(r"^((?:define|driver|racer) [^:]+):", r"\1"),
    "short stats": each(r"\b(speed|power|handling)\b", lambda found: SHORT[found[0]]),
    "versus": each(r"^race (.*,.*)", lambda found: found[1].replace(", ", " vs ")),
    "no mod or car": each(r"(wager|sell|trade|for) (mod|car) ", r"\1 "),
    "no dollar sign": each(r"(wager|cash|price|value|repair|for|give) \$", r"\1 "),
    "semicolons": joined,
    "full stops": each(r"$", "."),
    "bullets": lambda lines: [f"- {it}" for it in lines],
}


def hurry(lines):
    for form in ("versus", "no mod or car", "no dollar sign", "no colon", *list(FORMS)[1:3]):
        lines = FORMS[form](lines)
    return FORMS["bullets"](FORMS["full stops"](joined(lines)))


@cache
def careful(name):
    text = (EXAMPLES / f"{name}.txt").read_text(encoding="utf-8")
    lines = [it for it in text.splitlines() if it and not it.startswith("#")]
    return lines, exports.notes(Table(text).view)


@pytest.mark.parametrize("form", FORMS)
def test_each_hurried_form_means_the_same(form):
    lines, expected = careful("street-house-rules")
    assert FORMS[form](lines) != lines
    assert exports.notes(Table("\n".join(FORMS[form](lines))).view) == expected


@pytest.mark.parametrize("name", sorted(it.stem for it in EXAMPLES.glob("*.txt")))
def test_all_of_them_at_once_mean_the_same(name):
    lines, expected = careful(name)
    assert exports.notes(Table("\n".join(hurry(lines))).view) == expected


@pytest.mark.parametrize("name", ["Johnny Cash", "Fast Car Eddie", "Unit 7", "Skill 9"])
def test_a_bare_name_is_not_taken_for_details(name):
    assert Table(f"game street T\ndriver {name}").sheet(name)["skill"] == 3


def test_details_need_no_colon():
    sheet = Table("game street T\ndriver Johnny Cash cash 50, skill 2").sheet("Johnny Cash")
    assert (sheet["cash"], sheet["skill"]) == (50, 2)
