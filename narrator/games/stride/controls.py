"""What a racer's phone offers. A token goes down first, and its dice follow once it can stay."""

from collections.abc import Iterator
from functools import partial

from ledger.games.common.features.players import Pass
from ledger.games.stride.cards import RANKS
from ledger.games.stride.content import STATS, Stat
from ledger.games.stride.events import InjuryChanged, Move, RaceRun
from ledger.games.stride.features.actions import Go, Ready, Snack
from ledger.games.stride.features.bonds import Bond, Sees
from ledger.games.stride.features.common import dice_at, move_at, stat_choices
from ledger.games.stride.features.drawing import DrawCard, read_card
from ledger.games.stride.features.tokens import PLACES, PlaceToken
from ledger.games.stride.game import STRIDE
from ledger.games.stride.state import Racer, StrideState, pair
from ledger.history.view import View
from ledger.language.dice import Face
from ledger.model.kinds import Command
from narrator.controls import Button, Control, Field, Filled, fixed, keypad, missing, rolling

_NAMES = {"event": "The event", "rest": "The Dorms", "race": "The race"}


def place_name(place: str) -> str:
    return _NAMES.get(place, place.title())


def controls(view: View[StrideState], player: str) -> Iterator[Control]:
    state, racer = view.state, view.state.players[player]
    if not state.turn or racer.away:
        return
    if any(it.kind == "card" for it in view.game.owed(state)):
        yield _card(state)._replace(pressing=not view.game.waited_on(state))
    if racer.catch_up:
        yield _catching_up(state, racer)
        yield Control(
            "ready", "Skip the rest", [fixed("I am ready", Ready(player))], pressing=False
        )
    elif not state.has_line(player) and not state.resolved:
        yield from _going(view, racer)
    if state.free_snacks and view.allows(Snack(player, Face(1))):
        dice = dice_at(state, player, "event")
        snack = rolling(
            f"snack-{state.turn}", "Try the snacks", dice, lambda it: Snack(player, it[0])
        )
        yield snack._replace(pressing=False)
    yield from _bonding(view, racer)


def roll_name(before: StrideState, command: Command) -> str:
    if not isinstance(command, Go):
        return "the snacks"
    names = {"train": f"{(command.plan.stat or '').title()} training", "race": "the race"}
    return names.get(command.plan.action, before.event.title)


def quote_cue(state: StrideState, player: str) -> str:
    for event in state.outcome if state.resolved else ():
        if event == InjuryChanged(player, True):
            return "You are injured"
        if isinstance(event, RaceRun) and event.winners:
            best = max(it.score for it in event.runs)
            close = [it.player for it in event.runs if best - it.score <= 1]
            if len(close) > 1 and player in close:
                return "A photo finish"
    return ""


def _card(state: StrideState) -> Control:
    suit = Field("keys", "Suit", dict(zip("♥♦♠♣", "HDSC", strict=True)))
    rank = Field("keys", "Rank", {it: it for it in RANKS})
    buttons = [
        Button("That is the card", lambda form: DrawCard(form[rank] + form[suit])),
        Button("Draw one for me", lambda form: read_card(STRIDE.scoped(form.scope), "?")),
    ]
    return Control(f"card-{state.turn}", "The turn's card", buttons, [suit, rank])


def _catching_up(state: StrideState, racer: Racer) -> Control:
    stat = Field("keys", "Stat", {it.title(): it for it in STATS})
    keypads = [keypad(it) for it in dice_at(state, racer.id, STATS[0])]

    def train(form: Filled) -> Command:
        return Go(racer.id, Move("train", form[stat], tuple(map(form.face, keypads))))

    buttons = [Button("Send", train), Button("Roll for me", train, keypads)]
    return Control(f"late-{racer.catch_up}", "Your pre-season", buttons, [stat, *keypads])


def _going(view: View[StrideState], racer: Racer) -> Iterator[Control]:
    state, me = view.state, racer.id
    places = [it for it in PLACES if it != "event" or me not in state.snacks]
    chosen = next((it for it in places if it == state.tokens.get(me)), None)
    is_out = bool(state.card) or state.preseason
    if racer.injured:
        if is_out:
            yield _at(state, racer, "rest")._replace(title="Injured, so you rest", optional=True)
        return
    if chosen and is_out:
        yield _at(state, racer, chosen)
    title = f"{place_name(chosen)} it is. Go somewhere else?" if chosen else "Where to?"
    note = state.event.about if state.card and not chosen else ""
    if closed := state.turned_away.get(me):
        title, note = "Move", f"{place_name(closed)} is closed: {state.event.title}."
    tokens = (PlaceToken(me, it) for it in places if it != chosen)
    buttons = [fixed(place_name(it.place), it) for it in tokens if view.allows(it)]
    yield Control(f"place-{state.turn}-{chosen}", title, buttons, pressing=not chosen, note=note)
    yield Control(
        f"pass-{state.turn}", "Pass", [fixed("Sit this turn out", Pass(me))], pressing=False
    )


def _at(state: StrideState, racer: Racer, place: str) -> Control:
    id, card, fixture = f"{place}-{state.turn}", state.event, state.fixture
    note = card.about if place == "event" or (place, card.rest) == ("rest", "d3") else ""
    title = {"rest": "Rest", "event": card.title}.get(place, f"Train {place.title()}")
    if place == "race" and fixture:
        title = fixture.name
        note = f"A {fixture.grade} {fixture.distance}. It takes {state.needed(fixture)} to win."

    def go(stat: Stat | None, faces: tuple[Face, ...] = ()) -> Command:
        move = move_at(place)
        return Go(racer.id, Move(move.action, stat or move.stat, faces))

    if dice := dice_at(state, racer.id, place):
        return rolling(id, title, dice, partial(go, None), note)
    choices = stat_choices(state, racer.id) if place == "event" else ()
    buttons = [fixed(word.capitalize(), go(stat)) for word, stat in choices]
    label = "Rest" if place == "rest" else "Attend"
    return Control(id, title, buttons or [fixed(label, go(None))], note=note)


def _bonding(view: View[StrideState], racer: Racer) -> Iterator[Control]:
    state, me, partners = view.state, racer.id, view.state.partners(racer.id)
    bonds = {it: Bond((me, it)) for it in state.players if it not in (me, *partners)}
    met = (it for it in bonds if pair(me, it) in state.met and view.allows(bonds[it]))
    if buttons := [fixed(f"Bond with {state.name(it)}", bonds[it]) for it in met]:
        yield Control("bond", "Make a bond", buttons, pressing=False)
    for other in partners:
        words = Field[str]("text", "As in “a rival”")
        button = Button("Record it", partial(_sees, me, other, words))
        title = f"How you see {state.name(other)}"
        yield Control(f"sees-{other}", title, [button], [words], False, aside=True)


def _sees(player: str, other: str, words: Field[str], form: Filled) -> Command:
    if not (text := form.words(words).rstrip(".")):
        raise missing(words)
    return Sees(player, other, text)
