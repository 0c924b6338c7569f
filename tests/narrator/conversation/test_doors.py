"""Every door gives a line to the same interpreter and handler, so they record the same."""

import os
from pathlib import Path

import pytest

from ledger import Campaign, LedgerError
from ledger.history import codec
from narrator.conversation.outcomes import Needs, Refused
from tests.evening import Evening, written
from tests.ledger.talk.test_table_talk import cases, commands

# All of the corpus takes minutes, so the suite takes a sample.
EVERY = int(os.environ.get("DOORS_EVERY", 12))
SAMPLE = [it for it in cases() if it[0]][::EVERY]


def campaign_of(entries, name):
    rows = (codec.to_row(it)._replace(hash=it.hash.encode()) for it in entries)
    campaign = Campaign.create(f"{name}.rivercity")
    campaign.restore(rows)
    return campaign


def by_import(campaign, line, _):
    Path("notes.txt").write_text(line, encoding="utf-8")
    try:
        campaign.import_notes("notes.txt", fresh=True, yes=True)
    except LedgerError:
        return


def by_add(campaign, line, _):
    from narrator.conversation.conversation import Conversation
    from narrator.conversation.outcomes import Actor
    from narrator.conversation.recording import Say

    Conversation(campaign).handle(Actor("shell", can_be_asked=False, yes=True), Say(line))


def by_prompt(campaign, line, is_meant):
    evening = Evening(campaign, show_odds=False)
    evening.type(line)
    while form := evening.reply.form:
        is_a_check = "Record it?" in form.question or "Go ahead?" in form.question
        is_an_ending = "End the game?" in form.question
        is_a_typo = "typo all along" in form.question
        evening.type(
            "n" if is_a_typo else "y" if is_meant and (is_a_check or is_an_ending) else "^C"
        )


@pytest.mark.parametrize(("entries", "line", "strict"), SAMPLE, ids=[it[1] for it in SAMPLE])
def test_the_doors_agree(rivercity, entries, line, strict):
    is_meant = strict != "nothing"
    meant = commands(entries, *strict.split(" | ")) if is_meant else []
    for door in (by_import, by_add, by_prompt):
        campaign = campaign_of(entries, door.__name__)
        door(campaign, line, is_meant)
        assert [it.command for it in campaign.history.entries[len(entries) :]] == meant, door
    assert_a_phone_agrees(campaign_of(entries, "phone"), line, meant)


def assert_a_phone_agrees(campaign, line, meant):
    """For a line that is one player's own."""
    actors, known = {getattr(it, "actor", None) for it in meant}, len(campaign.history.entries)
    state = campaign.history.state
    if len(actors) != 1 or not actors <= set(state.players):
        return
    evening, name = Evening(campaign), state.name(min(actors))
    outcome = evening.send(name, line)
    while isinstance(outcome, Needs):
        outcome = evening.phone(name, outcome.form.question, "Yes")
    if evening.prompt.conversation.proposals.open or (
        isinstance(outcome, Refused) and outcome.error.code in ("not-yours", "too-soon")
    ):
        assert len(campaign.history.entries) == known
    else:
        assert [it.command for it in campaign.history.entries[known:]] == meant


def test_likewise_is_read_at_every_door(street, rivercity, recorded):
    street("driver Mei: job Clerk", "driver Tom: job Clerk", "Ahmed: work").send("Mei", "me too")
    rivercity("add", "tom too")
    assert [it["cash"] for it in rivercity.json("sheet")] == [450, 200, 250, 250]


def test_a_dialogue_at_the_prompt_goes_on_while_phones_tap(street, recorded):
    evening = street("driver Mei: cash $900, job Baker")
    assert "What did Juniper roll?" in evening.type("juniper works")
    assert "is a new vehicle" in written(evening.send("Mei", "I buy a Kei"))
    evening.phone("Ahmed", "Work", "Work as Clerk, for $250")
    assert "from Ahmed's phone" in written(evening.prompt.news())
    evening.phone("Mei", "is a new vehicle", "Send", "3 4 6 2")
    assert "Juniper earns $260" in evening.type("3")
    evening.phone("Mei", "price of Kei", "Send", "400")
    assert recorded()[-5:] == [
        "Ahmed: work",
        "Juniper: work 3",
        "define vehicle Kei: speed 3, power 4, handling 6, durability 2",
        "define vehicle Kei: price 400",
        "Mei buy a Kei",
    ]


def test_a_question_lapses_when_its_player_acts_elsewhere(street, recorded):
    evening = street()
    evening.type("juniper works")
    evening.phone("Juniper", "Pass", "Sit this turn out")
    assert "no longer stands" in written(evening.prompt.news())
    assert "moved on" in evening.type("3")
    assert recorded()[-1] == "Juniper: pass"


def test_back_returns_to_the_question_before(street, recorded):
    evening = street()
    first = evening.type("ahmed buys a Kei")
    assert "price of Kei" in evening.type("3 4 6 2")
    assert evening.type("back") == first
    assert recorded()[-1] == "turn"
