"""What `new` asks in Street."""

from collections.abc import Iterator
from pathlib import Path

from ledger import Refusal
from ledger.core.view import View
from ledger.core.words import dollars
from ledger.games.street.content import MOD_EFFECTS, Model
from ledger.games.street.features.definitions import spell_wage
from ledger.games.street.game import STREET
from ledger.games.street.state import StreetState
from narrator.document import Block, Grid
from narrator.messages import Message, explained
from narrator.talk import Desk, Talk, agrees, ask, choose, pick

# The start that the starter set was balanced for, and that its `about` suggests.
STARTER_BUDGET = 1200
RULINGS = (
    (
        "Skill spent on a reroll is gone for good.",
        "To get it back after each race: rule skill-refresh race",
    ),
    ("An 8 on the start roll costs Durability too.", "To stop that: rule skill-damage off"),
    ("A win pays 1 [R] for each opponent.", "To count every driver: rule race-reward participants"),
)


def ask_game(desk: Desk) -> Talk[None]:
    usual = desk.campaign.history.state.rule("turns")
    while (turns := (yield from ask("How many turns?", usual))) != usual:
        try:
            yield from desk.enter(f"rule turns {turns}")
            break
        except Refusal as refusal:
            yield from explained(refusal)
    decks = [
        "Starter set: rivercity's own, not the published cards",
        "Published cards: each is asked about once, as it comes up",
    ]
    if (yield from choose("Which cards?", decks)) == 0:
        from ledger.games.packs import Pack

        yield from desk.enter("pack starter")
        yield from _shop(STREET.own(desk.campaign.history.state))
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


def _from_the_shop(state: StreetState) -> Talk[dict[str, str]]:
    prices = {it.name: it.price or 0 for it in state.catalog.models.values()}
    while prices[car := (yield from pick("First car?", "car", list(prices)))] > STARTER_BUDGET:
        over = f"The {car} costs more than {dollars(STARTER_BUDGET)}. Take it anyway?"
        if (yield from agrees(over, "n")):
            break
    job = yield from pick("Job?", "job", [it.name for it in state.catalog.jobs.values()])
    change = dollars(max(STARTER_BUDGET - prices[car], 0))
    return {"car": car, "job": job, "cash": (yield from ask("Cash, after the car?", change))}


def _from_the_tables_cards() -> Talk[dict[str, str]]:
    return {
        "car": (yield from ask("First car? (Enter for none)")),
        "job": (yield from ask("Job? (Enter for none)")),
        "cash": (yield from ask("Cash?", "$0")),
    }


def ask_details(view: View[StreetState]) -> Talk[str]:
    details = yield from (
        _from_the_shop(view.state) if view.state.packs else _from_the_tables_cards()
    )
    details["skill"] = yield from ask("Skill?", "3")
    details["look"] = (yield from ask("Signature look? (Enter for none)")).replace(",", "")
    return ", ".join(f"{label} {text}" for label, text in details.items() if text)
