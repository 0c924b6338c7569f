"""Drivers joining, leaving and changing their names."""

from msgspec.structs import asdict

from ledger.games.common.features import players
from ledger.games.common.features.careers import read_person
from ledger.games.common.features.players import (
    Nickname,
    Rename,
    SetAway,
    read_pronouns,
    require_seat,
)
from ledger.games.common.rulebook import headed
from ledger.games.street import events as e
from ledger.games.street import lessons
from ledger.games.street.features.common import defined
from ledger.games.street.features.lookups import jobs, models
from ledger.games.street.features.tuning import NewCar, acquire
from ledger.games.street.rulebook import StreetDraft, StreetScope, decide, grammar, spell
from ledger.games.street.state import StreetState
from ledger.language.details import player_and_details, read_details, single
from ledger.language.names import new_name
from ledger.language.numbers import money, number
from ledger.language.text import fold, items
from ledger.model.errors import Refusal
from ledger.model.events import PlayerNamed
from ledger.model.kinds import Command
from ledger.model.words import dollars

STARTING_SKILL = 3
_DRIVER = (
    "driver Ahmed: pronouns he/him, look Nice Jacket, skill 3, cash $500, job Clerk, car Coupe"
)


class Join(Command, frozen=True, tag="driver/1"):
    id: str
    name: str
    pronouns: str
    look: str
    skill: int
    cash: int
    jobs: tuple[str, ...] = ()
    cars: tuple[NewCar, ...] = ()
    titles: tuple[str, ...] = ()


class PlayedJoin(Join, frozen=True, tag="driver/2"):
    person: str = ""


STORED = (Join, PlayedJoin)


@grammar.table("driver", _DRIVER, "name")
def read_driver(scope: StreetScope, text: str) -> Join:
    once = ("pronouns", "look", "skill", "cash", "car")
    name, rest = player_and_details(text, (*once, "job"), _DRIVER)
    name = new_name(name, "driver")
    details = read_details(items(rest), (*once, "player"), _DRIVER, ("job", "keeps", "title"))
    known_cars = models(scope).teaching(lessons.about("vehicle", is_first_car=True))
    known_jobs = jobs(scope).teaching(lessons.about("job"))
    cars = [known_cars.find(car) for car in details.get("car", []) + details.get("keeps", [])]
    join = Join(
        scope.new_id(),
        name,
        read_pronouns(details),
        single(details, "look"),
        number(single(details, "skill", str(STARTING_SKILL)), "Skill"),
        money(single(details, "cash", "0"), "Cash"),
        tuple(known_jobs.find(job) for job in details.get("job", ())),
        tuple(NewCar(scope.new_id(index), model) for index, model in enumerate(cars, 1)),
        tuple(dict.fromkeys(details.get("title", ()))),
    )
    return played_by(read_person(details), join)


def played_by(person: str, join: Join) -> Join:
    return PlayedJoin(**asdict(join), person=person) if person else join


@decide.on(Join, PlayedJoin)
def join(draft: StreetDraft, command: Join) -> None:
    require_seat(draft.state, command.id, command.name)
    _require_not_stranger(command.name)
    for job in command.jobs:
        defined(draft.state.catalog.jobs, job)
    who = command.id, command.name, command.pronouns, command.look
    draft.emit(e.DriverJoined(*who, command.skill, command.cash, command.jobs, command.titles))
    if isinstance(command, PlayedJoin):
        draft.emit(PlayerNamed(command.id, command.person))
    for car in command.cars:
        acquire(draft, draft.state.players[command.id], car, bought=False)


@decide.on(Nickname)
def nickname(draft: StreetDraft, command: Nickname) -> None:
    _require_not_stranger(command.nickname)
    players.nickname(draft, command)


@decide.on(Rename)
def rename(draft: StreetDraft, command: Rename) -> None:
    _require_not_stranger(command.name)
    players.rename(draft, command)


def _require_not_stranger(name: str) -> None:
    if fold(name) == "stranger":
        message = "The Stranger is whoever a lone driver races, and no player may take the name."
        raise Refusal("name-taken", message, "Pick another name.")


@decide.on(SetAway)
def set_away(draft: StreetDraft, command: SetAway) -> None:
    race = draft.state.open_race
    if race and command.away and command.player in race.running:
        name = draft.state.name(command.player)
        way_out = "cancel" if race.phase == "setup" else f"{name}: forfeit"
        raise Refusal("racing", f"{name} is in the race.", f"Finish it, or first type: {way_out}")
    players.set_away(draft, command)


@spell.on(Join, PlayedJoin)
def spell_join(state: StreetState, command: Join) -> str:
    cars = [state.catalog.models[car.model].name for car in command.cars]
    details = [f"pronouns {command.pronouns}"]
    if command.look:
        details.append(f"look {command.look}")
    details += [f"skill {command.skill}", f"cash {dollars(command.cash)}"]
    details += [f"job {state.catalog.jobs[job].name}" for job in command.jobs]
    details += [f"{'keeps' if index else 'car'} {car}" for index, car in enumerate(cars)]
    if isinstance(command, PlayedJoin):
        details.insert(0, f"player {command.person}")
    return headed(f"driver {command.name}", details + [f"title {it}" for it in command.titles])
