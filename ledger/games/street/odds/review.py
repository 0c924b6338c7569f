"""A race that was run: the chances as it went, and the dice that mattered."""

from collections.abc import Iterator

from ledger.games.street import odds
from ledger.games.street.odds import field
from ledger.games.street.rules.aftermath import reward
from ledger.games.street.rules.racing import D8
from ledger.games.street.timeline import Round, StreetRace, running_race
from ledger.games.table.chances import Flip, Moment, Pivot, Prospect, Review, largest, other_faces
from ledger.games.table.events import DieRolled
from ledger.games.table.rules import best, check_result

# Enough for a chance that is shown as a whole percentage, and far quicker.
ROUGH = 1e-3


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
    pivots = [
        pivot
        for current, before, after in zip(race.rounds, along, along[1:], strict=False)
        for pivot in _pivots(current, before, after)
    ]
    return Review(along, largest(pivots), list(_flips(race)) if race.finished else [])


def _stood(current: Round) -> list[DieRolled]:
    return [die for die in current.dice if die.fate == "stood"]


def _pivots(current: Round, before: Moment, after: Moment) -> Iterator[Pivot]:
    """The dice taken one at a time, left to right. A tiebreak's count as one throw."""
    entry, win = current.step.number, before.win
    if current.kind == "tiebreak":
        yield from (
            Pivot(current.label, entry, it, win[it.player], after.win[it.player])
            for it in _stood(current)
            if after.win[it.player] > win[it.player]
        )
        return
    cars, hurts = odds.runners(current.before), current.before.rule("skill-damage") == "on"
    checks = len(current.before.next_checks())
    for player in list(cars) if current.kind != "forfeit" else ():
        dice = [die for die in _stood(current) if die.player == player]
        claims = [
            (None, checks, it.total, it.damage) for it in current.claims if it.player == player
        ]
        for die, used, score, damage in [
            *claims,
            *((it, 1, it.result or 0, _damage(current, it.face)) for it in dice),
        ]:
            car = cars[player]
            cars[player] = car._replace(
                total=car.total + score, durability=car.durability - damage, dice=car.dice[used:]
            )
            now = field.winners(
                {key: it for key, it in cars.items() if it.durability > 0}, hurts, ROUGH
            )[0]
            if die:
                yield Pivot(current.label, entry, die, win.get(player, 0.0), now.get(player, 0.0))
            win = now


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
