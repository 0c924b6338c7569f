import pytest

from ledger import Request
from ledger.core.view import View
from ledger.games.table.events import Noted, SessionStarted
from narrator.document import markdown
from narrator.games import presenter
from narrator.story.teller import Teller
from tests.narrator.story import campaigns
from tests.narrator.story.scripts import date, race, street, stride
from tests.narrator.story.truth.audit import audit
from tests.table import Table

GAMES = list(campaigns.GENERATORS)


def text(blocks):
    """Without the Seal line, which follows the ledger."""
    assert blocks[-1].text.startswith("Seal: ")
    return markdown(blocks[:-1])


@pytest.mark.parametrize("game", GAMES)
def test_playing_on_never_rewords_a_session_or_a_race(game):
    whole = campaigns.told(game, campaigns.USUAL[game][0])
    steps = whole.view.steps
    breaks = [
        place
        for place, step in enumerate(steps)
        if any(isinstance(it, SessionStarted) and it.number > 1 for it in step.events)
    ]
    assert len(breaks) == 3
    for number, place in enumerate(breaks, 1):
        then = Teller(presenter(View(whole.view.history, steps[:place])).chronicle())
        for session in range(1, number + 1):
            assert text(then.session(session)) == text(whole.session(session))
        for it in then.view.races:
            assert text(then.race(it.number)) == text(whole.race(it.number))


def test_the_rest_of_an_evening_never_rewords_a_race():
    table = Table(street(race("Ann", "Bo"), "Bo: learn 1"))
    first = text(Teller(presenter(table.view).chronicle()).race(1))
    table.play("Ann: say Easy.\nBo: rename Beau\nAnn: give mod Fog Lamps to Cy\nCy: work")
    table.play("define card Strip: power, mod Fog Lamps\n" + race("Beau", "Ann") + "\nend")
    assert text(Teller(presenter(table.view).chronicle()).race(1)) == first


_DUEL = "turn\nrace Ann, Bo\ncourse Strip, Strip\nstart 2 2\nleg 3 3\n"
_LATER = "\nsession\n" + race("Ann", "Bo") + "\nend"
_DATES = date(Ann="race 1 1 1 1", Bo="race 2 2 2 2"), date(Ann="race 1 2 1 1", Bo="rest"), "end"


@pytest.mark.parametrize(
    ("notes", "wrong", "right"),
    [
        (street(_DUEL + "leg 1 5" + _LATER), "leg 1 5", "leg 5 1"),
        (stride(*_DATES), "Ann: race 1 1 1 1", "Ann: race 7 7 7 7"),
    ],
    ids=GAMES,
)
def test_a_corrected_campaign_reads_as_if_it_had_been_typed_right(notes, wrong, right):
    table = Table(notes)
    before = text(Teller(presenter(table.view).chronicle()).campaign())
    table.scribe.correct(table.scribe.plan([Request("amend", table.entry(wrong), right)]))
    teller = Teller(presenter(table.view).chronicle())
    assert audit(teller)
    assert text(teller.campaign()) != before
    assert text(teller.campaign()) == text(
        Teller(presenter(Table(notes.replace(wrong, right)).view).chronicle()).campaign()
    )


@pytest.mark.parametrize(("game", "source"), campaigns.EVERY, ids=campaigns.label)
def test_every_session_mentions_everyone_and_keeps_asides_out(game, source):
    teller = campaigns.told(game, source)
    for session, (_, told) in zip(teller.chronicle.sessions, teller.chapters, strict=True):
        # The table of scores and the cast list name everyone, and would prove nothing.
        story = [
            it.sentence()
            for it in campaigns.worded(it for it in told if not it.passage.is_reminder)
            if not it.fact.key.startswith(("tally", "opening"))
        ]
        words = " ".join(it.text for it in story)
        for player in session.after.players.values() if session.played else ():
            assert player.name in words
        notes = [(it.number, event) for it in session.steps for event in it.events]
        asides = {entry for entry, it in notes if isinstance(it, Noted) and it.aside}
        assert not any(set(it.entries) <= asides for it in story)
    assert teller.session()[0].text.startswith(teller.view.state.title)
    assert teller.ceremony()[-1][-1] == teller.footer


def test_an_aside_is_in_no_recap_and_a_note_is_in_its_own():
    teller = Teller(
        presenter(
            Table(street("turn\naside The pizza is late.\nnote Fog on the river.")).view
        ).chronicle()
    )
    assert "pizza" not in text(teller.campaign())
    assert "Fog on the river." in text(teller.session())


@pytest.mark.parametrize("name", ["{{ 7*7 }}", "{% raw %}", "<script>", "[/bold]", "=SUM(A1)"])
@pytest.mark.parametrize(("game", "voice"), campaigns.VOICES)
def test_a_name_stays_text(game, voice, name):
    played = {"street": street(race("Ann", "Bo")), "stride": stride(_DATES[0])}[game]
    table = Table(played.replace("Ann", name) + "\nBo: say {{ 6*7 }}")
    told = Teller(presenter(table.view).chronicle(), voice).chapters[0][1]
    words = " ".join(it.sentence().text for it in campaigns.worded(told))
    assert name in words
    assert "{{ 6*7 }}" in words
