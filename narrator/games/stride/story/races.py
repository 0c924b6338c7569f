"""How a race was won and lost."""

from collections.abc import Iterator
from math import log2

from ledger.games.common.rules import best
from ledger.games.stride import events as e
from ledger.games.stride import hindsight, odds
from ledger.games.stride.content import DATES, DOUBLED, GRADES, STATS
from narrator.games.stride.story.run import Run
from narrator.story.anecdotes import ALWAYS, Anecdote, Patterns, found, score
from narrator.story.grammar import the

pattern = Patterns[Run]()

# How many turns back a gain can be and still get the credit.
_RECENT = 4
_EIGHT = 8


@pattern
def field(run: Run) -> Iterator[Anecdote]:
    fixture = run.race.fixture
    doubled = DOUBLED[fixture.distance]
    stats = {who: [it.stats[STATS.index(stat)] for stat in doubled] for who, it in run.runs.items()}
    strongest, *level = best({who: sum(it) for who, it in stats.items()})
    yield found(
        ALWAYS,
        run.cite(*run.order),
        **run.facts,
        date=DATES[fixture.date].replace("Early", "early").replace("Late", "late"),
        doubled=[it.title() for it in doubled],
        strongest=run.who(strongest) if len(stats) > 1 and not level else "",
        stats=stats[strongest],
    )


@pattern
def result(run: Run) -> Iterator[Anecdote]:
    yield found(
        ALWAYS,
        run.cite(*run.order),
        **run.facts,
        who=run.who(run.order[0]),
        winners=run.all(run.race.winners),
        total=run.totals[run.order[0]],
        dice=run.dice(run.winner) if run.winner else [],
        beaten=run.all(run.beaten),
        others=[(run.who(it), run.totals[it]) for it in reversed(run.beaten)],
        nearest=run.all(it for it in run.order if run.totals[it] == run.totals[run.order[0]]),
        score=score(*(run.totals[it] for it in run.order)),
    )


@pattern
def pay(run: Run) -> Iterator[Anecdote]:
    """Only where it is more than the day's prize."""
    own = [it for it in run.race.pay if it.player == run.winner]
    if bonuses := [(it.change, the(it.series)) for it in own if it.series]:
        yield found(ALWAYS, run.cite(run.winner), **run.facts, bonuses=bonuses)


@pattern
def big_win(run: Run) -> Iterator[Anecdote]:
    if run.winner and run.race.fixture.grade != "G3":
        weight = 24 + 3 * bool(run.beaten) if run.race.fixture.grade == "G1" else 9
        yield found(weight, run.cite(run.winner), **run.facts, who=run.who(run.winner))


@pattern
def dead_heat(run: Run) -> Iterator[Anecdote]:
    if len(run.race.winners) > 1:
        winners = run.race.winners
        yield found(
            run.weighed(34),
            run.cite(*winners),
            **run.facts,
            winners=run.all(winners),
            again=sum(set(it.winners) == set(winners) for it in run.earlier),
        )


@pattern
def by_a_nose(run: Run) -> Iterator[Anecdote]:
    if run.winner and run.beaten and run.totals[run.winner] - run.totals[run.beaten[0]] == 1:
        who, rival = run.winner, run.beaten[0]
        yield found(
            run.weighed(28),
            run.cite(who, rival),
            **run.facts,
            who=run.who(who),
            rival=run.who(rival),
        ).covering("margin")


@pattern
def exactly_the_bar(run: Run) -> Iterator[Anecdote]:
    if run.winner and run.totals[run.winner] == run.needed:
        yield found(
            run.weighed(17),
            run.cite(run.winner),
            **run.facts,
            who=run.who(run.winner),
            alone=not run.beaten,
        ).covering("margin")


@pattern
def unclaimed(run: Run) -> Iterator[Anecdote]:
    if not run.race.winners:
        who, chance = run.order[0], odds.nobody_wins(run.race)
        short = run.needed - run.totals[who]
        points, grade = run.chronicle.points(run.race.before), run.race.fixture.grade
        absent = [
            it for it in best(points) if grade == "G1" and points[it] and it not in run.totals
        ]
        yield found(
            run.weighed(4 + 3 * len(run.order) + 10 * (short == 1) + 3 * GRADES[grade].vp),
            run.cite(*run.order),
            **run.facts,
            who=run.who(who),
            runners=len(run.order),
            short=short,
            eights=run.dice(who).count(_EIGHT),
            absent=run.all(absent),
            share=chance,
            unlikely=len(run.order) > 1 and chance < 0.25,
        ).covering("failure")


