"""Reading the line that brings a driver in."""

from ledger.games.street import commands as c
from ledger.games.street.notation.base import StreetScope, grammar, jobs, models
from ledger.games.table.notation import read_pronouns
from ledger.notation.details import (
    name_and_details,
    read_details,
    single,
)
from ledger.notation.names import new_name
from ledger.notation.numbers import money, number
from ledger.notation.text import items

STARTING_SKILL = 3
_DRIVER = (
    "driver Ahmed: pronouns he/him, look Nice Jacket, skill 3, cash $500, job Clerk, car Coupe"
)


@grammar.table("driver", _DRIVER, "name")
def read_driver(scope: StreetScope, text: str) -> c.Join:
    once = ("pronouns", "look", "skill", "cash", "car")
    name, rest = name_and_details(text, (*once, "job"))
    name = new_name(name, "driver")
    details = read_details(items(rest), once, _DRIVER, ("job", "keeps", "title"))
    cars = [models(scope).find(car) for car in details.get("car", []) + details.get("keeps", [])]
    return c.Join(
        scope.new_id(),
        name,
        read_pronouns(details),
        single(details, "look"),
        number(single(details, "skill", str(STARTING_SKILL)), "Skill"),
        money(single(details, "cash", "0"), "Cash"),
        tuple(jobs(scope).find(job) for job in details.get("job", ())),
        tuple(c.NewCar(scope.new_id(index), model) for index, model in enumerate(cars, 1)),
        tuple(dict.fromkeys(details.get("title", ()))),
    )
