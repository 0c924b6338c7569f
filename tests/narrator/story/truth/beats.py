"""Checks of the beats that both games have, each named after its section.

`b` has the beat's values, its `facts`, and `how`, the end of its key.
"""

from ledger.games.stride.content import DATES
from tests.narrator.story.truth import record as r
from tests.narrator.story.truth import table as t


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


def curtain(b, c):
    assert c.record.final.ended


def points_around(race, c):
    """The standings before it and after it."""
    if c.game == "street":
        return [t.points_in(c, it[race.end]) for it in (c.record.before, c.record.after)]
    then, paid = race.turn.points, r.of(race.turn.events, "VpChanged")
    return then, {
        who: then[who] + sum(it.change for it in paid if it.player == who) for who in then
    }


def new_leader(race, c):
    then, now = points_around(race, c)
    took = any(then.values()) and r.top(now) == race.winners != r.top(then)
    return race.winners[0] if took and not race.winners[1:] else None


def effect(b, c):
    then, now = points_around(c.race, c)
    who, others, top = b.who.id, set(r.ids(b.others)), r.top(now)
    second, first = sorted(now.values())[-2:]
    assert [who] == c.race.winners
    assert b.was_level == (who in r.top(then) and r.top(then) != top)
    assert {
        "top": new_leader(c.race, c) and others == set(r.top(then)) - {who},
        "level": who not in r.top(then) and {who, *others} == set(top) and others,
        "closed": others == set(top) and b.gap == first - now[who] > 0,
        "clear": [who] == top == r.top(then) and b.gap == first - second,
    }[b.how]


def _beaten(who, race):
    return who in race.field and who not in race.winners


def win(b, c):
    """The link to the race told before, which is `c.last`."""
    who, race, last = b.who.id, c.about[0], c.last
    assert all(it.winners == [who] for it in c.about)
    assert b.deed.values["who"] == b.who
    before = [it for it in c.here if it.number < race.number]
    since = {who for it in before if last and it.number >= last.number for who in it.winners}
    if b.how == "first":
        assert not any(it.winners for it in before)
    elif b.how == "warm-up":
        assert any(it.winners == [who] and it.number > c.race.number for it in c.here)
    elif b.how == "again":
        assert last.winners == [who]
    elif b.how == "reply":
        assert last.winners == [b.rival.id]
        assert _beaten(who, last) and _beaten(b.rival.id, race) and who not in since
    elif b.how == "slip":
        assert r.top(points_around(race, c)[0]) == [b.rival.id]
        assert _beaten(b.rival.id, race)
    elif b.how == "worse":
        assert _beaten(b.rival.id, last) and _beaten(b.rival.id, race) and b.rival.id not in since


def elsewhere(b, c):
    assert all(it.winners == [b.who.id] for it in c.about)


def unwon(b, c):
    assert len(c.race.winners) != 1
    if b.how:
        c.beats.gist(b, c)


def won(b, c):
    assert c.race.winners == [b.who.id]
    c.beats.gist(b, c)


def won_several(b, c):
    who, gaps, rivals = b.who.id, [], []
    assert [*map(r.bare, b.races)] == [it.name for it in c.about]
    for it in c.about:
        assert it.winners == [who]
        others = [it.totals[other] for other in it.running if other != who]
        gaps += [it.totals[who] - max(others)] if others else []
        rivals += set(it.totals) - {who}
    # The gaps are quoted only if every race had one.
    assert b.gaps == gaps or len(b.gaps) < len(b.races)
    assert set(r.ids(b.rivals)) <= set(rivals)
    assert bool(b.rivals) == bool(rivals)
    richest = next(it for it in c.about if it.name == r.bare(b.richest))
    assert richest.paid[who] == max(it.paid[who] for it in c.about)


def amended(b, c):
    assert b.number == c.race.number
    assert r.ids(b.was) != c.race.winners


def arrivals(b, c):
    assert b.arrivals == list(b.facts)
    assert not any(it.late for it in b.arrivals)


def unclaimed(b, c):
    assert not any(c.rules.holders(c.record, it) for it in b.titles)
