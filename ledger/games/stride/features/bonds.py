"""Bonds, and how each side sees theirs."""

from ledger.games.common.rulebook import closed
from ledger.games.common.rules import require_players
from ledger.games.stride import events as e
from ledger.games.stride.features.common import place_of, racer_of
from ledger.games.stride.rulebook import StrideDraft, StrideScope, decide, grammar, spell
from ledger.games.stride.state import Pair, StrideState, pair
from ledger.language.slots import free_text, read_slots
from ledger.language.text import unreadable, without_stop
from ledger.model.errors import Gap
from ledger.model.kinds import Command

_BOND = "bond Snake Stomper, Sand Shark"
_SEES = "Sand Shark: sees Snake Stomper as a rival"


class Bond(Command, frozen=True, tag="bond/1"):
    players: tuple[str, str]


class Sees(Command, frozen=True, tag="sees/1"):
    player: str
    other: str
    text: str


STORED = (Bond, Sees)


@grammar.table("bond", _BOND)
def read_bond(scope: StrideScope, text: str) -> Bond:
    names = [name for name in text.split(",") if name.strip()]
    if len(names) == 1:
        forms = [f"{{first}} {joiner} {{second}}" for joiner in ("and", "with", "&")]
        players = list(
            read_slots(
                text, forms, _BOND, first=scope.players, second=scope.players
            ).values.values()
        )
    else:
        players = [scope.players.find(name) for name in names]
    if len(players) != 2 or players[0] == players[1]:
        raise unreadable("A bond is between two racers.", _BOND)
    return Bond((players[0], players[1]))


@grammar.player("bond", "NAME: bond with Sand Shark")
def read_own_bond(scope: StrideScope, player: str, text: str) -> Bond:
    other = read_slots(text, ["with {other}", "{other}"], _BOND, other=scope.players).parts["other"]
    return read_bond(scope, f"{scope.state.name(player)}, {other.label}")


@grammar.player("sees see", "NAME: sees Snake Stomper as a rival", "free-until-repeated")
def read_sees(scope: StrideScope, player: str, text: str) -> Sees:
    forms = ["{other} as {words}"]
    parts = read_slots(
        without_stop(text), forms, _SEES, other=scope.players, words=free_text
    ).values
    if parts["other"] == player:
        raise unreadable("A bond is with someone else.", _SEES)
    return Sees(player, parts["other"], parts["words"])


def _together(state: StrideState, players: Pair) -> bool:
    first, second = (place_of(state, player) for player in players)
    return first is not None and first == second


def has_bond(state: StrideState, players: Pair) -> bool:
    """One proposed in this turn holds only while the two stay together."""
    return players in state.bonds or (players in state.proposals and _together(state, players))


@decide.on(Bond)
def bond(draft: StrideDraft, command: Bond) -> None:
    state = draft.state
    first, second = (racer_of(state, player) for player in command.players)
    players = pair(first.id, second.id)
    if has_bond(state, players):
        draft.warnings.append(
            f"{first.name} and {second.name} already have a bond, so nothing changes."
        )
        return
    met_before = state.met.get(players, state.turn) < state.turn
    if not met_before and _together(state, players):
        draft.emit(e.BondProposed(players))
        if state.resolved:
            draft.emit(e.Bonded(players, state.turn + 1, rests_on_turn=True))
        return
    if not met_before:
        draft.object(
            "strangers",
            f"{first.name} and {second.name} have never shared a facility, a race or a festival.",
            "Have them train or race together first.",
        )
    draft.emit(e.Bonded(players, state.turn + 1 if state.resolved else state.turn))


@decide.on(Sees)
def sees(draft: StrideDraft, command: Sees) -> None:
    state = draft.state
    require_players(state, command.player, command.other)
    players = pair(command.player, command.other)
    if not has_bond(state, players):
        first, second = state.name(command.player), state.name(command.other)
        message, line = f"{first} and {second} have no bond.", f"bond {first}, {second}"
        gap = Gap(f"{message} Bond them?", "", lambda _: [line], lesson=True)
        draft.object("no-bond", message, f"First type: {line}", gap)
    draft.emit(e.Regarded(command.player, command.other, command.text))


@spell.on(Bond)
def spell_bond(state: StrideState, command: Bond) -> str:
    return f"bond {', '.join(map(state.name, command.players))}"


@spell.on(Sees)
def spell_sees(state: StrideState, command: Sees) -> str:
    return closed(
        f"{state.name(command.player)}: sees {state.name(command.other)} as {command.text}"
    )
