"""Before the start: which cards favour whom, and whether the stakes are fair."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger.games.street.events import Asset
from ledger.games.street.odds import Odds, typical
from ledger.games.street.odds.tiebreaks import Tiebreaks
from ledger.games.street.state import StreetState

# A draft is shown in whole points, and its courses of one card end in many ties.
_ROUGH = 4e-3


class Pick(NamedTuple):
    """Cards with the same checks, and the odds if every leg were one of them."""

    cards: list[str]
    odds: Odds


class Bet(NamedTuple):
    """A driver's own `stake`, and the sum of those `against` it, in dollars."""

    win: float
    lose: float
    margin: float
    stake: int
    against: int
    unpriced: list[str]

    @property
    def gain(self) -> float:
        return self.win * self.against - self.lose * self.stake

    @property
    def fair(self) -> float | None:
        """The stake that breaks even against $1; None for a driver who cannot lose."""
        return self.win / self.lose if self.lose > 1e-9 else None


def draft(state: StreetState, player: str) -> list[Pick]:
    """Best first, from the driver's hand if there is one."""
    assert state.race
    hand = state.players[player].hand if state.rule("hands") == "on" else []
    alike: dict[typical.Checks, list[str]] = {}
    for card in typical.known_cards(state):
        if not hand or card.id in hand:
            alike.setdefault(tuple(sorted(card.checks)), []).append(card.name)
    legs, tiebreaks = typical.legs_for(len(state.race.drivers)), Tiebreaks()
    picks = (
        Pick(names, typical.over(state, it * legs, tiebreaks, _ROUGH))
        for it, names in alike.items()
    )
    return sorted(picks, key=lambda it: -it.odds.win[player])


def wager(state: StreetState, player: str) -> Bet:
    """Stakes go back if nobody finishes, so that is neither a win nor a loss."""
    assert state.race
    found, staked, unpriced = typical.of_race(state), dict[str, int](), []
    for driver in state.race.drivers:
        values = list(_values(state, driver))
        staked[driver] = sum(value or 0 for _, value in values)
        unpriced += [state.asset_name(it) for it, value in values if value is None]
    win, own = found.win[player], staked.pop(player)
    lose = sum(found.win.values()) - win
    return Bet(win, lose, found.margin, own, sum(staked.values()), unpriced)


def _values(state: StreetState, player: str) -> Iterator[tuple[Asset, int | None]]:
    assert state.race
    stakes, mods = state.race.entrants[player].stakes, state.catalog.mods
    free = sorted(state.players[player].all_mods(), key=lambda it: mods[it].value or 0)
    for stake in stakes:
        if stake.kind == "mod" and stake.id in free:
            free.remove(stake.id)
    for stake in stakes:
        match stake.kind:
            case "cash":
                yield stake, stake.amount
            case "mod":
                yield stake, mods[stake.id].value
            case "any mod":  # The winner picks, so it is the dearest.
                yield stake, mods[free.pop()].value if free else 0
            case "car":
                yield stake, state.catalog.models[state.car(stake.id).model].price
            case _:
                yield stake, None
