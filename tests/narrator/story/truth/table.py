"""Checks of the facts that both games have. Each is named after its kind of fact.

`c` has the `record`, the game's `rules`, the finished `races`, and this `session` and `race`.
"""

from collections import Counter
from itertools import takewhile

from ledger.games.stride.content import STATS
from tests.narrator.story.truth.record import bare, ids, of, shows, spelled, top


def _earlier(c, *players):
    return [it for it in c.races[: c.race.number - 1] if set(players) <= set(it.field)]


def _beat(race, winner, loser):
    return winner in race.winners and loser in race.field and loser not in race.winners


def _run(races, holds):
    return len(list(takewhile(holds, reversed(races))))


def rivalry(f, c):
    who, rival = f.who.id, f.rival.id
    met = _earlier(c, who, rival)
    assert {who, rival} <= set(c.race.field)
    assert f.met == len(met)
    assert f.wins == sum(_beat(it, who, rival) for it in met)
    assert f.losses == sum(_beat(it, rival, who) for it in met)
    assert {"leads": f.wins > f.losses, "level": f.wins == f.losses > 0}[f.how]


def meaning(how, f, c):
    """What a win meant, for a record or a headline."""
    who, rival, race = f.who.id, f.rival.id, c.race
    starts, met = _earlier(c, who), _earlier(c, who, rival)
    assert who in race.winners
    if how == "first":
        assert not any(who in it.winners for it in starts)
        assert f.count == len(starts) + 1
    elif how == "streak":
        assert f.count == 1 + _run(starts, lambda it: who in it.winners) > 1
    elif how == "revenge":
        assert _beat(race, who, rival)
        assert f.count == _run(met, lambda it: _beat(it, rival, who)) > 0
    elif how == "ended":
        assert _beat(race, who, rival)
        assert f.count == _run(_earlier(c, rival), lambda it: rival in it.winners) > 2
    elif how == "again":
        assert f.count == _run([*met, race], lambda it: _beat(it, who, rival)) > 1
    else:
        chances = c.rules.chances(race)
        assert how == "upset"
        assert rival not in race.winners
        assert chances[rival] > max(max(chances.values()) - 0.01, 1.5 * chances[who])


def record(f, c):
    meaning(f.how, f, c)
    assert shows(f.chance, c.rules.chances(c.race)[f.who.id])


def opening(f, c):
    numbers = [it.number for it in of(c.session.events, "TurnStarted")]
    numbers = sorted({*numbers, *(it.week for it in c.races if it.session == c.session.number)})
    turns = [str(it) if numbers[-1] > 20 else spelled(it) for it in numbers]
    first = c.session.number == 1
    assert {"quiet": not turns, "first": turns and first, "later": turns and not first}[f.how]
    assert not turns or (bare(f.span).split()[1], bare(f.span).split()[-1]) == (turns[0], turns[-1])
    assert f.races == sum(it.session == c.session.number for it in c.races)
    states = [c.session.before, *(c.record.after[it] for it in c.session.entries)]
    there = {player for state in states for player in state.present()}
    assert set(ids(f.cast)) == there or not there


def points_in(c, state):
    return {it.id: getattr(it, c.rules.POINTS) for it in state.players.values()}


def _lead(f, points):
    assert top(points) == [f.who.id]
    assert points[f.rival.id] == sorted(points.values())[-2] == points[f.who.id] - f.gap


def _level(f, points):
    assert sorted(ids(f.leaders)) == sorted(top(points))
    assert len(f.leaders) > 1


def previously(f, c):
    points = points_in(c, c.session.before)
    if f.how == "race":
        assert ids(f.leaders) == [it for it in c.races if it.session < c.session.number][-1].winners
    elif f.how == "blank":
        assert not any(points.values())
    else:
        {"lead": _lead, "level": _level}[f.how](f, points)
        assert f.points == max(points.values())


def quote(f, c):
    assert of(c.cited, "Noted", text=f.text, speaker=f.who.id, aside=False)


def note(f, c):
    assert of(c.cited, "Noted", text=f.text, speaker=None, aside=False)


def presence(f, c):
    who = f.who.id
    if f.how == "renamed":
        assert of(c.cited, "Renamed", player=who, name=f.who.name)
        assert c.record.before[f.entries[0]].name(who) == f.old
    elif f.how in ("left", "returned"):
        assert of(c.cited, "AwayChanged", player=who, away=f.how == "left")
    else:
        unasked = of(c.session.events, "SatOut", "TurnResolving", "ExhaustionChanged", "Lapsed")
        unasked += of(c.session.events, "TitleAwarded", "RespectChanged", "CatchUpChanged")
        took_part = any(repr(who) in repr(it) for it in c.session.events if it not in unasked)
        assert {"idle": not took_part, "busy": took_part}[f.how]


