"""A race that was run: the chances as it went, and the dice that mattered."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger.games.street import odds
from ledger.games.street.odds import estimates
from ledger.games.street.odds.cars import Runner
from ledger.games.street.rules.aftermath import reward
from ledger.games.street.rules.racing import D8
from ledger.games.street.timeline import Round, StreetRace, running_race
from ledger.games.table.chances import Flip, Moment, Pivot, Prospect, Review, largest, other_faces
from ledger.games.table.events import DieRolled
from ledger.games.table.rules import best, check_result

# Enough for a chance that is shown as a whole percentage, and far quicker.
ROUGH = 1e-3
# How many dice, of those that a quick estimate ranks highest, are worked out properly.
_SHORTLIST = 6


def prospect(race: StreetRace) -> Prospect:
    pay = race.reward or reward(race.state, running_race(race.state))
    return Prospect(odds.of_race(race.grid, ROUGH).win, pay.total)


def moments(race: StreetRace, tolerance: float = ROUGH) -> list[Moment]:
    found = [Moment("the grid", race.rolls["course"], odds.of_race(race.grid, tolerance).win)]
    return found + [
        Moment(it.label, it.step.number, odds.of_race(it.after, tolerance).win)
        for it in race.rounds
    ]


def review(race: StreetRace) -> Review:
    """A small race gets every digit; a large one is worked out as far as it is shown."""
    small = len(race.totals) <= 4 and len(race.rounds) <= 16
    along = moments(race, odds.TOLERANCE if small else ROUGH)
    throws = [it for current in race.rounds for it in _throws(current)]
    likeliest = sorted(throws, key=lambda it: it.likely_swing, reverse=True)[:_SHORTLIST]
    pivots = [it.pivot() for it in likeliest]
    for current, before, after in zip(race.rounds, along, along[1:], strict=False):
        pivots += _tiebreak_pivots(current, before, after) if current.kind == "tiebreak" else ()
    return Review(along, largest(pivots), list(_flips(race)) if race.finished else [])


def _stood(current: Round) -> list[DieRolled]:
    return [die for die in current.dice if die.fate == "stood"]


class _Throw(NamedTuple):
    """One die, and the running cars on either side of it."""

    current: Round
    die: DieRolled
    before: dict[str, Runner]
    after: dict[str, Runner]
    likely_swing: float

    def pivot(self) -> Pivot:
        hurts = self.current.before.rule("skill-damage") == "on"
        before, after = (
            odds.winners(cars, hurts, ROUGH)[0].get(self.die.player, 0.0)
            for cars in (self.before, self.after)
        )
        return Pivot(self.current.label, self.current.step.number, self.die, before, after)


def _throws(current: Round) -> Iterator[_Throw]:
    """The dice of a start or a leg taken one at a time, left to right."""
    if current.kind not in ("start", "leg"):
        return
    cars, checks = odds.runners(current.before), len(current.before.next_checks())
    for player in list(cars):
        dice, positions = [it for it in _stood(current) if it.player == player], [cars[player]]
        rivals = {key: it for key, it in cars.items() if key != player}
        for die in dice:
            positions.append(_moved(positions[-1], 1, die.result or 0, _damage(current, die.face)))
        for claim in current.claims:
            if claim.player == player:
                positions.append(_moved(positions[-1], checks, claim.total, claim.damage))
        # Rerolls have spent Skill, which a tiebreak would need.
        positions[-1] = positions[-1]._replace(skill=current.after.race_stat(player, "skill"))
        fields = [rivals | {player: it} if it.durability > 0 else rivals for it in positions]
        guesses = estimates.against(rivals.values(), positions)
        for n, die in enumerate(dice):
            yield _Throw(current, die, fields[n], fields[n + 1], abs(guesses[n + 1] - guesses[n]))
        cars = fields[-1]


def _moved(car: Runner, used: int, score: int, damage: int) -> Runner:
    return Runner(car.total + score, car.durability - damage, car.skill, car.dice[used:])


def _tiebreak_pivots(current: Round, before: Moment, after: Moment) -> Iterator[Pivot]:
    """A tiebreak's dice count as one throw."""
    for die in _stood(current):
        was, now = before.win[die.player], after.win[die.player]
        if now > was:
            yield Pivot(current.label, current.step.number, die, was, now)


def _damage(current: Round, face: int) -> int:
    return face == D8 and (current.kind == "leg" or current.before.rule("skill-damage") == "on")


def _flips(race: StreetRace) -> Iterator[Flip]:
    """Only where the other dice settle it: a car saved from a wreck might lack its later ones."""
    rounds = [it for it in race.rounds if it.kind in ("start", "leg")]
    last = rounds[-1]
    finished = {
        player: last.totals[player]
        for player in last.order
        if running_race(race.state).entrants[player].out != "forfeit"
    }
    complete = last.number == len(race.setup.course)
    for current in rounds:
        for die in _stood(current):
            player = die.player
            rolled_all = complete and sum(it.player == player for it in _stood(last)) == len(
                last.before.next_checks()
            )
            if player not in finished and not (rolled_all and player in last.dropped_out):
                continue
            left = last.before.race_durability(player) - last.damaged.count(player)
            for face in other_faces(die):
                totals = {it: total for it, total in finished.items() if it != player}
                if left + _damage(current, die.face) - _damage(current, face) > 0:
                    totals[player] = (
                        last.totals[player]
                        - (die.result or 0)
                        + check_result(die.against or 0, face)
                    )
                winners = best(totals)
                if len(winners) < 2 and winners != list(race.outcome()):
                    yield Flip(current.label, current.step.number, die, face, winners)
                    break
