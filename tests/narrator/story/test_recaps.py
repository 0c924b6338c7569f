import re
from collections import Counter

import pytest

from ledger import Request
from ledger.history.view import View
from ledger.model.events import Noted, SessionStarted
from narrator.document import Paragraph, plain
from narrator.reports import previews
from narrator.story import editor
from narrator.story.anecdotes import Patterns, found
from tests.narrator.story import campaigns
from tests.narrator.story.campaigns import teller, text
from tests.narrator.story.scripts import date, race, run, street, stride
from tests.table import Table

GAMES = list(campaigns.GENERATORS)


def whole(view):
    it = teller(view)
    stories = [it.session(each.number) for each in it.chronicle.evenings]
    stories += [it.race(each.number) for each in view.races if each.finished]
    return [text(story) for story in (*stories, it.arc(), *it.awards)]


def sentences(story):
    return [it for each in story.paragraphs if type(each) is Paragraph for it in each.sentences]


@pytest.mark.parametrize(("game", "voice"), campaigns.VOICES)
def test_nothing_is_told_twice_in_a_session(game, voice):
    told = teller(campaigns.demo(game), voice)
    for evening in told.chronicle.evenings:
        said = Counter(
            (plain(it.text), it.entries) for it in sentences(told.session(evening.number))
        )
        assert set(said.values()) == {1}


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
    plan = table.scribe.plan([Request("amend", table.entry(wrong), right)])
    notice = previews.notice(table.view, plan, "")
    table.scribe.correct(plan)
    story = teller(table.view).session(1)
    assert (notice == "Race 1 overturned: Bo wins.") == changes_winner
    assert ("as first recorded, the race went to Ann." in text(story)) == changes_winner
    typed_right = whole(Table(notes.replace(wrong, right)).view)
    assert (whole(table.view) != typed_right) == changes_winner


def test_the_notice_says_what_an_overturned_race_was_for():
    table = Table(street(_DUEL.replace("start", "Ann: wager car Coupe\nstart") + "leg 1 5"))
    plan = table.scribe.plan([Request("amend", table.entry("leg 1 5"), "leg 5 1")])
    assert (
        previews.notice(table.view, plan, "") == "Race 1 overturned: Bo wins and takes the Coupe."
    )


@pytest.mark.parametrize(("game", "source"), campaigns.EVERY, ids=campaigns.label)
def test_a_session_tells_every_race_in_order_and_keeps_the_tables_words(game, source):
    told = teller(campaigns.view(game, source))
    for evening in told.chronicle.evenings:
        story = told.session(evening.number)
        said = " ".join(it.text for it in sentences(story))
        assert all(it.text in said for _, it in evening.all(Noted) if not it.aside)
        cited = {entry for it in sentences(story) for entry in it.entries}
        assert all(cited & {it.entry_of(who) for who in it.totals} for it in evening.races)
        layout = editor.lay_out(told.episodes(evening.number))
        turns = [it.turn for it in layout.told]
        assert turns == sorted(turns)


@pytest.mark.parametrize(("game", "source"), campaigns.EVERY, ids=campaigns.label)
def test_keepsakes_differ_and_the_ceremony_ends_on_the_greatest_title(game, source):
    told = teller(campaigns.view(game, source))
    names = [it.headline.partition(":")[0] for it in told.awards if it.kind == "keepsake"]
    assert len(set(names)) == len(names)
    last, crown = told.awards[-1], told.chronicle.crown
    assert last.headline == crown
    for row in told.view.standings():
        if crown in (*row.on_course, *told.view.state.players[row.player].awarded):
            assert row.name in text(last)


def test_the_demos_headlines_are_its_best_stories():
    told = teller(campaigns.demo("street"))
    assert told.session(1).headline == "Noor bets her only car, and loses to a one-in-64 roll"
    assert told.session(4).headline == "Bernadette is the Legend, and the money decides it"


def test_the_same_words_are_kept_once():
    story = teller(Table(street("turn", *["Ann: say Again."] * 2)).view).session()
    assert next(it.text for it in sentences(story)) == "“Again.” —Ann (heard twice that night)"
    assert sum("Again" in it.text for it in sentences(story)) == 1


def test_a_pronoun_is_used_only_where_it_can_mean_one_person():
    duel = street(run("4 4", "3 4", "4 4"))
    assert "Bo needed 4. He scored 2." in text(teller(Table(duel).view).session())
    two_women = duel.replace("he/him", "she/her")
    assert "Bo needed 4. Bo scored 2." in text(teller(Table(two_women).view).session())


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


def test_a_remark_stands_beside_the_race_that_it_is_about():
    remarks = "Cy: say Ready.\nstart 2 2\nnote Cy stalled."
    dull = race("Bo", "Cy").replace("start 2 2", remarks)
    story = text(teller(Table(street(_DUEL + "leg 1 5\nprize Fog Lamps", dull)).view).session())
    assert re.search(r"Ready\.” —Cy\n\n[^>]*Bo beat Cy.*\n\n> \*Cy stalled", story)


@pytest.mark.parametrize(("game", "source"), campaigns.EVERY, ids=campaigns.label)
def test_no_keepsake_gives_the_greatest_title_away(game, source):
    told = campaigns.teller(campaigns.view(game, source), "plain")
    keepsakes = " ".join(campaigns.text(it) for it in told.awards if it.kind == "keepsake")
    assert not re.search(r"the Legend\b|is Champion|Moneybags", keepsakes)


@pytest.mark.parametrize(("rule", "word"), [("", "week"), ("rule turn-is night", "night")])
def test_an_item_says_when_its_race_was(rule, word):
    close = run("4 4", "6 3", "1 5")
    notes = street(rule, race("Ann", "Bo", wager="Bo: wager car Coupe"), close.replace("Bo", "Cy"))
    assert f"({word} 2)." in campaigns.text(campaigns.teller(Table(notes).view).session())


def test_a_pattern_that_finds_one_thing_twice_tells_it_once():
    patterns = Patterns()
    patterns(lambda subject: [found(20, [1], mod=it) for it in ("Wing", "Wing", "Turbo")])
    assert [it.figures["mod"] for it in patterns.find(None)] == ["Wing", "Turbo"]
