"""Defining mods, cards, vehicles and jobs."""

import re
from collections import Counter
from collections.abc import Callable

from msgspec.structs import replace

from ledger.games.common.rulebook import headed
from ledger.games.street import events as e
from ledger.games.street import lessons
from ledger.games.street.content import (
    KIND_NAMES,
    MOD_EFFECTS,
    MOST_CHECKS,
    STATS,
    Card,
    Catalog,
    Content,
    Job,
    Mod,
    Model,
    Stat,
    require_room,
)
from ledger.games.street.features.common import defined, follow_maximum
from ledger.games.street.features.lookups import mods
from ledger.games.street.rulebook import StreetDraft, StreetScope, decide, grammar, spell
from ledger.games.street.state import StreetState
from ledger.language.details import (
    keyword,
    labelled,
    name_and_details,
    read_details,
    single,
    unknown_word,
)
from ledger.language.names import new_name
from ledger.language.numbers import change, money, number
from ledger.language.text import first_word, fold, items, unreadable
from ledger.model.errors import Refusal
from ledger.model.kinds import Command
from ledger.model.words import dollars

MOST_WAGE_DICE, MOST_SIDES, MOST_COPIES = 20, 100, 100
_MOD = "define mod Turbo Kit: speed +1, handling -1, value $200"
_CARD = "define card Hairpin: handling handling, mod Sticky Tires"
_VEHICLE = (
    "define vehicle Coupe: speed 4, power 6, handling 6, durability 3, slots 2, price $900, "
    "repair $100"
)
_JOB = "define job Courier: $100 + 2d6 x $20"
_ROLLED_WAGE = re.compile(
    r"(?:(?P<base>[^+]+)\+ ?)?(?P<dice>[0-9]*)d(?P<sides>[0-9]+)(?: ?[x×*] ?(?P<pip>.+))?"
)
# Where the details begin if the colon is left out. Names have capitals, as in `Top Speed`.
_UNMARKED = {
    "job": re.compile(r" (?=\$[0-9]|[0-9]+d[0-9])"),
    "card": re.compile(r" (?=(?:speed|power|handling|spd|pwr|hdl)\b)"),
}


class Define(Command, frozen=True, tag="define/2"):
    """The fields that the line `omits` are blank in `item`, and keep their earlier value."""

    item: Content
    omits: tuple[str, ...] = ()


class DefineWhole(Command, frozen=True, tag="define/1"):
    """From release 1.0.0, which copied what the line omitted from the earlier definition."""

    item: Content


STORED = (Define, DefineWhole)


@grammar.table("define", _MOD, "name")
def read_define(scope: StreetScope, text: str) -> Define:
    kind, rest = first_word(text)
    readers: dict[str, Callable[[StreetScope, str, str], Define]] = {
        "mod": _read_mod,
        "card": _read_card,
        "vehicle": _read_vehicle,
        "car": _read_vehicle,
        "job": _read_job,
    }
    if kind not in readers:
        raise unknown_word("kind of definition", kind, readers)
    name, details = _headed(kind, rest)
    return readers[kind](scope, new_name(name, kind), details)


def _headed(kind: str, text: str) -> tuple[str, str]:
    if ":" not in text and kind in _UNMARKED and (found := _UNMARKED[kind].search(text)):
        return text[: found.start()], text[found.end() :]
    return name_and_details(text, (*MOD_EFFECTS, "value", "slots", "price", "repair"))


def _id_of(scope: StreetScope, kind: type, name: str) -> str:
    shelf = scope.state.catalog.shelf(kind).values()
    return next((it.id for it in shelf if fold(it.name) == fold(name)), scope.new_id())


def _figure(details: dict[str, list[str]], label: str) -> int | None:
    read = number if label == "slots" else money
    return read(single(details, label), f"The {label}") if label in details else None


def _read_mod(scope: StreetScope, name: str, text: str) -> Define:
    # Cards print "+1 Speed", so that order is read too.
    parts = [re.sub(r"^([-+−–] ?[0-9]+) (\w+)$", r"\2 \1", item) for item in items(text)]
    details = read_details(parts, (*MOD_EFFECTS, "value"), _MOD)
    value = _figure(details, "value")
    speed, power, handling, durability = (
        change(single(details, stat, "0"), f"The change to {stat}") for stat in MOD_EFFECTS
    )
    mod = Mod(_id_of(scope, Mod, name), name, speed, power, handling, durability, value)
    return Define(mod, MOD_EFFECTS if set(details) == {"value"} else ())


