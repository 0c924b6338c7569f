"""What `new` asks in Street."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from ledger.games.common.packs import Pack
from ledger.games.street.content import MOD_EFFECTS, RULEBOOK_CARDS, Model
from ledger.games.street.features.definitions import definition, spell_wage
from ledger.games.street.state import SWITCHES, StreetState
from ledger.model.words import counted, dollars
from narrator.document import Block, Grid
from narrator.messages import Message
from narrator.presenter import Detail, Setting
from narrator.shown import Shown

# The start that the starter set was balanced for, and that its `about` suggests.
STARTER_BUDGET = 1200


def rulings() -> list[tuple[str, str]]:
    return [
        (
            "Skill spent on a reroll is gone for good.",
            "To get it back after each race: rule skill-refresh race",
        ),
        ("An 8 on the start roll costs Durability too.", "To stop that: rule skill-damage off"),
        (
            "A win pays 1 [R] for each opponent.",
            "To count every driver: rule race-reward participants",
        ),
    ]


def settings(earlier: Sequence[StreetState]) -> list[Setting]:
    decks = {
        "Starter set: rivercity's own, not the published cards": "pack starter",
        "Published cards: each is asked about once, as it comes up": "",
    }
    for state in (it for it in earlier if not it.packs):
        known = [it for it in state.catalog.everything() if it not in RULEBOOK_CARDS]
        if known:
            label = f"{state.title}: the {counted(len(known), 'card')} that it has learnt"
            decks.setdefault(label, "\n".join(definition(state.catalog, it) for it in known))
    turns = SWITCHES["turns"].values[0]
    return [Setting("How many turns?", turns, "rule turns"), Setting("Which cards?", lines=decks)]


def introduction(state: StreetState) -> Iterator[Shown]:
    if state.packs:
        yield from _shop(state)
        yield Message(Pack("starter", Path()).header.about)


def _shop(state: StreetState) -> Iterator[Block]:
    cars = [
        [
            it.name,
            *(_as_sold(state, it, figure) for figure in MOD_EFFECTS),
            it.slots,
            dollars(it.price or 0),
            ", ".join(state.mod_names(it.mods)),
        ]
        for it in state.catalog.models.values()
    ]
    jobs = [[job.name, spell_wage(job)] for job in state.catalog.jobs.values()]
    yield Grid(["Car", "Spd", "Pwr", "Hdl", "Dur", "Slots", "Price", "Mods (counted)"], cars)
    yield Grid(["Job", "Wage"], jobs)


def _as_sold(state: StreetState, model: Model, figure: str) -> int:
    parts = (model, *(state.catalog.mods[mod] for mod in model.mods))
    return sum(getattr(part, figure) for part in parts)


def details(state: StreetState, said: Mapping[str, str]) -> list[Detail]:
    rest = [
        Detail(("skill",), "Skill?", "3", "count-answer"),
        Detail(("look",), "signature look? (blank for none)", kind="look-answer"),
    ]
    if not state.packs:
        return [
            Detail(("car",), "first car? (blank for none)"),
            Detail(("job",), "job? (blank for none)"),
            Detail(("cash",), "cash?", "$0", "amount-answer"),
            *rest,
        ]
    prices = {it.name: it.price or 0 for it in state.catalog.models.values()}
    dear = {
        car: f"The {car} costs more than {dollars(STARTER_BUDGET)}. Take it anyway?"
        for car, price in prices.items()
        if price > STARTER_BUDGET
    }
    change = max(STARTER_BUDGET - prices.get(said.get("car", ""), 0), 0)
    return [
        Detail(("car",), "first car?", next(iter(prices)), doubts=dear),
        Detail(("job",), "job?", next(iter(state.catalog.jobs.values())).name),
        Detail(("cash",), "cash, after the car?", dollars(change), "amount-answer"),
        *rest,
    ]
