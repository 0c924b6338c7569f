"""How a race was won and lost. One of these tells it, and the result follows if it is left out."""

from collections.abc import Iterator
from math import log2
from typing import NamedTuple

from ledger.games.street import hindsight
from ledger.games.street.timeline import Round, running_race
from narrator.games.street.story.run import Run
from narrator.story.anecdotes import ALWAYS, Anecdote, Patterns, found, score
from narrator.story.grammar import Person

pattern = Patterns[Run]()

TELLING, RESULT = "telling", "result"
_EIGHT = 8


class Lead(NamedTuple):
    who: Person
    legs: int
    score: str
    changed: bool


def _run_up(run: Run, until: Round) -> Anecdote | None:
    """Who led off the line or after a leg, and the widest lead after that, before this round."""
    rounds = run.course[: run.course.index(until) - 1] if until in run.course else run.course[:-1]
    led = [it for it in rounds if it.gap]
    if not led or until is run.course[0]:
        return None
    widest = max(led, key=lambda it: (it.order[0] != led[0].order[0], it.gap, it.number))
    chosen = [widest] if widest.order[0] == led[0].order[0] else [led[0], widest]
    leads = [
        Lead(run.who(it.order[0]), it.number, score(*map(it.totals.__getitem__, it.order)), n > 0)
        for n, it in enumerate(chosen)
    ]
    entries = [it.entry_of(it.order[0]) for it in chosen]
    return found(ALWAYS, entries, leads=leads).called("run-up")


def _result(run: Run) -> dict[str, object]:
    totals = run.race.totals
    return {"beaten": run.all(run.beaten), "score": score(*(totals[it] for it in run.order))}


def _finish(run: Run) -> dict[str, object]:
    """Between the first two, with the rest behind them."""
    totals = run.race.totals
    return {
        "score": score(totals[run.winner], totals[run.beaten[0]]),
        "behind": run.all(run.beaten[1:]),
    }


def _going_in(run: Run, current: Round, player: str) -> dict[str, object]:
    """Where a car stood before a round, against the best of the others."""
    race = running_race(current.before)
    rival = next((it for it in race.order if it != player), "")
    own, theirs = race.totals[player], race.totals.get(rival, 0)
    return {
        "who": run.who(player),
        "rival": run.who(rival) if rival else "",
        "where": run.place(current),
        "lead": own - theirs if rival else 0,
        "going_in": score(max(own, theirs), min(own, theirs)),
    }


def _weight(run: Run, player: str, weight: float) -> float:
    """The Stranger's fortunes matter less."""
    return weight if run.is_player(player) else weight / 2


@pattern
def anything_but(run: Run) -> Iterator[Anecdote]:
    """The race was won on every face of the last die but one."""
    for who, leg in run.wrecks.items():
        last = run.throws[who][-1:] if leg is run.last_leg and leg.stood(who) else []
        whole = len(leg.stood(who)) == len(leg.before.next_checks())
        if last and whole and run.winner and last[0].total > run.race.totals[run.winner]:
            yield found(
                _weight(run, who, 75),
                run.cite(run.winner, who),
                who=run.who(who),
                rival=run.who(run.winner),
                total=last[0].total,
                target=run.race.totals[run.winner],
                first=[it.face for it in last[0].replaced],
                **_result(run),
            ).covering(TELLING, RESULT, f"wreck {who}", run_up=_run_up(run, leg))


@pattern
def nobody_finishes(run: Run) -> Iterator[Anecdote]:
    if not run.winner and len(run.wrecks) == len(run.race.totals):
        *first, last = run.wrecks
        yield found(
            65,
            run.cite(*run.wrecks),
            first=[(run.who(it), run.place(run.wrecks[it])) for it in first],
            who=run.who(last),
            where=run.place(run.wrecks[last]),
            alone=all(run.wrecks[it] is not run.wrecks[last] for it in first),
            cars=len(run.wrecks),
        ).covering(TELLING, RESULT, *(f"wreck {it}" for it in run.wrecks))


