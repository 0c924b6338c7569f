"""What `new` asks in Street."""

from ledger.games.street.spelling import spell_wage
from ledger.games.street.state import StreetState
from ledger.words import dollars
from narrator.cli import output
from narrator.cli.prompt.evening import Evening
from narrator.cli.prompt.setting_up import choose
from narrator.document import Grid

RULINGS = (
    "Skill spent on a reroll is gone for good. To get it back after each race: rule "
    "skill-refresh race",
    "An 8 on the start roll costs Durability too. To stop that: rule skill-damage off",
    "A win pays 1 [R] for each opponent. To count every driver: rule race-reward participants",
)


def ask_game(evening: Evening) -> None:
    while not evening.state.rules.get("turns"):
        evening.take(f"rule turns {evening.ask('How many turns?', '20')}")
    decks = [
        "rivercity's own starter set (not the published cards)",
        "the published cards (I ask about each as it comes up)",
    ]
    if choose(evening.ask, "Which cards?", decks) == 0:
        evening.enter("pack starter")
        _show_shop(evening.state)


def _show_shop(state: StreetState) -> None:
    cars = [
        [
            it.name,
            it.speed,
            it.power,
            it.handling,
            it.durability,
            it.slots,
            dollars(it.price or 0),
            ", ".join(state.mod_names(it.mods)),
        ]
        for it in state.catalog.models.values()
    ]
    jobs = [[job.name, spell_wage(job)] for job in state.catalog.jobs.values()]
    output.show(
        [
            Grid(["Car", "Spd", "Pwr", "Hdl", "Dur", "Slots", "Price", "Comes with"], cars),
            Grid(["Job", "Wage"], jobs),
        ]
    )


def ask_details(evening: Evening) -> str:
    details = {
        "car": evening.ask("First car? (Enter for none)"),
        "job": evening.ask("Job? (Enter for none)"),
    }
    details["cash"] = evening.ask("Cash?", "$0")
    details["skill"] = evening.ask("Skill?", "3")
    details["look"] = evening.ask("Signature look? (Enter for none)").replace(",", "")
    return ", ".join(f"{label} {text}" for label, text in details.items() if text)
