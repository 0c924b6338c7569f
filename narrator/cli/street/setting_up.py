"""What `new` asks in Street."""

from pathlib import Path

from ledger.games.packs import Pack
from ledger.games.street.commands import LoadPack
from ledger.games.street.content import MOD_EFFECTS, Model
from ledger.games.street.spelling import spell_wage
from ledger.games.street.state import StreetState
from ledger.words import dollars
from narrator.cli import output
from narrator.cli.prompt.evening import Evening
from narrator.cli.prompt.setting_up import choose, pick
from narrator.document import Grid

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


def ask_game(evening: Evening) -> None:
    usual = evening.state.rule("turns")
    while (turns := evening.ask("How many turns?", usual)) != usual:
        evening.take(f"rule turns {turns}")
        if "turns" in evening.state.rules:
            break
    decks = [
        "Starter set: rivercity's own, not the published cards",
        "Published cards: each is asked about once, as it comes up",
    ]
    if choose(evening.ask, "Which cards?", decks) == 0:
        evening.enter("pack starter")
        _show_shop(evening.state)
        output.say(Pack("starter", Path()).header.about)


def _show_shop(state: StreetState) -> None:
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
    output.show(
        [
            Grid(["Car", "Spd", "Pwr", "Hdl", "Dur", "Slots", "Price", "Mods (counted)"], cars),
            Grid(["Job", "Wage"], jobs),
        ]
    )


def _as_sold(state: StreetState, model: Model, figure: str) -> int:
    parts = (model, *(state.catalog.mods[mod] for mod in model.mods))
    return sum(getattr(part, figure) for part in parts)


def _from_the_shop(evening: Evening) -> dict[str, str]:
    catalog = evening.state.catalog
    prices = {it.name: it.price or 0 for it in catalog.models.values()}
    car = pick(evening.ask, "First car?", "car", list(prices))
    while prices[car] > STARTER_BUDGET:
        over = f"The {car} costs more than {dollars(STARTER_BUDGET)}. Take it anyway?"
        if evening.agrees(over, "n"):
            break
        car = pick(evening.ask, "First car?", "car", list(prices))
    job = pick(evening.ask, "Job?", "job", [it.name for it in catalog.jobs.values()])
    change = dollars(max(STARTER_BUDGET - prices[car], 0))
    return {"car": car, "job": job, "cash": evening.ask("Cash, after the car?", change)}


def _from_the_tables_cards(evening: Evening) -> dict[str, str]:
    return {
        "car": evening.ask("First car? (Enter for none)"),
        "job": evening.ask("Job? (Enter for none)"),
        "cash": evening.ask("Cash?", "$0"),
    }


def ask_details(evening: Evening) -> str:
    starter = any(isinstance(it.command, LoadPack) for it in evening.campaign.history.steps)
    details = _from_the_shop(evening) if starter else _from_the_tables_cards(evening)
    details["skill"] = evening.ask("Skill?", "3")
    details["look"] = evening.ask("Signature look? (Enter for none)").replace(",", "")
    return ", ".join(f"{label} {text}" for label, text in details.items() if text)
