"""The die that moved its roller's chance to win the most."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ledger.games.street import odds
from ledger.games.street.odds.cars import Runner
from ledger.games.street.odds.faces import effect
from ledger.games.street.odds.field import Field
from ledger.games.street.odds.tiebreaks import Tiebreaks
from ledger.games.street.timeline import Round, StreetRace
from ledger.model.chances import Moment, Pivot, largest


def pivot(
    race: StreetRace, moments: Sequence[Moment], tiebreaks: Tiebreaks, tolerance: float, steps: int
) -> Pivot | None:
    """Looks first where a car's chance moved most, since a huge race has too many dice to try."""
    found: list[Pivot] = []
    turns: list[tuple[float, Round, str]] = []
    for current, (before, after) in zip(race.rounds, pairwise(moments), strict=True):
        if current.kind == "tiebreak":
            found += _in_a_tiebreak(current, before, after)
        else:
            rollers = dict.fromkeys(it.player for it in current.stood())
            turns += [(abs(after.win[it] - before.win[it]), current, it) for it in rollers]
    swing = max((abs(it.after - it.before) for it in found), default=-1.0)
    end = tiebreaks.spent + steps
    for _, current, player in sorted(turns, key=lambda it: -it[0]):
        if tiebreaks.spent > end:
            break
        fields = _fields(current, player)
        tiebreaks.spent += sum(len(it.cars) * (30 + len(it.scores) // 5) for it in fields)
        for die, sides in zip(current.stood(player), pairwise(fields), strict=False):
            # Most dice are ruled out before any tie is solved.
            for within in (1, tolerance):
                wins = [it.refine(tiebreaks, within, (end - tiebreaks.spent) // 8) for it in sides]
                was, now = (it.win.get(player, 0.0) for it in wins)
                margin = max(it.margin for it in wins)
                if abs(now - was) + sum(it.margin for it in wins) <= swing:
                    break
            else:
                found.append(Pivot(current.label, current.entry_of(player), die, was, now, margin))
                swing = max(swing, abs(now - was))
    return largest(found)


def _fields(current: Round, player: str) -> list[Field]:
    """The field before a car's dice, and after each. The cars before it have rolled already."""
    cars, later = odds.runners(current.before), odds.runners(current.after)
    for other in list(cars)[: list(cars).index(player)]:
        cars[other] = later.get(other, cars[other]._replace(durability=0))
    positions = [cars[player]]
    for die in current.stood(player):
        car, (score, damage) = positions[-1], effect(current, die.against, die.face)
        positions.append(
            Runner(car.total + score, car.durability - damage, car.skill, car.dice[1:])
        )
    # Rerolls have spent Skill, which a tiebreak would need.
    positions[-1] = later.get(player, positions[-1])
    hurts = current.before.eight_hurts("tiebreak")
    return [
        Field({key: it for key, it in (cars | {player: car}).items() if it.durability > 0}, hurts)
        for car in positions
    ]


def _in_a_tiebreak(current: Round, before: Moment, after: Moment) -> Iterator[Pivot]:
    """Its dice count as one throw. A die that scored nothing is not credited with a rival's 8."""
    margin = max(before.margin, after.margin)
    for player, was in before.win.items():
        now = after.win[player]
        for die in current.stood(player):
            helped = now > was and (die.result or not current.damaged)
            if helped or (now < was and player in current.damaged):
                yield Pivot(current.label, current.entry_of(player), die, was, now, margin)
