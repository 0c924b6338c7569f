"""From `race` to the start line: the field and the course."""

from collections.abc import Mapping, Sequence

from ledger.games.common.rulebook import joined
from ledger.games.street import events as e
from ledger.games.street import lessons
from ledger.games.street.events import Leg, Seat
from ledger.games.street.features.aftermath import lapse_debts
from ledger.games.street.features.common import (
    defined,
    open_race,
    owned_car,
    require_no_race,
    take_action,
)
from ledger.games.street.features.definitions import read_checks
from ledger.games.street.features.hands import card_list, deal, dealt_mods, drafted
from ledger.games.street.features.lookups import cards, cars, current_car, garage, mods
from ledger.games.street.rulebook import StreetDraft, StreetScope, decide, grammar, spell
from ledger.games.street.state import STRANGER, LiveRace, StreetState
from ledger.language.grammar import nothing_more
from ledger.language.names import Found
from ledger.language.slots import Slot, free_text, read_slots
from ledger.language.text import fold, unreadable
from ledger.model import limits
from ledger.model.errors import Gap, Refusal
from ledger.model.kinds import Command
from ledger.model.words import counted

_COURSE = "course Straightaway, Chicane, Hairpin, speed/handling"
_RACE = "race Ahmed, Juniper in Roadster at Lookout Point"
_JOINERS = ("vs", "versus", "and")
LONE_LEGS = 4


class OpenRace(Command, frozen=True, tag="race/1"):
    seats: tuple[Seat, ...]
    place: str = ""


class SetCourse(Command, frozen=True, tag="course/1"):
    legs: tuple[Leg, ...]


class DealCourse(SetCourse, frozen=True, tag="course/2"):
    """`mods` has, for each leg, the mod on the copy that was dealt, or nothing."""

    mods: tuple[str, ...]


class Cancel(Command, frozen=True, tag="cancel/1"):
    pass


STORED = (OpenRace, SetCourse, DealCourse, Cancel)


@grammar.table("course", _COURSE)
def read_course(scope: StreetScope, text: str) -> SetCourse:
    parts = card_list(text)
    if not parts:
        raise unreadable("The course needs its cards.", _COURSE)
    if len(parts) > limits.LEGS:
        raise Refusal(
            "too-many-legs", f"A course can have at most {limits.LEGS} legs.", "Name fewer cards."
        )
    known = cards(scope).teaching(lessons.about("card"))
    legs: list[Leg | None] = []
    printed = []
    for item in parts:
        part, _, mod = item.partition(": mod ")
        printed.append(mod and mods(scope).find(mod))
        if card := known.exact(part):
            legs.append(Leg(card))
        elif checks := read_checks(part.removeprefix("checks:")):
            legs.append(Leg(checks=checks))
        else:
            name = part.removeprefix("?")
            legs.append(Leg(known.find(name), dealt=name != part) if name else None)
    return _course(scope, legs, printed)


def dealt(scope: StreetScope, count: int) -> SetCourse:
    return _course(scope, [None] * count, [""] * count)


def _course(scope: StreetScope, legs: list[Leg | None], printed: list[str]) -> SetCourse:
    """A leg that is None is dealt."""
    drawn = deal(scope, legs.count(None), [leg.card for leg in legs if leg and leg.card])
    course = tuple(leg or Leg(drawn.pop(), dealt=True) for leg in legs)
    fresh = dealt_mods(
        scope, [None if old else it.card for old, it in zip(legs, course, strict=True)]
    )
    copies = tuple(said or new for said, new in zip(printed, fresh, strict=True))
    return DealCourse(course, copies) if any(copies) else SetCourse(course)


def read_company(
    scope: StreetScope, text: str, forms: Sequence[str], example: str
) -> tuple[list[dict[str, str]], str]:
    """A list of drivers, joined by commas, `vs` or `and`, and the place that may end it."""

    def car(name: str, earlier: Mapping[str, str]) -> Found[str]:
        return cars(scope, earlier["driver"])(name)

    endings = [f" {joiner} {{others}}" for joiner in _JOINERS] + [" at {place}", ""]
    all_forms = [form + ending for form in forms for ending in endings]
    company: list[dict[str, str]] = []
    slots: dict[str, Slot] = {
        "driver": scope.players,
        "car": car,
        "place": free_text,
        "others": free_text,
    }
    pending = [part.strip() for part in text.split(",") if part.strip()]
    if not pending:
        raise unreadable("The drivers are missing.", example)
    while pending:
        parts = read_slots(pending.pop(0), all_forms, example, **slots).values
        if any(parts["driver"] == earlier["driver"] for earlier in company):
            raise unreadable(f"{scope.state.name(parts['driver'])} is named twice.", example)
        company.append(parts)
        if "others" in parts:
            pending.insert(0, parts["others"])
        if "place" in parts:
            if stray := [part for part in pending if scope.players.exact(part)]:
                raise unreadable(f"The place comes after all the drivers, {stray[0]} too.", example)
            return company, ", ".join([parts["place"], *pending])
    return company, ""