def read_checks(text: str) -> tuple[Stat, ...] | None:
    """The checks in `speed handling` or `spd/hdl`; None if it is anything else."""
    words = [keyword(word) for word in re.split(r"[ /+&]+", text.strip()) if fold(word) != "and"]
    checks = tuple(stat for word in words for stat in STATS if stat == word)
    if not checks or len(checks) != len(words):
        return None
    require_check_count(checks)
    return checks


def require_check_count(checks: tuple[Stat, ...]) -> None:
    if not 1 <= len(checks) <= MOST_CHECKS:
        raise unreadable(
            f"A card has one to {MOST_CHECKS} checks of speed, power or handling.", _CARD
        )


def _read_card(scope: StreetScope, name: str, text: str) -> Define:
    card_id = _id_of(scope, Card, name)
    checks: tuple[Stat, ...] = ()
    printed, copies = [], None
    for item in items(text):
        label, value = labelled(item)
        if more := read_checks(item):
            checks += more
        elif label == "copies":
            copies = number(value, "The number of copies", 0, MOST_COPIES)
        elif label == "mod" or checks:
            known = mods(scope).teaching(lessons.about("mod") if label == "mod" else None)
            printed.append(known.exact(item) or known.find(value if label == "mod" else item))
        else:
            raise unknown_word(
                "check", next((it for it in item.split() if not read_checks(it)), item), STATS
            )
    if checks or not text or card_id not in scope.state.catalog.cards:
        require_check_count(checks)
    omits = ("checks",) * (not checks) + ("copies",) * (copies is None)
    return Define(Card(card_id, name, checks, tuple(printed), copies or 0), omits)


def _read_vehicle(scope: StreetScope, name: str, text: str) -> Define:
    model_id, optional = _id_of(scope, Model, name), ("slots", "price", "repair")
    details = read_details(items(text), (*MOD_EFFECTS, *optional), _VEHICLE, ["with"])
    slots, price, repair = (_figure(details, label) for label in optional)
    model = Model(model_id, name, 0, 0, 0, 0, slots, price, repair)
    known = mods(scope).teaching(lessons.about("mod"))
    model = replace(model, mods=tuple(known.find(mod) for mod in details.get("with", ())))
    if model_id in scope.state.catalog.models and details and set(details) <= {*optional, "with"}:
        return Define(model, MOD_EFFECTS if model.mods else (*MOD_EFFECTS, "mods"))
    if missing := [stat for stat in MOD_EFFECTS if stat not in details]:
        raise unreadable(f"The vehicle needs its {missing[0]}.", _VEHICLE)
    stats = {
        stat: number(single(details, stat), stat.title(), least=1 if stat == "durability" else 0)
        for stat in MOD_EFFECTS
    }
    return Define(replace(model, **stats))


def _read_job(scope: StreetScope, name: str, text: str) -> Define:
    return Define(with_wage(Job(_id_of(scope, Job, name), name), text))


def with_wage(job: Job, text: str) -> Job:
    if not text:
        return job
    rolled = _ROLLED_WAGE.fullmatch(fold(text))
    if not rolled:
        if "d" in text.lower():
            raise unreadable(f"“{text}” is not a wage.", _JOB)
        return replace(job, base=money(text, "The wage"))
    return replace(
        job,
        base=money(rolled["base"] or "0", "The fixed part of the wage"),
        dice=number(rolled["dice"] or "1", "The number of wage dice", 1, MOST_WAGE_DICE),
        sides=number(rolled["sides"], "The sides of a wage die", 2, MOST_SIDES),
        per_pip=money(rolled["pip"] or "1", "The pay for each pip"),
    )


