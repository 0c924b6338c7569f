"""Leaving a race that has started."""

from ledger.core.errors import Refusal
from ledger.core.kinds import Command
from ledger.games.grammar import nothing_more
from ledger.games.street import events as e
from ledger.games.street.features.aftermath import finish
from ledger.games.street.features.common import driver_of, open_race
from ledger.games.street.features.rolls import settle
from ledger.games.street.rulebook import StreetDraft, StreetScope, decide, grammar, spell
from ledger.games.street.state import StreetState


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
        raise Refusal("wrong-round", "The race has not started.", "To call it off, type: cancel")
    draft.emit(e.Forfeited(driver.id))
    if race.phase == "tiebreak":
        settle(draft, race, [it for it in race.level if it != driver.id])
    elif not race.running:
        finish(draft, race, None)


@spell.on(Forfeit)
def spell_forfeit(state: StreetState, command: Forfeit) -> str:
    return f"{state.name(command.player)}: forfeit"
