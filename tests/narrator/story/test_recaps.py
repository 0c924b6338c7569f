import re
from collections import Counter
from itertools import groupby
from random import Random

import pytest

from ledger import Request
from ledger.history.view import View
from ledger.model.events import Noted, SessionStarted
from narrator.document import plain
from narrator.story.table_facts import THE_TABLES_WORDS
from tests.narrator.story import campaigns
from tests.narrator.story.campaigns import teller, text
from tests.narrator.story.scripts import date, race, street, stride
from tests.narrator.story.truth.audit import beats_of, tellings, untruths
from tests.table import Table

GAMES = list(campaigns.GENERATORS)


def whole(view):
    it = teller(view)
    stories = [it.session(each.number) for each in it.chronicle.sessions]
    stories += [it.race(each.number) for each in view.races if each.finished]
    return [text(story) for story in (*stories, it.arc(), *it.awards)]


@pytest.mark.parametrize(("game", "voice"), campaigns.VOICES)
def test_no_sentence_comes_twice_in_a_session(game, voice):
    for source in (campaigns.USUAL[game][0], campaigns.DEMOS / f"demo-{game}.txt"):
        told = teller(campaigns.view(game, source), voice)
        beats = campaigns.beats(game, source)
        own = {
            it.entries for it in beats for fact in it.facts if fact.key.startswith(THE_TABLES_WORDS)
        }
        for session in told.chronicle.sessions:
            story = told.session(session.number)
            lines = [
                it for each in story.paragraphs for it in each.sentences if it.entries not in own
            ]
            said = Counter(
                it for line in lines for it in re.split(r"(?<=[.!?]) ", plain(line.text))
            )
            assert said
            assert [it for it in said if said[it] > 1] == []


@pytest.mark.parametrize("game", GAMES)
def test_playing_on_never_rewords_a_session_or_a_race(game):
    full = teller(campaigns.view(game, campaigns.USUAL[game][0]))
    steps = full.view.steps
    breaks = [
        place
        for place, step in enumerate(steps)
        if any(isinstance(it, SessionStarted) and it.number > 1 for it in step.events)
    ]
    assert len(breaks) == 3
    for number, place in enumerate(breaks, 1):
        then = teller(View(full.view.history, steps[:place]))
        for session in range(1, number + 1):
            assert text(then.session(session)) == text(full.session(session))
        for it in then.view.races:
            assert text(then.race(it.number)) == text(full.race(it.number))


def test_the_rest_of_an_evening_never_rewords_a_race():
    table = Table(street(race("Ann", "Bo"), "Bo: learn 1"))
    first = text(teller(table.view).race(1))
    table.play("Ann: say Easy.\nBo: rename Beau\nAnn: give mod Fog Lamps to Cy\nCy: work")
    table.play("define card Strip: power, mod Fog Lamps\n" + race("Beau", "Ann") + "\nend")
    assert text(teller(table.view).race(1)) == first


_DUEL = "turn\nrace Ann, Bo\ncourse Strip, Strip\nstart 2 2\nleg 3 3\n"
_LATER = "\nsession\n" + race("Ann", "Bo") + "\nend"
_DATES = date(Ann="race 1 1 1 1", Bo="race 2 2 2 2"), date(Ann="race 1 2 1 1", Bo="rest"), "end"


@pytest.mark.parametrize(
    ("notes", "wrong", "right", "changes_winner"),
    [
        (street(_DUEL + "leg 1 5" + _LATER), "leg 1 5", "leg 5 1", True),
        (street(_DUEL + "leg 1 5" + _LATER), "leg 1 5", "leg 1 4", False),
        (stride(*_DATES), "Ann: race 1 1 1 1", "Ann: race 7 7 7 7", True),
        (stride(*_DATES), "Bo: race 2 2 2 2", "Bo: race 3 2 2 2", False),
    ],
)
def test_a_correction_is_mentioned_if_it_changed_a_winner(notes, wrong, right, changes_winner):
    table = Table(notes)
    table.scribe.correct(table.scribe.plan([Request("amend", table.entry(wrong), right)]))
    told = tellings(table.view)
    assert untruths(table.view, told) == []
    amended = [it.values for it in beats_of(told[0].plan) if it.key == "beat/amended"]
    named = {(it["number"], *map(str, it["was"])) for it in amended}
    assert named == ({(1, "Ann")} if changes_winner else set())
    typed_right = whole(Table(notes.replace(wrong, right)).view)
    assert (whole(table.view) != typed_right) == changes_winner


