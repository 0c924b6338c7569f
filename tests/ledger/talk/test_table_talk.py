"""In the files beside this one, `# loose => strict | strict` is tried where it stands."""

from functools import cache
from pathlib import Path
from random import Random

import pytest

from ledger import Refusal
from ledger.history.history import History
from ledger.history.scribe import Scribe
from ledger.language.matcher import phrases_of
from ledger.model.errors import Readings


@cache
def cases():
    found = []
    for path in sorted(Path(__file__).parent.glob("*.txt")):
        scribe = Scribe(History())
        for line in path.read_text("utf-8").splitlines():
            if line.startswith("# "):
                found.append((tuple(scribe.history.entries), *line[2:].split(" => ")))
            scribe.record(line, yes=True)
    return found


def commands(entries, *lines):
    scribe = Scribe(History(entries))
    for line in lines:
        scribe.record(line, yes=True)
    return [it.command for it in scribe.history.entries[len(entries) :]]


def at(loose):
    return next(entries for entries, line, _ in cases() if line == loose)


@pytest.mark.parametrize(("entries", "loose", "strict"), cases(), ids=[it[1] for it in cases()])
def test_a_loose_line_records_what_it_says(entries, loose, strict):
    if strict == "nothing":
        with pytest.raises(Refusal):
            commands(entries, loose)
    else:
        assert commands(entries, loose) == commands(entries, *strict.split(" | "))


def spoiled(line, random):
    words = line.split()
    for word in random.sample(["not", "never", "didn't", "no", "maybe", "or", "if", "won't"], 3):
        place = random.randint(0, len(words))
        yield " ".join([*words[:place], word, *words[place:]])
    yield from (f"{line}?", f"{random.choice(['should', 'can', 'did', 'what if'])} {line}")
    # No die shows it, and it would be a second amount.
    if any(it.isdigit() or "$" in it for it in line):
        yield f"{line} {random.randint(91, 99)}"


@pytest.mark.parametrize("seed", range(3))
def test_a_negation_a_question_or_a_spare_number_records_nothing(seed):
    random, recorded = Random(seed), []
    for entries, loose, strict in cases()[seed::3]:
        has_free_text = any(
            it in strict
            for it in ("say ", "scene ", "rename ", " at ", "note ", "sees ", "because ")
        )
        for line in [] if strict == "nothing" or has_free_text else spoiled(loose, random):
            try:
                recorded.append((line, commands(entries, line)))
            except Refusal:
                continue
    assert recorded == []


def test_several_legal_readings_are_listed():
    with pytest.raises(Readings) as refused:
        commands(at("3"), "3")
    assert refused.value.options == ["Noor: roll 3", "Vince: roll 3"]


def test_the_entry_keeps_the_text_as_typed():
    scribe = Scribe(History(at("vince is working")))
    scribe.record("vince is working")
    assert scribe.history.entries[-1].text == "vince is working"


def test_a_slip_is_offered_the_nearest_line_that_would_be_accepted():
    with pytest.raises(Refusal) as refused:
        Scribe(History(at("vince is working"))).record("vince is wroking")
    assert refused.value.suggestion == "Vince: work"


def test_a_loose_line_can_be_forced():
    lines = ("Vince: work", "force vince is working because overtime")
    assert commands(at("work"), *lines) == commands(at("work"), "Vince: work") * 2


@pytest.mark.parametrize("seed", range(3))
def test_jumbled_talk_is_recorded_or_refused(seed):
    random, outcomes = Random(seed), set()
    for entries, loose, _ in cases()[seed::3]:
        words = [*loose.split(), *random.choice(cases())[1].split()]
        try:
            outcomes.add(
                bool(
                    commands(entries, " ".join(it for it in words if random.random() < 0.7) or "?")
                )
            )
        except Refusal:
            outcomes.add(False)
    assert outcomes == {True, False}


@pytest.mark.parametrize("game", ["street", "stride"])
def test_every_phrase_is_made_of_what_exists(game):
    matcher = Scribe(History(at("work" if game == "street" else "qd"))).interpreter().matcher
    phrases = phrases_of(game)
    known = {kind for it in phrases.vocabulary.values() for kind, _ in it}
    known |= {
        *phrases.by_kind,
        *matcher.names(),
        *matcher.line("a Zed: $1 +1 =1 1r1 he/him “a”").kinds,
    }
    for phrase in (it for each in phrases.by_kind.values() for it in each):
        assert {it.kind for it in phrase.elements} <= known
        assert not phrase.meaning.startswith("@") or matcher.function(phrase.meaning[1:])
    assert [it for it in phrases.vocabulary if len(it) > 5] == []


def test_a_remark_on_the_outcome_must_be_true():
    entries = at("noor works and rolls 3 and 5")
    assert commands(entries, "noor works, 3 and 5, earning 160") == commands(
        entries, "Noor: work 3 5"
    )
    with pytest.raises(Refusal) as refused:
        commands(entries, "noor works, 3 and 5, earning 180")
    assert refused.value.suggestion == "Noor: work 3 5"


def test_talk_after_the_game_line_is_no_part_of_the_title():
    assert commands((), "game street Fast; tom joins") == commands(
        (), "game street Fast", "driver Tom"
    )
    assert commands((), "game street Fast; Furious")[0].title == "Fast; Furious"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("wroks", "works"), ("instaled", "installed"), ("forks", "forks"), ("worms", "worms")],
)
def test_only_a_slip_of_the_fingers_is_respelled(typed, meant):
    assert (
        Scribe(History(at("work"))).interpreter().matcher.respelled(f"vince {typed}")
        == f"vince {meant}"
    )


def test_two_views_of_a_bond_can_share_a_line():
    entries = at("toast bonds with everyone")
    lines = ["bond Toast, Gary", "Toast: sees Gary as a pest", "Gary: sees Toast as a pal"]
    assert commands(entries, "; ".join(lines)) == commands(entries, *lines)
    assert commands(entries, lines[0], f"{lines[1]}; turn")[1].text == "a pest; turn"


def test_a_lists_number_is_no_die():
    entries = at("dana works and rolls a 4")
    assert commands(entries, "2. priya goes to work") == commands(entries, "Priya: work")
    with pytest.raises(Refusal):
        commands(entries, "2. dana goes to work")
