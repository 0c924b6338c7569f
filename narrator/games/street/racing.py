"""A driver's phone at a race: the course, the wagers and the dice."""

from collections.abc import Iterator

from ledger.games.street import choices, seats
from ledger.games.street.events import Asset, CarRoll, Leg
from ledger.games.street.features import lineup
from ledger.games.street.features.car_by_car import owed_roll
from ledger.games.street.features.checks import D8
from ledger.games.street.features.drafting import AgreeLength, PlayCard, next_to_play, read_play
from ledger.games.street.features.forfeits import Forfeit
from ledger.games.street.features.lineup import LONE_LEGS, SetCourse
from ledger.games.street.features.rerolls import LateReroll
from ledger.games.street.features.rolls import Roll
from ledger.games.street.features.wagers import Wager
from ledger.games.street.game import STREET
from ledger.games.street.state import STRANGER, Driver, LiveRace, StreetState
from ledger.history.view import View
from ledger.language.dice import Face
from ledger.model.kinds import Command
from ledger.model.owed import Owed, OwedDie
from ledger.model.words import counted
from narrator.controls import Button, Control, Field, Filled, fixed, keypad, missing
from narrator.games.street import garage

_MOST_LEGS_EACH = 3


def controls(view: View[StreetState], driver: Driver) -> Iterator[Control]:
    state, race, me = view.state, view.state.open_race, driver.id
    owed = [it for it in view.game.owed(state) if it.player in (me, STRANGER) and it.dice]
    if race and me in race.drivers and owed and not seats.undecided(state):
        yield _rolling(state, race, owed)
    yield from _reroll(view, me)
    if not race or me not in race.drivers:
        return
    if race.phase == "setup":
        yield from _drafting(view, race, me) if not race.course else ()
        yield _course(state, race)
    if view.allows(Wager(me, ())):
        yield _wager(view, race)
    if me in race.running:
        leave = fixed("Leave the race", Forfeit(me))
        yield Control(f"forfeit-{state.turn}", "Forfeit", [leave], pressing=False)


def cards(state: StreetState, label: str) -> Field[str]:
    return Field("choice", label, {it.name: it.id for it in state.catalog.cards.values()})


def _rolling(state: StreetState, race: LiveRace, owed: list[Owed]) -> Control:
    """A lone driver has the Stranger's dice on the same form."""
    keypads = {
        it.player or "": [
            keypad(die, "Stranger's" if it.player == STRANGER else "") for die in it.dice
        ]
        for it in owed
    }

    def of_car(form: Filled, player: str) -> CarRoll:
        faces: list[Face] = []
        for it in keypads[player]:
            if form.text(it) or not choices.wrecks_at(state, player, faces):
                faces.append(form.face(it))
        unrolled = [()] * (len(keypads[player]) - len(faces))
        return CarRoll(player, (*((it,) for it in faces), *unrolled))

    def send(form: Filled) -> Command:
        rolls = tuple(of_car(form, it) for it in keypads)
        return Roll(race.next_round, rolls) if len(rolls) > 1 else owed_roll(race, rolls[0])

    fields = [it for each in keypads.values() for it in each]
    buttons = [Button("Send", send), Button("Roll for me", send, fields)]
    if len(keypads) > 1:
        strangers = Button("Roll for the Stranger", send, keypads[STRANGER])
        buttons[1:] = strangers, Button("Roll them all", send, fields)
    title = race.round_name.capitalize()
    if race.phase == "legs":
        title += f": {state.leg_name(race.course[race.legs_run])}"
    return Control(f"roll-{state.turn}-{race.rounds_run}", title, buttons, fields)


