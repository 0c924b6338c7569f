"""What a driver may do from their own seat, and when."""

from ledger.games.street.choices import is_settled
from ledger.games.street.features.aftermath import ClaimPrize, Take
from ledger.games.street.features.car_by_car import RollOne
from ledger.games.street.features.common import waiting_for
from ledger.games.street.features.dealing import Trade
from ledger.games.street.features.definitions import Define, only_adds
from ledger.games.street.features.drafting import AgreeLength, next_to_play
from ledger.games.street.features.lineup import OpenRace, SetCourse
from ledger.games.street.features.rerolls import LateReroll
from ledger.games.street.features.rolls import Roll
from ledger.games.street.features.scenes import PlayScene
from ledger.games.street.features.wagers import Wager
from ledger.games.street.state import StreetState
from ledger.model.kinds import Command


def drivers(state: StreetState) -> list[str]:
    return state.open_race.drivers if state.open_race else []


def is_shared(state: StreetState, command: Command, player: str) -> bool:
    """Whether the player may send a line that does not bear their name alone."""
    match command:
        case OpenRace():
            return [it.player for it in command.seats] == [player]
        case SetCourse() | AgreeLength() | Wager():
            return player in drivers(state)
        case ClaimPrize() | Take():
            return any(it.player == player and it.kind != "learn" for it in state.debts)
        case Roll() | RollOne():  # A lone driver rolls for the Stranger too.
            return drivers(state) == [player]
        case PlayScene():
            return player in command.players
    return isinstance(command, Define) and only_adds(state.catalog, command)


def parties(state: StreetState, command: Command) -> list[str]:
    """Whoever has a say in it."""
    if isinstance(command, Trade):
        return [command.other]
    reopens = isinstance(command, LateReroll) and is_settled(state)
    return state.race.drivers if state.race and (reopens or isinstance(command, Wager)) else []


def undecided(state: StreetState) -> list[str]:
    """Those whom the start roll would shut out of the race."""
    return waiting_for(state) if state.open_race and state.open_race.phase == "setup" else []


def waits_for(state: StreetState, command: Command) -> list[str]:
    return undecided(state) if isinstance(command, Roll | RollOne) else []


def waited_on(state: StreetState) -> list[str]:
    """While a race is open. Its course and the Stranger's dice are for its drivers to give."""
    race = state.open_race
    assert race
    if not race.course and (race.length or race.drafted):
        return [*undecided(state), next_to_play(race)]
    return undecided(state) or [it for it in race.to_roll if it in state.players] or race.drivers
