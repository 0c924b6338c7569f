"""Checks of what a session opens and closes with, each named after its section.

A hook has the values of the headline of its name, and the same check.
"""

from collections import Counter
from itertools import groupby

from tests.narrator.story.truth import record as r
from tests.narrator.story.truth import table as t
from tests.narrator.story.truth.beats import new_leader, points_around

_SCORING = ("RespectChanged", "VpChanged")


def frame(b, c):
    """The values that a session's headline, opening and close share. Returns what its news is."""
    then, road, now = (
        t.points_in(c, it) for it in (c.session.before, c.session.after, c.session.final)
    )
    races = [it for it in c.races if it.session == c.session.number]
    if not now:
        return {"quiet"}
    who, leaders, ended = b.who.id, r.top(now), c.session.final.ended
    led = r.top(then) if any(then.values()) else []
    old = sorted(then.values())[-2:] or [0]
    assert sorted(r.ids(b.leaders)) == sorted(leaders)
    assert sorted(r.ids(b.road)) == sorted(r.top(road))
    assert [b.rival_points, b.points] == [now[b.rival.id], now[who]]
    assert (b.rival_points, b.points) == (sorted(now.values())[-2:][0], max(now.values()))
    assert (b.gap, b.was) == (b.points - b.rival_points, old[-1] - old[0])
    assert (b.races, b.wins) == (len(races), sum(who in it.winners for it in races))
    assert b.starts == sum(who in it.field for it in races)
    assert b.dwarfs == (len(now) > 2 and b.points > sum(now.values()) - b.points)
    assert b.former.id in (led or [who])
    start = points_around(races[-1], c)[0] if b.how in ("last-race", "showdown") else then
    assert b.behind == max(start.values(), default=0) - start.get(who, 0) or b.former.id == who
    assert not b.bottom or all(start[it] > start[who] for it in start if it != who)
    assert not b.changes or b.changes == sum(bool(new_leader(it, c)) for it in races)
    if b.points:
        assert all(
            r.of(c.record.events[it], *_SCORING)
            for it in set(c.entries) - set(b.twist.entries if b.twist else ())
        )
    if b.usurper:
        assert b.usurper.id not in leaders
        states = (t.points_in(c, c.record.after[it]) for it in c.session.entries)
        assert [b.usurper.id] in map(r.top, states)
    clear, kept = b.gap > 0, led == leaders
    holds = {
        "quiet": not races and not b.points,
        "blank": races and not b.points,
        "alone": len(now) == 1 and b.points,
        "level": leaders[1:] and b.points and not ended,
        "first": clear and not led and not ended,
        "took": clear and led and not kept and not ended,
        "stretched": kept and b.gap > b.was > 0 and not ended,
        "cut": kept and 0 < b.gap < b.was and not ended,
        "held": kept and b.gap == b.was > 0 and not ended,
        "crown": clear and ended and (kept or not led),
        "crown-late": clear and ended and led and not kept,
        "crown-bought": clear and ended and r.top(road) != leaders,
        "showdown": ended
        and races
        and races[-1].winners == leaders
        and _threatened(b, races[-1], c),
        "crown-shared": leaders[1:] and ended,
        "last-race": ended and races and [new_leader(races[-1], c)] == leaders == r.top(road),
    }
    return {how for how in holds if holds[how]}


def _threatened(b, race, c):
    """Whether a win for any of the `threats` would have left them on top."""
    then, threats = points_around(race, c)[0], r.ids(getattr(b, "threats", []))
    pay = race.paid[b.who.id]
    return threats and all(
        it in race.field and r.top(then | {it: then[it] + pay}) == [it] for it in threats
    )


def standing(b, c):
    assert b.how in frame(b, c)


def headline(b, c):
    standing(b, c)
    if getattr(b, "twist", None):
        assert new_leader(_cited_race(b.twist, c), c) == b.who.id


def _cited_race(clause, c):
    return [it for it in c.here if set(it.own) & set(clause.entries)][-1]


def close(b, c):
    frame(b, c)
    now, left = t.points_in(c, c.session.final), c.rules.turns_left(c.session.after)
    ranked = [it.rsplit(" ", 1) for it in b.scores.split(", ") if it]
    assert sorted(ranked) == sorted([c.session.final.name(it), str(now[it])] for it in now)
    assert [int(it[1]) for it in ranked] == sorted(now.values(), reverse=True)
    assert not b.left or r.bare(b.left).split()[0] == r.spelled(left)
    ended = c.session.final.ended
    holds = {"final": ended, "open": left > 0 and not ended, "due": left <= 0 and not ended}
    assert holds[b.how] if any(now.values()) else b.how == "blank"


