"""How the shared events change the state."""

from ledger.model import events as e
from ledger.model.kinds import Dispatch, Event
from ledger.model.state import GameState

evolve: Dispatch[GameState, None] = Dispatch()


@evolve.on(e.Noted, e.Adjusted, e.Checked, e.DieRolled, e.TotalClaimed)
def record_only(state: GameState, event: Event) -> None:
    """The event is part of the record, and changes no sheet."""


@evolve.on(e.GameStarted)
def game_started(state: GameState, event: e.GameStarted) -> None:
    state.title = event.title


@evolve.on(e.PackLoaded)
def pack_loaded(state: GameState, event: e.PackLoaded) -> None:
    state.packs.append(event.label)


@evolve.on(e.RuleSet)
def rule_set(state: GameState, event: e.RuleSet) -> None:
    state.rules[event.name] = event.value


@evolve.on(e.SessionStarted)
def session_started(state: GameState, event: e.SessionStarted) -> None:
    state.session, state.session_date, state.session_title = event.number, event.date, event.title


@evolve.on(e.AwayChanged)
def away_changed(state: GameState, event: e.AwayChanged) -> None:
    state.players[event.player].away = event.away


@evolve.on(e.PassChanged)
def pass_changed(state: GameState, event: e.PassChanged) -> None:
    state.players[event.player].passed_in = state.turn if event.passed else None


@evolve.on(e.Renamed)
def renamed(state: GameState, event: e.Renamed) -> None:
    state.players[event.player].name = event.name


@evolve.on(e.Nicknamed)
def nicknamed(state: GameState, event: e.Nicknamed) -> None:
    state.players[event.player].nicknames += (event.nickname,)


@evolve.on(e.TitleAwarded)
def title_awarded(state: GameState, event: e.TitleAwarded) -> None:
    player = state.players[event.player]
    player.awarded += (event.title,)
    if event.title not in player.titles:
        player.titles.append(event.title)


@evolve.on(e.PlayerNamed)
def player_named(state: GameState, event: e.PlayerNamed) -> None:
    state.players[event.player].person = event.person


@evolve.on(e.Recalled)
def recalled(state: GameState, event: e.Recalled) -> None:
    player = state.players[event.player]
    if run := event.run:
        runs = {it.run: it for it in (*player.runs, run)}
        player.runs = tuple(runs[it] for it in sorted(runs))
        player.titles += [it for it in run.titles if it not in player.titles]
    if met := event.meetings:
        for side, new in ((player, met), (state.players[met.other], met.mirrored(player.id))):
            side.meetings = tuple({it.other: it for it in (*side.meetings, new)}.values())
    if bond := event.bond:
        bonds = {(it.run, it.other): it for it in (*player.old_bonds, bond)}
        player.old_bonds = tuple(bonds[it] for it in sorted(bonds))


@evolve.on(e.GameEnded)
def game_ended(state: GameState, event: e.GameEnded) -> None:
    state.ended = True
