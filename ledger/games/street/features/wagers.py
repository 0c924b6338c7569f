"""Placing stakes."""

from ledger.games.street import events as e
from ledger.games.street.events import Asset
from ledger.games.street.features import holdings
from ledger.games.street.features.assets import WAGER_EXAMPLE, read_assets, spell_assets
from ledger.games.street.features.common import driver_of, see_sheet
from ledger.games.street.features.lineup import in_setup
from ledger.games.street.rulebook import StreetDraft, StreetScope, decide, grammar, spell
from ledger.games.street.state import STRANGER, Driver, StreetState
from ledger.language.text import fold, unreadable
from ledger.model.errors import Refusal
from ledger.model.kinds import Command


class Wager(Command, frozen=True, tag="wager/1"):
    """With no player, every driver in the race stakes the same."""

    player: str | None
    stakes: tuple[Asset, ...]


STORED = (Wager,)


@grammar.player("wager bet stake", "NAME: wager $500, mod Turbo Kit")
def read_wager(scope: StreetScope, player: str, text: str) -> Wager:
    return Wager(player, read_assets(scope, player, text, staking=True).value)


@grammar.table("wager", "wager $100 each")
def read_common_wager(scope: StreetScope, text: str) -> Wager:
    stakes, _, each = text.rpartition(" ")
    race = scope.state.open_race
    if fold(each) != "each":
        raise unreadable(
            "Say who wagers, or end the line with `each`.", f"wager $100 each, or {WAGER_EXAMPLE}"
        )
    if not race:
        raise Refusal("no-race", "No race is open.", "Open one with: race NAME, NAME")
    return Wager(None, read_assets(scope, race.drivers[0], stakes, staking=True).value)


@decide.on(Wager)
def wager(draft: StreetDraft, command: Wager) -> None:
    race = in_setup(draft, "wagers are placed")
    if STRANGER in race.entrants:
        raise Refusal("lone-wager", "There is no wager against the Stranger.", "Go on to `start`.")
    for player in [command.player] if command.player else race.drivers:
        driver = driver_of(draft.state, player)
        if player not in race.entrants:
            raise Refusal(
                "not-racing", f"{driver.name} is not in this race.", "Only its drivers wager."
            )
        for stake in command.stakes:
            _require_stakeable(draft, driver, stake)
            draft.emit(e.WagerPlaced(player, stake))


def _require_stakeable(draft: StreetDraft, driver: Driver, stake: Asset) -> None:
    if stake.kind == "cash":
        holdings.require_cash(draft, driver, stake.amount, "This wager")
    elif stake.kind != "any mod":
        holdings.require_unstaked(draft.state, driver, stake)
    if stake.kind in ("mod", "any mod"):
        staked = [
            it for it in holdings.stakes_of(draft.state, driver) if it.kind in ("mod", "any mod")
        ]
        if len(driver.all_mods()) <= len(staked):
            raise Refusal(
                "not-owned", f"{driver.name} has no mod left to stake.", see_sheet(driver)
            )


@spell.on(Wager)
def spell_wager(state: StreetState, command: Wager) -> str:
    stakes = spell_assets(state, command.stakes)
    if command.player:
        return f"{state.name(command.player)}: wager {stakes}"
    return f"wager {stakes} each"
