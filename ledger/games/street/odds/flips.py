"""A finished race run again with one die changed, as far as the recorded dice take it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from ledger.games.common.rules import best
from ledger.games.street.features.rolls import lowest_die_decides
from ledger.games.street.odds.faces import effect
from ledger.games.street.timeline import Round, StreetRace
from ledger.model.chances import Flip, other_faces
from ledger.model.events import DieRolled


class _Finish(NamedTuple):
    """`whole` is whether there is a die on record for every check of the course."""

    total: int
    durability: int
    whole: bool = True


class _Throw(NamedTuple):
    """A car's part in a tiebreak. A total that was typed without its die has no face."""

    skill: int
    face: int | None
    result: int
    damage: int


class _Tiebreak(NamedTuple):
    throws: dict[str, _Throw]
    forfeits: Sequence[str] = ()


def flips(race: StreetRace) -> Iterator[Flip]:
    """For each die, the nearest face that gives another winner or, failing that, a tiebreak."""
    over = max((n for n, it in enumerate(race.rounds, 1) if it.kind == "leg"), default=1)
    if race.rounds[over - 1].number < len(race.setup.course):
        return  # Every car was out before the last leg, so none has the dice to finish.
    course, later = race.rounds[:over], race.rounds[over:]
    cars, tiebreaks = _finishes(race, course), list(map(_tiebreak, later))
    winners = list(race.outcome())

    @cache
    def leaders_with(player: str, car: _Finish) -> list[str]:
        return _leaders(cars | {player: car}, tiebreaks)

    def leaders_if(place: int, current: Round, die: DieRolled, face: int) -> list[str]:
        score, damage = effect(current, die.against, face)
        if place >= over:
            changed = list(tiebreaks)
            throw = _Throw(die.against or 0, face, score, damage)
            changed[place - over] = _Tiebreak(changed[place - over].throws | {die.player: throw})
            return _leaders(cars, changed)
        real_score, real_damage = effect(current, die.against, die.face)
        total, durability, whole = cars[die.player]
        car = _Finish(total + score - real_score, durability - damage + real_damage)
        # A car saved from its wreck has no later dice to say how it would have done.
        if car.durability > 0 and not whole:
            return winners
        return leaders_with(die.player, car)

    for place, current in enumerate(race.rounds):
        for die in (it for player in cars for it in current.stood(player)):
            found = []
            for face in other_faces(die):
                leaders = leaders_if(place, current, die, face)
                if leaders != winners:
                    won, level = ([], leaders) if len(leaders) > 1 else (leaders, [])
                    found.append(
                        Flip(current.label, current.entry_of(die.player), die, face, won, level)
                    )
            if found:
                yield min(found, key=lambda it: (bool(it.level), race.winner in it.level))


def _finishes(race: StreetRace, course: Sequence[Round]) -> dict[str, _Finish]:
    """Each car that did not forfeit on the way, with the dice left unused by its wreck counted."""
    rolled = [it for it in course if it.kind != "forfeit"]
    gone = {player for it in course if it.kind == "forfeit" for player in it.dropped_out}
    last, cars = rolled[-1], {}
    for player in (it for it in race.totals if it not in gone):
        total, whole = last.totals[player], True
        durability = last.before.race_durability(player) - last.damaged.count(player)
        for current in rolled:
            unused = _unused(current, player)
            whole &= unused is not None
            for score, damage in unused or ():
                total, durability = total + score, durability - damage
        cars[player] = _Finish(total, durability, whole)
    return cars


def _unused(current: Round, player: str) -> list[tuple[int, int]] | None:
    """What a car's dice after its wreck would have done, if they were all rolled, once each."""
    if any(it.player == player for it in current.claims):
        # A total that ends in a wreck does not say how many dice went into it.
        return None if player in current.dropped_out else []
    used = len(current.stood(player))
    dice = [die for it in current.rolls if it.player == player for die in it.dice][used:]
    checks = current.before.next_checks()[used:]
    if [len(it) for it in dice] != [1] * len(checks):
        return None
    stats = (current.before.race_stat(player, it) for it in checks)
    return [effect(current, stat, die[0].value) for stat, die in zip(stats, dice, strict=True)]


def _tiebreak(current: Round) -> _Tiebreak:
    if current.kind == "forfeit":
        return _Tiebreak({}, current.dropped_out)
    throws = {
        it.player: _Throw(current.before.race_stat(it.player, "skill"), None, it.total, it.damage)
        for it in current.claims
    }
    for die in current.stood():
        throws[die.player] = _Throw(
            die.against or 0, die.face, *effect(current, die.against, die.face)
        )
    return _Tiebreak(throws)


def _leaders(cars: Mapping[str, _Finish], tiebreaks: Sequence[_Tiebreak]) -> list[str]:
    """The winner, nobody, or the cars that are level when the recorded dice run out."""
    left = {player: it.durability for player, it in cars.items()}

    def afresh() -> list[str]:
        return best({player: it.total for player, it in cars.items() if left[player] > 0})

    level = afresh()
    for throws, forfeits in tiebreaks:
        if len(level) < 2 or not (forfeits or set(level) <= set(throws)):
            break
        if forfeits:
            left |= dict.fromkeys(forfeits, 0)
            level = [it for it in level if left[it] > 0]
            continue
        left |= {it: left[it] - throws[it].damage for it in level}
        rest = {it: throws[it] for it in level if left[it] > 0}
        by_die = lowest_die_decides([it.skill for it in rest.values()])
        if by_die and not all(it.face for it in rest.values()):
            return list(rest)
        results = {who: -(it.face or 0) if by_die else it.result for who, it in rest.items()}
        level = best(results) or afresh()
    return level
