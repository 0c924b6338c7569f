"""Street's vehicles, jobs, cards and mods, as data and as a document."""

from collections.abc import Iterator

from msgspec.structs import asdict

from ledger.core.words import dollars
from ledger.games.street.content import MOD_EFFECTS, Card, Content, Mod, Model
from ledger.games.street.features.definitions import spell_wage
from ledger.games.street.state import StreetState
from narrator.document import Block, Grid, Heading


def data(state: StreetState) -> dict[str, list[dict[str, object]]]:
    def fields(item: Content) -> dict[str, object]:
        values = {key: value for key, value in asdict(item).items() if key != "id"}
        if isinstance(item, Card | Model):
            return values | {"mods": state.mod_names(item.mods)}
        if isinstance(item, Mod):
            return values | {"effects": effects(item)}
        return {"name": item.name, "wage": spell_wage(item) or None}

    catalog = state.catalog
    return {
        "vehicles": list(map(fields, catalog.models.values())),
        "jobs": list(map(fields, catalog.jobs.values())),
        "cards": list(map(fields, catalog.cards.values())),
        "mods": list(map(fields, catalog.mods.values())),
    }


def blocks(state: StreetState) -> Iterator[Block]:
    catalog = state.catalog
    deck = sum(card.copies for card in catalog.cards.values())
    grids = {
        "Vehicles, before mods": Grid(
            ["Vehicle", "Spd", "Pwr", "Hdl", "Dur", "Slots", "Price", "Repair", "Comes with"],
            [
                [
                    it.name,
                    *(getattr(it, stat) for stat in MOD_EFFECTS),
                    "-" if it.slots is None else it.slots,
                    _money(it.price),
                    _money(it.repair),
                    ", ".join(state.mod_names(it.mods)),
                ]
                for it in catalog.models.values()
            ],
        ),
        "Jobs": Grid(
            ["Job", "Wage"], [[it.name, spell_wage(it) or "-"] for it in catalog.jobs.values()]
        ),
        f"Race cards: a deck of {deck}" if deck else "Race cards": Grid(
            ["Card", "Checks", "Copies", "Mods"],
            [
                [
                    it.name,
                    ", ".join(it.checks).title(),
                    it.copies or "-",
                    ", ".join(state.mod_names(dict.fromkeys(it.mods))),
                ]
                for it in catalog.cards.values()
            ],
        ),
        "Mods": Grid(
            ["Mod", "Effect", "Value"],
            [[it.name, effects(it), _money(it.value)] for it in catalog.mods.values()],
        ),
    }
    for title, grid in grids.items():
        if grid.rows:
            yield Heading(title, 3)
            yield grid


def effects(mod: Mod) -> str:
    changes = [f"{it.title()} {getattr(mod, it):+}" for it in MOD_EFFECTS if getattr(mod, it)]
    return ", ".join(changes) or "No effect"


def _money(amount: int | None) -> str:
    return "-" if amount is None else dollars(amount)
