"""What people say round a table is recorded at no moment of either game, even with a `yes`."""

from functools import cache
from pathlib import Path

import pytest

from ledger import Refusal
from ledger.history.history import History
from ledger.history.scribe import Scribe
from ledger.model.errors import Readings

SENTENCES = Path(__file__).with_name("conversation.text").read_text("utf-8").splitlines()
STATS = "speed 4, stamina 3, power 3, tactics 2"
# Each moment follows from the one before it.
MOMENTS = {
    "street": {
        "no players": ["game street T", "pack starter"],
        "before the first turn": [
            "driver Dana: pronouns she/her, cash $1000, job Clerk, car Coupe",
            "driver Marcus: pronouns he/him, cash $1000, job Clerk, car Junker",
            "driver Priya: cash $1000, job Baker, car Minivan",
            "driver Ivan: cash $1000, job Clerk, car Minivan",
        ],
        "all waiting": ["turn"],
        "one waiting": ["Dana: work", "Marcus: work", "Ivan: work"],
        "set-up": ["Priya: pass", "turn", "race Dana, Marcus"],
        "start owed": ["course Hairpin, Uphill"],
        "one car's dice owed": ["start 1 2", "Dana: roll 11"],
        "prize owed": ["Marcus: roll 77", "leg 11 77"],
        "d4 owed": ["prize Sticky Tires"],
        "last turn": ["Marcus: learn 1", "rule turns 2"],
    },
    "stride": {
        "no players": ["game stride T", "pack horses"],
        "before the first turn": [f"racer {it}: {STATS}" for it in ("Dana", "Marcus", "Priya")],
        "one waiting": ["turn", "Dana: train speed 7", "Marcus: train speed 7"],
        "card owed": ["Priya: train speed 7", *["turn", "others train power 7"] * 4, "turn"],
        "a lesson": ["card AH"],
        "snacks": ["others rest", "turn", "card 3H", "Dana: rest", "Marcus: rest"],
        "a festival": ["others rest", "turn", "card 4H", "Dana: rest", "Marcus: rest"],
    },
}


@cache
def entries_at(game, moment):
    scribe = Scribe(History())
    for name, lines in MOMENTS[game].items():
        for line in lines:
            scribe.record(line)
        if name == moment:
            break
    return tuple(scribe.history.entries)


@pytest.mark.parametrize(("game", "moment"), [(it, at) for it in MOMENTS for at in MOMENTS[it]])
def test_conversation_records_nothing(game, moment):
    recorded, scribe = [], Scribe(History(entries_at(game, moment)))
    for sentence in SENTENCES:
        try:
            scribe.record(sentence, yes=True)
        except Refusal:
            continue
        recorded.append(sentence)
        scribe = Scribe(History(entries_at(game, moment)))
    assert recorded == []


def scene_after(*lines):
    scribe = Scribe(History(entries_at("street", "all waiting")))
    for line in lines:
        scribe.record(line)
    scene, state = scribe.history.entries[-1].command, scribe.history.state
    return [state.name(it) for it in scene.players], scene.place, scene.text


@pytest.mark.parametrize(
    ("line", "place", "text"),
    [
        ("scene", "", ""),
        ("scene: dana shows up at marcuss garage", "", "dana shows up at marcuss garage"),
        ("scene: Dana", "", "Dana"),
        ("scene: Priya laughs at Dana", "", "Priya laughs at Dana"),
        ("scene - dana sulks", "", "dana sulks"),
        ("scene at Danny's Diner: Dana pays.", "Danny's Diner", "Dana pays."),
    ],
)
def test_a_scene_with_no_cast_has_both_drivers(line, place, text):
    assert scene_after("race Dana, Marcus", line) == (["Dana", "Marcus"], place, text)


def test_a_scene_with_no_cast_asks_when_more_are_racing():
    with pytest.raises(Readings) as asked:
        scene_after("race Dana, Marcus, Priya", "scene: Dana glares at Marcus")
    casts = ["Dana, Marcus, Priya", "Dana, Marcus", "Dana, Priya", "Marcus, Priya"]
    assert asked.value.options == [f"scene {it}: Dana glares at Marcus" for it in casts]


def test_a_scene_with_no_cast_and_no_race_is_refused():
    with pytest.raises(Refusal, match="Who is in the scene"):
        scene_after("scene: Dana glares at Marcus")
