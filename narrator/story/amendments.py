"""Finding the races whose winner a correction changed."""

from collections.abc import Iterator, Sequence

from ledger.history.revisions import is_late_line
from ledger.model.entries import Correction
from ledger.model.kinds import Event
from ledger.model.races import Race
from narrator.story.beats import Beat, beat
from narrator.story.chronicle import Chronicle
from narrator.story.facts import cast


def of(chronicle: Chronicle, race: Race) -> Iterator[Beat]:
    view, entries = chronicle.view, set(race.entries)
    events: dict[int, Sequence[Event]] = {it: view.entries[it - 1].events for it in race.entries}
    corrections, first = [], None
    for entry in (it for it in view.history.in_force if it.restated):
        restated = {it.entry: it.events for it in entry.restated if it.entry in entries}
        if restated and isinstance(entry.command, Correction) and not is_late_line(entry):
            corrections.append(entry.number)
            first = _winners(chronicle, events) if first is None else first
        events |= restated
    if first is not None and set(first) & set(view.state.players) != set(race.winners):
        was = [cast(view.state, it) for it in first if it in view.state.players]
        yield beat("amended", cites=race.entries[:1], was=was, number=race.number)


def _winners(chronicle: Chronicle, events: dict[int, Sequence[Event]]) -> Sequence[str] | None:
    found = (chronicle.winners_in(event) for step in events.values() for event in step)
    return next((it for it in reversed(list(found)) if it is not None), None)