@pytest.mark.parametrize("source", campaigns.USUAL["stride"][:2], ids=str)
def test_a_stride_story_does_not_depend_on_the_order_of_a_turns_lines(source):
    action = re.compile(r"[^:]+: (race|train|rest|event|attend)\b")
    runs = [
        list(it)
        for _, it in groupby(campaigns.lines("stride", source), lambda it: bool(action.match(it)))
    ]
    for it in runs:
        if action.match(it[0]) and len({line.split(":")[0] for line in it}) == len(it):
            Random(0).shuffle(it)
    shuffled = [line for it in runs for line in it]
    assert shuffled != campaigns.lines("stride", source)
    assert whole(Table("\n".join(shuffled)).view) == whole(campaigns.view("stride", source))


@pytest.mark.parametrize(("game", "source"), campaigns.EVERY, ids=campaigns.label)
def test_a_session_mentions_everyone_and_keeps_all_the_tables_words(game, source):
    for session in teller(campaigns.view(game, source)).chronicle.sessions:
        beats = [it for it in campaigns.beats(game, source, session.number) if not it.spare]
        # The standings name everyone, and would prove nothing.
        story = [it for it in beats if not it.key.startswith(("beat/close", "beat/standing"))]
        named = {who.id for it in story for who in it.people}
        assert not session.played or named >= set(session.after.players)
        notes = {
            step.number
            for step in session.steps
            for it in step.events
            if isinstance(it, Noted) and not it.aside
        }
        assert {it.entries[0] for it in beats if it.key in ("note", "quote")} == notes
        assert sum(it.key == "beat/record/upset" for it in beats) < 2


@pytest.mark.parametrize(("game", "source"), campaigns.EVERY, ids=campaigns.label)
def test_keepsakes_differ_and_the_last_recap_agrees_with_the_ceremony(game, source):
    view, beats = campaigns.view(game, source), campaigns.beats(game, source)
    keepsakes = [it for it in beats if it.key.startswith("keepsake/")]
    assert [it.values["who"].id for it in keepsakes] == list(view.state.players)
    # Those who have yet to score have only their presence to be thanked for.
    kinds = [it.key for it in keepsakes if it.values["how"] not in ("present", "raced")]
    assert len(set(kinds)) == len(kinds)
    if view.state.ended and view.races:
        *_, crown = [it.values for it in beats if it.key.startswith("award/")]
        *_, close = [it for it in beats if it.key.startswith("beat/close")]
        last = campaigns.beats(game, source, view.state.session)
        for it in (close, *(it for it in last if it.key.startswith("beat/standing"))):
            assert set(it.values["leaders"]) == set(crown["holders"])


def test_an_aside_is_in_no_recap_and_a_note_is_in_its_own():
    view = Table(street("turn\naside The pizza is late.\nnote Fog on the river.")).view
    assert "pizza" not in "".join(whole(view))
    assert "Fog on the river." in text(teller(view).session())


@pytest.mark.parametrize("name", ["{{ 7*7 }}", "{% raw %}", "<script>", "[/bold]", "=SUM(A1)"])
@pytest.mark.parametrize("game", GAMES)
def test_a_name_stays_text(game, name):
    played = {"street": street(race("Ann", "Bo")), "stride": stride(_DATES[0])}[game]
    table = Table(played.replace("Ann", name) + "\nBo: say {{ 6*7 }}")
    words = " ".join(it.text for it in teller(table.view).session().paragraphs)
    assert name in words
    assert "{{ 6*7 }}" in words


def test_the_other_side_of_a_deal_was_not_idle():
    swap = "Ann: trade mod Fog Lamps, $60 to Cy for mod Fog Lamps"
    view = Table(street(race("Ann", "Bo"), race("Cy", "Bo"), "session", "turn", swap)).view
    assert untruths(view, tellings(view)) == []


def test_a_remark_in_the_middle_of_a_race_follows_what_it_is_about():
    remarks = "Cy: say Ready.\nstart 2 2\nnote Cy stalled."
    dull = race("Bo", "Cy").replace("start 2 2", remarks)
    story = text(teller(Table(street(_DUEL + "leg 1 5\nprize Fog Lamps", dull)).view).session())
    *_, told = (it for it in story.split("\n\n") if "Ready" in it)
    assert re.search(r"Ready,” said Cy\. .*Bo.* \*Cy stalled", told)
