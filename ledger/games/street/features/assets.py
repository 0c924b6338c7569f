"""Lists of cash, mods, cars and jobs, as deals and wagers name them."""

import re

from msgspec import convert

from ledger.games.common.rulebook import joined
from ledger.games.street.events import Asset
from ledger.games.street.features.lookups import cars, jobs, mods
from ledger.games.street.rulebook import StreetScope
from ledger.games.street.state import StreetState
from ledger.language.names import Found, Names
from ledger.language.numbers import is_money, money
from ledger.language.slots import read_slots
from ledger.language.text import first_word, fold, items, unreadable
from ledger.model.errors import Refusal

TRADE_EXAMPLE = "Ahmed: trade mod Turbo Kit, $50 to Juniper for car Junker"
WAGER_EXAMPLE = "Ahmed: wager $500, mod Turbo Kit"
_RESPECT = re.compile(r"([0-9]+ ?)?(\[r\]|r|respect)( [0-9]+)?")


def _asset(scope: StreetScope, owner: str, text: str) -> Found[Asset]:
    driver = scope.state.players[owner]
    kinds: dict[str, Names[str]] = {
        "mod": mods(scope, driver.all_mods()),
        "car": cars(scope, owner),
        "job": jobs(scope, driver.jobs),
    }
    word = first_word(text)[0]
    if not any(names.exact(text) for names in kinds.values()):
        if is_money(text):
            return Found(Asset("cash", amount=money(text)), text, 1)
        if fold(text) == "any mod":
            return Found(Asset("any mod"), text, 2)
        if _RESPECT.fullmatch(fold(text)):
            message = "Respect is never staked or traded."
            raise Refusal("respect", message, "Use cash, mods, cars or jobs.")
    bare = [f"{{{kind}}}" for kind in kinds]
    labelled = [f"{word} {{{word}}}"] if word in kinds else []
    reading = read_slots(text, labelled + bare, TRADE_EXAMPLE, **kinds)
    ((kind, found),) = reading.parts.items()
    return Found(convert({"kind": kind, "id": found.value}, Asset), found.label, found.exact)


def read_assets(
    scope: StreetScope, owner: str, text: str, staking: bool = False
) -> Found[tuple[Asset, ...]]:
    found = [_asset(scope, owner, item) for item in items(text)]
    if not found:
        raise unreadable(
            "Cash, a mod, a car or a job is missing.", WAGER_EXAMPLE if staking else TRADE_EXAMPLE
        )
    if not staking and any(it.value.kind == "any mod" for it in found):
        raise unreadable("`any mod` is only for wagers: name the mod.", TRADE_EXAMPLE)
    label = ", ".join(it.label for it in found)
    return Found(tuple(it.value for it in found), label, sum(it.exact for it in found))


def spell_assets(state: StreetState, things: tuple[Asset, ...]) -> str:
    return ", ".join(joined(it.id and it.kind, state.asset_name(it)) for it in things)