def _seated(state: StreetState) -> dict[str, str]:
    """The car of each driver in the open race."""
    race = state.open_race
    return {it: race.entrants[it].car for it in race.drivers} if race else {}


@grammar.table("vs", "Ahmed vs Juniper")
def read_field(scope: StreetScope, text: str) -> OpenRace:
    field, place = read_company(scope, text, ["{driver} in {car}", "{driver}"], _RACE)
    seats, seated = [], _seated(scope.state)
    for parts in field:
        driver = parts["driver"]
        owner = scope.state.players[driver]
        car = parts.get("car") or seated.get(driver) or (owner.current_car and owner.current_car.id)
        seats.append(Seat(driver, car or ""))
    command = OpenRace(tuple(seats), place)
    for seat in (it for it in seats if not it.car):
        try:
            current_car(scope, seat.player, f"{scope.state.name(seat.player)} in")
        except Refusal as refusal:
            raise refusal.asking(_which_car(scope, command, seat.player)) from None
    return command


def _which_car(scope: StreetScope, command: OpenRace, player: str) -> Gap | None:
    state, names = scope.state, tuple(garage(scope, player))

    def lines(car: str) -> list[str]:
        chosen = {it.player: it.car and state.item_name(it.car) for it in command.seats}
        chosen[player] = car
        field = (joined(state.name(who), it and f"in {it}") for who, it in chosen.items())
        return [joined("race", ", ".join(field), command.place and f"at {command.place}")]

    question = f"Which of {state.name(player)}'s cars races?"
    return Gap(question, "car-answer", lines, choices=names, player=player) if names else None


@grammar.table("race", _RACE)
def read_race(scope: StreetScope, text: str) -> OpenRace:
    if scope.players.exact(f"race {text}") and not scope.players.exact(text):
        name = scope.players(f"race {text}").label
        raise unreadable(f"That is a driver's name. What does {name} do?", f"race {name}")
    return read_field(scope, text)


@grammar.player("race", "NAME: race Juniper")
def read_challenge(scope: StreetScope, player: str, text: str) -> OpenRace:
    own = not text or fold(text).startswith(("in ", "at ", "vs "))
    return read_field(scope, f"{scope.state.name(player)}{' ' if own else ', '}{text}")


@grammar.table("cancel", "cancel")
def read_cancel(scope: StreetScope, text: str) -> Cancel:
    nothing_more(text, "cancel")
    return Cancel()


@decide.on(OpenRace)
def open_new_race(draft: StreetDraft, command: OpenRace) -> None:
    state, race, seated = draft.state, draft.state.open_race, _seated(draft.state)
    new = tuple(it for it in command.seats if seated.get(it.player) != it.car)
    if not race or race.phase != "setup" or not new:
        require_no_race(state)
    for seat in new:
        if seat.player in seated:
            name = state.name(seat.player)
            message = f"{name} is already in this race, in another car."
            raise Refusal("race-open", message, f"To change cars, first type: {name}: forfeit")
        driver = take_action(draft, seat.player)
        car = owned_car(state, driver, seat.car)
        if car.wrecked:
            name = state.car_name(car)
            message = (
                f"{driver.name}'s {name} is Wrecked, and cannot race until it is fully repaired."
            )
            hint = f"Race another car, or type: {driver.name}: repair {name}"
            raise Refusal("wrecked", message, hint)
    if race:
        draft.emit(e.RaceJoined(new, command.place))
        _drop_unfit_course(draft, race)
        return
    if state.last_raced_turn == state.turn:
        message = "A turn has one race, for all who want it, and this turn's has been run."
        draft.object("second-race", message, "Start the next turn first: turn")
    lapse_debts(draft)
    stranger = (Seat(STRANGER, ""),) if len(command.seats) == 1 else ()
    draft.emit(e.RaceOpened(command.seats + stranger, command.place))


def withdraw(draft: StreetDraft, race: LiveRace, player: str) -> None:
    if race.drivers == [player]:
        draft.emit(e.RaceCancelled())
    else:
        draft.emit(e.Withdrew(player))
        _drop_unfit_course(draft, race)


