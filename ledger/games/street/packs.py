"""Street's mods, cards, vehicles and jobs as a TOML pack."""

from functools import cache
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import asdict

from ledger import limits
from ledger.games.packs import Amount, Change, Pack, Shape, toml_table, toml_text
from ledger.games.scope import Scope
from ledger.games.street.commands import LoadPack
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
from ledger.games.street.notation.definitions import MOST_COPIES, with_wage
from ledger.games.street.spelling import spell_wage
from ledger.games.street.state import StreetState
from ledger.notation.names import Names
from ledger.notation.text import fold


class _Mod(Shape, kw_only=True):
    speed: Change = 0
    power: Change = 0
    handling: Change = 0
    durability: Change = 0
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
    mods: dict[str, Any] = {}
    cards: dict[str, Any] = {}
    vehicles: dict[str, Any] = {}
    jobs: dict[str, Any] = {}


def load(scope: Scope[StreetState], name: str) -> LoadPack:
    pack = Pack(name, scope.folder)
    body, catalog = pack.body("street", _Body), scope.state.catalog
    known = {(type(it), fold(it.name)): (it.id, it.name) for it in catalog.everything()}
    items: list[Content] = []

    def identity(kind: type, name: str) -> dict[str, Any]:
        """A name that the table already has is redefined, not doubled."""
        new_id = scope.new_id(f"{KIND_NAMES[kind]}-{fold(name)}")
        item_id, name = known.get((kind, fold(name)), (new_id, name))
        return {"id": item_id, "name": name}

    for _, name, mod in pack.named("mods", body.mods, _Mod):
        items.append(Mod(**identity(Mod, name), **asdict(mod)))
    mods = Names("mod", ((it.name, it.id) for it in (*catalog.mods.values(), *items)))
    find_mod = cache(mods.find)
    for key, name, card in pack.named("cards", body.cards, _Card):
        with pack.at(f"{key}.mods"):
            printed = tuple(map(find_mod, card.mods))
        copies = max(len(printed), 1) if card.copies is None else card.copies
        items.append(Card(**identity(Card, name), checks=card.checks, mods=printed, copies=copies))
    for key, name, vehicle in pack.named("vehicles", body.vehicles, _Vehicle):
        with pack.at(f"{key}.mods"):
            fields = identity(Model, name) | asdict(vehicle)
            fields["mods"] = tuple(map(find_mod, vehicle.mods))
            model = Model(**fields)
            require_room(model)
        items.append(model)
    for key, name, job in pack.named("jobs", body.jobs, _Job):
        with pack.at(f"{key}.wage"):
            items.append(with_wage(Job(**identity(Job, name)), str(job.wage)))
    return LoadPack(pack.header.name, tuple(items))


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