def sign_off(b, c):
    holds, ended = frame(b, c), c.session.final.ended
    if b.how != "open":
        assert {
            "level": "level" in holds,
            "tight": not ended and 0 < b.gap < 5 and b.rival_points,
            "clear": not ended and b.gap > 4,
            "final": ended and b.gap,
            "shared": "crown-shared" in holds,
        }[b.how]


def season(b, c):
    frame(b, c)
    assert c.session.final.ended
    nights = [t.points_in(c, it.final) for it in c.record.sessions[: c.session.number]]
    if b.how == "led":
        assert all(r.top(it) == [b.who.id] for it in nights if any(it.values()))
    else:
        night = nights[b.night - 1]
        assert b.trailed == max(night.values()) - night[b.who.id] > 0


def news(b, c):
    assert b.news.key.startswith(("beat/hook/", "beat/standing/"))
    assert b.how != "final" or c.session.final.ended
    if b.how == "still":
        leader = b.news.values["who"].id
        assert b.news.key in ("beat/standing/stretched", "beat/standing/held")
        assert any(leader in it.field and it.winners not in ([], [leader]) for it in c.here)
    assert b.how != "hurt" or b.news.key in ("beat/hook/lost", "beat/hook/injuries")


def hook(b, c):
    """One that restates a race's own headline."""
    c.rules.headline(b, c)
    assert not b.leader or b.how != "close" or r.top(points_around(c.race, c)[0]) == [b.rival.id]
    if b.how == "upset":
        assert r.shows(b.chance, c.rules.chances(c.race)[b.who.id])


def headline_sweep(b, c):
    starts = [it for it in c.here if b.who.id in it.field]
    won = [it for it in starts if b.who.id in it.winners]
    assert (b.races, b.starts, b.wins) == (len(c.here), len(starts), len(won))
    assert b.unopposed == sum(len(it.totals) == 1 for it in won)


def headline_nemesis(b, c):
    met = [it for it in c.here if {b.who.id, b.rival.id} <= set(it.field)]
    assert b.times == sum(b.who.id in it.winners and b.rival.id not in it.winners for it in met) > 2


def headline_everybody(b, c):
    wins = Counter(who for it in c.here for who in it.winners)
    assert wins == dict.fromkeys(c.session.after.players, 1)
    assert (b.players, b.races) == (len(wins), len(c.here))


def headline_ties(b, c):
    ties = [it.winners for it in c.here if it.winners[1:]]
    assert b.ties == len(ties) > 1
    assert all(who.id in it for who in b.people for it in ties)


def aside(b, c):
    if b.how in ("rout", "close"):
        second, first = sorted(c.race.totals[it] for it in c.race.running)[-2:]
        assert first - second >= 10 if b.how == "rout" else first - second <= 2
        assert b.how == "close" or (c.race.totals[b.who.id], c.race.totals[b.rival.id]) == (
            first,
            second,
        )
    elif b.how == "maiden":
        starts = [it for it in c.races[: c.race.number] if b.who.id in it.field]
        assert [b.who.id in it.winners for it in starts][3:] and [
            it for it in starts if b.who.id in it.winners
        ] == [c.race]
    elif b.how == "survivor":
        assert list(c.race.running) == [b.who.id]
    elif b.how == "beaten":
        totals = c.race.totals
        assert c.race.winners == [b.who.id]
        assert totals[b.rival.id] == sorted(totals.values())[-2]
    elif b.how == "upset":
        chances = c.rules.chances(c.race)
        assert 2 * chances[b.who.id] < max(chances.values())
    elif b.how in ("thrown", "recovered"):
        c.beats.turned_round(b, c)
    elif b.how in ("change", "first"):
        assert {"change": "took", "first": "first"}[b.how] in frame(b, c)


def arc(b, c):
    nights = [it for it in c.record.sessions if it.number <= c.session.number]
    tops = {it.number: t.points_in(c, it.final) for it in nights}
    tops = {n: sorted(r.top(it)) for n, it in tops.items() if any(it.values())}
    assert b.races == len(c.races)
    for it in b.reigns:
        assert {str(tops[n]) for n in range(it["first"], it["last"] + 1)} == {
            str(sorted(r.ids(it["leaders"])))
        }
    if b.how != "short":
        assert len(b.reigns) == len(list(groupby(tops.values())))
        assert (b.how == "steady") == (len(b.reigns) == 1)
