"""What the narrator remembers of earlier races: records, streaks and rivalries."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from ledger.words import percent
from narrator.story.facts import cited
from narrator.story.grammar import Person
from narrator.story.table_facts import Record, Rivalry

# A winner with under this fraction of an even share of the chances has caused an upset.
_UPSET = 0.55
_MOST_CITED = 12


class Run(NamedTuple):
    """One race in a list of them: the entry that decided it, and the winner that matters here."""

    entry: int
    winner: str | None


class Memory:
    """Asked about each race in turn, and then told of it."""

    def __init__(self) -> None:
        self._starts: dict[str, list[Run]] = defaultdict(list)
        self._meetings: dict[frozenset[str], list[Run]] = defaultdict(list)

    def rivalry(self, field: Sequence[str], person: Callable[[str], Person]) -> Iterator[Rivalry]:
        pairs = [(self._meetings[frozenset(pair)], pair) for pair in combinations(field, 2)]
        meetings, pair = max(pairs, key=lambda it: len(it[0]), default=([], ("", "")))
        if len(meetings) >= 2:
            wins = {player: sum(run.winner == player for run in meetings) for player in pair}
            who, rival = sorted(pair, key=lambda player: -wins[player])
            yield Rivalry(
                entries=_entries(meetings),
                weight=60,
                how="leads" if wins[who] > wins[rival] else "level",
                who=person(who),
                rival=person(rival),
                wins=wins[who],
                losses=wins[rival],
            )

    def records(
        self,
        entry: int,
        winner: str,
        beaten: Sequence[str],
        chances: Mapping[str, float],
        person: Callable[[str], Person],
    ) -> list[Record]:
        """What this win means, the most remarkable first."""
        starts, found = self._starts[winner], []

        def note(how: str, weight: int, runs: Sequence[Run], count: int, rival: str = "") -> None:
            found.append(
                Record(
                    entries=cited(_entries(runs), [entry]),
                    weight=weight,
                    how=how,
                    who=person(winner),
                    rival=person(rival or (beaten or [winner])[0]),
                    count=count,
                    chance=percent(chances[winner]),
                )
            )

        if len(chances) > 1 and chances[winner] < _UPSET * sum(chances.values()) / len(chances):
            note("upset", 92, [], 0, max(chances, key=chances.__getitem__))
        if not any(run.winner for run in starts):
            note("first", 93 if starts else 44, starts, len(starts) + 1)
        if len(streak := _latest(starts, winner)) >= 2:
            note("streak", 70, streak, len(streak) + 1)
        for rival in beaten:
            meetings = self._meetings[frozenset((winner, rival))]
            if lost := _latest(meetings, rival):
                note("revenge", 94 if len(lost) > 1 else 55, lost, len(lost), rival)
            elif won := _latest(meetings, winner):
                note("again", 72 if len(won) > 1 else 43, won, len(won) + 1, rival)
        best_of_each = {it.how: it for it in sorted(found, key=lambda it: it.weight)}
        return sorted(best_of_each.values(), key=lambda it: -it.weight)

    def remember(self, entry: int, field: Sequence[str], winners: Sequence[str]) -> None:
        """Two racers have met when both ran and exactly one of them won."""
        for player in field:
            self._starts[player].append(Run(entry, player if player in winners else None))
        for winner in winners:
            for loser in (player for player in field if player not in winners):
                self._meetings[frozenset((winner, loser))].append(Run(entry, winner))


def _latest(runs: Sequence[Run], winner: str) -> Sequence[Run]:
    """The unbroken run of this winner's at the end of the list."""
    count = next((n for n, run in enumerate(reversed(runs)) if run.winner != winner), len(runs))
    return runs[len(runs) - count :]


def _entries(runs: Sequence[Run]) -> tuple[int, ...]:
    return tuple(run.entry for run in runs[-_MOST_CITED:])
