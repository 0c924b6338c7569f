"""Street's vehicles, jobs, cards and mods, as data and as a document."""

from collections.abc import Iterator

from msgspec.structs import asdict

from ledger.games.street.content import MOD_EFFECTS, Card, Content, Mod, Model
from ledger.games.street.features.definitions import spell_wage
from ledger.games.street.features.tuning import INSTALL_FEE, REMOVAL_FEE
from ledger.games.street.state import StreetState, stock
from ledger.model.words import dollars
from narrator.document import Block, Grid, Heading, Report, paragraph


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


def shop(state: StreetState) -> Report:
    """Cars as they are sold, with their mods counted in."""
    cars = [(it, stock(it)) for it in state.catalog.models.values() if it.price is not None]
    cars.sort(key=lambda it: it[0].price or 0)
    mods = state.catalog.mods.values()
    vehicles = [
        {"name": model.name, **{it: state.stat(car, it) for it in MOD_EFFECTS}}
        | {"slots": model.slots, "price": model.price, "mods": state.mod_names(model.mods)}
        for model, car in cars
    ]
    rows = [
        [
            model.name,
            *(state.stat(car, it) for it in MOD_EFFECTS),
            "-" if model.slots is None else model.slots,
            _money(model.price),
            ", ".join(state.mod_names(model.mods)),
        ]
        for model, car in cars
    ]
    found: list[Block] = [
        Heading("For sale"),
        Grid(["Car", "Spd", "Pwr", "Hdl", "Dur", "Slots", "Price", "Counted in"], rows)
        if rows
        else paragraph("No car has a price yet. To give one: define vehicle NAME: price $800"),
    ]
    if mods:
        listing = [[it.name, effects(it), _money(it.value)] for it in mods]
        found += [Heading("Mods", 3), Grid(["Mod", "Effect", "Sells for"], listing)]
    fees = f"Fitting one costs {dollars(INSTALL_FEE)}, and removing one {dollars(REMOVAL_FEE)}."
    found.append(paragraph(f"Mods are won or traded, not bought. {fees}"))
    prices = {"install": INSTALL_FEE, "remove": REMOVAL_FEE}
    return Report(found, {"vehicles": vehicles, "mods": data(state)["mods"], "fees": prices})


def described(mod: Mod) -> str:
    return f"{mod.name} ({effects(mod).replace('No effect', 'no effect')})"


def effects(mod: Mod) -> str:
    changes = [f"{it.title()} {getattr(mod, it):+}" for it in MOD_EFFECTS if getattr(mod, it)]
    return ", ".join(changes) or "No effect"


def _money(amount: int | None) -> str:
    return "-" if amount is None else dollars(amount)
