"""Holding every fact of a campaign up to its record."""

import keyword
from types import SimpleNamespace

from tests.narrator.story.truth import street, stride, table
from tests.narrator.story.truth.record import Record

RULES = {"street": street, "stride": stride}


def checker(game, section):
    name = section.split("/")[0].replace("-", "_")
    name += "_" * keyword.iskeyword(name)
    return getattr(RULES[game], name, None) or getattr(table, name, None)


def facts_of(passage):
    return [
        *filter(None, [passage.headline]),
        *(it for facts in passage.paragraphs for it in facts),
    ]


def audit(teller):
    """Fails at an untruth, whether or not it was selected. Returns how many facts it checked."""
    game, record = teller.view.game.name, Record(teller.view)
    started = RULES[game].races(record)
    races = [it for it in started if it.finished]
    chapters = zip(record.sessions, teller.chronicle.chapters, strict=True)
    passages = [(session, it) for session, chapter in chapters for it in chapter.passages]
    passages += [(None, it.passage) for it in teller.awards]
    assert [it.race for _, it in passages if it.race] == [it.number for it in races]
    checked = 0
    for session, passage in passages:
        race = races[passage.race - 1] if passage.race else None
        c = SimpleNamespace(record=record, rules=RULES[game], races=races, started=started)
        c.session, c.race, c.passage = session, race, passage
        assert not race or race.session == session.number
        for fact in facts_of(passage):
            try:
                assert fact.entries
                assert set(fact.entries) <= set(record.events)
                c.cited = record.cited(fact.entries)
                _check_names(fact, c)
                checker(game, fact.key)(fact, c)
            except Exception as error:
                raise AssertionError(f"Untrue: {fact}") from error
            checked += 1
    return checked


def _check_names(fact, c):
    """Everyone goes by a name that they had at the time."""
    states = [c.record.final]
    if c.session:
        states = [c.session.before, *(c.record.after[it] for it in c.session.entries)]
        states += [c.race.grid] if hasattr(c.race, "grid") else []
    for who in fact.named:
        assert who.id == "stranger" or any(
            who.id in it.players and it.name(who.id) == who.name for it in states
        )
