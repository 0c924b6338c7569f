"""Checks of Stride's beats, each named after its section."""

from collections import Counter
from types import SimpleNamespace

from ledger.games.stride.content import DATES, STATS
from tests.narrator.story.truth import record as r
from tests.narrator.story.truth import stride as s


def headline_settled(b, c):
    s.contention(SimpleNamespace(how="settled", cast=[b.who]), c)
    assert b.left == len(s.dates_ahead(c.session.after)) > 0


def headline_series(b, c):
    paid = r.of(c.race.turn.events, "VpChanged", player=b.who.id, why="series", change=b.vp)
    assert r.bare(b.series) in [r.the(it.series) for it in paid]
    assert r.bare(b.race) == c.race.name
    (series,) = [it for it in c.record.final.series if r.the(it.name) == r.bare(b.series)]
    wins = sum(
        b.who.id in it.winners and it.fixture.date in series.dates
        for it in c.races[: c.race.number]
    )
    assert b.whole == (wins >= max(it.wins for it in series.tiers))


def _injured(c):
    turns = [it for it in c.record.turns if it.session == c.session.number]
    return [it.player for turn in turns for it in r.of(turn.events, "InjuryChanged", injured=True)]


def headline_injuries(b, c):
    assert set(r.ids(b.people)) == set(_injured(c))
    assert not b.facts or any((it.who, it.exhaustion) == (b.who, b.exhaustion) for it in b.facts)


def headline_unwon(b, c):
    unwon = [it for it in c.here if not it.winners and (len(it.field) == 1 or not b.alone)]
    assert (b.unwon, b.races) == (len(unwon), len(c.here))
    assert not b.alone or set(r.ids(b.people)) == {it.field[0] for it in unwon}


def headline_walkover(b, c):
    assert c.race.field == c.race.winners == [b.who.id]
    assert (r.bare(b.race), c.race.fixture.grade) == (c.race.name, "G1")


def _gains(c):
    gains = Counter(dict.fromkeys(c.session.after.players, 0))
    for sign, state in ((1, c.session.after), (-1, c.session.before)):
        gains.update({it.id: sign * sum(it.stats.values()) for it in state.players.values()})
    gains.subtract({it.player: sum(it.stats) for it in r.of(c.session.events, "RacerJoined")})
    for it in r.of(c.session.events, "StatChanged"):
        gains[it.player] -= it.change * (it.why != "training")
    return gains


def headline_training(b, c):
    gains, racers = _gains(c), c.session.after.players.values()
    assert not c.here
    assert (sorted(r.ids(b.people)), b.total) == (sorted(r.top(gains)), max(gains.values()))
    assert b.everyone == (len(b.people) == len(gains) > 1)
    strongest = r.top({it.id: sum(it.stats.values()) for it in racers})
    assert not b.favourite or sorted(strongest) == sorted(r.ids(b.people))


def twist(b, c):
    race = c.race
    assert r.bare(b.race) == race.name
    assert {
        "solo": race.field == race.winners,
        "nose": sorted(race.totals.values())[-2:][0] + 1 == max(race.totals.values()),
        "back": s.injury_since_last_race(c, race.winners[0]),
    }[b.how]


def fixture(b, c):
    points = c.race.turn.points
    assert (b.racers, b.holiday) == (len(points), c.race.turn.card.extra_vp)
    assert not b.spread or b.spread == max(points.values()) - min(points.values()) < b.vp
    for who in r.ids(b.could):
        assert r.top(points | {who: points[who] + b.vp}) == [who] != r.top(points)


def form(b, c):
    chances = s.chances(c.race)
    assert chances[b.who.id] > max(max(chances.values()) - 0.01, 1.9 * chances[c.race.winners[0]])


def haul(b, c):
    assert c.race.winners == [b.who.id]


def edge(b, c):
    race, own = c.race, s.shares_of(c, b.who.id)
    assert race.winners == [b.who.id]
    assert b.doubled == (race.run.weights[STATS.index(b.stat.lower())] == 2)
    dice = r.of(c.record.events[race.turn.lines[b.who.id]], "DieRolled", stat=b.stat.lower())
    assert not b.face or [b.face] == [it.face for it in dice]
    assert (b.how == "alone") == (len(race.field) == 1)
    if b.how == "alone":
        assert b.gain == own[b.stat] == max(own.values())
        return
    gaps = {stat: own[stat] - it for stat, it in s.shares_of(c, b.rival.id).items()}
    assert set(c.entries) == {race.turn.lines[it.id] for it in (b.who, b.rival)}
    assert b.gain == gaps[b.stat] == max(gaps.values())
    assert -b.loss == gaps[b.rival_stat] == min(gaps.values())
    assert b.blank == (not s.shares_of(c, b.rival.id)[b.stat])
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


