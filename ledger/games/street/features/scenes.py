"""Scenes, which add to a race's reward."""

from itertools import combinations

from ledger.games.common.rulebook import joined
from ledger.games.street import events as e
from ledger.games.street.features.common import driver_of
from ledger.games.street.features.lineup import read_company
from ledger.games.street.rulebook import StreetDraft, StreetScope, decide, grammar, spell
from ledger.games.street.state import StreetState
from ledger.language.text import first_word, fold, unreadable
from ledger.model.errors import Readings
from ledger.model.kinds import Command

_SCENE = "scene Ahmed, Juniper at Danny's Diner: Nobody picks up the bill."
_MOST_OFFERED = 4  # drivers, whose every cast can be listed


class PlayScene(Command, frozen=True, tag="scene/1"):
    id: str
    players: tuple[str, ...]
    place: str = ""
    text: str = ""


STORED = (PlayScene,)


@grammar.table("scene", _SCENE, "free-after-colon")
def read_scene(scope: StreetScope, text: str) -> PlayScene:
    head, _, words = text.partition(":")
    head, words = head.strip(), words.strip()
    has_cast = head and (first_word(head)[0] != "at" or _opens_with_a_driver(scope, head))
    if not has_cast and "," not in head:
        place = first_word(head)[1]
        return PlayScene(scope.new_id(), _both_drivers(scope.state, place, words), place, words)
    cast, place = read_company(scope, head, ["{driver}"], _SCENE)
    return PlayScene(scope.new_id(), tuple(it["driver"] for it in cast), place, words)


def _opens_with_a_driver(scope: StreetScope, head: str) -> bool:
    return any(fold(head).startswith(fold(it.name)) for it in scope.state.players.values())


def _both_drivers(state: StreetState, place: str, text: str) -> tuple[str, ...]:
    """The cast of a scene that lists none. It decides the reward, so it is never guessed."""
    drivers = tuple(state.open_race.drivers) if state.open_race else ()
    if len(drivers) in (1, 2):
        return drivers
    if not drivers or len(drivers) > _MOST_OFFERED:
        raise unreadable("Who is in the scene? List them before the colon.", _SCENE)
    casts = (it for size in range(len(drivers), 1, -1) for it in combinations(drivers, size))
    raise Readings([[spell_scene(state, PlayScene("", it, place, text))] for it in casts])


@decide.on(PlayScene)
def play_scene(draft: StreetDraft, command: PlayScene) -> None:
    for player in command.players:
        driver_of(draft.state, player)
    race = draft.state.open_race
    under_way = race and race.phase != "setup" and set(command.players) & set(race.drivers)
    if under_way:
        message = "The race has started, and its scenes come before the start roll."
        draft.object("started", message, "If it was only forgotten, `insert` it before `start`.")
    draft.emit(e.ScenePlayed(command.id, command.players, command.place, command.text))
    if under_way:
        draft.emit(e.SceneCounted(command.id))


@spell.on(PlayScene)
def spell_scene(state: StreetState, command: PlayScene) -> str:
    cast = ", ".join(map(state.name, command.players))
    head = joined("scene", cast, command.place and f"at {command.place}")
    return f"{head}: {command.text}" if command.text else head
