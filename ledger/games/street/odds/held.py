"""The dice that are already in, while their round waits for other cars."""

from contextlib import suppress

from ledger.games.street.features.checks import foresee
from ledger.games.street.odds.cars import Runner
from ledger.games.street.odds.field import Field, Wins
from ledger.games.street.odds.tiebreaks import UNBREAKABLE, Throw, Tiebreaks, outcomes_of
from ledger.games.street.state import StreetState
from ledger.model.errors import Refusal


def counted_in(state: StreetState, cars: dict[str, Runner]) -> dict[str, Throw]:
    """Move each car on by its held dice, and give what it threw."""
    assert state.race
    thrown = {}
    for player, roll in state.race.held.items():
        if player not in cars:
            continue
        with suppress(Refusal):  # An `adjust` since then can make the roll impossible.
            score, after = foresee(state, roll)
            assert after.race
            cars[player] = Runner(
                after.race.totals[player],
                after.race_durability(player),
                after.race_stat(player, "skill"),
                cars[player].dice[len(state.next_checks()) :],
            )
            thrown[player] = score, roll.dice[0][-1].value if roll.dice else 1
    return thrown


def in_tiebreak(
    state: StreetState,
    cars: dict[str, Runner],
    thrown: dict[str, Throw],
    tolerance: float,
    steps: int,
) -> Wins:
    """Each way for the round to end, weighed by its chance."""
    assert state.race
    level, hurts = state.race.level, state.eight_hurts("tiebreak")
    outcomes = outcomes_of(
        tuple(cars[it].skill for it in level),
        tuple(cars[it].durability if hurts else UNBREAKABLE for it in level),
        tuple(map(thrown.get, level)),
    )
    win, margin, tiebreaks = dict.fromkeys(cars, 0.0), 0.0, Tiebreaks()
    for (damage, signs), chance in sorted(outcomes.items(), key=lambda it: -it[1]):
        hits = dict(zip(level, damage, strict=True))
        left = {
            player: car._replace(durability=durability)
            for player, car in cars.items()
            if (durability := car.durability - hits.get(player, 0)) > 0
        }
        ahead = [it for it, sign in zip(level, signs, strict=True) if sign > 0 and it in left]
        if len(ahead) == 1:
            win[ahead[0]] += chance
            continue
        found = Field(left, hurts, ahead).refine(tiebreaks, tolerance, steps - tiebreaks.spent)
        margin += chance * found.margin
        for player, share in found.win.items():
            win[player] += chance * share
    return Wins(win, margin)
