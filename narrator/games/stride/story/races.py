"""The facts of one Stride race."""

from collections.abc import Iterator

from ledger.games.stride import odds
from ledger.games.stride.content import STATS
from ledger.games.stride.events import ExhaustionChanged
from ledger.games.stride.state import StrideState, pair
from ledger.games.stride.timeline import StrideRace
from ledger.model.words import percent
from narrator.games.stride.story import facts as f
from narrator.story.facts import LEAST_SWING, Fact, cast, cited
from narrator.story.grammar import the
from narrator.story.table_facts import Record

ROUT = 10
_HIGH_EXHAUSTION = 6


def fixture(race: StrideRace, pay: int) -> f.Fixture:
    runners, it = [cast(race.state, player) for player in race.totals], race.fixture
    return f.Fixture(
        entries=cited(race.entries),
        how="field" if runners[1:] else "solo",
        who=runners[0],
        runners=runners,
        race=the(it.name),
        date=race.state.date,
        distance=it.distance,
        grade=it.grade,
        vp=pay,
        needed=race.run.needed,
    )


def chases(race: StrideRace) -> Iterator[f.Chase]:
    state: StrideState = race.fortnight.before
    for series in (it for it in state.series if race.fixture.date in it.dates):
        for player in race.totals:
            wins = state.series_wins(player, series)
            if wins and any(tier.wins == wins + 1 for tier in series.tiers):
                entries = (race.fortnight.lines[player].number,)
                yield f.Chase(
                    entries=entries,
                    how="today",
                    who=cast(state, player),
                    series=the(series.name),
                    wins=wins,
                    race=the(race.fixture.name),
                )


def running(race: StrideRace) -> Iterator[Fact]:
    weights: dict[str, int] = dict(zip(STATS, race.run.weights, strict=True))
    pivot = odds.weightiest_die(race)
    if pivot and abs(pivot.after - pivot.before) >= LEAST_SWING:
        die = pivot.die
        yield f.Turning(
            entries=(pivot.entry,),
            how="surge" if pivot.after > pivot.before else "falter",
            who=cast(race.state, die.player),
            stat=die.stat.title(),
            points=(die.result or 0) * weights[die.stat],
            before=percent(pivot.before),
            after=percent(pivot.after),
        )
    for run in (it for it in race.run.runs if it.player in race.winners[:1] and it.results):
        points = sorted(
            (result * weights[stat], stat) for stat, result in zip(STATS, run.results, strict=True)
        )
        (most, stat), told = points[-1], pivot and (pivot.die.player, pivot.die.stat)
        if most > points[-2][0] and told != (run.player, stat):
            entries = (race.fortnight.lines[run.player].number,)
            yield f.Strength(
                entries=entries,
                who=cast(race.state, run.player),
                stat=stat.title(),
                points=most,
                score=run.score,
            )


def result(race: StrideRace, order: list[str]) -> f.Result:
    first, second = order[0], order[:2][-1]
    score, winners = race.totals[first], [cast(race.state, player) for player in race.winners]
    how = (
        "nobody"
        if not winners
        else "shared"
        if winners[1:]
        else "solo"
        if first == second
        else "margin"
    )
    return f.Result(
        entries=cited(race.entries),
        how=how,
        who=cast(race.state, first),
        rival=cast(race.state, second),
        winners=winners,
        score=score,
        gap=score - race.totals[second] if winners else race.run.needed - score,
        needed=race.run.needed,
        vp=sum(it.change for it in race.pay if it.player == first and it.why != "series"),
    )


def prizes(race: StrideRace) -> Iterator[f.Prize]:
    state, entries = race.state, (race.fortnight.resolved_by,)
    for it in race.pay:
        if it.why == "series":
            yield f.Prize(
                entries=entries,
                how="series",
                who=cast(state, it.player),
                name=the(it.series),
                vp=it.change,
            )
    for fixture in state.calendar:
        for winner in race.winners:
            if state.may_enter(winner, fixture) and not race.fortnight.before.may_enter(
                winner, fixture
            ):
                yield f.Prize(
                    entries=entries,
                    how="qualified",
                    who=cast(state, winner),
                    name=the(fixture.name),
                    vp=0,
                )


def aftermath(race: StrideRace, beaten: list[str]) -> Iterator[Fact]:
    state: StrideState = race.state
    entries = (race.fortnight.resolved_by,)
    if race.winners and beaten and pair(race.winners[0], beaten[0]) in race.fortnight.before.bonds:
        regard = state.players[beaten[0]].regards.get(race.winners[0], "")
        yield f.Bonded(
            entries=entries,
            who=cast(state, race.winners[0]),
            rival=cast(state, beaten[0]),
            regard=regard,
        )
    # The sheet afterwards may hold an adjustment, which was not the race's doing.
    toll = {player: race.fortnight.before.players[player].exhaustion for player in race.totals}
    for it in race.fortnight.all(ExhaustionChanged):
        if it.player in toll:
            toll[it.player] += it.change
    tired = max(toll, key=toll.__getitem__)
    if toll[tired] >= _HIGH_EXHAUSTION:
        yield f.Toll(entries=entries, who=cast(state, tired), exhaustion=toll[tired])


def headline(
    race: StrideRace,
    result: f.Result,
    prizes: list[f.Prize],
    comebacks: list[f.Comeback],
    records: list[Record],
) -> Fact:
    meant = {record.how: record for record in records}
    series = [it.name for it in prizes if it.how == "series"]
    angles = {
        "nobody": result.how == "nobody",
        "shared": result.how == "shared",
        "series": series,
        "comeback": any(it.who == result.who for it in comebacks),
        "upset": "upset" in meant,
        "ended": "ended" in meant and (meant["ended"].count > 3 or result.gap > 2),
        "first": "first" in meant and meant["first"].count > 3,
        "streak": "streak" in meant,
        "solo": result.how == "solo",
        "close": result.gap <= 2,
        "rout": result.gap >= ROUT,
        "win": True,
    }
    how = next(angle for angle, holds in angles.items() if holds)
    return f.Headline(
        entries=result.entries,
        how=how,
        who=result.who,
        rival=meant[how].rival if how in ("upset", "ended") else result.rival,
        winners=result.winners,
        race=the(race.fixture.name),
        series="".join(series[:1]),
        gap=result.gap,
        count=meant[how].count if how in meant else 0,
    )
