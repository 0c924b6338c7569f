"""The lines that carry a table's setting, switches and racers into a next season."""

from collections.abc import Iterator

from ledger.games.stride.commands import Join
from ledger.games.stride.content import SPREAD, Content
from ledger.games.stride.spelling import definition, spell
from ledger.games.stride.state import StrideState


def lines(state: StrideState) -> Iterator[str]:
    yield from (f"rule {name} {value}" for name, value in state.rules.items())
    items: list[Content] = [state.setting, *state.calendar, *state.series] if state.setting else []
    yield from (definition(state.calendar, item) for item in items)
    for it in state.players.values():
        line = spell(
            state, Join(it.id, it.name, it.pronouns, it.spread, it.look, it.house, tuple(it.titles))
        )
        yield line if tuple(sorted(it.spread)) == SPREAD else f"force {line} because carried over"
