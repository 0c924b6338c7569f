"""What the prompt asks before it records, and what it doesn't."""

from ledger import Campaign
from tests.evening import Evening
from tests.narrator.web.served import STRIDE


def test_a_rule_changed_in_table_talk_is_confirmed_first(street, recorded):
    evening = street()
    assert "changes a rule" in evening.type("let's play 10 turns")
    assert recorded()[-1] == "turn"
    evening.type("y")
    assert evening.campaign.history.state.planned_turns == 10


def test_an_action_is_moved_to_the_player_who_took_it(street, recorded):
    street("Ahmed: pass").type("oops that was juniper not ahmed", "y")
    assert recorded()[-2:] == ["turn", "Juniper: pass"]


def test_no_dice_are_asked_for_training_that_is_closed(rivercity):
    campaign = Campaign.create("friday.rivercity")
    campaign.record_all([*STRIDE, "card QH"])
    evening = Evening(campaign)
    assert "Speed training is closed" in evening.type("ash trains speed")
    assert not evening.reply.form


def test_a_question_about_bets_is_about_the_race_that_is_being_set_up(street):
    evening = street("race Ahmed, Juniper")
    evening.type("ahmed is in for a hundred")
    assert "Ahmed stakes $100" in evening.type("what did ahmed bet?")


def test_a_ride_is_not_short_for_a_riders_job(street):
    reply = street("driver Dana: job Delivery Rider").type("dana gave ahmed a ride")
    assert ("Refused" in reply, "Delivery Rider" in reply) == (True, False)
