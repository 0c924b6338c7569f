"""Loading a pack of content."""

from msgspec.structs import replace

from ledger.games.street.content import Content, Mod
from ledger.games.street.features.definitions import definition, put_in_catalog
from ledger.games.street.rulebook import StreetDraft, StreetScope, decide, grammar, spell
from ledger.games.street.state import StreetState
from ledger.model.events import PackLoaded
from ledger.model.kinds import Command


class LoadPack(Command, frozen=True, tag="pack/1"):
    label: str
    items: tuple[Content, ...]


STORED = (LoadPack,)


@grammar.table("pack", "pack starter")
def read_pack(scope: StreetScope, text: str) -> LoadPack:

    from ledger.games.street.features import pack_file

    return LoadPack(*pack_file.load(scope, text))


@decide.on(LoadPack)
def load_pack(draft: StreetDraft, command: LoadPack) -> None:
    draft.emit(PackLoaded(command.label))
    for item in command.items:
        put_in_catalog(draft, item)


@spell.on(LoadPack)
def spell_pack(state: StreetState, command: LoadPack) -> str:
    # Only mods are referred to by other definitions.
    mods = {it.id: it for it in command.items if isinstance(it, Mod)} | state.catalog.mods
    catalog = replace(state.catalog, mods=mods)
    return "\n".join([f"# {command.label}", *(definition(catalog, it) for it in command.items)])
