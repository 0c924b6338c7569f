"""Reading who races, who is in a scene, and who pulls out."""

from collections.abc import Mapping, Sequence
from typing import Any

from ledger.games.grammar import nothing_more
from ledger.games.street import commands as c
from ledger.games.street.notation.base import StreetScope, cars, current_car, grammar
from ledger.notation.forms import Slot, free_text, read_form
from ledger.notation.names import Found
from ledger.notation.text import fold, unreadable

_RACE = "race Ahmed, Juniper in Roadster at Lookout Point"
_SCENE = "scene Ahmed, Juniper at Danny's Diner: Nobody picks up the bill."
_JOINERS = ("vs", "versus", "and")


def _company(
    scope: StreetScope, text: str, forms: Sequence[str], example: str
) -> tuple[list[dict[str, Any]], str]:
    """A list of drivers, joined by commas, `vs` or `and`, and the place that may end it."""

    def car(name: str, earlier: Mapping[str, Any]) -> Found:
        return cars(scope, earlier["driver"])(name)

    endings = [f" {joiner} {{others}}" for joiner in _JOINERS] + [" at {place}", ""]
    all_forms = [form + ending for form in forms for ending in endings]
    company: list[dict[str, Any]] = []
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
        parts = read_form(pending.pop(0), all_forms, example, **slots).values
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


@grammar.table("vs", "Ahmed vs Juniper")
def read_field(scope: StreetScope, text: str) -> c.OpenRace:
    field, place = _company(scope, text, ["{driver} in {car}", "{driver}"], _RACE)
    seats = []
    for parts in field:
        driver = parts["driver"]
        car = parts.get("car") or current_car(scope, driver, f"{scope.state.name(driver)} in")
        seats.append(c.Seat(driver, car))
    return c.OpenRace(tuple(seats), place)


@grammar.table("race", _RACE)
def read_race(scope: StreetScope, text: str) -> c.OpenRace:
    if scope.players.exact(f"race {text}") and not scope.players.exact(text):
        name = scope.players(f"race {text}").label
        raise unreadable(f"That is a driver's name. What does {name} do?", f"race {name}")
    return read_field(scope, text)


@grammar.player("race", "NAME: race Juniper")
def read_challenge(scope: StreetScope, player: str, text: str) -> c.OpenRace:
    own = not text or fold(text).startswith(("in ", "at ", "vs "))
    return read_field(scope, f"{scope.state.name(player)}{' ' if own else ', '}{text}")


@grammar.table("scene", _SCENE, "free-after-colon")
def read_scene(scope: StreetScope, text: str) -> c.PlayScene:
    head, _, words = text.partition(":")
    cast, place = _company(scope, head, ["{driver}"], _SCENE)
    return c.PlayScene(scope.new_id(), tuple(it["driver"] for it in cast), place, words.strip())


@grammar.player("forfeit", "NAME: forfeit")
def read_forfeit(scope: StreetScope, player: str, text: str) -> c.Forfeit:
    nothing_more(text, "Ahmed: forfeit")
    return c.Forfeit(player)


@grammar.table("cancel", "cancel")
def read_cancel(scope: StreetScope, text: str) -> c.Cancel:
    nothing_more(text, "cancel")
    return c.Cancel()
