"""Looking up Stride's past."""

from collections.abc import Iterable, Iterator, Sequence

from ledger.games.stride import events as e
from ledger.games.stride import timeline
from ledger.games.stride.evolve import evolve
from ledger.games.stride.state import StrideState
from ledger.model.entries import Step
from ledger.model.inquiries import Holding, Listing
from ledger.model.kinds import Event

_DEEDS = {e.Trained: "train", e.Rested: "rest", e.Attended: "attend"}


def listings(steps: Sequence[Step]) -> list[Listing]:
    places = {step.number: place for place, step in enumerate(steps)}
    return [
        Listing(
            race.number,
            race.turn,
            min(places[race.entry_of(it)] for it in race.totals),
            places[race.decided_by],
            list(race.totals),
            race.winners,
            True,
            {race.fixture.name},
        )
        for race in timeline.races(_walk(steps))
    ]


def _walk(steps: Sequence[Step]) -> Iterator[tuple[Step, Event, StrideState]]:
    """As `Game.walk`. The game imports this module, so it cannot be imported here."""
    state = StrideState()
    for step in steps:
        for event in step.events:
            evolve(state, event)
            yield step, event, state


def figure(state: StrideState, player: str, name: str) -> int | None:
    racer = state.players[player]
    figures = {"points": racer.vp, "exhaustion": racer.exhaustion, "wins": len(racer.won)}
    return {**figures, **{str(stat): value for stat, value in racer.stats.items()}}.get(name)


def deeds(event: Event) -> Iterable[tuple[str, str]]:
    if isinstance(event, e.InjuryChanged) and event.injured:
        return [("injury", event.player)]
    deed = _DEEDS.get(type(event))
    return [(deed, getattr(event, "player", ""))] if deed else ()


def holdings(state: StrideState, steps: Sequence[Step], thing: str) -> list[Holding]:
    return []
