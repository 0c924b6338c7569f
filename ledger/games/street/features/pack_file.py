"""Street's mods, cards, vehicles and jobs as a TOML pack."""

from functools import cache
from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict

from ledger.games.common.packs import Amount, Pack, Shape, Signed, toml_table, toml_text
from ledger.games.street.content import (
    KIND_NAMES,
    MOST_CHECKS,
    Card,
    Catalog,
    Content,
    Job,
    Mod,
    Model,
    Stat,
    require_room,
)
from ledger.games.street.features.definitions import MOST_COPIES, spell_wage, with_wage
from ledger.games.street.state import StreetState
from ledger.language.names import Names
from ledger.language.scope import Scope
from ledger.language.text import fold
from ledger.model import limits


class _Mod(Shape, kw_only=True):
    speed: Signed = 0
    power: Signed = 0
    handling: Signed = 0
    durability: Signed = 0
    value: Amount | None = None


class _Card(Shape, kw_only=True):
    checks: Annotated[tuple[Stat, ...], Meta(min_length=1, max_length=MOST_CHECKS)]
    mods: Annotated[list[str], Meta(max_length=MOST_COPIES)] = []
    copies: Annotated[int, Meta(ge=0, le=MOST_COPIES)] | None = None


class _Vehicle(Shape, kw_only=True):
    speed: Amount
    power: Amount
    handling: Amount
    durability: Annotated[int, Meta(ge=1, le=limits.AMOUNT)]
    slots: Amount | None = None
    price: Amount | None = None
    repair: Amount | None = None
    mods: Annotated[list[str], Meta(max_length=MOST_COPIES)] = []


class _Job(Shape, kw_only=True):
    wage: Amount | str = ""


class _Body(Shape, kw_only=True):
    mods: dict[str, object] = {}
    cards: dict[str, object] = {}
    vehicles: dict[str, object] = {}
    jobs: dict[str, object] = {}


def load(scope: Scope[StreetState], name: str) -> tuple[str, tuple[Content, ...]]:
    """The pack's name, and all that it defines."""
    pack = Pack(name, scope.folder)
    body, catalog = pack.body("street", _Body), scope.state.catalog
    known = {(type(it), fold(it.name)): it.id for it in catalog.everything()}
    items: list[Content] = []

    def identity(kind: type, name: str) -> tuple[str, str]:
        """A name that the table already has is redefined, not doubled."""
        new_id = scope.new_id(f"{KIND_NAMES[kind]}-{fold(name)}")
        return known.get((kind, fold(name)), new_id), name

    for _, name, mod in pack.named("mods", body.mods, _Mod):
        items.append(Mod(*identity(Mod, name), **asdict(mod)))
    mods = Names("mod", ((it.name, it.id) for it in (*catalog.mods.values(), *items)))
    find_mod = cache(mods.find)
    for key, name, card in pack.named("cards", body.cards, _Card):
        with pack.at(f"{key}.mods"):
            printed = tuple(map(find_mod, card.mods))
        copies = max(len(printed), 1) if card.copies is None else card.copies
        items.append(Card(*identity(Card, name), card.checks, printed, copies))
    for key, name, vehicle in pack.named("vehicles", body.vehicles, _Vehicle):
        with pack.at(f"{key}.mods"):
            fields = asdict(vehicle)
            fields["mods"] = tuple(map(find_mod, vehicle.mods))
            items.append(model := Model(*identity(Model, name), **fields))
            require_room(model)
    for key, name, job in pack.named("jobs", body.jobs, _Job):
        with pack.at(f"{key}.wage"):
            items.append(with_wage(Job(*identity(Job, name)), str(job.wage)))
    return pack.header.name, tuple(items)


def save(state: StreetState, label: str) -> str:
    header = toml_table("", {"game": "street", "name": label})
    return "\n".join([header, *(_table(state.catalog, it) for it in state.catalog.everything())])


def _table(catalog: Catalog, item: Content) -> str:
    values = {key: value for key, value in asdict(item).items() if key not in ("id", "name")}
    if isinstance(item, Job):
        values = {"wage": spell_wage(item)}
    elif isinstance(item, Mod):
        values = {key: value for key, value in values.items() if value or key == "value"}
    else:
        values["mods"] = [catalog.mods[mod].name for mod in item.mods]
    return toml_table(f"[{KIND_NAMES[type(item)]}s.{toml_text(item.name)}]", values)
