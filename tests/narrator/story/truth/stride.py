"""Checks of Stride's facts, each named after its kind, and its races as the events tell them."""

from collections import Counter
from functools import cache
from math import prod
from types import SimpleNamespace

from ledger.games.stride.content import DATES, STATS
from tests.narrator.story.truth.record import bare, ids, kind, of, shows, the, top
from tests.narrator.story.truth.table import meaning

POINTS = "vp"
GRADES = {"G1": 7, "G2": 3, "G3": 1}


def races(record):
    """Also leaves on the record the `turns` as they last resolved, and the bonds that stood."""
    turns, lines, record.bonds, resolving = [], {}, [], False
    vp = Counter()
    for entry, event in record.log:
        state = record.after[entry]
        if kind(event) == "VpChanged":
            vp[event.player] += event.change
        elif kind(event) == "Declared":
            lines[event.player] = entry
        elif kind(event) == "TurnReopened":
            for it in of(turns[-1].events, "VpChanged"):
                vp[it.player] -= it.change
            undone = turns.pop().number
            record.bonds = [it for it in record.bonds if it.rests_on != undone]
        elif kind(event) == "TurnResolving":
            # The line that resolves a turn may go on to begin the next.
            was = record.before[entry]
            state = was if state.turn != was.turn else state
            turn = SimpleNamespace(number=state.turn, session=state.session, end=entry, events=[])
            turn.lines, turn.card, turn.date = dict(lines), state.event, state.date
            turn.points = {it: vp[it] for it in state.players}
            turns.append(turn)
        elif kind(event) == "Bonded":
            rests_on = event.rests_on_turn and turns[-1].number
            bond = SimpleNamespace(players=set(event.players), entry=entry, rests_on=rests_on)
            bond.since = event.from_turn
            record.bonds.append(bond)
        resolving = {"TurnResolving": True, "TurnResolved": False}.get(kind(event), resolving)
        if resolving:
            turns[-1].events.append(event)
    record.turns = turns
    runs = [(turn, run) for turn in turns for run in of(turn.events, "RaceRun")]
    return [_race(number, turn, run, record) for number, (turn, run) in enumerate(runs, 1)]


def _race(number, turn, run, record):
    fixture, totals = record.final.calendar[run.date], {it.player: it.score for it in run.runs}
    pay = [it for it in of(turn.events, "VpChanged") if it.why != "contest"]
    return SimpleNamespace(
        number=number,
        name=the(fixture.name),
        fixture=fixture,
        turn=turn,
        run=run,
        week=turn.number,
        running=list(totals),
        own=[turn.end, *(turn.lines[it] for it in totals)],
        end=turn.end,
        later={},
        session=turn.session,
        finished=True,
        field=list(totals),
        totals=totals,
        winners=list(run.winners),
        paid={who: sum(it.change for it in pay if it.player == who) for who in run.winners},
        odds=None,
    )


@cache
def _scores(stats, weights, known):
    chances = {0: 1.0}
    for place, (stat, weight) in enumerate(zip(stats, weights, strict=True)):
        results = [it for at, it in known if at == place] or [
            max(stat - face, 0) for face in range(1, 9)
        ]
        spread = Counter()
        for score, chance in chances.items():
            for it in results:
                spread[score + weight * it] += chance / len(results)
        chances = spread
    return chances


def _chance(race, who, known=()):
    """`known` has any of this racer's results, each with the place of its stat."""
    field = {
        it.player: _scores(it.stats, race.run.weights, known * (it.player == who))
        for it in race.run.runs
    }
    own = field.pop(who)
    return sum(
        chance * prod(sum(p for s, p in it.items() if s <= score) for it in field.values())
        for score, chance in own.items()
        if score >= race.run.needed
    )


def chances(race):
    race.odds = race.odds or {it: _chance(race, it) for it in race.field}
    return race.odds


def dates_ahead(state):
    done = state.turn - 5 - (not state.resolved)
    return [it for it in state.calendar if it.date >= done]


def turns_left(state):
    return len(dates_ahead(state))


def final_points(record):
    return {it.id: it.vp for it in record.final.players.values()}


def holders(record, title):
    return top(final_points(record)) if title == "Champion" else None


def counts(c):
    events = [it for turn in c.record.turns for it in turn.events]
    joined = of(c.record.all, "RacerJoined")
    stats = {it.id: sum(it.stats.values()) for it in c.record.final.players.values()}
    return {
        "injuries": Counter(it.player for it in of(events, "InjuryChanged", injured=True)),
        "events": Counter(it.player for it in of(events, "Attended")),
        "rests": Counter(it.player for it in of(events, "Rested")),
        "bonds": Counter(it for bond in c.record.bonds for it in bond.players),
        "gains": {it.player: stats[it.player] - sum(it.stats) for it in joined},
    }


def injury_since_last_race(c, who):
    raced = [it.turn.number for it in c.races[: c.race.number - 1] if who in it.field]
    since = [it for it in c.record.turns if max(raced, default=0) < it.number < c.race.turn.number]
    return [it.date for it in since if of(it.events, "InjuryChanged", player=who, injured=True)]


