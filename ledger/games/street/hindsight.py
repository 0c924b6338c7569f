"""A finished race looked at again: each die in its place, and what else might have been."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from ledger.games.common.rules import best, check_result
from ledger.games.street import titles
from ledger.games.street.features.aftermath import reward
from ledger.games.street.features.checks import D8, FACES
from ledger.games.street.provenance import cash_in
from ledger.games.street.state import StreetState
from ledger.games.street.timeline import Round, StreetRace, running_race
from ledger.model.events import DieRolled
from ledger.model.kinds import clone


class Throw(NamedTuple):
    """A die that stood, the faces that it replaced, and the car's figures just before it."""

    round: Round
    die: DieRolled
    replaced: list[DieRolled]
    total: int
    durability: int

    @property
    def can_wreck(self) -> bool:
        return self.durability == 1 and self.round.before.eight_hurts(self.round.kind)

    @property
    def first(self) -> DieRolled:
        return [*self.replaced, self.die][0]


def throws(race: StreetRace, player: str) -> list[Throw]:
    found = []
    for current in (it for it in race.rounds if it.stood(player)):
        before, replaced = current.before, []
        total, durability = running_race(before).totals[player], before.race_durability(player)
        for die in (it for it in current.dice if it.player == player):
            if die.fate == "rerolled":
                replaced.append(die)
            elif die.fate == "stood":
                found.append(Throw(current, die, replaced, total, durability))
                total += die.result or 0
                durability -= die.face == D8 and before.eight_hurts(current.kind)
                replaced = []
    return found


def ways_to_score(leg: Round, player: str, least: int) -> tuple[int, int]:
    """How many rolls score this much and leave the car running, and how many rolls there are."""
    state = leg.before
    stats = [state.race_stat(player, it) for it in state.next_checks()]
    rolls = list(product(FACES, repeat=len(stats)))
    ways = sum(
        sum(map(check_result, stats, faces)) >= least
        and faces.count(D8) < state.race_durability(player)
        for faces in rolls
    )
    return ways, len(rolls)


def total_with(race: StreetRace, player: str, mods: Sequence[str]) -> int:
    """What a car that finished would have scored on the same dice, with these mods instead."""
    car = clone(race.grid).raced_car(player)
    car.mods = list(mods)
    return race.totals[player] + sum(
        check_result(race.grid.stat(car, die.stat), die.face) - (die.result or 0)
        for leg in race.rounds
        if leg.kind == "leg"
        for die in leg.stood(player)
    )


def total_without_rerolls(race: StreetRace, player: str) -> int | None:
    """For a car that finished. None if the first faces would have wrecked it."""
    own = [it for it in throws(race, player) if it.round.kind != "tiebreak"]
    if sum(it.first.face == D8 for it in own) >= race.grid.race_durability(player):
        return None
    return race.totals[player] + sum(
        check_result(it.first.against or 0, it.first.face) - (it.die.result or 0) for it in own
    )


def legends_if_won(last: StreetState, race: StreetRace, player: str) -> list[str]:
    """Who takes the title if this driver wins that race and its cash, and all else stays."""
    state = clone(last)
    pot = sum(cash_in(it.stakes) for it in race.setup.entrants.values())
    paid = (race.reward or reward(race.state, running_race(race.state))).total
    for winner in race.winners:
        state.players[winner].respect -= paid
        state.players[winner].cash -= pot
    state.players[player].respect += paid
    state.players[player].cash += pot if race.winners else 0
    return best(titles.final_respect(state))


def titles_if_kept(last: StreetState, payer: str, payee: str, amount: int) -> dict[str, list[str]]:
    """Who takes each title if this payment is never made. The shop is a `payee` of no name."""
    state = clone(last)
    state.players[payer].cash += amount
    if payee:
        state.players[payee].cash -= amount
    return titles.holders(state)
