"""Each racer's line: Rest, Race, Train, the event or a pass."""

import re
from collections.abc import Iterable

from ledger.games.common.features.players import Pass
from ledger.games.common.rulebook import joined
from ledger.games.common.rules import check_result, require_turn, roll_all
from ledger.games.stride import cards
from ledger.games.stride import events as e
from ledger.games.stride.content import STATS, Stat
from ledger.games.stride.events import Move
from ledger.games.stride.features import racing, resolution
from ledger.games.stride.features.common import D3, D6, racer_of, stat_choices, withdraw
from ledger.games.stride.features.racing import D8
from ledger.games.stride.rulebook import StrideDraft, StrideScope, decide, grammar, spell
from ledger.games.stride.state import Racer, StrideState
from ledger.language import dice
from ledger.language.details import keyword
from ledger.language.dice import Face, spell_sum
from ledger.language.grammar import nothing_more
from ledger.language.names import Names
from ledger.language.text import fold, unreadable
from ledger.model.errors import Doubt, Gap, Refusal, dice_gap
from ledger.model.events import DieRolled, PassChanged, TotalClaimed
from ledger.model.kinds import Command, Event
from ledger.model.owed import OwedDie
from ledger.model.words import listed

stats: Names[Stat] = Names("stat", ((stat, stat) for stat in STATS))
_WORDS_THEN_DICE = re.compile(r"([^0-9=?]*)(.*)")


class Go(Command, frozen=True, tag="go/1"):
    player: str
    plan: Move


class Ready(Command, frozen=True, tag="ready/1"):
    """A late joiner passes up the rest of their pre-season."""

    player: str


class Snack(Command, frozen=True, tag="snack/1"):
    player: str
    face: Face


STORED = (Go, Ready, Snack)


def _words_and_dice(text: str) -> tuple[str, str]:
    found = _WORDS_THEN_DICE.fullmatch(text)
    assert found
    return found[1].strip(" ,:"), found[2].strip()


@grammar.player("train", "NAME: train speed 3 4")
def read_train(scope: StrideScope, player: str, text: str) -> Go:
    word, roll = _words_and_dice(text)
    name, stat = scope.state.name(player), stats.find(keyword(word)) if word else None
    if stat and roll:
        return Go(player, Move("train", stat, *dice.read_sum(roll, 2, D6, scope.roll)))
    refusal = unreadable("Training takes a stat and 2d6.", f"{name}: train speed 3 4")
    if not scope.state.turn:
        raise refusal
    if not stat:
        question = f"Which stat does {name} train?"
        raise refusal.asking(_stat_gap(question, f"{name}: train", STATS, roll, player))
    if stat in scope.state.event.closes:
        raise Refusal("closed", f"{stat.title()} training is closed this turn.")
    question, opening = f"{name}'s 2d6 for {stat.title()}?", f"{name}: train {stat}"
    raise refusal.asking(dice_gap(question, opening, (OwedDie(D6),) * 2, player))


def _stat_gap(question: str, opening: str, options: Iterable[str], roll: str, player: str) -> Gap:
    def lines(stat: str) -> list[str]:
        return [joined(opening, stat, roll or None)]

    choices = tuple(it.title() for it in options)
    return Gap(question, "stat-answer", lines, choices=choices, player=player)


@grammar.player("race", "NAME: race 1 5 2 8")
def read_race(scope: StrideScope, player: str, text: str) -> Go:
    tokens = ["?"] * len(STATS) if text == "?" else dice.tokens(text) or []
    if len(tokens) == 1 and dice.is_total(tokens[0]) and "!" not in tokens[0]:
        return Go(player, Move("race", total=dice.read_total(tokens[0]).score))
    if len(tokens) != len(STATS) or any(re.search("[r=-]", token) for token in tokens):
        name = scope.state.name(player)
        message = "A race is four d8, with no rerolls: Speed, Stamina, Power, Tactics."
        question = f"{name}'s four d8, for Speed, Stamina, Power and Tactics?"
        four = tuple(OwedDie(D8, it) for it in STATS)
        raise Refusal(
            "dice-count", message, f"Type `{name}: race 1 5 2 8`, or the score: `{name}: race =11`."
        ).asking(None if text else dice_gap(question, f"{name}: race", four, player))
    return Go(player, Move("race", dice=tuple(dice.read_face(it, D8, scope.roll) for it in tokens)))


@grammar.player("rest relax", "NAME: rest")
def read_rest(scope: StrideScope, player: str, text: str) -> Go:
    return Go(player, Move("rest", dice=(dice.read_face(text, D3, scope.roll),) if text else ()))


@grammar.player("attend", "NAME: attend power")
def read_attend(scope: StrideScope, player: str, text: str) -> Go:
    words, roll = _words_and_dice(text)
    card = scope.state.event
    faces = (dice.read_face(roll, card.die or D8, scope.roll),) if roll else ()
    return Go(player, Move("attend", _choice(card, words) if words and card.offer else None, faces))