def did_short(b, c):
    who = b.who.id
    unwon = [it for it in c.here if not it.winners and who in r.top(it.totals)]
    assert set(map(r.bare, b.races)) <= {it.name for it in unwon}
    assert b.alone == all(it.field == [who] for it in c.about)
    (race,) = [it for it in unwon if it.name == r.bare(b.race)]
    assert (b.needed, b.score, b.gap) == (race.run.needed, race.totals[who], b.needed - b.score)


def did_zero(b, c):
    assert (r.bare(b.race), c.race.totals[b.who.id]) == (c.race.name, 0)


def did_injured(b, c):
    assert b.times == _injured(c).count(b.who.id)
    assert (b.facts[0].who, b.facts[0].stat, b.facts[0].exhaustion) == (b.who, b.stat, b.exhaustion)


def did_contest(b, c):
    assert b.who in b.facts[0].winners


def did_dare(b, c):
    assert (b.facts[0].how, b.facts[0].cast) == ("dare", [b.who, *b.others])


def did_gained(b, c):
    s.regimen(b, c)
    assert b.value == c.session.after.players[b.who.id].stats.get(b.stat.lower(), 0)


did_stalled = did_rested = did_gained


def did_strongest(b, c):
    racers = c.session.after.players
    assert r.top({who: max(it.stats.values()) for who, it in racers.items()}) == [b.who.id]
    assert b.value == racers[b.who.id].stats[b.stat.lower()] == max(racers[b.who.id].stats.values())


def did_least(b, c):
    gains = _gains(c)
    assert b.total == gains.pop(b.who.id) < min(gains.values())


def did_bonded(b, c):
    pairs = [{it.who.id, it.rival.id} for it in b.facts if it.how == "made"]
    assert all({b.who.id, it.id} in pairs for it in b.others)
    assert not b.everyone or len(b.others) + 1 == len(c.session.after.players)


def shared_fate(how, who, starts, c):
    unwon = [it for it in starts if not it.winners and who in r.top(it.totals)]
    assert {
        "alone": any(it.field == [who] for it in unwon),
        "short": unwon,
        "injured": who in _injured(c),
        "contest": r.of(c.session.events, "VpChanged", player=who, why="contest"),
        "trained": r.of(c.session.events, "Trained", player=who),
    }[how]


def arrivals(b, c):
    assert b.arrivals == list(b.facts)
    assert not any(it.late for it in b.arrivals)
    if b.house:
        assert b.members == [it.who for it in b.facts if it.house == b.house]
        assert len(b.members) > len(b.rest) == len(b.facts) - len(b.members)


def bond(b, c):
    assert all({it.who.id, it.rival.id} == {b.who.id, b.rival.id} for it in b.facts)
    assert b.made == any(it.how == "made" for it in b.facts)
    assert b.views == [it for it in b.facts if it.how == "seen"]


def bonds(b, c):
    made = [{it.who.id, it.rival.id} for it in b.facts if it.how == "made"]
    seen = [(it.who.id, it.rival.id, it.text) for it in b.facts if it.how == "seen"]
    said = [(it["who"].id, other.id, it["text"]) for it in b.regards for other in it["others"]]
    assert sorted(said) == sorted(seen)
    assert made[1:]
    assert all(set(it[:2]) in made for it in seen)


def ahead(b, c):
    coming = s.dates_ahead(c.session.after)[:5]
    it = next(it for it in coming if DATES[it.date].lower() == b.date.lower())
    assert (r.bare(b.race), b.next) == (r.the(it.name), it is coming[0])
    assert b.vp == s.GRADES[it.grade] == max(s.GRADES[other.grade] for other in coming)
    points = {it.id: it.vp for it in c.session.after.players.values()}
    assert all(
        r.top(points | {it: points[it] + b.vp}) == [it] != r.top(points) for it in r.ids(b.could)
    )
    assert not b.anyone or len(b.could) + 1 == len(points)
