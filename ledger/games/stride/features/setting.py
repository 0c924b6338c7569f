"""The setting and its calendar, defined line by line or loaded as a pack."""

import re
from collections.abc import Sequence

from ledger.games.common.rulebook import headed
from ledger.games.common.rules import require_running
from ledger.games.stride import events as e
from ledger.games.stride.content import (
    DATES,
    DOUBLED,
    GRADES,
    Content,
    Fixture,
    Series,
    Setting,
    Tier,
)
from ledger.games.stride.rulebook import StrideDraft, StrideScope, decide, grammar, spell
from ledger.games.stride.state import StrideState
from ledger.language.details import read_details, single, unknown_word
from ledger.language.names import Names, new_name
from ledger.language.numbers import number
from ledger.language.text import first_word, fold, items, unreadable
from ledger.model.errors import Refusal
from ledger.model.events import PackLoaded
from ledger.model.kinds import Command

_RACE = "define race Spring Final: mile, G1, qualifier Spring Heat"
_SERIES = "define series Twin Crown: race Spring Heat, race Spring Final, 2 wins pay 3"


class Define(Command, frozen=True, tag="define/1"):
    item: Content


class LoadPack(Command, frozen=True, tag="pack/1"):
    label: str
    items: tuple[Content, ...]


STORED = (Define, LoadPack)


@grammar.table("pack", "pack horses")
def read_pack(scope: StrideScope, text: str) -> LoadPack:

    from ledger.games.stride.features import pack_file

    return LoadPack(*pack_file.load(scope, text))


@grammar.table("define", _RACE, "name")
def read_define(scope: StrideScope, text: str) -> Define:
    kind, rest = first_word(text)
    if kind not in ("setting", "race", "series"):
        raise unknown_word("kind of definition", kind, ("setting", "race", "series"))
    head, _, details = rest.partition(":")
    name, parts = new_name(head, kind), items(details)
    if kind == "setting":
        setting = read_details(parts, ["voice"], "define setting Moon League: voice cyber")
        return Define(Setting(name, single(setting, "voice", "plain")))
    races = Names("race", ((it.name, it.date) for it in scope.state.calendar))
    if kind == "race":
        return Define(_read_race(name, parts, races, len(scope.state.calendar)))
    return Define(_read_series(name, parts, races))


def _read_race(name: str, parts: list[str], races: Names[int], date: int) -> Fixture:
    distances = [it for it in DOUBLED if it in map(fold, parts[:2])]
    grades = [it for it in GRADES if it in map(str.upper, parts[:2])]
    if not distances or not grades:
        raise unreadable(
            "A race has a type (sprint, mile, medium or long) and a grade (G1 to G3).", _RACE
        )
    qualifiers = read_details(parts[2:], (), _RACE, ["qualifier"]).get("qualifier", ())
    return Fixture(date, name, distances[0], grades[0], tuple(map(races.find, qualifiers)))


def _read_series(name: str, parts: list[str], races: Names[int]) -> Series:
    bonuses = {part: re.fullmatch(r"(\S+) wins? pays? (\S+)(?: vp)?", fold(part)) for part in parts}
    others = [part for part in parts if not bonuses[part]]
    dates = read_details(others, (), _SERIES, ["race"]).get("race", ())
    tiers = [
        Tier(number(bonus[1], "The wins", 1, len(dates)), number(bonus[2], "The VP"))
        for bonus in bonuses.values()
        if bonus and dates
    ]
    if not tiers:
        raise unreadable("A series has its races, and what some number of wins pays.", _SERIES)
    return Series(name, tuple(map(races.find, dates)), tuple(tiers))


@decide.on(Define)
def define(draft: StrideDraft, command: Define) -> None:
    _define(draft, command.item)


@decide.on(LoadPack)
def load_pack(draft: StrideDraft, command: LoadPack) -> None:
    draft.emit(PackLoaded(command.label))
    for item in command.items:
        _define(draft, item)


def _define(draft: StrideDraft, item: Content) -> None:
    state = draft.state
    require_running(state)
    if isinstance(item, Setting):
        if state.setting:
            message = f"A season has one setting, and this one's is {state.setting.name}."
            raise Refusal("second-setting", message, "To change it, `amend` the line that set it.")
    elif not state.setting:
        raise Refusal(
            "no-setting", "The season has no setting yet.", "First type: define setting NAME"
        )
    else:
        _require_fits(state, item)
    draft.emit(e.Defined(item))


def _require_fits(state: StrideState, item: Fixture | Series) -> None:
    if isinstance(item, Fixture):
        if len(state.calendar) >= len(DATES):
            raise Refusal("calendar-full", f"A season has {len(DATES)} dates.", "Drop this race.")
        taken = [fixture.name for fixture in state.calendar]
        in_place = item.date == len(state.calendar)
    else:
        taken = [series.name for series in state.series]
        in_place = max(item.dates) < len(state.calendar)
    if fold(item.name) in map(fold, taken):
        raise Refusal("name-taken", f"The calendar already has {item.name}.", "Pick another name.")
    if not in_place:
        raise Refusal("gone", "The calendar around it has changed.", "Enter this line again.")


def definition(calendar: Sequence[Fixture], item: Content) -> str:
    if isinstance(item, Setting):
        return f"define setting {item.name}: voice {item.voice}"
    if isinstance(item, Fixture):
        qualifiers = [f"qualifier {calendar[date].name}" for date in item.qualifiers]
        return headed(f"define race {item.name}", [item.distance, item.grade, *qualifiers])
    races = [f"race {calendar[date].name}" for date in item.dates]
    return headed(
        f"define series {item.name}", races + [f"{it.wins} wins pay {it.vp}" for it in item.tiers]
    )


@spell.on(Define)
def spell_define(state: StrideState, command: Define) -> str:
    return definition(state.calendar, command.item)


@spell.on(LoadPack)
def spell_pack(state: StrideState, command: LoadPack) -> str:
    calendar = [item for item in command.items if isinstance(item, Fixture)]
    return "\n".join([f"# {command.label}", *(definition(calendar, it) for it in command.items)])
