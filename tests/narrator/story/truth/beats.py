"""Checks of the beats that both games have, each named after its section.

`b` has the beat's values, its `facts`, and `how`, the end of its key.
"""

from collections import Counter
from itertools import groupby

from ledger.games.stride.content import DATES
from tests.narrator.story.truth import record as r
from tests.narrator.story.truth import table as t

_SCORING = ("RespectChanged", "VpChanged")


def check_when(phrase, race, since, c):
    said, turn = r.bare(phrase).split(), race.week
    if said[:2] == ["in", "race"]:
        assert said[2] == str(race.number)
    elif c.game == "stride":
        dated = " ".join(said[1:]).title() == DATES[turn - 6]
        assert dated if said[0] == "in" else turn == since + 1
    elif "later" in said or "next" in said:
        assert r.spelled(turn - since) == {"a": "one", "the": "one"}.get(said[0], said[0])
    else:
        assert said[-1] == r.spelled(turn)


def check_group(phrase, people, c):
    if r.bare(phrase).startswith("all "):
        assert r.bare(phrase) == f"all {r.spelled(len(people))}"
        assert len(people) == len(c.record.after[c.entries[-1]].players)
    else:
        assert all(it.name in phrase for it in people)


def _frame(b, c):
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
    assert b.former.id in (led or [who])
    assert b.behind == then.get(b.former.id, 0) - then.get(who, 0)
    assert not b.bottom or all(then[it] > then[who] for it in then if it != who)
    if b.points:
        assert all(r.of(c.record.events[it], *_SCORING) for it in c.entries)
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
        "crown-shared": leaders[1:] and ended,
    }
    return {how for how in holds if holds[how]}


def standing(b, c):
    assert b.how in _frame(b, c)


headline = standing


def close(b, c):
    _frame(b, c)
    now, left = t.points_in(c, c.session.final), c.rules.turns_left(c.session.after)
    ranked = [it.rsplit(" ", 1) for it in b.scores.split(", ") if it]
    assert sorted(ranked) == sorted([c.session.final.name(it), str(now[it])] for it in now)
    assert [int(it[1]) for it in ranked] == sorted(now.values(), reverse=True)
    assert not b.left or r.bare(b.left).split()[0] == r.spelled(left)
    ended = c.session.final.ended
    holds = {"final": ended, "open": left > 0 and not ended, "due": left <= 0 and not ended}
    assert holds[b.how] if any(now.values()) else b.how == "blank"


def greeting(b, c):
    assert (b.how == "final") == c.session.final.ended


sign_off = greeting


def curtain(b, c):
    assert c.record.final.ended


def aside(b, c):
    if b.how in ("rout", "close"):
        second, first = sorted(c.race.totals[it] for it in c.race.running)[-2:]
        assert first - second >= 10 if b.how == "rout" else first - second <= 2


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


def top(b, c):
    (race,) = c.about
    if c.game == "street":
        then, now = (t.points_in(c, it[race.end]) for it in (c.record.before, c.record.after))
    else:
        then = race.turn.points
        paid = r.of(race.turn.events, "VpChanged")
        now = {who: then[who] + sum(it.change for it in paid if it.player == who) for who in then}
    assert b.who.id in race.winners
    assert r.top(now) == [b.who.id] != r.top(then)
    assert set(r.ids(b.passed)) == set(r.top(then)) - {b.who.id}
    assert b.level == (b.who.id in r.top(then))


def amended(b, c):
    assert b.number == c.race.number
    assert r.ids(b.was) != c.race.winners


def pair(b, c):
    first, second = races = c.about
    assert (b.how == "same") == (first.winners == second.winners)
    # Street's lines speak of "the rematch" and "the next race".
    assert c.game == "stride" or second.number == first.number + 1
    for said, race in zip((b.first, b.second), races, strict=True):
        assert [said["who"].id] == race.winners
        assert r.bare(said["race"]) in ("", race.name)
        others = [race.totals[it] for it in race.running if it not in race.winners]
        assert bool(said["rival"]) == bool(others)
        if others:
            assert (
                race.totals[said["rival"].id]
                == max(others)
                == race.totals[said["who"].id] - said["gap"]
            )


def roundup(b, c):
    races = c.about
    assert (b.races, b.unwon) == (len(races), sum(not it.winners for it in races))
    wins = Counter(who for it in races for who in it.winners)
    assert {it["who"].id: it["count"] for it in b.wins} == wins
    for it in b.wins:
        assert [*map(r.bare, it["names"])] == [
            race.name for race in races if it["who"].id in race.winners
        ]


def also_ran(b, c):
    starts = [it for it in c.here if b.who.id in it.field]
    assert b.races == len(starts) > 0
    assert not any(b.who.id in it.winners for it in starts)


def arrivals(b, c):
    assert b.arrivals == list(b.facts)
    assert not any(it.late for it in b.arrivals)


def unclaimed(b, c):
    assert not any(c.rules.holders(c.record, it) for it in b.titles)
