"""The die that moved its roller's chance to win the most."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from ledger.games.street import odds
from ledger.games.street.odds import bounds
from ledger.games.street.odds.cars import Runner
from ledger.games.street.odds.faces import effect
from ledger.games.street.rules.racing import FACES
from ledger.games.street.timeline import Round, StreetRace
from ledger.games.table.chances import Moment, Pivot, largest
from ledger.games.table.events import DieRolled

Cars = tuple[tuple[str, Runner], ...]


class _Throw(NamedTuple):
    """One die, the running cars on either side of it, and the most that it can have changed."""

    current: Round
    die: DieRolled
    before: Cars
    after: Cars
    at_most: float


def pivot(race: StreetRace, moments: Sequence[Moment], tolerance: float) -> Pivot | None:
    found = largest(
        [
            it
            for current, before, after in zip(race.rounds, moments, moments[1:], strict=False)
            if current.kind == "tiebreak"
            for it in _in_a_tiebreak(current, before, after)
        ]
    )

    @cache
    def wins(cars: Cars, hurts: bool) -> dict[str, float]:
        return odds.winners(dict(cars), hurts, tolerance)[0]

    throws = [it for current in race.rounds for it in _throws(current)]
    for current, die, before, after, at_most in sorted(throws, key=lambda it: -it.at_most):
        if found and at_most <= abs(found.after - found.before) + tolerance:
            break
        hurts = current.before.eight_hurts("tiebreak")
        was, now = (wins(cars, hurts).get(die.player, 0.0) for cars in (before, after))
        this = Pivot(current.label, current.step.number, die, was, now)
        found = largest([found, this]) if found else this
    return found


def _throws(current: Round) -> Iterator[_Throw]:
    """The dice of a start or a leg taken one at a time, left to right."""
    if current.kind not in ("start", "leg"):
        return
    cars, checks = odds.runners(current.before), len(current.before.next_checks())
    for player in list(cars):
        dice, positions = current.stood(player), [cars[player]]
        for die in dice:
            positions.append(_moved(positions[-1], 1, *effect(current, die.against, die.face)))
        for claim in current.claims:
            if claim.player == player:
                positions.append(_moved(positions[-1], checks, claim.total, claim.damage))
        # Rerolls have spent Skill, which a tiebreak would need.
        positions[-1] = positions[-1]._replace(skill=current.after.race_stat(player, "skill"))
        rivals = {key: it for key, it in cars.items() if key != player}
        fields = [cars | {player: it} if it.durability > 0 else rivals for it in positions]
        limits = bounds.against(rivals.values(), positions)
        for n, die in enumerate(dice):
            (least, most), (new_least, new_most) = limits[n : n + 2]
            at_most = max(new_most - least, most - new_least)
            if positions[n + 1].skill == positions[0].skill:
                # The chance before is the mean over the faces, so only unlike ones can differ.
                effects = [effect(current, die.against, it) for it in FACES]
                unlike = 1 - effects.count(effects[die.face - 1]) / len(FACES)
                at_most = min(at_most, unlike * max(new_most, 1 - new_least))
            before, after = (tuple(it.items()) for it in fields[n : n + 2])
            yield _Throw(current, die, before, after, at_most)
        cars = fields[-1]


def _moved(car: Runner, used: int, score: int, damage: int) -> Runner:
    return Runner(car.total + score, car.durability - damage, car.skill, car.dice[used:])


def _in_a_tiebreak(current: Round, before: Moment, after: Moment) -> Iterator[Pivot]:
    """Its dice count as one throw. A die that scored nothing is not credited with a rival's 8."""
    for player, was in before.win.items():
        now = after.win[player]
        for die in current.stood(player):
            helped = now > was and (die.result or not current.damaged)
            if helped or (now < was and player in current.damaged):
                yield Pivot(current.label, current.step.number, die, was, now)