def _gap(race):
    second, first = sorted(race.totals.values())[-2:]
    return first - second


def headline(f, c):
    race, who = c.race, f.who.id
    assert (bare(f.race), ids(f.winners)) == (race.name, race.winners)
    if f.how in ("nobody", "shared"):
        assert len(race.winners) > 1 if f.how == "shared" else not race.winners
        return
    assert race.winners == [who]
    if f.how in ("upset", "ended", "first", "streak"):
        meaning(f.how, f, c)
    elif f.how == "series":
        paid = of(race.turn.events, "VpChanged", player=who, why="series")
        assert bare(f.series) in [the(it.series) for it in paid]
    elif f.how == "comeback":
        assert injury_since_last_race(c, who)
    elif f.how == "solo":
        assert race.field == [who]
    else:
        assert f.gap == _gap(race) == race.totals[who] - race.totals[f.rival.id]
        assert {"close": f.gap <= 2, "rout": f.gap >= 10, "win": True}[f.how]


def fixture(f, c):
    race, it = c.race, c.race.fixture
    assert ids(f.runners) == race.field
    assert (f.who.id, f.how) == (race.field[0], "field" if race.field[1:] else "solo")
    assert (bare(f.race), f.date) == (race.name, DATES[it.date])
    assert (f.distance, f.grade, f.needed) == (it.distance, it.grade, race.run.needed)
    assert f.vp == GRADES[it.grade] + race.turn.card.extra_vp


def chase(f, c):
    (series,) = [it for it in c.record.final.series if the(it.name) == bare(f.series)]
    today = {"today": True, "ahead": False}[f.how]
    past = (
        c.races[: c.race.number - 1]
        if today
        else [it for it in c.races if it.session <= c.session.number]
    )
    won = {it.fixture.date for it in past if f.who.id in it.winners}
    assert f.wins == len(won & set(series.dates)) > 0
    ahead = [c.race.fixture] if today else dates_ahead(c.session.after)
    left = [it for it in ahead if it.date in series.dates]
    possible = won | {it.date for it in ahead}
    open_to = [it for it in left if not it.qualifiers or possible & set(it.qualifiers)]
    assert bare(f.race) == the(left[0].name)
    assert any(f.wins < tier.wins <= f.wins + len(open_to) for tier in series.tiers)


def comeback(f, c):
    assert f.who.id in c.race.field
    assert f.date == injury_since_last_race(c, f.who.id)[-1]


def _run(c, who):
    return next(it for it in c.race.run.runs if it.player == who)


def shares_of(c, who):
    results = zip(STATS, _run(c, who).results, c.race.run.weights, strict=True)
    return {stat.title(): result * weight for stat, result, weight in results}


def turning(f, c):
    race, who, place = c.race, f.who.id, STATS.index(f.stat.lower())
    results = _run(c, who).results
    before, after = (_chance(race, who, it) for it in ((), ((place, results[place]),)))
    assert f.entries == (race.turn.lines[who],)
    assert f.points == shares_of(c, who)[f.stat]
    assert shows(f.before, before)
    assert shows(f.after, after)
    assert f.how == ("surge" if after > before else "falter")


def strength(f, c):
    shares = shares_of(c, f.who.id)
    assert (top(shares), f.points) == ([f.stat], shares[f.stat])
    assert f.score == c.race.totals[f.who.id]


def result(f, c):
    race, who = c.race, f.who.id
    assert (ids(f.winners), f.needed) == (race.winners, race.run.needed)
    assert f.score == race.totals[who] == max(race.totals.values())
    for winner in race.winners:
        paid = of(race.turn.events, "VpChanged", player=winner)
        assert f.vp == sum(it.change for it in paid if it.why != "series")
    if f.how == "margin":
        assert race.winners == [who]
        assert f.gap == _gap(race) == f.score - race.totals[f.rival.id]
    else:
        assert {
            "nobody": not race.winners and f.gap == f.needed - f.score > 0,
            "shared": len(race.winners) > 1,
            "solo": race.winners == race.field == [who],
        }[f.how]


def prize(f, c):
    who = f.who.id
    if f.how == "series":
        paid = of(c.race.turn.events, "VpChanged", player=who, why="series", change=f.vp)
        assert bare(f.name) in [the(it.series) for it in paid]
    else:
        (final,) = [it for it in c.record.final.calendar if the(it.name) == bare(f.name)]
        won = [it for it in c.races if who in it.winners and it.fixture.date in final.qualifiers]
        assert (f.how, won[0].number) == ("qualified", c.race.number)


def _bond_since(c, first, second):
    (found,) = [it for it in c.record.bonds if it.players == {first.id, second.id}]
    return found


def bonded(f, c):
    assert f.who.id in c.race.winners
    assert f.rival.id in set(c.race.field) - set(c.race.winners)
    assert _bond_since(c, f.who, f.rival).since <= c.race.turn.number
    so_far = [it for _, it in c.record.until(c.race.turn.end)]
    regards = [it.text for it in of(so_far, "Regarded", player=f.rival.id, other=f.who.id)]
    assert f.regard == "".join(regards[-1:])


