"""Checks of Stride's beats, each named after its section."""

from ledger.games.stride.content import DATES, STATS
from tests.narrator.story.truth import record as r
from tests.narrator.story.truth import stride as s


def news_series(b, c):
    paid = r.of(c.race.turn.events, "VpChanged", player=b.who.id, why="series", change=b.vp)
    assert r.bare(b.series) in [r.the(it.series) for it in paid]
    assert r.bare(b.race) == c.race.name


headline_series = news_series


def fixture(b, c):
    points = c.race.turn.points.values()
    assert b.racers == len(points)
    assert not b.spread or b.spread == max(points) - min(points) < b.vp


def edge(b, c):
    race, own = c.race, s.shares_of(c, b.who.id)
    assert race.winners == [b.who.id]
    assert b.doubled == (race.run.weights[STATS.index(b.stat.lower())] == 2)
    assert (b.how == "alone") == (len(race.field) == 1)
    if b.how == "alone":
        assert b.gain == own[b.stat] == max(own.values())
        return
    gaps = {stat: own[stat] - it for stat, it in s.shares_of(c, b.rival.id).items()}
    assert set(c.entries) == {race.turn.lines[it.id] for it in (b.who, b.rival)}
    assert b.gain == gaps[b.stat] == max(gaps.values())
    assert -b.loss == gaps[b.rival_stat] == min(gaps.values())
    assert (b.how == "answered") == (b.loss > 0)


def result(b, c):
    race, rival = c.race, b.rival.id
    assert b.rival_score == race.totals[rival]
    assert sorted(r.ids(b.field)) == sorted(race.field)
    assert set(r.ids(b.others)) == set(race.field) - set(race.winners)
    assert b.scores == ", ".join(f"{it} {race.totals[it.id]}" for it in b.field)
    earlier = [it.totals[rival] for it in c.races[: race.number - 1] if rival in it.field]
    assert not b.rival_best or b.rival_score > max(earlier)


def gist(b, c):
    result(b, c)
    assert (r.bare(b.race), b.grade) == (c.race.name, c.race.fixture.grade)
    assert b.facts[0].how == b.how or (b.how, b.facts[0].how, b.gap <= 2) == (
        "close",
        "margin",
        True,
    )


def chase_missed(b, c):
    assert b.who.id in set(c.race.field) - set(c.race.winners)
    (series,) = [it for it in c.record.final.series if r.the(it.name) == r.bare(b.series)]
    assert c.race.fixture.date in series.dates


def bond(b, c):
    assert all({it.who.id, it.rival.id} == {b.who.id, b.rival.id} for it in b.facts)
    assert b.made == any(it.how == "made" for it in b.facts)
    assert b.views == [it for it in b.facts if it.how == "seen"]


def regimen(b, c):
    assert b.raced == any(b.who.id in it.field for it in c.here)


def ahead(b, c):
    coming = s.dates_ahead(c.session.after)[:5]
    it = next(it for it in coming if DATES[it.date].lower() == b.date.lower())
    assert (r.bare(b.race), b.next) == (r.the(it.name), it is coming[0])
    assert b.vp == s.GRADES[it.grade] == max(s.GRADES[other.grade] for other in coming)
