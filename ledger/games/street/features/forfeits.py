"""Leaving a race: a withdrawal before its first die, and a loss after it."""

from ledger.games.street import events as e
from ledger.games.street.features.aftermath import finish
from ledger.games.street.features.checks import leave_unused
from ledger.games.street.features.common import driver_of, open_race
from ledger.games.street.features.lineup import withdraw
from ledger.games.street.features.rolls import run_round, settle
from ledger.games.street.rulebook import StreetDraft, StreetScope, decide, grammar, spell
from ledger.games.street.state import StreetState
from ledger.language.grammar import nothing_more
from ledger.model.errors import Refusal
from ledger.model.kinds import Command


class Forfeit(Command, frozen=True, tag="forfeit/1"):
    player: str


STORED = (Forfeit,)


@grammar.player("forfeit", "NAME: forfeit")
def read_forfeit(scope: StreetScope, player: str, text: str) -> Forfeit:
    nothing_more(text, "Ahmed: forfeit")
    return Forfeit(player)


@decide.on(Forfeit)
def forfeit(draft: StreetDraft, command: Forfeit) -> None:
    driver, race = driver_of(draft.state, command.player), open_race(draft.state)
    if driver.id not in race.running:
        raise Refusal("not-racing", f"{driver.name} is not running in this race.", "See `status`.")
    if race.phase == "setup":
        withdraw(draft, race, driver.id)
        return
    kind, held = race.next_round, dict(race.held)
    draft.emit(e.Forfeited(driver.id))
    if race.phase == "tiebreak":
        settle(draft, race, [it for it in race.level if it != driver.id])
    elif not race.running:
        finish(draft, race, None)
    for player, roll in held.items():
        if player not in race.held:
            leave_unused(draft, player, kind, roll.dice)
    if race.held and not race.to_roll:
        run_round(draft, race, dict(race.held), judged=True)


@spell.on(Forfeit)
def spell_forfeit(state: StreetState, command: Forfeit) -> str:
    return f"{state.name(command.player)}: forfeit"
