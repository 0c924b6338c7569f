"""Selling to the shop and trading between drivers. Neither is an action."""

from ledger.errors import MissingFigure, Refusal
from ledger.games.street import commands as c
from ledger.games.street import events as e
from ledger.games.street.rules import holdings
from ledger.games.street.rules.base import StreetDraft, decide, driver_of
from ledger.games.street.state import Driver
from ledger.words import dollars


@decide.on(c.Sell)
def sell(draft: StreetDraft, command: c.Sell) -> None:
    state, asset, price = draft.state, command.asset, command.price
    driver = driver_of(state, command.player)
    holdings.release(draft, driver, asset)
    name = state.asset_name(asset)
    if asset.kind == "car":
        _require_not_wrecked(draft, driver, asset)
        if price is None:
            message = "A car has no listed resale value: the table states its price."
            raise Refusal(
                "no-price", message, f"For example: {driver.name}: sell car {name} for $400"
            )
    elif (value := state.catalog.mods[asset.id].value) is not None:
        if price not in (None, value):
            message = f"The shop pays the listed value of {name}, which is {dollars(value)}."
            draft.object("listed-value", message, f"Type: {driver.name}: sell mod {name}")
        price = value if price is None else price
    elif price is None:
        raise MissingFigure("value", name, f"define mod {name}: value {{}}")
    draft.emit(e.Sold(driver.id, asset))
    draft.emit(e.CashChanged(driver.id, price, "sale"))


@decide.on(c.Trade)
def trade(draft: StreetDraft, command: c.Trade) -> None:
    state = draft.state
    first, second = driver_of(state, command.player), driver_of(state, command.other)
    if first is second:
        raise Refusal(
            "same-player", "A trade takes two drivers.", "Name another driver after `to`."
        )
    sides = (
        (first, second, command.gives, command.gets),
        (second, first, command.gets, command.gives),
    )
    # Each side must hold its part before the deal, not thanks to it.
    for giver, _, assets, in_return in sides:
        holdings.require_cash(draft, giver, sum(asset.amount for asset in assets), "This deal")
        for asset in assets:
            if asset.kind != "cash":
                holdings.require_unstaked(state, giver, asset)
                if holdings.owns(giver, asset) < assets.count(asset):
                    message = f"{giver.name} does not have that many of {state.asset_name(asset)}."
                    raise Refusal("not-owned", message, "List it once for each copy.")
            if asset.kind == "car" and any(other.amount for other in in_return):
                _require_not_wrecked(draft, giver, asset)
    draft.emit(e.Traded(first.id, second.id, command.gives, command.gets))
    moves = [(giver, taker, asset) for giver, taker, assets, _ in sides for asset in assets]
    for giver, _, asset in moves:
        if asset.kind == "car":
            holdings.release(draft, giver, asset)
    # Cars last, so that a mod listed beside its own car is taken out of it first.
    for giver, taker, asset in sorted(moves, key=lambda move: move[2].kind == "car"):
        if asset.kind in ("mod", "job"):
            holdings.release(draft, giver, asset, received=_received(draft, giver, asset))
        leaving = [it.id for owner, _, it in moves if owner is taker and it.kind == "car"]
        holdings.hand_over(draft, giver, taker, asset, "trade", leaving)


def _received(draft: StreetDraft, driver: Driver, asset: c.Asset) -> int:
    handed = (it for it in draft.events if isinstance(it, e.HandedOver))
    return sum(event.taker == driver.id and event.asset == asset for event in handed)


def _require_not_wrecked(draft: StreetDraft, driver: Driver, asset: c.Asset) -> None:
    if driver.cars[asset.id].wrecked:
        name = draft.state.asset_name(asset)
        draft.object(
            "wrecked",
            f"{driver.name}'s {name} is Wrecked, and a Wrecked car cannot be exchanged for cash.",
            f"Give it away, swap it, or first type: {driver.name}: repair {name}",
        )