def _choice(card: cards.Card, words: str) -> Stat | None:
    """A stat by its name or by the card's word for it. The event's own name chooses nothing."""
    word = keyword(re.sub(r"^(the|on|play) ", "", fold(words))).replace("fence", "fense")
    if word in STATS:
        return word
    choices = [
        *card.choices,
        *((f"{name}s", stat) for name, stat in card.choices if name.endswith("n")),
    ]
    if chosen := [stat for name, stat in choices if f" {word}" in f" {name}"]:
        return chosen[0]
    if f" {word}" in fold(f" {card.title} {card.guest} {card.offer} lecture event photo shoot"):
        return None
    return Names("choice on this card", [*card.choices, *((stat, stat) for stat in STATS)]).find(
        word
    )


@grammar.player("snack", "NAME: snack 4")
def read_snack(scope: StrideScope, player: str, text: str) -> Snack:
    if not text:
        raise _missing_die(scope.state.players[player], "snack", "The snacks take a d6.", D6)
    return Snack(player, dice.read_face(text, D6, scope.roll))


def _missing_die(racer: Racer, act: str, message: str, sides: int) -> Refusal:
    opening = f"{racer.name}: {act}"
    gap = dice_gap(f"{message} {racer.name}'s roll?", opening, (OwedDie(sides),), racer.id)
    return Refusal("missing-die", message, f"For example: {opening} 2").asking(gap)


@grammar.player("ready", "NAME: ready")
def read_ready(scope: StrideScope, player: str, text: str) -> Ready:
    nothing_more(text, "Sand Shark: ready")
    return Ready(player)


@decide.on(Go)
def go(draft: StrideDraft, command: Go) -> None:
    require_turn(draft, command.player)
    state, plan = draft.state, command.plan
    racer = state.players[command.player]
    if racer.catch_up and plan.action == "train" and plan.stat:
        draft.emit(e.CatchUpChanged(racer.id, -1))
        _record_dice(draft, racer, plan, "pre-season")
        resolution.train(draft, racer, plan, plan.stat, 0)
        return
    declare(draft, racer, plan)


@decide.on(Pass)
def pass_turn(draft: StrideDraft, command: Pass) -> None:
    require_turn(draft, command.player)
    declare(draft, draft.state.players[command.player], None)


def declare(draft: StrideDraft, racer: Racer, plan: Move | None) -> None:
    """A racer's line for the turn; with no plan, a pass."""
    state = draft.state
    too_late, outcome = state.resolved and state.has_line(racer.id), list(state.outcome)
    _pass_up_preseason(draft, racer)
    reopen(draft)
    withdraw(draft, racer.id, "replaced")
    if plan:
        _require_allowed(draft, racer, plan)
        _record_dice(draft, racer, plan, plan.action)
    else:
        _require_fit(draft, racer)
    draft.emit(e.Declared(racer.id, plan) if plan else PassChanged(racer.id, True))
    resolution.resolve_if_complete(draft)
    if too_late:
        draft.warnings.append(_replaced_late(state, racer, outcome))


def _replaced_late(state: StrideState, racer: Racer, outcome: list[Event]) -> Doubt:
    lost = [it for it in outcome if it not in state.outcome]
    undone = [
        f"the result of the {state.calendar[it.date].name}"
        for it in lost
        if isinstance(it, e.RaceRun)
    ]
    for other in state.players.values():
        paid = (it.change for it in lost if isinstance(it, e.VpChanged) and it.player == other.id)
        if vp := sum(paid):
            undone.append(f"{other.name}'s {vp} VP")
    undoing = f", undoing {listed(undone)}" if undone else ""
    return Doubt(
        f"{state.date} had already settled, and this replaces {racer.name}'s line in it{undoing}. "
        "If it is meant for the next turn, `turn` was forgotten."
    )


@decide.on(Snack)
def snack(draft: StrideDraft, command: Snack) -> None:
    require_turn(draft, command.player)
    state, racer = draft.state, draft.state.players[command.player]
    if state.event.offer != "snack":
        message = "There are no snacks this turn."
        raise Refusal("nothing-to-attend", message, "They come with: card 3H")
    if not state.free_snacks:
        hint = f"Type `{racer.name}: attend {command.face}`, or first `rule snacks free`."
        message = "Trying the snacks takes the turn."
        attending = f"{racer.name}: attend {command.face}"
        gap = Gap(f"{message} Go ahead?", "", lambda _: [attending], player=racer.id)
        draft.object("snacks-take-turn", message, hint, gap)
    plan = state.plans.get(racer.id)
    if racer.id in state.snacks or (plan and plan.action == "attend"):
        _object_to_seconds(draft, racer)
    reopen(draft)
    roll_all(draft, racer.id, "attend", D6, [command.face])
    draft.emit(e.SnackTried(racer.id, command.face))
    resolution.resolve_if_complete(draft)


def _object_to_seconds(draft: StrideDraft, racer: Racer) -> None:
    message = f"{racer.name} has already tried the snacks."
    draft.object("second-snack", message, "To change the die, `amend` that line.")