def toll(f, c):
    assert f.who.id in c.race.field
    assert f.exhaustion == c.record.after[c.race.turn.end].players[f.who.id].exhaustion >= 6


def arrival(f, c):
    (it,) = of(c.cited, "RacerJoined", player=f.who.id, house=f.house, look=f.who.look)
    assert it.stats[STATS.index(f.stat.lower())] == max(it.stats)
    assert f.late == (c.record.after[f.entries[0]].turn > 1)


def _turn_of(f, c, who):
    return next(it for it in c.record.turns if it.lines.get(who.id) in f.entries)


def occasion(f, c):
    turn = _turn_of(f, c, f.cast[0])
    card = turn.card
    assert ids(f.cast) == [it.player for it in of(turn.events, "Attended")]
    assert (f.how, bare(f.title), f.guest) == (card.offer, the(card.title), card.guest)
    assert f.date == turn.date
    assert f.how != "lesson" or of(turn.events, "StatChanged", stat=f.stat.lower(), why="event")


def contest(f, c):
    turn = _turn_of(f, c, f.cast[0])
    (it,) = of(turn.events, "ContestHeld", winners=tuple(ids(f.winners)), rival=f.guest)
    assert ids(f.cast) == [run.player for run in it.runs]
    assert (f.how, bare(f.title)) == ("won" if it.winners else "lost", the(turn.card.title))


def workout(f, c):
    turn, who, stat = _turn_of(f, c, f.who), f.who.id, f.stat.lower()
    (it,) = of(turn.events, "Trained", player=who, stat=stat)
    sheet = c.record.after[turn.end].players[who]
    assert f.value == sheet.stats[stat]
    assert bare(f.date) == ("the pre-season" if turn.number <= 5 else turn.date)
    if f.how == "together":
        assert of(turn.events, "Trained", player=f.partner.id, stat=stat)
        assert _bond_since(c, f.who, f.partner).since <= turn.number
        assert it.gain > (it.roll >= 7) + (it.roll >= 10)
    elif f.how == "injury":
        assert of(turn.events, "InjuryChanged", player=who, injured=True)
        assert f.exhaustion == sheet.exhaustion - 1
    else:
        assert (f.how, it.gain) == ("leap", 2)


def bond(f, c):
    if f.how == "made":
        assert (_bond_since(c, f.who, f.rival).entry,) == f.entries
    else:
        assert f.how == "seen"
        assert of(c.cited, "Regarded", player=f.who.id, other=f.rival.id, text=f.text)


def regimen(f, c):
    events = [
        it for turn in c.record.turns if turn.session == c.session.number for it in turn.events
    ]
    for entry in c.session.entries:
        if not of(c.record.events[entry], "TurnResolving"):
            events += c.record.events[entry]
    trained, gains = of(events, "Trained", player=f.who.id), Counter()
    for it in of(events, "StatChanged", player=f.who.id, why="training"):
        gains[it.stat.title()] += it.change
    assert (f.trainings, f.rests) == (len(trained), len(of(events, "Rested", player=f.who.id)))
    told = set(f.gains.replace(" and ", ", ").split(", ")) - {""}
    assert told == {f"{stat} +{gain}" for stat, gain in gains.items()}
    assert (
        (f.total, f.gain) == (gains.total(), gains[f.stat]) == (f.total, max([0, *gains.values()]))
    )
    assert f.how == ("gained" if gains else "stalled" if trained else "rested")


def next_race(f, c):
    it = dates_ahead(c.session.after)[0]
    assert (bare(f.race), f.date) == (the(it.name), DATES[it.date])
    assert (f.grade, f.vp) == (it.grade, GRADES[it.grade])


def _most_vp(state, racer):
    """With every race still to come, and the holiday. No claim can rest on less than this."""
    won, vp = set(racer.won), racer.vp
    for it in dates_ahead(state)[racer.injured and state.turn + state.resolved > 5 :]:
        decided = it is state.fixture and state.has_line(racer.id)
        if not decided and (not it.qualifiers or won & set(it.qualifiers)):
            won.add(it.date)
            vp += GRADES[it.grade]
    for series in state.series:
        had, has = (len(set(series.dates) & set(it)) for it in (racer.won, won))
        paid = [[0, *(it.vp for it in series.tiers if it.wins <= n)] for n in (had, has)]
        total = max if state.rule("series-bonus") == "tiers" else sum
        vp += total(paid[1]) - total(paid[0])
    later = [it for it in won - set(racer.won) if state.calendar[it] is not state.fixture]
    return vp + 2 * bool(later and "4D" not in state.drawn)


def contention(f, c):
    state, named = c.session.after, ids(f.cast)
    lead = max(it.vp for it in state.players.values())
    out = named if f.how == "out" else [it for it in state.players if [it] != named]
    assert out and len(out) < len(state.players)
    assert all(_most_vp(state, state.players[it]) < lead for it in out)


def sidelined(f, c):
    assert c.session.after.players[f.who.id].injured
