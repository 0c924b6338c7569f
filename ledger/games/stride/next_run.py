"""The lines that carry a table's setting, switches and racers into a next season."""

from collections.abc import Iterator

from ledger.games.common.features.careers import Recall
from ledger.games.stride.content import SPREAD, Content
from ledger.games.stride.features.racers import Join, played_by
from ledger.games.stride.features.setting import definition
from ledger.games.stride.rulebook import spell
from ledger.games.stride.state import StrideState
from ledger.model.careers import PastBond


def lines(state: StrideState) -> Iterator[str]:
    yield from (f"rule {name} {value}" for name, value in state.rules.items())
    items: list[Content] = [state.setting, *state.calendar, *state.series] if state.setting else []
    yield from (definition(state.calendar, item) for item in items)
    for racer in state.players.values():
        join = Join(
            racer.id,
            racer.name,
            racer.pronouns,
            racer.spread,
            racer.look,
            racer.house,
            tuple(racer.titles),
        )
        line = spell(state, played_by(racer.person, join))
        usual = tuple(sorted(racer.spread)) == SPREAD
        yield line if usual else f"force {line} because carried over"
    for racer in state.players.values():
        for other in state.partners(racer.id):
            bond = PastBond(other, state.run, racer.regards.get(other, ""))
            yield spell(state, Recall(racer.id, bond=bond))
