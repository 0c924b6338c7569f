"""The turn's card, and each racer's line: Rest, Race, Train or the event."""

from ledger.errors import Refusal
from ledger.games.stride import cards
from ledger.games.stride import commands as c
from ledger.games.stride import events as e
from ledger.games.stride.content import STATS, Stat
from ledger.games.stride.rules import racing, resolution
from ledger.games.stride.rules.base import StrideDraft, decide, racer_of
from ledger.games.stride.state import Racer, StrideState
from ledger.games.table import rules as table
from ledger.games.table.events import DieRolled, TotalClaimed
from ledger.words import listed

D3, D6 = 3, 6


@decide.on(c.DrawCard)
def draw_card(draft: StrideDraft, command: c.DrawCard) -> None:
    state = draft.state
    table.require_running(state)
    if state.preseason:
        raise Refusal(
            "preseason",
            "No card is drawn in the pre-season.",
            "Everyone trains: NAME: train speed 3 4",
        )
    if state.card:
        message = f"A turn has one card, and this one's is {cards.label(state.card)}."
        draft.object("second-card", message, "Start the next turn first, or `amend` the card.")
    if command.code in state.drawn - {cards.BLACK}:
        draft.warnings.append(
            f"{cards.label(command.code)} was already drawn this season. It stands."
        )
    _reopen(draft)
    replacing = bool(state.card)
    draft.emit(e.CardDrawn(command.code))
    for player, plan in list(state.plans.items()):
        if _ruled_out(state, state.players[player], plan) or (
            replacing and plan.action == "attend"
        ):
            draft.emit(e.Withdrawn(player, "card"))
            draft.warnings.append(
                f"The card rules out {state.name(player)}'s line, so a new one is owed."
            )
    resolution.resolve_if_complete(draft)


@decide.on(c.Go)
def go(draft: StrideDraft, command: c.Go) -> None:
    table.require_turn(draft, command.player)
    state, plan = draft.state, command.plan
    racer = state.players[command.player]
    if racer.catch_up and plan.action == "train" and plan.stat:
        draft.emit(e.CatchUpChanged(racer.id, -1))
        _record_dice(draft, racer, plan, "pre-season")
        resolution.train(draft, racer, plan, plan.stat, 0)
        return
    _pass_up_preseason(draft, racer)
    _reopen(draft)
    _require_allowed(draft, racer, plan)
    if racer.id in state.plans:
        draft.emit(e.Withdrawn(racer.id, "replaced"))
    _record_dice(draft, racer, plan, plan.action)
    draft.emit(e.Declared(racer.id, plan))
    resolution.resolve_if_complete(draft)


@decide.on(c.Ready)
def ready(draft: StrideDraft, command: c.Ready) -> None:
    racer = racer_of(draft.state, command.player)
    if not racer.catch_up:
        raise Refusal(
            "no-change", f"{racer.name} has no pre-season left to pass up.", "See `status`."
        )
    _pass_up_preseason(draft, racer)


def _pass_up_preseason(draft: StrideDraft, racer: Racer) -> None:
    if racer.catch_up:
        draft.emit(e.CatchUpChanged(racer.id, -racer.catch_up))


def _reopen(draft: StrideDraft) -> None:
    if draft.state.resolved:
        draft.emit(e.TurnReopened())


def _ruled_out(state: StrideState, racer: Racer, plan: c.Plan) -> bool:
    if plan.action == "rest":
        return state.event.rest == "closed" and not racer.injured
    return plan.action == "train" and plan.stat in state.event.closes