@decide.on(Define)
def define(draft: StreetDraft, command: Define) -> None:
    item, catalog = command.item, draft.state.catalog
    # It cannot stand without the earlier one.
    if "checks" in command.omits or (isinstance(item, Model) and command.omits):
        defined(catalog.shelf(type(item)), item.id)
    old = catalog.models.get(item.id) if isinstance(item, Model) else None
    put_in_catalog(draft, item, command.omits)
    if old:
        for mod in (
            Counter(draft.state.catalog.models[old.id].mods) - Counter(old.mods)
        ).elements():
            _fit_to_copies(draft, old.id, mod)


def _fit_to_copies(draft: StreetDraft, model: str, mod: str) -> None:
    state = draft.state
    for driver in state.players.values():
        for car in (it for it in driver.cars.values() if it.model == model):
            maximum = state.stat(car, "durability")
            draft.emit(e.CameWith(driver.id, car.id, mod))
            follow_maximum(draft, driver, car, maximum, "redefined")


@decide.on(DefineWhole)
def define_whole(draft: StreetDraft, command: DefineWhole) -> None:
    put_in_catalog(draft, command.item)


def put_in_catalog(draft: StreetDraft, item: Content, omits: tuple[str, ...] = ()) -> None:
    state = draft.state
    item = state.catalog.completed(item, omits)
    if isinstance(item, Model) and "mods" not in omits:
        require_room(item)
    others = state.catalog.shelf(type(item)).values()
    if any(fold(other.name) == fold(item.name) and other.id != item.id for other in others):
        message = f"There is already a {KIND_NAMES[type(item)]} called {item.name}."
        raise Refusal("name-taken", message, "Drop one of the two, or enter this one again.")
    if isinstance(item, Card | Model):
        for mod in item.mods:
            defined(state.catalog.mods, mod)
    cars = [(it, car) for it in state.players.values() for car in it.cars.values()]
    maximums = [state.stat(car, "durability") for _, car in cars]
    draft.emit(e.Defined(item))
    for (driver, car), maximum in zip(cars, maximums, strict=True):
        follow_maximum(draft, driver, car, maximum, "redefined")


def only_adds(catalog: Catalog, command: Define) -> bool:
    """Whether it leaves every figure that is known as it was."""
    item = catalog.completed(command.item, command.omits)
    old = catalog.shelf(type(item)).get(item.id)
    return not old or set(details_of(catalog, old)) <= set(details_of(catalog, item))


def spell_wage(job: Job) -> str:
    if job.base is None:
        return ""
    rolled = f"{job.dice}d{job.sides} x {dollars(job.per_pip)}"
    if not job.dice:
        return dollars(job.base)
    return f"{dollars(job.base)} + {rolled}" if job.base else rolled


def details_of(catalog: Catalog, item: Content, omits: tuple[str, ...] = ()) -> list[str]:
    if isinstance(item, Job):
        return [spell_wage(item)] if item.base is not None else []
    if isinstance(item, Mod):
        effects = [f"{it} {getattr(item, it):+}" for it in MOD_EFFECTS if getattr(item, it)]
        return ([] if omits else effects or ["speed +0"]) + _prices(value=item.value)
    mods = [catalog.mods[mod].name for mod in item.mods]
    if isinstance(item, Card):
        had = catalog.cards.get(item.id, item).copies
        copies = f"copies {item.copies}" if (item.copies or had) and "copies" not in omits else ""
        return list(filter(None, [" ".join(item.checks), *(f"mod {mod}" for mod in mods), copies]))
    stats = [
        f"{it} {getattr(item, it)}"
        for it in (*MOD_EFFECTS, "slots")
        if getattr(item, it) is not None and it not in omits
    ]
    return stats + _prices(price=item.price, repair=item.repair) + [f"with {mod}" for mod in mods]


def _prices(**prices: int | None) -> list[str]:
    return [f"{label} {dollars(price)}" for label, price in prices.items() if price is not None]


def definition(catalog: Catalog, item: Content, omits: tuple[str, ...] = ()) -> str:
    head = f"define {KIND_NAMES[type(item)]} {catalog.completed(item).name}"
    return headed(head, details_of(catalog, item, omits))


@spell.on(Define)
def spell_define(state: StreetState, command: Define) -> str:
    return definition(state.catalog, command.item, command.omits)


@spell.on(DefineWhole)
def spell_define_whole(state: StreetState, command: DefineWhole) -> str:
    return definition(state.catalog, command.item)
