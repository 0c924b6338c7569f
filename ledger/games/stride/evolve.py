"""How each event changes the state. Nothing here judges."""

from itertools import combinations

from ledger.games.common import evolve as table
from ledger.games.stride import events as e
from ledger.games.stride.content import STATS, Fixture, Setting
from ledger.games.stride.state import Racer, StrideState, pair
from ledger.model.events import TurnStarted
from ledger.model.kinds import Dispatch

evolve: Dispatch[StrideState, None] = Dispatch(table.evolve)
evolve.on(e.Trained, e.Rested, e.Attended, e.SatOut, e.ContestHeld)(table.record_only)

Reversible = e.StatChanged | e.ExhaustionChanged | e.InjuryChanged | e.VpChanged | e.RaceRun


@evolve.on(TurnStarted)
def turn_started(state: StrideState, event: TurnStarted) -> None:
    state.turn, state.card, state.resolved, state.settled = event.number, "", False, ()
    state.plans, state.proposals, state.outcome, state.afterwards = {}, [], [], []
    state.snacks, state.tokens, state.turned_away = {}, {}, {}
    for racer in state.players.values():
        racer.catch_up = 0


@evolve.on(e.Defined)
def defined(state: StrideState, event: e.Defined) -> None:
    if isinstance(event.item, Setting):
        state.setting = event.item
    elif isinstance(event.item, Fixture):
        state.calendar += (event.item,)
    else:
        state.series += (event.item,)


@evolve.on(e.RacerJoined)
def racer_joined(state: StrideState, event: e.RacerJoined) -> None:
    state.players[event.player] = Racer(
        id=event.player,
        name=event.name,
        pronouns=event.pronouns,
        look=event.look,
        house=event.house,
        titles=list(event.titles),
        stats=dict(zip(STATS, event.stats, strict=True)),
        spread=event.stats,
    )


@evolve.on(e.CatchUpChanged)
def catch_up_changed(state: StrideState, event: e.CatchUpChanged) -> None:
    state.players[event.player].catch_up += event.change


@evolve.on(e.CardDrawn)
def card_drawn(state: StrideState, event: e.CardDrawn) -> None:
    state.card, state.snacks = event.code, {}
    state.drawn.add(event.code)


@evolve.on(e.Declared)
def declared(state: StrideState, event: e.Declared) -> None:
    state.plans[event.player] = event.plan
    state.tokens.pop(event.player, None)


@evolve.on(e.TokenPlaced)
def token_placed(state: StrideState, event: e.TokenPlaced) -> None:
    state.tokens[event.player] = event.place
    state.turned_away.pop(event.player, None)


@evolve.on(e.TokenTurnedAway)
def token_turned_away(state: StrideState, event: e.TokenTurnedAway) -> None:
    state.turned_away[event.player] = state.tokens.pop(event.player)


@evolve.on(e.SnackTried)
def snack_tried(state: StrideState, event: e.SnackTried) -> None:
    state.snacks[event.player] = event.face


@evolve.on(e.Withdrawn)
def withdrawn(state: StrideState, event: e.Withdrawn) -> None:
    del state.plans[event.player]


@evolve.on(e.BondProposed)
def bond_proposed(state: StrideState, event: e.BondProposed) -> None:
    state.proposals.append(event.players)


@evolve.on(e.Bonded)
def bonded(state: StrideState, event: e.Bonded) -> None:
    state.bonds[event.players] = event.from_turn
    if event.rests_on_turn:
        state.outcome.append(event)


@evolve.on(e.Regarded)
def regarded(state: StrideState, event: e.Regarded) -> None:
    state.players[event.player].regards[event.other] = event.text


@evolve.on(e.Met)
def met(state: StrideState, event: e.Met) -> None:
    for first, second in combinations(event.players, 2):
        state.met.setdefault(pair(first, second), state.turn)


@evolve.on(e.TurnResolving)
def turn_resolving(state: StrideState, event: e.TurnResolving) -> None:
    state.resolving, state.settled = True, event.players


@evolve.on(e.TurnResolved)
def turn_resolved(state: StrideState, event: e.TurnResolved) -> None:
    state.resolving, state.resolved = False, True
    adjustments, state.afterwards = state.afterwards, []
    for late in adjustments:
        if isinstance(late, e.ExhaustionChanged):
            least = -state.players[late.player].exhaustion
            sheet_changed(state, e.ExhaustionChanged(late.player, max(late.change, least)))
        elif isinstance(late, e.StatChanged):
            sheet_changed(state, late)


@evolve.on(e.TurnReopened)
def turn_reopened(state: StrideState, event: e.TurnReopened) -> None:
    for past in reversed(state.outcome + state.afterwards):
        if isinstance(past, e.Bonded):
            del state.bonds[past.players]
        elif isinstance(past, Reversible):
            _apply(state, past, -1)
    state.met = {players: turn for players, turn in state.met.items() if turn < state.turn}
    state.resolved, state.outcome = False, []


@evolve.on(e.StatChanged, e.ExhaustionChanged, e.InjuryChanged, e.VpChanged, e.RaceRun)
def sheet_changed(state: StrideState, event: Reversible) -> None:
    _apply(state, event, 1)
    if state.resolving:
        state.outcome.append(event)
    elif state.resolved and _is_adjustment(event):
        state.afterwards.append(event)


def _is_adjustment(event: Reversible) -> bool:
    """Of a number that the outcome depends on. Outside a resolution nothing else tires a racer."""
    if isinstance(event, e.StatChanged):
        return event.why == "adjust"
    return isinstance(event, e.ExhaustionChanged)


def _apply(state: StrideState, event: Reversible, sign: int) -> None:
    if isinstance(event, e.RaceRun):
        state.races_run += sign
        for winner in event.winners:
            won = state.players[winner].won
            if sign > 0:
                won.append(event.date)
            else:
                won.remove(event.date)
        return
    racer = state.players[event.player]
    if isinstance(event, e.StatChanged):
        racer.stats[event.stat] += sign * event.change
    elif isinstance(event, e.ExhaustionChanged):
        racer.exhaustion = max(racer.exhaustion + sign * event.change, 0)
    elif isinstance(event, e.VpChanged):
        racer.vp += sign * event.change
    else:
        racer.injured = event.injured if sign > 0 else not event.injured