@decide.on(Ready)
def ready(draft: StrideDraft, command: Ready) -> None:
    racer = racer_of(draft.state, command.player)
    if not racer.catch_up:
        raise Refusal(
            "no-change", f"{racer.name} has no pre-season left to pass up.", "See `status`."
        )
    _pass_up_preseason(draft, racer)


def _pass_up_preseason(draft: StrideDraft, racer: Racer) -> None:
    if racer.catch_up:
        draft.emit(e.CatchUpChanged(racer.id, -racer.catch_up))


def reopen(draft: StrideDraft) -> None:
    if draft.state.resolved:
        draft.emit(e.TurnReopened())


def ruled_out(state: StrideState, racer: Racer, plan: Move) -> bool:
    if plan.action == "rest":
        return state.event.rest == "closed" and not racer.injured
    return plan.action == "train" and plan.stat in state.event.closes


def _require_fit(draft: StrideDraft, racer: Racer) -> None:
    if racer.injured:
        message = f"{racer.name} is injured, and must Rest this turn."
        draft.object("injured", message, f"Type: {racer.name}: rest")


def require_open(draft: StrideDraft, racer: Racer, plan: Move) -> None:
    """That the racer may go there, whatever the dice."""
    state, card = draft.state, draft.state.event
    if state.preseason and plan.action != "train":
        raise Refusal(
            "preseason",
            "The pre-season is for training only.",
            f"For example: {racer.name}: train speed 3 4",
        )
    if plan.action != "rest":
        _require_fit(draft, racer)
    if ruled_out(state, racer, plan):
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
    if plan.action == "attend" and state.card and not card.offer:
        message = f"There is nothing to attend: {cards.label(state.card)} offers nothing to do."
        raise Refusal("nothing-to-attend", message, "Rest, race or train instead.")


def _require_allowed(draft: StrideDraft, racer: Racer, plan: Move) -> None:
    state, card = draft.state, draft.state.event
    require_open(draft, racer, plan)
    if plan.action == "attend":
        _require_offered(draft, racer, plan)
    elif plan.action == "rest" and state.card:
        if card.rest == "d3" and not plan.dice and not racer.injured:
            raise _missing_die(racer, "rest", "This turn, Rest clears only a d3.", D3)
        if card.rest != "d3" and plan.dice:
            raise Refusal("dice-count", "Rest takes no die this turn.", "").with_suggestion(
                f"{racer.name}: rest"
            )


def _require_may_race(draft: StrideDraft, racer: Racer, plan: Move) -> None:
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


def _require_offered(draft: StrideDraft, racer: Racer, plan: Move) -> None:
    state, card = draft.state, draft.state.event
    if not state.card:
        raise Refusal(
            "nothing-to-attend", "This turn's card is not in yet.", "First type it, as in: card 6H"
        )
    if racer.id in state.snacks:
        _object_to_seconds(draft, racer)
    if card.die and not plan.dice:
        raise _missing_die(racer, "attend", f"{card.title} takes a d{card.die}.", card.die)
    if plan.dice and not card.die:
        hint = f"For example: {racer.name}: attend"
        raise Refusal("missing-die", f"{card.title} takes no die.", hint)
    options = [stat for _, stat in stat_choices(state, racer.id)]
    if options and (plan.stat not in options if plan.stat else len(options) > 1):
        what = f"{racer.name}'s lowest stat" if card.offer == "blackout" else "one stat"
        message = f"{card.title} raises {what}: {listed((it.title() for it in options), 'or')}."
        opening = f"{racer.name}: attend"
        gap = _stat_gap(
            f"{card.title}: which stat for {racer.name}?", opening, options, "", racer.id
        )
        raise Refusal("which-stat", message, f"For example: {opening} {options[0]}").asking(gap)
    only_stat = "stamina" if card.offer == "snack" else card.stat
    if not options and plan.stat not in (None, only_stat):
        raise Refusal("which-stat", f"{card.title} has no choice of stat.", card.about)


def _record_dice(draft: StrideDraft, racer: Racer, plan: Move, purpose: str) -> None:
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
            result = check_result(against, face.value)
            draft.emit(
                DieRolled(
                    racer.id, purpose, racing.D8, face.value, stat, against, result, face.by_program
                )
            )
    else:
        roll_all(draft, racer.id, purpose, D3 if plan.action == "rest" else D6, plan.dice)


@spell.on(Go)
def spell_go(state: StrideState, command: Go) -> str:
    plan = command.plan
    return joined(
        f"{state.name(command.player)}:", plan.action, plan.stat, spell_sum(plan.dice, plan.total)
    )


@spell.on(Ready)
def spell_ready(state: StrideState, command: Ready) -> str:
    return f"{state.name(command.player)}: ready"


@spell.on(Snack)
def spell_snack(state: StrideState, command: Snack) -> str:
    return f"{state.name(command.player)}: snack {command.face}"
