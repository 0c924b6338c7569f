"""Reading `define` and `pack`."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from ledger.games.street import commands as c
from ledger.games.street.content import (
    MOD_EFFECTS,
    MOST_CHECKS,
    STATS,
    Card,
    Job,
    Mod,
    Model,
    Stat,
)
from ledger.games.street.notation.base import StreetScope, grammar, mods
from ledger.notation.details import (
    keyword,
    labelled,
    name_and_details,
    read_details,
    single,
    unknown_word,
)
from ledger.notation.names import new_name
from ledger.notation.numbers import change, money, number
from ledger.notation.text import first_word, fold, items, unreadable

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


@grammar.table("define", _MOD, "name")
def read_define(scope: StreetScope, text: str) -> c.Define:
    kind, rest = first_word(text)
    readers: dict[str, Callable[[StreetScope, str, str], c.Define]] = {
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


def _read_mod(scope: StreetScope, name: str, text: str) -> c.Define:
    # Cards print "+1 Speed", so that order is read too.
    parts = [re.sub(r"^([-+−–] ?[0-9]+) (\w+)$", r"\2 \1", item) for item in items(text)]
    details = read_details(parts, (*MOD_EFFECTS, "value"), _MOD)
    value = _figure(details, "value")
    speed, power, handling, durability = (
        change(single(details, stat, "0"), f"The change to {stat}") for stat in MOD_EFFECTS
    )
    mod = Mod(_id_of(scope, Mod, name), name, speed, power, handling, durability, value)
    return c.Define(mod, MOD_EFFECTS if set(details) == {"value"} else ())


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


def _read_card(scope: StreetScope, name: str, text: str) -> c.Define:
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
            printed.append(
                mods(scope).exact(item) or mods(scope).find(value if label == "mod" else item)
            )
        else:
            raise unknown_word(
                "check", next((it for it in item.split() if not read_checks(it)), item), STATS
            )
    if checks or not text or card_id not in scope.state.catalog.cards:
        require_check_count(checks)
    omits = ("checks",) * (not checks) + ("copies",) * (copies is None)
    return c.Define(Card(card_id, name, checks, tuple(printed), copies or 0), omits)


def _read_vehicle(scope: StreetScope, name: str, text: str) -> c.Define:
    model_id, optional = _id_of(scope, Model, name), ("slots", "price", "repair")
    details = read_details(items(text), (*MOD_EFFECTS, *optional), _VEHICLE, ["with"])
    slots, price, repair = (_figure(details, label) for label in optional)
    model = Model(model_id, name, 0, 0, 0, 0, slots, price, repair)
    if model_id in scope.state.catalog.models and details and set(details) <= set(optional):
        return c.Define(model, (*MOD_EFFECTS, "mods"))
    if missing := [stat for stat in MOD_EFFECTS if stat not in details]:
        raise unreadable(f"The vehicle needs its {missing[0]}.", _VEHICLE)
    stats = {
        stat: number(single(details, stat), stat.title(), least=1 if stat == "durability" else 0)
        for stat in MOD_EFFECTS
    }
    installed = tuple(mods(scope).find(mod) for mod in details.get("with", ()))
    return c.Define(replace(model, mods=installed, **stats))


def _read_job(scope: StreetScope, name: str, text: str) -> c.Define:
    return c.Define(with_wage(Job(_id_of(scope, Job, name), name), text))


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


@grammar.table("pack", "pack starter")
def read_pack(scope: StreetScope, text: str) -> c.LoadPack:
    from ledger.games.street import packs

    return packs.load(scope, text)