@pattern
def upset(run: Run) -> Iterator[Anecdote]:
    chance = odds.prospect(run.race).win[run.winner] if run.winner else 1
    if chance < min(0.2, 0.5 / len(run.order)):
        weight = run.weighed(min(4 + 7 * log2(1 / chance), 42))
        yield found(
            weight, run.cite(*run.order), **run.facts, who=run.who(run.winner), share=chance
        )


@pattern
def flop(run: Run) -> Iterator[Anecdote]:
    """The favourite, or a lone runner with a good chance, got nowhere near."""
    chances = odds.prospect(run.race).win
    for who in (it for it in run.beaten if chances[it] >= 0.5 and run.dice(it)):
        if run.totals[who] <= run.needed / 2:
            yield found(
                run.weighed(10 + 26 * chances[who] + 6 * (run.totals[who] < 2)),
                run.cite(who),
                **run.facts,
                who=run.who(who),
                share=chances[who],
                dice=run.dice(who),
                total=run.totals[who],
                alone=len(run.order) == 1,
            ).covering("failure")


@pattern
def best_that_lost(run: Run) -> Iterator[Anecdote]:
    for who in (it for it in run.beaten if run.totals[it] >= run.needed + 2):
        starts = run.starts(who)
        if len(starts) >= 3 and run.totals[who] > max(it.totals[who] for it in starts):
            yield found(
                min(
                    2 + run.totals[who] + 12 * (run.totals[run.order[0]] - run.totals[who] == 1), 34
                ),
                [it.entry_of(who) for it in (*starts, run.race)],
                **run.facts,
                who=run.who(who),
                total=run.totals[who],
                starts=len(starts) + 1,
            )


@pattern
def one_die(run: Run) -> Iterator[Anecdote]:
    points = hindsight.points_by_stat(run.race, run.runs[run.winner]) if run.winner else {}
    for stat, scored in points.items():
        if scored >= 0.8 * run.totals[run.winner]:
            ugly = sum(run.dice(run.winner)) >= 24
            yield found(
                28 if ugly or scored >= 20 else 15 if scored == run.totals[run.winner] else 9,
                run.cite(run.winner),
                **run.facts,
                who=run.who(run.winner),
                stat=stat.title(),
                face=run.dice(run.winner)[STATS.index(stat)],
                scored=scored,
                doubled=run.race.run.weights[STATS.index(stat)] > 1,
                dice=run.dice(run.winner) if ugly else [],
                value=run.runs[run.winner].stats[STATS.index(stat)],
                total=run.totals[run.winner],
            )


@pattern
def owed_to(run: Run) -> Iterator[Anecdote]:
    """Without a recent gain, the same dice lose."""
    own = run.runs.get(run.winner)
    for turn in run.past[-_RECENT:] if own and own.results else ():
        for gain in (it for it in turn.all(e.StatChanged) if own and it.player == own.player):
            without = hindsight.score_without(
                run.race, run.runs[run.winner], gain.stat, gain.change
            )
            if without < max([run.needed, *(run.totals[it] for it in run.beaten)]):
                line = (
                    turn.snacks if gain.why == "event" and run.winner in turn.snacks else turn.lines
                )
                card, turns = turn.after.event, run.race.turn - turn.after.turn
                yield found(
                    run.weighed(gain.change * (18 if gain.why == "event" else 8) - 2 * turns),
                    [line[run.winner].number, *run.cite(run.winner)],
                    **run.facts,
                    who=run.who(run.winner),
                    stat=gain.stat.title(),
                    gain=gain.change,
                    turns=turns,
                    source=""
                    if gain.why == "training"
                    else f"{card.guest}'s lesson"
                    if card.offer == "lesson"
                    else the(card.title),
                    without=without,
                ).covering("cause")


@pattern
def pet_stat(run: Run) -> Iterator[Anecdote]:
    """The stat that a loser has trained most counted double, and its die scored nothing."""
    for who in (it for it in run.beaten if run.runs[it].results):
        trained = [
            (turn, it.stat) for turn in run.past for it in turn.all(e.Trained) if it.player == who
        ]
        for place, stat in enumerate(STATS):
            lines = [turn.lines[who].number for turn, it in trained if it == stat]
            pet = len(lines) >= max(4, len(trained) / 2) and run.race.run.weights[place] > 1
            if pet and run.dice(who)[place] == _EIGHT and not run.runs[who].results[place]:
                yield found(
                    run.weighed(14 + 2 * len(lines)),
                    [*lines, *run.cite(who)],
                    **run.facts,
                    who=run.who(who),
                    stat=stat.title(),
                    trainings=len(lines),
                )
