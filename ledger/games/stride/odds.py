"""Each racer's chance in this turn's race and in training, and a race looked at again."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cache
from itertools import product
from math import prod
from typing import NamedTuple

from ledger.games.common.rules import best, check_result
from ledger.games.stride.content import GRADES
from ledger.games.stride.features.common import D6
from ledger.games.stride.features.racing import D8, score_counts, score_run
from ledger.games.stride.features.resolution import training_gain
from ledger.games.stride.state import StrideState
from ledger.games.stride.timeline import StrideRace
from ledger.model.chances import Flip, Moment, Pivot, Prospect, Review, largest, other_faces
from ledger.model.events import DieRolled

Scores = dict[int, float]


class Odds(NamedTuple):
    """Level winners all win in full, so the chances can add up to more than 1."""

    win: dict[str, float]
    nobody: float


class Training(NamedTuple):
    gain: float
    double_gain: float
    injury: float


def _scores(stats: Sequence[int], weights: Sequence[int], banked: int = 0) -> Scores:
    return {
        banked + score: ways / D8 ** len(stats)
        for score, ways in score_counts(stats, weights).items()
    }


def _odds(field: Mapping[str, Scores], needed: int) -> Odds:
    def at_most(player: str, limit: int) -> float:
        return sum(chance for score, chance in field[player].items() if score <= limit)

    def chance_to_win(player: str) -> float:
        rivals = [other for other in field if other != player]
        ways = (
            chance * prod(at_most(rival, score) for rival in rivals)
            for score, chance in field[player].items()
            if score >= needed
        )
        return sum(ways, 0.0)

    win = {player: chance_to_win(player) for player in field}
    return Odds(win, prod((at_most(player, needed - 1) for player in field), start=1.0))


def of_race(state: StrideState, entering: Collection[str] = ()) -> Odds:
    """Those who have raced keep their scores. With nobody named, all who still may are entered."""
    fixture = state.fixture
    if not fixture:
        return Odds({}, 1.0)
    weights, field = state.weights(fixture), {}
    for racer in state.players.values():
        plan = state.plans.get(racer.id)
        busy = state.has_line(racer.id) or racer.away or racer.injured or state.resolved
        free = not busy and state.may_enter(racer.id, fixture)
        if plan and plan.action == "race":
            field[racer.id] = {score_run(racer, plan, weights).score: 1.0}
        elif racer.id in entering or (free and not entering):
            field[racer.id] = _scores(list(racer.stats.values()), weights)
    return _odds(field, state.needed(fixture))


def against(
    rivals: Sequence[Sequence[int]], weights: Sequence[int], needed: int
) -> Callable[[Sequence[int]], float]:
    """The chance that any stats would have against these, which are worked through only once."""
    field = [_scores(it, weights) for it in rivals]

    @cache
    def wins_with(score: int) -> float:
        unbeaten = (sum(chance for it, chance in each.items() if it <= score) for each in field)
        return prod(unbeaten, start=float(score >= needed))

    return lambda stats: sum(
        chance * wins_with(score) for score, chance in _scores(stats, weights).items()
    )


def of_training(state: StrideState, player: str, bond: int = 0) -> Training:
    exhaustion = 0 if state.preseason and not state.resolved else state.players[player].exhaustion
    totals = [sum(faces) + bond for faces in product(range(1, D6 + 1), repeat=2)]
    gains = [training_gain(total) for total in totals]
    injuries = sum(total < exhaustion for total in totals)
    return Training(
        *(count / len(totals) for count in (len(gains) - gains.count(0), gains.count(2), injuries))
    )


def _unrolled(race: StrideRace) -> dict[str, Scores]:
    return {run.player: _scores(run.stats, race.run.weights) for run in race.run.runs}


def prospect(race: StrideRace) -> Prospect:
    pay = GRADES[race.fixture.grade].vp + race.state.event.extra_vp
    return Prospect(_odds(_unrolled(race), race.run.needed).win, pay)


def nobody_wins(race: StrideRace) -> float:
    return _odds(_unrolled(race), race.run.needed).nobody


def _in_order(race: StrideRace) -> Iterator[tuple[str, int, list[DieRolled]]]:
    for player, step in race.fortnight.lines.items():
        if player in race.totals:
            yield player, step.number, [it for it in step.events if isinstance(it, DieRolled)]


def moments(race: StrideRace) -> list[Moment]:
    """The racers' lines, taken in the order in which they were typed."""
    field = _unrolled(race)
    found = [Moment("the gate", race.entries[0], _odds(field, race.run.needed).win)]
    for player, entry, _ in _in_order(race):
        field[player] = {race.totals[player]: 1.0}
        found.append(
            Moment(f"{race.state.name(player)}'s run", entry, _odds(field, race.run.needed).win)
        )
    return found


def review(race: StrideRace) -> Review:
    field, weights, needed = _unrolled(race), race.run.weights, race.run.needed
    runs, pivots, flips = {run.player: run for run in race.run.runs}, [], []
    for player, entry, dice in _in_order(race):
        run, banked = runs[player], 0
        for index, die in enumerate(dice):
            before = _odds(field, needed).win[player]
            banked += weights[index] * run.results[index]
            field[player] = _scores(run.stats[index + 1 :], weights[index + 1 :], banked)
            pivots.append(Pivot("the race", entry, die, before, _odds(field, needed).win[player]))
            for face in other_faces(die):
                change = weights[index] * (
                    check_result(run.stats[index], face) - run.results[index]
                )
                totals = race.totals | {player: run.score + change}
                winners = best({it: total for it, total in totals.items() if total >= needed})
                if winners != race.winners:
                    flips.append(Flip("the race", entry, die, face, winners))
                    break
        field[player] = {run.score: 1.0}
    return Review(moments(race), largest(pivots), flips)
