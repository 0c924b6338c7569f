"""Checks of the sentences that sum up a player's night, each named after its section."""

from tests.narrator.story.truth import record as r
from tests.narrator.story.truth import table as t

_GOOD = ("beat/won/", "beat/did/contest")
_MISHAPS = ("second", "lost", "wreck", "stranger", "short", "zero", "injured")
_BAD = tuple(f"beat/did/{it}" for it in _MISHAPS)


def _place(points, who):
    return 1 + sum(it > points[who] for it in points.values())


def night(b, c):
    who, ended = b.who.id, c.session.final.ended
    then, now = (t.points_in(c, it) for it in (c.session.before, c.session.final))
    raced = [it for it in c.races if who in it.field and it.session <= c.session.number]
    wins, tonight = [it for it in raced if who in it.winners], [it for it in raced if it in c.here]
    clauses = [it for it in (b.deeds, *b.deeds.clauses) if "both" not in it.key]
    joint = list(now.values()).count(now[who]) > 1
    assert all(it.values["who"].id == who or "stranger" in it.key for it in clauses)
    assert (b.place, b.joint, b.ended) == (_place(now, who), joint, ended)
    assert b.behind == max(now.values()) - now[who]
    assert not b.bottom or now[who] == min(now.values())
    assert b.starts == (raced.index(wins[0]) + 1 if wins else len(raced))
    assert not b.scored or now[who] > then.get(who, 0)
    assert b.unopposed == all(len(it.totals) == 1 for it in wins if it in tonight)
    assert {
        "also": now[who] > then.get(who, 0) or tonight or not c.here,
        "fell": r.top(then) == [who] and b.place > 1,
        "first": wins and wins[0] in c.about,
        "top": r.top(now) == [who],
        "safe": r.top(now) == [who],
        "second": b.place == 2 and not joint,
        "up": who in then and b.place < _place(then, who) and not joint,
        "winless": tonight and not wins,
        "waiting": tonight and not wins,
        "rough": tonight and now[who] <= then.get(who, 0),
        "quiet": c.here and not tonight,
        "plain": True,
    }[b.how]


def both(b, c):
    keys = b.first.key, b.second.key
    contrast = any(it.startswith(_BAD) for it in keys) and any(it.startswith(_GOOD) for it in keys)
    assert not contrast or b.first.entries[-1] <= b.second.entries[-1]
    assert (b.how == "but") == contrast


def together(b, c):
    assert len(b.people) > 1
    for who in r.ids(b.people):
        starts = [it for it in c.here if who in it.field]
        if b.how == "lost":
            assert starts
            assert not any(who in it.winners for it in starts)
        else:
            c.beats.shared_fate(b.how, who, starts, c)


def did_second(b, c):
    who = b.who.id
    for race, gap in zip(c.about, b.gaps, strict=True):
        (winner,) = race.winners
        assert winner in r.ids(b.winners)
        assert race.totals[winner] - race.totals[who] == gap
        assert race.totals[who] == max(race.totals[it] for it in race.running if it != winner)
    assert b.total == sum(b.gaps)


def did_lost(b, c):
    starts = [it for it in c.here if b.who.id in it.field]
    assert b.starts == len(starts) > 0
    assert not any(b.who.id in it.winners for it in starts)


def did_season(b, c):
    starts = [it for it in c.races if b.who.id in it.field]
    assert c.session.final.ended
    assert (b.starts, b.wins) == (len(starts), sum(b.who.id in it.winners for it in starts))