def _require_allowed(draft: StrideDraft, racer: Racer, plan: c.Plan) -> None:
    state, card = draft.state, draft.state.event
    if state.preseason and plan.action != "train":
        raise Refusal(
            "preseason",
            "The pre-season is for training only.",
            f"For example: {racer.name}: train speed 3 4",
        )
    if racer.injured and plan.action != "rest":
        draft.object(
            "injured",
            f"{racer.name} is injured, and must Rest this turn.",
            f"Type: {racer.name}: rest",
        )
    if _ruled_out(state, racer, plan):
        closed = f"{plan.stat.title()} training" if plan.stat else "Rest"
        options = [f"train {stat}" for stat in STATS if stat not in card.closes]
        options.append("race")
        if card.rest != "closed":
            options.append("rest")
        if card.offer:
            options.append("attend")
        message = f"{closed} is closed this turn: {card.title} ({cards.label(state.card)})."
        draft.object("closed", message, f"Still open: {listed(options, 'or')}.")
    if plan.action == "race":
        _require_may_race(draft, racer, plan)
    elif plan.action == "attend":
        _require_offered(draft, racer, plan)
    elif plan.action == "rest" and state.card:
        if card.rest == "d3" and not plan.dice and not racer.injured:
            raise Refusal(
                "missing-die",
                "This turn, Rest clears only a d3.",
                f"Add the die: {racer.name}: rest 2",
            )
        if card.rest != "d3" and plan.dice:
            raise Refusal("dice-count", "Rest takes no die this turn.", "").with_suggestion(
                f"{racer.name}: rest"
            )


def _require_may_race(draft: StrideDraft, racer: Racer, plan: c.Plan) -> None:
    state, fixture = draft.state, draft.state.fixture
    assert fixture
    if not state.may_enter(racer.id, fixture):
        qualifiers = listed((state.calendar[date].name for date in fixture.qualifiers), "or")
        message = (
            f"The {fixture.name} is only for a winner of a qualifier ({qualifiers}), and "
            f"{racer.name} is none."
        )
        draft.object("not-qualified", message, "Train or rest instead.")
    if plan.total is not None:
        scores = racing.score_counts(list(racer.stats.values()), state.weights(fixture))
        if plan.total not in scores:
            message = f"No dice could make {plan.total} for {racer.name} in a {fixture.distance}."
            raise Refusal(
                "impossible-total", message, f"Type the four dice; the most is {max(scores)}."
            )


def _require_offered(draft: StrideDraft, racer: Racer, plan: c.Plan) -> None:
    state, card = draft.state, draft.state.event
    if not state.card:
        raise Refusal(
            "nothing-to-attend", "This turn's card is not in yet.", "First type it, as in: card 6H"
        )
    if not card.offer:
        message = f"There is nothing to attend: {cards.label(state.card)} offers nothing to do."
        raise Refusal("nothing-to-attend", message, "Rest, race or train instead.")
    if len(plan.dice) != (1 if card.die else 0):
        die = f"a d{card.die}" if card.die else "no die"
        example = f"{racer.name}: attend 4" if card.die else f"{racer.name}: attend"
        raise Refusal("missing-die", f"{card.title} takes {die}.", f"For example: {example}")
    lowest = [stat for stat, value in racer.stats.items() if value == min(racer.stats.values())]
    options = {"blackout": lowest, "choice": [stat for _, stat in card.choices]}.get(card.offer)
    if options and (plan.stat not in options if plan.stat else len(options) > 1):
        what = f"{racer.name}'s lowest stat" if card.offer == "blackout" else "one stat"
        message = f"{card.title} raises {what}: {listed((it.title() for it in options), 'or')}."
        raise Refusal("which-stat", message, f"For example: {racer.name}: attend {options[0]}")
    only_stat = "stamina" if card.offer == "snack" else card.stat
    if not options and plan.stat not in (None, only_stat):
        raise Refusal("which-stat", f"{card.title} has no choice of stat.", card.about)


def _record_dice(draft: StrideDraft, racer: Racer, plan: c.Plan, purpose: str) -> None:
    card = draft.state.event
    if plan.total is not None:
        draft.emit(TotalClaimed(racer.id, purpose, plan.total))
    checks: tuple[Stat, ...] = ()
    if plan.action == "race":
        checks = STATS
    elif plan.action == "attend" and card.offer == "contest" and card.stat:
        checks = (card.stat,)
    if checks:
        for stat, face in zip(checks, plan.dice, strict=False):
            against = racer.stats[stat]
            result = table.check_result(against, face.value)
            draft.emit(
                DieRolled(
                    racer.id, purpose, racing.D8, face.value, stat, against, result, face.by_program
                )
            )
    else:
        table.roll_all(draft, racer.id, purpose, D3 if plan.action == "rest" else D6, plan.dice)
