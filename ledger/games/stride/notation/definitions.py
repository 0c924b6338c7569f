"""Reading `racer`, `pack`, and the `define` lines that a setting is written out as."""

import re
from itertools import count

from ledger.games.stride import commands as c
from ledger.games.stride.content import DOUBLED, GRADES, STATS, Fixture, Series, Setting, Tier
from ledger.games.stride.notation.base import StrideScope, grammar
from ledger.games.table.notation import read_pronouns
from ledger.notation.details import labelled, name_and_details, read_details, single, unknown_word
from ledger.notation.names import Names, new_name
from ledger.notation.numbers import number
from ledger.notation.text import first_word, fold, items, unreadable

_RACER = "racer Snake Stomper: speed 4, stamina 3, power 3, tactics 2, pronouns she/her"
_RACE = "define race Spring Final: mile, G1, qualifier Spring Heat"
_SERIES = "define series Twin Crown: race Spring Heat, race Spring Final, 2 wins pay 3"


@grammar.table("racer", _RACER, "name")
def read_racer(scope: StrideScope, text: str) -> c.Join:
    labels = (*STATS, "pronouns", "look", "house")
    name, rest = name_and_details(text, labels)
    label, value = labelled(text)
    if ":" not in text and label in labels and (label not in STATS or value[:1].isdigit()):
        name, rest = "", text
    details = read_details(items(rest), labels, _RACER, ["title"])
    if missing := [stat for stat in STATS if stat not in details]:
        raise unreadable(f"The racer needs a {missing[0]}.", _RACER)
    if not name.strip():
        unnamed = (f"No Name {n}" if n > 1 else "No Name" for n in count(1))
        name = next(it for it in unnamed if not scope.players.exact(it))
    return c.Join(
        scope.new_id(),
        new_name(name, "racer"),
        read_pronouns(details),
        tuple(number(single(details, stat), stat.title()) for stat in STATS),
        single(details, "look"),
        single(details, "house"),
        tuple(dict.fromkeys(details.get("title", ()))),
    )


@grammar.table("pack", "pack horses")
def read_pack(scope: StrideScope, text: str) -> c.LoadPack:
    from ledger.games.stride import packs

    return packs.load(scope, text)


@grammar.table("define", _RACE, "name")
def read_define(scope: StrideScope, text: str) -> c.Define:
    kind, rest = first_word(text)
    if kind not in ("setting", "race", "series"):
        raise unknown_word("kind of definition", kind, ("setting", "race", "series"))
    head, _, details = rest.partition(":")
    name, parts = new_name(head, kind), items(details)
    if kind == "setting":
        setting = read_details(parts, ["voice"], "define setting Moon League: voice cyber")
        return c.Define(Setting(name, single(setting, "voice", "plain")))
    races = Names("race", ((it.name, it.date) for it in scope.state.calendar))
    if kind == "race":
        return c.Define(_read_race(name, parts, races, len(scope.state.calendar)))
    return c.Define(_read_series(name, parts, races))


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
