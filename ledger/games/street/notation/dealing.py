"""Reading sales, trades and wagers, and the assets in them."""

import re
from collections.abc import Mapping
from typing import Any

from ledger.errors import Refusal
from ledger.games.street import commands as c
from ledger.games.street.notation.base import StreetScope, cars, grammar, jobs, mods
from ledger.notation.forms import Slot, read_form
from ledger.notation.names import Found, Names
from ledger.notation.numbers import is_money, money, money_slot
from ledger.notation.text import first_word, fold, items, unreadable

_TRADE = "Ahmed: trade mod Turbo Kit, $50 to Juniper for car Junker"
_WAGER = "Ahmed: wager $500, mod Turbo Kit"
_RESPECT = re.compile(r"([0-9]+ ?)?(\[r\]|r|respect)( [0-9]+)?")


def _asset(scope: StreetScope, owner: str, text: str) -> Found:
    driver = scope.state.players[owner]
    kinds: dict[str, Names[str]] = {
        "mod": mods(scope, driver.all_mods()),
        "car": cars(scope, owner),
        "job": jobs(scope, driver.jobs),
    }
    word = first_word(text)[0]
    if not any(names.exact(text) for names in kinds.values()):
        if is_money(text):
            return Found(c.Asset("cash", amount=money(text)), text, 1)
        if fold(text) == "any mod":
            return Found(c.Asset("any mod"), text, 2)
        if _RESPECT.fullmatch(fold(text)):
            message = "Respect is never staked or traded."
            raise Refusal("respect", message, "Use cash, mods, cars or jobs.")
    bare = [f"{{{kind}}}" for kind in kinds]
    labelled = [f"{word} {{{word}}}"] if word in kinds else []
    reading = read_form(text, labelled + bare, _TRADE, **kinds)
    ((kind, found),) = reading.parts.items()
    asset_kind: Any = kind
    return found._replace(value=c.Asset(asset_kind, found.value))


def _assets(scope: StreetScope, owner: str, text: str, staking: bool = False) -> Found:
    found = [_asset(scope, owner, item) for item in items(text)]
    if not found:
        raise unreadable("Cash, a mod, a car or a job is missing.", _WAGER if staking else _TRADE)
    if not staking and any(it.value.kind == "any mod" for it in found):
        raise unreadable("`any mod` is only for wagers: name the mod.", _TRADE)
    label = ", ".join(it.label for it in found)
    return Found(tuple(it.value for it in found), label, sum(it.exact for it in found))


def _deal_slots(scope: StreetScope, player: str) -> dict[str, Slot]:
    def gives(text: str, _earlier: Mapping[str, Any]) -> Found:
        return _assets(scope, player, text)

    def gets(text: str, earlier: Mapping[str, Any]) -> Found:
        return _assets(scope, earlier["other"], text)

    return {"gives": gives, "gets": gets, "other": scope.players, "price": money_slot}


@grammar.player("trade", "NAME: trade mod Turbo Kit, $50 to Juniper for car Junker")
def read_trade(scope: StreetScope, player: str, text: str) -> c.Trade:
    forms = [
        "{gives} to {other} for {gets}",
        "{gives} with {other} for {gets}",
        "{gives} to {other}",
    ]
    parts = read_form(text, forms, _TRADE, **_deal_slots(scope, player)).values
    return c.Trade(player, parts["other"], parts["gives"], parts.get("gets", ()))


@grammar.player("give", "NAME: give $100 to Juniper")
def read_give(scope: StreetScope, player: str, text: str) -> c.Trade:
    return read_trade(scope, player, text)


@grammar.player("sell", "NAME: sell mod Turbo Kit")
def read_sell(scope: StreetScope, player: str, text: str) -> c.Sell | c.Trade:
    example = "Ahmed: sell car Coupe for $400"
    forms = ["{gives} to {other} for {gets}", "{gives} for {price}", "{gives}"]
    parts = read_form(text, forms, example, **_deal_slots(scope, player)).values
    if "other" in parts:
        return c.Trade(player, parts["other"], parts["gives"], parts["gets"])
    asset, *more = parts["gives"]
    if more or asset.kind not in ("mod", "car"):
        raise unreadable("The shop buys one mod or one car at a time.", example)
    return c.Sell(player, asset, parts.get("price"))


@grammar.player("wager bet stake", "NAME: wager $500, mod Turbo Kit")
def read_wager(scope: StreetScope, player: str, text: str) -> c.Wager:
    return c.Wager(player, _assets(scope, player, text, staking=True).value)


@grammar.table("wager", "wager $100 each")
def read_common_wager(scope: StreetScope, text: str) -> c.Wager:
    stakes, _, each = text.rpartition(" ")
    race = scope.state.open_race
    if fold(each) != "each":
        raise unreadable(
            "Say who wagers, or end the line with `each`.", f"wager $100 each, or {_WAGER}"
        )
    if not race:
        raise Refusal("no-race", "No race is open.", "Open one with: race NAME, NAME")
    return c.Wager(None, _assets(scope, race.drivers[0], stakes, staking=True).value)