def fits(race: LiveRace, legs: int) -> bool:
    drivers = len(race.drivers)
    return legs == LONE_LEGS if drivers == 1 else not legs % drivers


def _drop_unfit_course(draft: StreetDraft, race: LiveRace) -> None:
    if (legs := len(race.course) or race.length) and not fits(race, legs):
        draft.emit(e.CourseDropped())


def require_course(race: LiveRace) -> None:
    if race.drafted and not race.course:
        wanted = race.length or f"a number that suits {counted(len(race.drivers), 'driver')}"
        message = f"The course has {counted(len(race.drafted), 'card')} so far, and needs {wanted}."
        raise Refusal("no-course", message, "First type: NAME: play CARD")
    if not race.course:
        raise Refusal("no-course", "The race has no course yet.", "First type: course CARD, CARD")


def in_setup(draft: StreetDraft, what: str) -> LiveRace:
    race = open_race(draft.state)
    if race.phase != "setup":
        message = f"The race has started, and {what} before the start roll."
        raise Refusal("started", message, "If it was only forgotten, `insert` it before `start`.")
    return race


@decide.on(SetCourse)
def set_course(draft: StreetDraft, command: SetCourse) -> None:
    race = in_setup(draft, "the course is set")
    for leg in command.legs:
        if leg.card:
            defined(draft.state.catalog.cards, leg.card)
    require_length(draft, race, len(command.legs))
    drafted(draft, race, command.legs)
    draft.emit(e.CourseSet(command.legs))


def require_length(draft: StreetDraft, race: LiveRace, legs: int) -> None:
    drivers = len(race.drivers)
    if drivers == 1 and legs != LONE_LEGS:
        message = f"A lone driver's course has {LONE_LEGS} legs, and this one has {legs}."
        draft.object("course-length", message, f"Name {LONE_LEGS} cards.")
    if legs % drivers:
        fewer = legs - legs % drivers
        options = f"{fewer} or {fewer + drivers}" if fewer else drivers
        message = (
            f"The number of legs must divide by the number of drivers: {counted(legs, 'leg')} "
            f"for {drivers}."
        )
        draft.object("course-length", message, f"Name {options} cards.")


@decide.on(DealCourse)
def deal_course(draft: StreetDraft, command: DealCourse) -> None:
    set_course(draft, command)
    for mod in filter(None, command.mods):
        defined(draft.state.catalog.mods, mod)
    draft.emit(e.CopiesDealt(command.mods))


@decide.on(Cancel)
def cancel(draft: StreetDraft, command: Cancel) -> None:
    if open_race(draft.state).phase != "setup":
        message = "The race has started, so it cannot be called off."
        raise Refusal("started", message, "A driver can leave it with: NAME: forfeit")
    draft.emit(e.RaceCancelled())


def line_up(draft: StreetDraft, race: LiveRace) -> None:
    """What the start roll makes final: the cards played and the scenes that count."""
    require_course(race)
    for player, played in drafted(draft, race, race.course).items():
        draft.emit(e.CardsPlayed(player, tuple(played)))
    draft.emit(e.RaceStarted())
    for scene_id, scene in list(draft.state.scenes.items()):
        racers = sum(player in race.entrants for player in scene.players)
        if racers >= (1 if scene.in_setup else 2):
            draft.emit(e.SceneCounted(scene_id))


@spell.on(OpenRace)
def spell_race(state: StreetState, command: OpenRace) -> str:
    seats = []
    for seat in command.seats:
        driver = state.players[seat.player]
        car = f"in {state.item_name(seat.car)}" if len(driver.cars) > 1 else ""
        seats.append(joined(driver.name, car))
    return joined("race", ", ".join(seats), command.place and f"at {command.place}")


@spell.on(SetCourse, DealCourse)
def spell_course(state: StreetState, command: SetCourse) -> str:
    names = {fold(card.name) for card in state.catalog.cards.values()}

    def spelled(leg: Leg) -> str:
        name = state.leg_name(leg)
        if leg.card:
            return f"?{name}" if leg.dealt and fold(f"?{name}") not in names else name
        return f"checks: {name}" if name in names else name

    legs = list(map(spelled, command.legs))
    for index, mod in enumerate(command.mods if isinstance(command, DealCourse) else ()):
        legs[index] += mod and f": mod {state.catalog.mods[mod].name}"
    return f"course {', '.join(legs)}"


@spell.on(Cancel)
def spell_cancel(state: StreetState, command: Cancel) -> str:
    return "cancel"