def _drafting(view: View[StreetState], race: LiveRace, me: str) -> Iterator[Control]:
    """The length depends on the field, so it is not pressed for while others may yet join."""
    state, size, is_due = view.state, len(race.drivers), not seats.undecided(view.state)
    id = f"draft-{state.turn}-{len(race.drafted)}"
    has_deck = any(it.copies for it in state.catalog.cards.values())
    if is_due and has_deck and not race.drafted and state.rule("hands") == "off":
        legs = race.length or max(size * 2, LONE_LEGS)
        deal = Button(f"Deal {legs} legs", lambda it: lineup.dealt(STREET.scoped(it.scope), legs))
        yield Control(f"{id}-deal", "Deal the course", [deal], optional=True)
    if size > 1 and not race.length:
        lengths = (AgreeLength(size * each) for each in range(1, _MOST_LEGS_EACH + 2))
        buttons = [fixed(counted(it.legs, "leg"), it) for it in lengths if view.allows(it)]
        yield Control(f"{id}-legs", "How many legs?", buttons, pressing=is_due)
    elif next_to_play(race) == me:
        plays = {it.name: PlayCard(me, Leg(it.id)) for it in state.catalog.cards.values()}
        buttons = [fixed(name, it) for name, it in plays.items() if view.allows(it)]
        title = f"Play card {len(race.drafted) + 1} of {race.length or LONE_LEGS}"
        yield from [Control(id, title, buttons, pressing=is_due)] if buttons else ()
        name = Field[str]("text", "The card's name")
        play = Button("Play it", lambda it: read_play(STREET.scoped(it.scope), me, it.words(name)))
        yield Control(f"{id}-new", "Another card", [play], [name], is_due and not state.packs)


def _course(state: StreetState, race: LiveRace) -> Control:
    size = len(race.drivers)
    most = LONE_LEGS if size == 1 else race.length or size * _MOST_LEGS_EACH
    legs = [cards(state, f"Leg {it + 1}") for it in range(most)]

    def course(form: Filled) -> Command:
        return SetCourse(tuple(Leg(form[it]) for it in legs if it is legs[0] or form.text(it)))

    title = "Change the course" if race.course else "The whole course at once"
    id = f"course-{state.turn}-{bool(race.course)}"
    return Control(id, title, [Button("Set the course", course)], legs, False)


def _wager(view: View[StreetState], race: LiveRace) -> Control:
    """One offer has every driver's stake, so that one yes settles it."""
    state, cash = view.state, Field[int]("number", "Dollars from each driver")
    stakes: dict[str, Field[Asset]] = {}
    for player in race.drivers:
        things = {**garage.assets(state, state.players[player]), "any mod": Asset("any mod")}
        allowed = {name: it for name, it in things.items() if view.allows(Wager(player, (it,)))}
        stakes[player] = Field("choice", f"{state.name(player)} stakes", allowed)

    def offer(form: Filled) -> list[Command]:
        wagers: list[Command] = [
            Wager(who, (form[it],)) for who, it in stakes.items() if form.text(it)
        ]
        if amount := form.dollars(cash):
            wagers.append(Wager(None, (Asset("cash", amount=amount),)))
        if not wagers:
            raise missing(cash)
        return wagers

    id = f"wager-{state.turn}-{sum(len(it.stakes) for it in race.entrants.values())}"
    return Control(id, "Wager", [Button("Offer the wager", offer)], [cash, *stakes.values()], False)


def _reroll(view: View[StreetState], player: str) -> Iterator[Control]:
    state, race = view.state, view.state.race
    if not (race and (dice := choices.rerollable(view.steps, state, player))):
        return
    labels = (f"{it.face}" if it.which is None else f"{it.face} ({it.stat.title()})" for it in dice)
    old = Field("keys", "The die to reroll", dict(zip(labels, dice, strict=True)))
    new = keypad(OwedDie(D8), "The new")

    def reroll(form: Filled) -> Command:
        return LateReroll(player, form[old].face, form.face(new), which=form[old].which)

    # The same question, whether or not the other cars have finished the round since.
    round, skill = race.rounds_run + bool(race.held), choices.skill_left(state, player)
    is_late = choices.is_settled(state)
    yield Control(
        f"reroll-{state.turn}-{round}",
        f"Reroll, for 1 of your {skill} Skill",
        [Button("Reroll", reroll), Button("Roll for me", reroll, [new])],
        [old, new],
        pressing=not is_late and any(it.face == D8 for it in dice),
        optional=True,
        note="The prize is taken, so the other drivers must agree." if is_late else "",
    )