@pattern
def wreck(run: Run) -> Iterator[Anecdote]:
    for who, current in run.wrecks.items():
        figures = _going_in(run, current, who)
        lead, own = int(str(figures["lead"])), run.throws[who]
        last = own[-1] if current.stood(who) else None
        first = [it.face for it in last.replaced] if last else []
        weight = 36 + (12 + 2 * min(lead, 10)) * (lead > 0) + 14 * bool(first)
        yield found(
            _weight(run, who, weight),
            run.cite(who),
            **figures,
            at_start=current.kind == "start",
            has_dice=bool(last),
            eights=sum(die.face == _EIGHT for it in own for die in (*it.replaced, it.die)),
            double=sum(it.face == _EIGHT for it in current.stood(who)) == 2,
            first=first,
        ).covering(TELLING, f"wreck {who}", run_up=_run_up(run, current))


@pattern
def saved(run: Run) -> Iterator[Anecdote]:
    """The winner rerolled an 8 that would have wrecked the car."""
    saves = [
        it for it in run.throws.get(run.winner, ()) if it.can_wreck and it.first.face == _EIGHT
    ]
    for it in saves[-1:]:
        figures = _going_in(run, it.round, run.winner)
        yield found(
            48 + 12 * (it.round is run.last_leg),
            [it.round.entry_of(run.winner)],
            **figures,
            at_start=it.round.kind == "start",
            spent=len(it.replaced),
            skill_left=it.round.after.race_stat(run.winner, "skill"),
            face=it.die.face,
        ).covering(TELLING, "reroll", run_up=_run_up(run, it.round))


@pattern
def roll_off(run: Run) -> Iterator[Anecdote]:
    last = run.race.rounds[-1]
    if last.kind == "tiebreak" and run.winner in last.scores and not last.dropped_out:
        level = list(run.tiebreaks[0].scores)
        faces = sorted(last.stood(), key=lambda it: it.player == run.winner)
        yield found(
            42 + 10 * min(len(run.tiebreaks), 4),
            [run.course[-1].step.number, *(it.step.number for it in run.tiebreaks)],
            who=run.who(run.winner),
            rival=run.who(next(it for it in level if it != run.winner)),
            level=run.all(level),
            score=score(*(run.race.totals[it] for it in level)),
            tiebreaks=len(run.tiebreaks),
            battered=all(run.race.state.race_durability(it) == 1 for it in level),
            undecided=len(run.tiebreaks) - 1,
            rolls=[(run.who(it.player), it.face) for it in faces if not last.claims],
        ).covering(TELLING, RESULT, run_up=_run_up(run, run.tiebreaks[0]))


@pattern
def steal(run: Run) -> Iterator[Anecdote]:
    """Won from behind on the last leg."""
    if not (leg := run.last_leg) or not run.beaten:
        return
    who, rival, before = run.winner, run.beaten[0], running_race(leg.before).totals
    if before[rival] > before[who] and leg.stood(who):
        needed = run.race.totals[rival] + 1 - before[who]
        ways, rolls = hindsight.ways_to_score(leg, who, needed)
        figures = _going_in(run, leg, who) | {"rival": run.who(rival)}
        yield found(
            min(12 + 11 * log2(rolls / max(ways, 1)), 85) * (1 if run.is_player(who) else 0.8),
            [leg.entry_of(rival), leg.entry_of(who)],
            **figures | {"going_in": score(before[rival], before[who])},
            added=leg.scores[rival],
            needed=needed,
            got=leg.scores[who],
            ways=ways,
            rolls=rolls,
            share=max(ways, 1) / rolls,
            one_in=round(rolls / max(ways, 1)),
            dice=[it.face for it in leg.stood(who)],
            rerolled=any(it.player == who and it.fate == "rerolled" for it in leg.dice),
            **_finish(run),
        ).covering(TELLING, RESULT, run_up=_run_up(run, leg))


