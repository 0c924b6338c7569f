"""Who has owned each car and mod, and how it came to them."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from ledger.games.street import events as e
from ledger.games.street.events import Asset
from ledger.model.entries import Step
from ledger.model.events import TurnStarted


class Transfer(NamedTuple):
    """`giver` is empty for a prize, a purchase or a starting car. `price` is any cash paid."""

    entry: int
    turn: int
    asset: Asset
    taker: str
    how: Literal["won", "traded", "prize", "bought", "start"]
    giver: str = ""
    price: int = 0


def transfers(steps: Iterable[Step]) -> Iterator[Transfer]:
    """Cash is among them when it passes between drivers. Copies of a mod are not told apart."""
    turn, paid = 0, {}
    for step in steps:
        for it in step.events:
            if type(it) is TurnStarted:
                turn = it.number
            elif type(it) is e.Traded:
                paid = {it.player: cash_in(it.gives), it.other: cash_in(it.gets)}
            elif type(it) is e.HandedOver and it.why == "trade":
                price = paid[it.taker]
                yield Transfer(step.number, turn, it.asset, it.taker, "traded", it.giver, price)
            elif type(it) is e.HandedOver:
                yield Transfer(step.number, turn, it.asset, it.taker, "won", it.giver)
            elif type(it) is e.PrizeClaimed:
                yield Transfer(step.number, turn, Asset("mod", it.mod), it.player, "prize")
            elif type(it) is e.CarAcquired:
                for asset in (Asset("car", it.car), *(Asset("mod", mod) for mod in it.mods)):
                    how: Literal["bought", "start"] = "bought" if it.bought else "start"
                    yield Transfer(step.number, turn, asset, it.player, how)


def cash_in(assets: Iterable[Asset]) -> int:
    return sum(it.amount for it in assets)
