"""Resolving a turn, for everyone at once."""

from itertools import combinations

from ledger.games.common.rules import best, check_result
from ledger.games.stride import events as e
from ledger.games.stride.content import Stat
from ledger.games.stride.events import Move
from ledger.games.stride.features.common import place_of, waiting_for
from ledger.games.stride.features.racing import run_race
from ledger.games.stride.rulebook import StrideDraft
from ledger.games.stride.state import Racer, StrideState, pair
from ledger.model.errors import Doubt
from ledger.model.words import listed

CONTEST_LEAST = 4


def training_gain(total: int) -> int:
    if total >= 10:
        return 2
    return 1 if total >= 7 else 0


def bond_bonus(state: StrideState, player: str, stat: str) -> int:
    partners = [
        other
        for other in state.plans
        if place_of(state, other) == stat
        and state.bonds.get(pair(player, other), state.turn + 1) <= state.turn
    ]
    return len(partners) if state.rule("bond-bonus") == "each" else min(len(partners), 1)


def resolve_if_complete(draft: StrideDraft) -> None:
    state = draft.state
    lines = any(map(state.has_line, state.players))
    begun = lines if state.preseason else state.card and state.present()
    if begun and not state.resolved and not waiting_for(state):
        _resolve(draft)


def resolve_regardless(draft: StrideDraft, doubting: bool) -> None:
    """At `turn` or `end`, with a warning of whatever was missing."""
    state = draft.state
    if not state.turn:
        return
    missing = waiting_for(state)
    skipped = [state.name(player) for player in missing if player not in state.plans]
    unplayed = not state.card and not any(map(state.has_line, state.players))
    lacks = []
    if skipped:
        lacks.append(f"no line from {listed(skipped)}")
    if not state.card and not state.preseason:
        lacks.append("no card (which counts as a black one)")
    if names := [state.name(player) for player in missing if player in state.plans]:
        lacks.append(f"no d3 for {listed(names)} (which counts 1)")
    if lacks or unplayed:
        how = "goes by unplayed," if unplayed else "ends"
        words = f"{state.date} (turn {state.turn}) {how} with {', and '.join(lacks) or 'no line'}."
        draft.warnings.append(Doubt(words) if doubting and (skipped or unplayed) else words)
    if not state.resolved:
        _resolve(draft)


def _resolve(draft: StrideDraft) -> None:
    state = draft.state
    racers = [
        it
        for it in state.players.values()
        if not it.away or it.id in (*state.settled, *state.plans)
    ]
    draft.emit(e.TurnResolving(tuple(racer.id for racer in racers)))
    going: dict[str, list[Racer]] = {"race": [], "attend": []}
    for racer in racers:
        must_rest = racer.injured and not state.has_line(racer.id)
        plan = Move("rest") if must_rest else state.plans.get(racer.id)
        if racer.injured:
            draft.emit(e.InjuryChanged(racer.id, False))
        _spend_turn(draft, racer, plan)
        if plan and plan.action in going:
            going[plan.action].append(racer)
    if state.fixture and going["race"]:
        run_race(draft, state.fixture, going["race"])
    if state.event.offer == "contest" and state.event.stat:
        _hold_contest(draft, state.event.stat, going["attend"])
    # Last, as the race dice were checked against the stats that the turn began with.
    for racer in racers:
        if racer.id in state.snacks:
            _attend(draft, racer, Move("attend", dice=(state.snacks[racer.id],)))
    _meet_and_bond(draft, going["attend"] if state.event.offer == "dare" else [])
    draft.emit(e.TurnResolved())


def _spend_turn(draft: StrideDraft, racer: Racer, plan: Move | None) -> None:
    if not plan:
        draft.emit(e.SatOut(racer.id))
        if draft.state.event.offer == "shoot":
            _tire(draft, racer, 1)
    elif plan.action == "rest":
        _rest(draft, racer, plan)
    elif plan.action == "attend":
        _attend(draft, racer, plan)
    elif plan.stat:
        total = train(draft, racer, plan, plan.stat, bond_bonus(draft.state, racer.id, plan.stat))
        if total < racer.exhaustion and not draft.state.preseason:
            draft.emit(e.InjuryChanged(racer.id, True))
    if plan and plan.action in ("train", "race") and not draft.state.preseason:
        _tire(draft, racer, 1)


def train(draft: StrideDraft, racer: Racer, plan: Move, stat: Stat, bonus: int) -> int:
    roll = plan.total or sum(face.value for face in plan.dice)
    gain = training_gain(roll + bonus)
    draft.emit(e.Trained(racer.id, stat, roll, bonus, gain))
    if gain:
        draft.emit(e.StatChanged(racer.id, stat, gain, "training"))
    return roll + bonus


def _rest(draft: StrideDraft, racer: Racer, plan: Move) -> None:
    draft.emit(e.Rested(racer.id))
    d3 = plan.dice[0].value if plan.dice else 1
    changes = {
        "all": -racer.exhaustion,
        "nothing": 0,
        "d3": -min(d3, racer.exhaustion),
        "closed": 1,
    }
    _tire(draft, racer, changes[draft.state.event.rest])


def _attend(draft: StrideDraft, racer: Racer, plan: Move) -> None:
    card = draft.state.event
    draft.emit(e.Attended(racer.id))
    if card.offer == "lesson" and card.stat:
        draft.emit(e.StatChanged(racer.id, card.stat, 2, "event"))
    elif card.offer == "snack":
        draft.emit(e.StatChanged(racer.id, "stamina", 2, "event"))
        if plan.dice[0].value == 1:
            _tire(draft, racer, 1)
    elif card.offer in ("choice", "blackout"):
        stat = plan.stat or min(racer.stats, key=racer.stats.__getitem__)
        draft.emit(e.StatChanged(racer.id, stat, 1, "event"))
    elif card.offer == "festival":
        _tire(draft, racer, -racer.exhaustion)
    elif card.offer == "shoot":
        _tire(draft, racer, 1)


def _tire(draft: StrideDraft, racer: Racer, change: int) -> None:
    if change:
        draft.emit(e.ExhaustionChanged(racer.id, change))


def _hold_contest(draft: StrideDraft, stat: Stat, racers: list[Racer]) -> None:
    state = draft.state
    runs = []
    for racer in racers:
        value, face = racer.stats[stat], state.plans[racer.id].dice[0].value
        runs.append(e.Run(racer.id, check_result(value, face), (value,)))
    winners = best({run.player: run.score for run in runs if run.score >= CONTEST_LEAST})
    draft.emit(e.ContestHeld(tuple(runs), tuple(winners), state.event.guest))
    for winner in winners:
        draft.emit(e.VpChanged(winner, 1, "contest"))


def _meet_and_bond(draft: StrideDraft, daring: list[Racer]) -> None:
    state = draft.state
    places: dict[str | None, list[str]] = {}
    for player in state.plans:
        places.setdefault(place_of(state, player), []).append(player)
    for place, company in places.items():
        if place and len(company) > 1:
            draft.emit(e.Met(tuple(company)))
    dared = [pair(first.id, second.id) for first, second in combinations(daring, 2)]
    for players in dared + state.proposals:
        if players not in dared and players not in state.met:
            names = listed(map(state.name, players))
            draft.warnings.append(f"{names} did not end up together, so their bond is off.")
        elif players not in state.bonds:
            draft.emit(e.Bonded(players, state.turn + 1, rests_on_turn=True))