@pattern
def comeback(run: Run) -> Iterator[Anecdote]:
    who = run.winner
    behind = [it for it in run.course if run.beaten and it.order[0] in run.beaten]
    if not behind or run.tiebreaks:
        return
    worst = max(behind, key=lambda it: (it.totals[it.order[0]] - it.totals[who], it.number))
    rival = worst.order[0]
    deficit = worst.totals[rival] - worst.totals[who]
    last = len(worst.order) > 2 and all(
        worst.totals[it] > worst.totals[who] for it in worst.order if it != who
    )
    not_yet = max(
        place for place, it in enumerate(run.course) if it is worst or it.leaders != [who]
    )
    if deficit >= 3 and (passing := run.course[not_yet + 1 :]):
        yield found(
            _weight(run, who, min(5 * deficit + 10 * last, 60)),
            [worst.entry_of(who), passing[0].entry_of(who), *run.cite(*run.order)],
            who=run.who(who),
            rival=run.who(rival),
            deficit=deficit,
            going_in=score(worst.totals[rival], worst.totals[who]),
            legs=worst.number,
            last=last,
            where=run.place(passing[0]),
            **_result(run),
        ).covering(TELLING, RESULT)


@pattern
def held_on(run: Run) -> Iterator[Anecdote]:
    """The chaser fell a point or two short on the last leg."""
    if not (leg := run.last_leg) or not run.beaten:
        return
    who, rival, totals = run.winner, run.beaten[0], run.race.totals
    before, margin = running_race(leg.before).totals, totals[who] - totals[rival]
    if before[who] >= before[rival] and margin <= 2 and len(run.course) > 2:
        yield found(
            _weight(run, who, 34 - 9 * margin + min(leg.scores[rival], 6)),
            [leg.entry_of(who), leg.entry_of(rival)],
            who=run.who(who),
            rival=run.who(rival),
            where=run.place(leg),
            lead=before[who] - before[rival],
            going_in=score(before[who], before[rival]),
            needed=totals[who] + 1 - before[rival],
            got=leg.scores[rival],
            added=leg.scores[who],
            margin=margin,
            **_finish(run),
        ).covering(TELLING, RESULT, run_up=_run_up(run, leg))


@pattern
def scoreless(run: Run) -> Iterator[Anecdote]:
    blank = [it for it in run.course if not any(it.totals.values()) and not it.claims]
    if len(blank) > 2 and not any(it.dropped_out for it in blank):
        yield found(
            18 + 9 * len(blank),
            [it.entry_of(who) for it in blank for who in it.scores],
            legs=blank[-1].number,
            dice=sum(len(it.stood()) for it in blank),
            blanks=score(*blank[-1].totals.values()),
        ).covering(TELLING)


@pattern
def rout(run: Run) -> Iterator[Anecdote]:
    totals, who = run.race.totals, run.winner
    if run.beaten and totals[who] >= max(totals[run.beaten[0]] + 8, 1.7 * totals[run.beaten[0]]):
        rival, leg = run.beaten[0], max(run.course, key=lambda it: it.scores[who])
        yield found(
            _weight(run, who, min(8 + totals[who] - totals[rival], 34)),
            [leg.entry_of(who), *run.cite(*run.order)],
            who=run.who(who),
            rival=run.who(rival),
            where=run.place(leg),
            best=leg.scores[who],
            theirs=totals[rival],
            margin=totals[who] - totals[rival],
            **_result(run),
        ).covering(TELLING)


@pattern
def result(run: Run) -> Iterator[Anecdote]:
    totals, legs = run.race.totals, [it for it in run.course if it.number]
    parked = max(run.wrecks, key=totals.__getitem__, default="")
    own = totals.get(run.winner, 0)
    yield found(
        ALWAYS,
        run.cite(*run.order or totals),
        who=run.who(run.winner) if run.winner else "",
        total=own,
        by_stranger=bool(run.winner) and not run.is_player(run.winner),
        on_tiebreak=bool(run.tiebreaks) and bool(run.beaten) and totals[run.beaten[0]] == own,
        all_the_way=len(legs) > 2 and all(it.leaders == [run.winner] for it in legs),
        parked=run.who(parked) if parked else "",
        short=totals.get(parked, 0) - own,
        **_result(run),
    ).covering(RESULT)


@pattern
def dropped_out(run: Run) -> Iterator[Anecdote]:
    for current in run.race.rounds:
        for who in current.dropped_out:
            where = "" if current.kind == "forfeit" else run.place(current)
            yield found(ALWAYS, run.cite(who), who=run.who(who), where=where).covering(
                f"wreck {who}"
            )
