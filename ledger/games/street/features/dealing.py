"""Selling to the shop and trading between drivers. Neither is an action."""

from ledger.games.common.rulebook import joined
from ledger.games.street import events as e
from ledger.games.street.events import Asset
from ledger.games.street.features import holdings
from ledger.games.street.features.assets import TRADE_EXAMPLE, read_assets, spell_assets
from ledger.games.street.features.common import driver_of
from ledger.games.street.rulebook import StreetDraft, StreetScope, decide, grammar, spell
from ledger.games.street.state import Driver, StreetState
from ledger.language.names import Found
from ledger.language.numbers import money_slot
from ledger.language.slots import Slot, read_slots
from ledger.language.text import unreadable
from ledger.model.errors import Gap, MissingFigure, Refusal, ending
from ledger.model.kinds import Command
from ledger.model.words import dollars


class Sell(Command, frozen=True, tag="sell/1"):
    player: str
    asset: Asset
    price: int | None = None


class Trade(Command, frozen=True, tag="trade/1"):
    player: str
    other: str
    gives: tuple[Asset, ...]
    gets: tuple[Asset, ...] = ()


STORED = (Sell, Trade)


def _read_deal(
    scope: StreetScope, player: str, text: str, forms: list[str], example: str
) -> tuple[Trade, int | None]:
    """The deal, whose `other` is empty for the shop, and any price."""

    def side(owner: str, text: str) -> Found[str]:
        return Found(text, *read_assets(scope, owner, text)[1:])

    slots: dict[str, Slot] = {
        "gives": lambda text, _: side(player, text),
        "gets": lambda text, earlier: side(earlier["other"], text),
        "other": scope.players,
        "price": money_slot,
    }
    parts = read_slots(text, forms, example, **slots).values
    other = parts.get("other", "")
    gets = read_assets(scope, other, parts["gets"]).value if "gets" in parts else ()
    deal = Trade(player, other, read_assets(scope, player, parts["gives"]).value, gets)
    return deal, int(parts["price"]) if "price" in parts else None


@grammar.player("trade", "NAME: trade mod Turbo Kit, $50 to Juniper for car Junker")
def read_trade(scope: StreetScope, player: str, text: str) -> Trade:
    forms = [
        "{gives} to {other} for {gets}",
        "{gives} with {other} for {gets}",
        "{gives} to {other}",
    ]
    return _read_deal(scope, player, text, forms, TRADE_EXAMPLE)[0]


@grammar.player("give", "NAME: give $100 to Juniper")
def read_give(scope: StreetScope, player: str, text: str) -> Trade:
    return read_trade(scope, player, text)


@grammar.player("sell", "NAME: sell mod Turbo Kit")
def read_sell(scope: StreetScope, player: str, text: str) -> Sell | Trade:
    example = "Ahmed: sell car Coupe for $400"
    forms = ["{gives} to {other} for {gets}", "{gives} for {price}", "{gives}"]
    deal, price = _read_deal(scope, player, text, forms, example)
    if deal.other:
        return deal
    asset, *more = deal.gives
    if more or asset.kind not in ("mod", "car"):
        raise unreadable("The shop buys one mod or one car at a time.", example)
    return Sell(player, asset, price)


@decide.on(Sell)
def sell(draft: StreetDraft, command: Sell) -> None:
    state, asset, price = draft.state, command.asset, command.price
    driver = driver_of(state, command.player)
    holdings.release(draft, driver, asset)
    name = state.asset_name(asset)
    if asset.kind == "car":
        _require_not_wrecked(draft, driver, asset)
        if price is None:
            message = "A car has no listed resale value: the table states its price."
            opening = f"{driver.name}: sell car {name} for"
            gap = Gap(f"What does the shop pay for the {name}?", "amount-answer", ending(opening))
            raise Refusal("no-price", message, f"For example: {opening} $400").asking(gap)
    elif (value := state.catalog.mods[asset.id].value) is not None:
        if price not in (None, value):
            message = f"The shop pays the listed value of {name}, which is {dollars(value)}."
            draft.object("listed-value", message, f"Type: {driver.name}: sell mod {name}")
        price = value if price is None else price
    elif price is None:
        raise MissingFigure("value", name, f"define mod {name}: value")
    draft.emit(e.Sold(driver.id, asset))
    draft.emit(e.CashChanged(driver.id, price, "sale"))


@decide.on(Trade)
def trade(draft: StreetDraft, command: Trade) -> None:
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


def _received(draft: StreetDraft, driver: Driver, asset: Asset) -> int:
    handed = (it for it in draft.events if isinstance(it, e.HandedOver))
    return sum(event.taker == driver.id and event.asset == asset for event in handed)


def _require_not_wrecked(draft: StreetDraft, driver: Driver, asset: Asset) -> None:
    if driver.cars[asset.id].wrecked:
        name = draft.state.asset_name(asset)
        draft.object(
            "wrecked",
            f"{driver.name}'s {name} is Wrecked, and a Wrecked car cannot be exchanged for cash.",
            f"Give it away, swap it, or first type: {driver.name}: repair {name}",
        )


@spell.on(Sell)
def spell_sell(state: StreetState, command: Sell) -> str:
    price = "" if command.price is None else f"for {dollars(command.price)}"
    return joined(
        f"{state.name(command.player)}: sell", spell_assets(state, (command.asset,)), price
    )


@spell.on(Trade)
def spell_trade(state: StreetState, command: Trade) -> str:
    deal = f"{spell_assets(state, command.gives)} to {state.name(command.other)}"
    deal = (
        f"trade {deal} for {spell_assets(state, command.gets)}" if command.gets else f"give {deal}"
    )
    return f"{state.name(command.player)}: {deal}"