def movement(f, c):
    then, now, who = points_in(c, c.session.before), points_in(c, c.session.final), f.who.id
    assert f.points == now[who]
    if f.how == "climbed":
        places = [1 + sum(other > it[who] for other in it.values()) for it in (then, now)]
        assert [f.before, f.place] == places
        assert f.before > f.place > 1
    elif f.how == "shared":
        _level(f, now)
    else:
        _lead(f, now)
        assert f.how == ("kept" if top(then) == [who] and then[who] else "took")


def tally(f, c):
    then, now = points_in(c, c.session.before), points_in(c, c.session.final)
    assert f.scores.split(", ") == [
        f"{c.session.after.name(it)} {now[it]}"
        + (f" ({now[it] - then[it]:+})" if then.get(it, now[it]) != now[it] else "")
        for it in sorted(now, key=lambda it: -now[it])
    ]


def outlook(f, c):
    points, left = points_in(c, c.session.final), c.rules.turns_left(c.session.after)
    assert (f.how == "over") == bool(of(c.session.events, "GameEnded"))
    if f.how == "due":
        assert left <= 0
    elif f.how != "over":
        assert bare(f.left).split()[0] == spelled(left) != "zero"
        if f.how == "open":
            assert len(points) == 1 or not any(points.values())
        else:
            {"chase": _lead, "level": _level}[f.how](f, points)


def welcome(f, c):
    assert f.how == ("final" if of(c.record.all, "GameEnded") else "provisional")
    assert (f.turns, f.races) == (len(of(c.record.all, "TurnStarted")), len(c.races))
    assert ids(f.cast) == list(c.record.final.players)


def award(f, c):
    holders = ids(f.holders)
    if c.record.final.ended:
        assert holders == [it.player for it in of(c.record.all, "TitleAwarded", title=f.title)]
        assert f.how == ["unclaimed", "won", "shared"][min(len(holders), 2)]
    else:
        assert holders == c.rules.holders(c.record, f.title)
        assert f.how == ("provisional" if holders else "unclaimed")


def margin(f, c):
    points = c.rules.final_points(c.record)
    assert [f.rival_points, f.points] == sorted(points.values())[-2:]
    assert points[f.rival.id] == f.rival_points == f.points - f.gap
    assert ids(f.leaders) == top(points)
    assert {"tied": not f.gap, "close": 0 < f.gap <= 3, "clear": f.gap > 3}[f.how]


def best_win(f, c):
    wins = [it for it in c.races if f.who.id in it.winners]
    assert f.who.id in top(c.rules.final_points(c.record))
    assert (f.wins, f.paid) == (len(wins), max(it.paid[f.who.id] for it in wins))
    assert any(it.name == bare(f.race) and it.paid[f.who.id] == f.paid for it in wins)


def keepsake(f, c):
    who, players = f.who.id, c.record.final.players
    assert any(repr(who) in repr(it) for it in c.cited)
    starts = Counter(it for race in c.races for it in race.field)
    counts = c.rules.counts(c) | {
        "wins": Counter(it for race in c.races for it in race.winners),
        "starts": starts,
        "quotes": Counter(it.speaker for it in of(c.record.all, "Noted")),
        "best-run": {
            it: max(race.totals.get(it, 0) for race in c.races) for it in starts if c.races
        },
    }
    if f.how in ("raced", "present"):
        assert f.number == starts[who]
        assert (f.how == "raced") == bool(starts[who])
    elif f.how == "long-shot":
        odds = [(c.rules.chances(race)[it], it) for race in c.races for it in race.winners]
        assert min(odds)[1] == who
        assert shows(f"{f.number}%", min(odds)[0])
    elif f.how in ("own-win", "own-loss"):
        gaps = [
            (race.totals[who] - max(others), race.name)
            for race in c.races
            if who in (race.winners if f.how == "own-win" else race.running)
            and (race.winners or len(race.totals) > len(race.field))
            and (others := [race.totals[it] for it in race.running if it != who])
        ]
        gaps = [it for it in gaps if (it[0] > 0 if f.how == "own-win" else it[0] < 0)]
        assert f.number == abs(max(gaps)[0])
        assert (max(gaps)[0], bare(f.detail)) in gaps
    elif f.how == "own-stat":
        (joined,) = of(c.record.all, "RacerJoined", player=who)
        start = dict(zip(STATS, joined.stats, strict=True))
        assert f.number == players[who].stats[f.detail.lower()] - start[f.detail.lower()]
    elif f.how.startswith("own-"):
        kinds = {"own-best": "best-run", "own-leg": "best-leg"}
        assert f.number == counts[kinds.get(f.how, f.how)][who]
    else:
        among = {it: counts[f.how].get(it, 0) for it in players}
        assert (top(among), f.number) == ([who], among[who])
    if f.how in ("own-best", "best-run"):
        assert any(it.name == bare(f.detail) and it.totals.get(who) == f.number for it in c.races)


def unofficial(f, c):
    assert c.record.final.players
