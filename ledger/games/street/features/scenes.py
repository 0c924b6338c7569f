"""Scenes, which add to a race's reward."""

from ledger.core.kinds import Command
from ledger.games.street import events as e
from ledger.games.street.features.common import driver_of
from ledger.games.street.features.lineup import read_company
from ledger.games.street.rulebook import StreetDraft, StreetScope, decide, grammar, spell
from ledger.games.street.state import StreetState
from ledger.games.table.rulebook import joined

_SCENE = "scene Ahmed, Juniper at Danny's Diner: Nobody picks up the bill."


class PlayScene(Command, frozen=True, tag="scene/1"):
    id: str
    players: tuple[str, ...]
    place: str = ""
    text: str = ""


STORED = (PlayScene,)


@grammar.table("scene", _SCENE, "free-after-colon")
def read_scene(scope: StreetScope, text: str) -> PlayScene:
    head, _, words = text.partition(":")
    cast, place = read_company(scope, head, ["{driver}"], _SCENE)
    return PlayScene(scope.new_id(), tuple(it["driver"] for it in cast), place, words.strip())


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
