"""Over whole campaigns, a sentence holds only what its anecdote found."""

import re

import pytest

from narrator.document import plain
from narrator.story import grammar
from narrator.story.wording import Wording
from tests.narrator.story import campaigns
from tests.narrator.story.scripts import date, stride
from tests.table import Table

PARTS = ("headline", "risk", "deed", "fate", "tag", "setup", "story", "payoff", "after", "text")
# Figures of the rules: the 8 that does damage, the 1 of a bad snack, a contest's 1 VP, "0 for 5".
RULES = {"8", "1", "0"}


def everything(game, source):
    told = campaigns.teller(campaigns.view(game, source))
    found = [it for episode in told.whole_campaign for it in episode.anecdotes]
    found += [it.run_up for it in found if it.run_up]
    return told, found + [
        it for each in told.chronicle.evenings for it in told.chronicle.closings(each)
    ]


def flat(value):
    return " ".join(map(flat, value)) if isinstance(value, list | tuple) else str(value)


def numbers(text):
    return set(re.findall(r"\d+", re.sub(r"(?<=\d),(?=\d)", "", text)))


@pytest.mark.parametrize(("game", "source"), campaigns.EVERY, ids=campaigns.label)
def test_every_name_and_figure_is_among_the_anecdotes(game, source):
    told, found = everything(game, source)
    wording, names = Wording(told.book), [it.name for it in told.view.state.players.values()]
    assert found
    for it in found:
        given = flat(list(it.figures.values()))
        if "share" in it.figures:
            given += grammar.chance(it.figures["share"])
        said = " ".join(
            plain(wording.say(it, part, full)) for part in PARTS for full in (False, True)
        )
        assert numbers(said) <= numbers(given) | RULES, said
        assert [name for name in names if name in said and name not in given] == [], said
        assert not re.search(r"[{}\x02]| [,.]|\bNone\b", said), said


@pytest.mark.parametrize(("game", "source"), campaigns.EVERY, ids=campaigns.label)
def test_a_race_is_cited_by_its_own_people_and_never_by_a_bystander(game, source):
    told = campaigns.teller(campaigns.view(game, source))
    sides = {
        it.number: {it.command.actor, getattr(it.command, "other", None)} for it in told.view.steps
    }
    for episode in (it for it in told.whole_campaign if it.race):
        for it in episode.anecdotes:
            people = {who.id for who in it.people} | set(episode.race.totals)
            assert it.entries, it.kind
            # A record names the score that it beat, and the title's last race may be anyone's.
            if it.kind != "settled":
                own = (sides[entry] == {None} or sides[entry] & people for entry in it.entries)
                assert all(own), it.kind


def test_a_win_on_one_die_is_called_that():
    story = campaigns.text(campaigns.teller(campaigns.demo("stride")).race(22))
    assert "scored 22 of" in story


def test_no_race_is_held_out_to_someone_who_has_not_qualified():
    for source in campaigns.sources("stride"):
        chronicle = campaigns.teller(campaigns.view("stride", source)).chronicle
        for evening in chronicle.evenings:
            for it in chronicle.closings(evening):
                if it.kind == "still-to-run" and it.figures["race"]:
                    (race,) = (
                        r for r in evening.after.calendar if it.figures["race"].endswith(r.name)
                    )
                    assert all(
                        evening.after.may_enter(who.id, race) for who in it.figures["rivals"]
                    )


@pytest.mark.parametrize("dice", ["race 1 1 1 1", "race 8 8 8 8"])
def test_a_race_on_a_holiday_is_worth_the_holidays_points_too(dice):
    view = Table(stride(date("4D", Ann=dice, Bo="rest"))).view
    assert "pays 3 VP" in campaigns.text(campaigns.teller(view).race(1))
