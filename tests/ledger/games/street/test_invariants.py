"""What must hold after every line of any legal campaign."""

import re
import sqlite3
from collections import Counter
from contextlib import closing
from functools import cache
from typing import NamedTuple

import pytest
from msgspec import to_builtins

from ledger.campaign import Campaign
from tests.generated.street import JOBS, MODS, VEHICLES, campaign
from tests.table import Table

SEEDS = range(15)
FEES = {"install": 100, "remove": 50, "swap": 150}


class Moment(NamedTuple):
    line: str
    before: dict
    after: dict
    per_point: bool
    events: list


@cache
def played(seed):
    table, moments, before, per_point = Table(), [], {}, False
    for line in campaign(seed, drivers=2 + seed % 4, switches=seed % 2):
        events = table.play(line)
        after = {it["name"]: it for it in to_builtins(table.view.game.sheets(table.state))}
        if line.startswith("rule repair"):
            per_point = line.endswith("per-point")
        moments.append(Moment(line, before, after, per_point, events))
        before = after
    return moments


def all_mods(sheets):
    mods = Counter()
    for sheet in sheets.values():
        mods.update(sheet["spare_mods"])
        mods.update(mod for car in sheet["vehicles"] for mod in car["mods"])
    return mods


def car_named(sheet, name):
    return next(car for car in sheet["vehicles"] if car["name"] == name)


def wages(sheet, words):
    name, pay = re.fullmatch(r"(?:as (\w+))? ?(.*)", words).groups()
    if pay.startswith("$"):
        return int(pay[1:])
    job = JOBS[name or sheet["jobs"][0]]
    return job.base + job.per_pip * sum(map(int, pay.split()))


def repair_bill(sheet, words, per_point):
    name, _, points = words.partition(" by ")
    car = car_named(sheet, name)
    points = int(points or car["max_durability"] - car["durability"])
    return VEHICLES[name.rstrip(" 0123456789")].repair * (points if per_point else 1)


def flow(moment):
    """The cash that a line brings into the game, and the mods it brings in and takes out.

    Worked out from the line's own words and the price lists, never from its events.
    """
    line = moment.line
    if found := re.fullmatch(r"driver .*cash \$(\d+), .*car (.+)", line):
        return int(found[1]), VEHICLES[found[2]].mods, ()
    if line.startswith("prize "):
        return 0, [line.removeprefix("prize ")], ()
    who, _, deed = line.partition(": ")
    sheet = moment.before.get(who)
    verb, _, words = deed.partition(" ") if sheet else ("", "", "")
    if verb == "work":
        return wages(sheet, words), (), ()
    if verb == "repair":
        return -repair_bill(sheet, words, moment.per_point), (), ()
    if verb == "sell" and (found := re.fullmatch(r"car (.+) for \$(\d+)", words)):
        return int(found[2]), (), car_named(sheet, found[1])["mods"]
    if verb == "sell":
        mod = words.removeprefix("mod ")
        return MODS[mod][1], (), [mod]
    if verb == "tune":
        steps = [step.split(" ", 1) for step in words.split(", ")]
        bought = [VEHICLES[name] for step, name in steps if step == "buy"]
        bill = sum(FEES.get(step, 0) for step, _ in steps) + sum(it.price for it in bought)
        return -bill, [mod for it in bought for mod in it.mods], ()
    return 0, (), ()


@pytest.mark.parametrize("seed", SEEDS)
def test_cash_appears_and_vanishes_only_by_a_rule(seed):
    cash = 0
    for moment in played(seed):
        cash += flow(moment)[0]
        assert sum(sheet["cash"] for sheet in moment.after.values()) == cash, moment.line


@pytest.mark.parametrize("seed", SEEDS)
def test_mods_appear_and_vanish_only_by_a_rule(seed):
    mods = Counter()
    for moment in played(seed):
        _, gained, lost = flow(moment)
        mods.update(gained)
        mods.subtract(lost)
        assert all_mods(moment.after) == mods, moment.line


@pytest.mark.parametrize("seed", SEEDS)
def test_every_number_stays_in_range(seed):
    for moment in played(seed):
        for sheet in moment.after.values():
            assert min(sheet["cash"], sheet["skill"], sheet["respect"]) >= 0, moment.line
            for car in sheet["vehicles"]:
                least = 0 if car["wrecked"] else 1
                assert least <= car["durability"] <= car["max_durability"], moment.line
                assert min(car["speed"], car["power"], car["handling"]) >= 0, moment.line


def tables(path):
    with closing(sqlite3.connect(path)) as database:
        names = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {name: Counter(database.execute(f'SELECT * FROM "{name}"')) for (name,) in names}


@pytest.mark.parametrize("seed", range(3))
def test_tables_kept_line_by_line_equal_rebuilt_ones(seed, tmp_path):
    path = tmp_path / "game.ledger"
    ledger = Campaign.create(path)
    for line in campaign(seed, turns=8, switches=seed % 2):
        ledger.record(line)
    kept = tables(path)
    ledger.rebuild()
    assert all(kept[name] for name in ("sheets", "vehicles", "standings", "races", "rolls"))
    assert tables(path) == kept


def test_a_seed_always_gives_the_same_campaign():
    assert campaign(1, turns=3) == campaign(1, turns=3) != campaign(2, turns=3)


def test_the_campaigns_reach_the_whole_game():
    moments = [moment for seed in SEEDS for moment in played(seed)]
    text = "\n".join(moment.line for moment in moments)
    patterns = [
        *(": work as", "buy ", "install ", "remove ", "swap ", r": repair .* by \d", ": draw"),
        *("sell mod", "sell car", ": trade", ": give", ": leave", ": return", ": say", "^note"),
        *("^race [^,\n]*$", "^race .*,.*,", "^race .* at ", "^scene", "^cancel", ": forfeit"),
        *(r"wager \$", "wager mod", "wager car", "wager job", "wager any mod", "each$", "^take"),
        *(r"^leg .*\dr\d", ": reroll", "^leg .*=", "^leg .*-", "^tiebreak", ": learn"),
    ]
    assert [it for it in patterns if not re.search(it, text, re.MULTILINE)] == []
    kinds = {type(event).__name__ for moment in moments for event in moment.events}
    assert kinds >= {"Wrecked", "DeadHeat", "Lapsed", "PrizeClaimed", "FeatAchieved"}
