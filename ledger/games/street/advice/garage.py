"""Prizes, tunes and purchases, each tried one to one against the rivals' current cars."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from ledger.games.street.content import MOD_EFFECTS
from ledger.games.street.features.aftermath import prize_options
from ledger.games.street.features.tuning import INSTALL_FEE, REMOVAL_FEE
from ledger.games.street.odds import typical
from ledger.games.street.odds.cars import Runner
from ledger.games.street.odds.duels import Duels
from ledger.games.street.state import STRANGER, STRANGER_STAT, Car, StreetState, stock

LEGS = typical.legs_for(2)


class Change(NamedTuple):
    """`win` is by rival. With no mod named, it is a change of car: a `bought` one or one owned."""

    car: Car
    win: dict[str, float]
    cost: int = 0
    install: str | None = None
    remove: str | None = None
    bought: bool = False

    @property
    def worth(self) -> float:
        return sum(self.win.values())


def on_offer(state: StreetState, player: str) -> list[str]:
    """The mods that a winner may choose among, as a prize or from a loser."""
    mods: list[str] = []
    for debt in state.debts:
        if debt.player == player and debt.loser:
            mods += state.players[debt.loser].all_mods()
        elif debt.player == player and debt.kind == "prize":
            mods += prize_options(state) or state.catalog.mods
    return list(dict.fromkeys(mods))


class Garage:
    """Every car is taken to be repaired. With no rival, the Stranger stands in."""

    def __init__(self, state: StreetState, player: str) -> None:
        self._state, self._driver = state, state.players[player]
        self._courses = typical.courses(state, LEGS)
        self._duels = Duels(state.eight_hurts("tiebreak"))
        self._rivals = {
            it.id: self._runners(self._figures(car), it.skill)
            for it in map(state.players.__getitem__, state.present())
            if it.id != player and (car := it.current_car or next(iter(it.cars.values()), None))
        } or {STRANGER: self._runners(dict.fromkeys(MOD_EFFECTS, STRANGER_STAT), STRANGER_STAT)}
        car = self._driver.current_car or next(iter(self._driver.cars.values()), None)
        self.now = Change(car, self._wins(car)) if car else None

    def fittings(self, mods: Iterable[str]) -> list[Change]:
        """The best way to fit each mod: in a free slot, or in place of another."""
        ways = (max(self._ways(it), key=lambda it: it.worth, default=None) for it in mods)
        return _best_first(filter(None, ways))

    def changes(self) -> list[Change]:
        found = self.fittings(dict.fromkeys(self._driver.spares))
        if now := self.now:
            found += [self._refit(now.car, None, it) for it in dict.fromkeys(now.car.mods)]
            others = (it for it in self._driver.cars.values() if it is not now.car)
            found += [Change(it, self._wins(it)) for it in others]
        for model in self._state.catalog.models.values():
            if model.price is not None:
                car = stock(model)
                found.append(Change(car, self._wins(car), model.price, bought=True))
        return _best_first(found)

    def _ways(self, mod: str) -> Iterator[Change]:
        if not self.now:
            return
        car = self.now.car
        slots = self._state.slots(car)
        if slots is None or len(car.mods) < slots:
            yield self._refit(car, mod, None)
        else:
            yield from (self._refit(car, mod, it) for it in dict.fromkeys(car.mods) if it != mod)

    def _refit(self, car: Car, install: str | None, remove: str | None) -> Change:
        mods = [*car.mods, install] if install else list(car.mods)
        if remove:
            mods.remove(remove)
        car = replace(car, mods=mods)
        cost = INSTALL_FEE * bool(install) + REMOVAL_FEE * bool(remove)
        return Change(car, self._wins(car), cost, install, remove)

    def _figures(self, car: Car) -> dict[str, int]:
        return {it: self._state.stat(car, it) for it in MOD_EFFECTS}

    def _runners(self, figures: dict[str, int], skill: int) -> list[Runner]:
        """One for each course. The dice are sorted, so that cars with like stats share tables."""
        start = (skill, self._state.eight_hurts("start"))
        dice = (sorted((figures[it], True) for it in checks) for checks in self._courses)
        return [Runner(0, figures["durability"], skill, (*it, start)) for it in dice]

    def _wins(self, car: Car) -> dict[str, float]:
        own = self._runners(self._figures(car), self._driver.skill)
        return {
            rival: sum(
                weight * self._duels.win(mine, theirs)
                for weight, mine, theirs in zip(self._courses.values(), own, cars, strict=True)
            )
            for rival, cars in self._rivals.items()
        }


def _best_first(changes: Iterable[Change]) -> list[Change]:
    return sorted(changes, key=lambda it: (-round(it.worth, 9), it.cost))
