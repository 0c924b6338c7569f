"""Whatever is typed, in whatever state, is recorded or refused with a reason."""

from contextlib import suppress
from functools import cache
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ledger import LedgerError, Refusal
from ledger.history.history import History
from ledger.history.scribe import Scribe
from ledger.language.intents import Request
from ledger.language.scope import Rolls
from ledger.model import limits
from ledger.transfer import exports
from tests.table import EXAMPLES, Table

EXAMPLE = st.sampled_from(["street-campaign", "street-house-rules", "stride-patrons"])
ODD_WORDS = [
    "?",
    "?9",
    "=",
    "=99!",
    "-",
    "0",
    "9",
    "8r",
    "r",
    "$",
    "$-1",
    "1,000,000,001",
    ";",
    ":",
    ",",
    ".",
    "#",
    "²",
    "٣",
    "ß",
    "İ",
    "{",
    "}",
    "\\",
    "vs",
    "in",
    "at",
    "on",
    "to",
    "for",
    "as",
    "by",
    "because",
    "force",
    "others",
    "each",
    "any",
    "mod",
    "car",
    "job",
    "define",
    "pack",
    "rule",
    "adjust",
    "check",
    "rename",
    "leave",
    "return",
    "reroll",
    "forfeit",
    "cancel",
    "tiebreak",
    "take",
    "draw",
    "attend",
    "bond",
    "sees",
    "session",
    "end",
    "racer",
    "driver",
]


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


@cache
def opening(name):
    text = (EXAMPLES / f"{name}.txt").read_text(encoding="utf-8")
    return Table("\n".join(text.splitlines()[:110])).scribe.history.entries


def mutated(line, entries, random):
    words = line.split(" ")
    for _ in range(random.randint(0, 3)):
        place = random.randint(0, len(words))
        new = random.choice([ODD_WORDS, random.choice(entries).text.split(" ")])
        words[place : place + random.randint(0, 2)] = random.sample(new, random.randint(0, 1))
    return random.choice([" ", " ", " ", ""]).join(words)


@seeded(100)
@given(EXAMPLE, st.integers(), st.text())
def test_any_text_is_recorded_or_refused(name, seed, text):
    random, entries = Random(seed), opening(name)
    cut = random.randrange(len(entries))
    scribe = Scribe(History(entries[:cut]), Rolls(random))
    near = [mutated(it.text, entries, random) for it in entries[cut : cut + 3] * 4]
    for line in [text, *near, f"{near[0]} {text}", f"force {near[1]} because so"]:
        try:
            assert all(it.text for it in scribe.record(line))
        except Refusal as refusal:
            assert refusal.message
            assert refusal.line == line


@seeded(40)
@given(EXAMPLE, st.integers())
def test_any_correction_is_made_or_refused(name, seed):
    random, entries = Random(seed), opening(name)
    scribe = Scribe(History(entries), Rolls(random))
    for _ in range(3):
        target = random.choice(entries)
        line = mutated(random.choice([target, random.choice(entries)]).text, entries, random)
        request = Request(random.choice(["amend", "void", "insert"]), target.number, line)
        with suppress(LedgerError):
            scribe.correct(scribe.plan([request]))
    assert History(scribe.history.entries).state == scribe.history.state


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("note " + "x" * limits.LINE_CHARACTERS, "too-long"),
        ("course " + "speed, " * (limits.LEGS + 1), "too-many-legs"),
        ("driver Rich: cash $1,000,000,001", "bad-number"),
        ("driver Rich: cash " + "9" * 3_900, "bad-number"),
        ("driver Thirteen", "too-many-players"),
        ("P1: trade " + "to P2 for " * 390, "unknown-name"),
    ],
    ids=lambda it: it[:20],
)
def test_what_is_past_a_limit_is_refused(line, code):
    table = Table("game street T\n" + "".join(f"driver P{n}\n" for n in range(limits.PLAYERS)))
    assert table.refuses(line, code).line == line
    assert exports.notes(table.view).count("driver") == limits.PLAYERS
