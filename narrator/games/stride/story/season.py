"""The series, the final and the title: what each turn did to them, and what is left."""

from collections.abc import Iterator, Sequence

from ledger.games.stride import hindsight, reach, season
from ledger.games.stride.content import GRADES, PRESEASON_TURNS, Series
from ledger.games.stride.timeline import Fortnight, StrideRace
from ledger.model.events import GameEnded
from narrator.games.stride.story.run import Run, StrideNight, about, doing
from narrator.story.anecdotes import Anecdote, Patterns, found
from narrator.story.grammar import the
from narrator.story.patterns import title_figures

of_race = Patterns[Run]()
of_evening = Patterns[StrideNight]()
closing = Patterns[StrideNight]()


def _legs_won(races: Sequence[StrideRace], player: str, series: Series) -> list[StrideRace]:
    return [it for it in races if it.fixture.date in series.dates and player in it.winners]


def _in_turn(night: StrideNight, turn: Fortnight, player: str, anecdote: Anecdote) -> Anecdote:
    """As part of the turn's race, if they ran in it."""
    race = night.race_in(turn)
    return anecdote.in_race(race.number) if race and player in race.totals else anecdote


@of_race
def series(run: Run) -> Iterator[Anecdote]:
    """A win that earned a series' bonus, or kept it in reach."""
    state, who = run.race.state, run.winner
    for it in (it for it in state.series if who and run.race.fixture.date in it.dates):
        earlier = _legs_won(run.earlier, who, it)
        bonus = sum(paid.change for paid in run.race.pay if paid.series == it.name)
        left = reach.bonus_left(state, who, it)
        if earlier and (bonus or left):
            yield found(
                30 + 7 * bonus if bonus else 7 * (len(earlier) + 1),
                [race.entry_of(who) for race in (*earlier, run.race)],
                **run.facts,
                who=run.who(who),
                series=the(it.name),
                earlier=[the(race.fixture.name) for race in earlier],
                wins=len(earlier) + 1,
                legs=len(it.dates),
                bonus=bonus,
                left=left,
            ).covering("series")


@of_race
def qualified(run: Run) -> Iterator[Anecdote]:
    race = run.race
    for final in (it for it in race.state.calendar if race.fixture.date in it.qualifiers):
        if run.winner and not race.before.may_enter(run.winner, final):
            last = race.fixture.date == max(final.qualifiers)
            yield found(
                28 if last else 12,
                run.cite(run.winner),
                **about(final),
                who=run.who(run.winner),
                last=last,
            )


@of_evening
def series_dropped(night: StrideNight) -> Iterator[Anecdote]:
    for turn in night.turns:
        before, after = night.going_into(turn), turn.after
        for it in (it for it in after.series if after.fixture and after.fixture.date in it.dates):
            for who in (player for player in turn.lines if player in before.players):
                wins, hoped = before.series_wins(who, it), reach.bonus_left(before, who, it)
                failed = after.series_wins(who, it) == wins and not reach.bonus_left(after, who, it)
                if after.fixture and hoped and failed and 2 * wins >= len(it.dates):
                    won = _legs_won(night.so_far, who, it)[:wins]
                    what = doing(turn, who)
                    anecdote = found(
                        9 * wins + 2 * hoped + 6 * wins * (what["action"] in ("attend", "train")),
                        [*(race.entry_of(who) for race in won), turn.lines[who].number],
                        **about(after.fixture),
                        **what,
                        who=night.who(who),
                        series=the(it.name),
                        earlier=[the(race.fixture.name) for race in won],
                        bonus=hoped,
                    ).covering("instead")
                    yield _in_turn(night, turn, who, anecdote)


@of_evening
def settled(night: StrideNight) -> Iterator[Anecdote]:
    """The turn after which nobody could catch the leader, if any races were left."""
    for turn in night.turns:
        who, left = reach.champion(turn.after), turn.after.planned_turns - turn.after.turn
        if who and left and not reach.champion(night.going_into(turn)):
            race = night.race_in(turn)
            lines = [it.number for it in turn.lines.values()]
            anecdote = found(
                70 if race and who in race.winners else 40,
                [race.entry_of(who)]
                if race and who in race.totals
                else lines or [turn.resolved_by],
                who=night.who(who),
                left=left,
                date=turn.after.date,
                raced=bool(race),
            ).required()
            yield anecdote.in_race(race.number) if race else anecdote


@of_evening
def decider(night: StrideNight) -> Iterator[Anecdote]:
    """The last race whose loser would have been Champion by winning it."""
    chances = [
        (race, who)
        for race in (night.races if night.evening.ended else ())
        for who in race.totals
        if who not in (*night.leaders, *race.winners)
        and hindsight.champions_if_won(night.state, race, who) == [who]
    ]
    for race, who in chances[-1:]:
        earlier = [the(it.fixture.name) for it, other in chances[:-1] if other == who]
        entries = [it.entry_of(who) for it, other in chances if other == who]
        champion, theirs = night.who(night.leaders[0]), race.winners == night.leaders
        anecdote = found(
            90, entries, who=night.who(who), earlier=earlier, champion=champion, theirs=theirs
        )
        yield anecdote.covering("title").in_race(race.number).required()


@of_evening
def champion(night: StrideNight) -> Iterator[Anecdote]:
    for step, _ in night.evening.all(GameEnded):
        if night.state.players:
            # If one race decided it, that race is the story.
            decided = next(iter(decider(night)), None)
            known = any(reach.champion(it.after) for it in night.turns[:-1])
            entries = [*night.standing(*night.leaders), step.number]
            yield found(
                30 if known else 40 if decided else 200, entries, **crown_figures(night)
            ).required()


def crown_figures(night: StrideNight) -> dict[str, object]:
    who = night.leaders[0]
    wins = sorted(
        (it for it in night.so_far if who in it.winners), key=lambda it: -it.outcome()[who]
    )
    big = [it for it in wins[:2] if it.outcome()[who] >= GRADES["G1"].vp]
    return title_figures(night, night.points) | {
        "big": [the(it.fixture.name) for it in big],
        "big_points": sum(it.outcome()[who] for it in big),
        "injured": night.state.players[who].injured,
    }


@closing
def still_to_run(night: StrideNight) -> Iterator[Anecdote]:
    state, points = night.state, night.points
    left = state.calendar[max(state.turn + state.resolved - PRESEASON_TURNS - 1, 0) :]
    if left and len(points) > 1 and not night.evening.ended and any(points.values()):
        who, rival, *_ = points
        alive, big = reach.contenders(state), [it for it in left if it.grade == "G1"]
        chasing = [it for it in points if points[it] == points[rival]]
        open_to_rival = [it for it in big if all(state.may_enter(each, it) for each in chasing)]
        yield found(
            100,
            night.standing(who, *chasing),
            who=night.who(who),
            rivals=night.all(chasing),
            leaders=night.all(night.leaders),
            gap=points[who] - points[rival],
            races=len(left),
            worth=sum(GRADES[it.grade].vp for it in left),
            alive=night.all(it for it in points if it in alive),
            everyone=len(alive) == len(points),
            late=len(left) <= len(state.calendar) / 2,
            **(about(open_to_rival[0]) if open_to_rival else {"race": ""}),
        ).covering("main")


@closing
def next_final(night: StrideNight) -> Iterator[Anecdote]:
    for it in season.finals(night.state) if not night.evening.ended else ():
        if it.qualified and it.hopeful:
            yield found(
                20,
                night.standing(*it.qualified),
                race=the(it.name),
                qualified=night.all(it.qualified),
                hopeful=night.all(it.hopeful),
            ).covering("aside")
