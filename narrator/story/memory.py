"""What the narrator remembers of earlier races: records, streaks and rivalries."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from ledger.core.words import percent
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
        self._beatings: Counter[tuple[str, str]] = Counter()
        self._winners: set[str] = set()

    def rivalry(self, field: Sequence[str], person: Callable[[str], Person]) -> Iterator[Rivalry]:
        beatings = self._beatings
        who, rival = max(
            combinations(field, 2),
            key=lambda it: beatings[it] + beatings[it[::-1]],
            default=("", ""),
        )
        if beatings[who, rival] < beatings[rival, who]:
            who, rival = rival, who
        wins, losses = beatings[who, rival], beatings[rival, who]
        if wins + losses >= 2:
            yield Rivalry(
                entries=_entries(self._meetings[frozenset((who, rival))]),
                weight=60,
                how="leads" if wins > losses else "level",
                who=person(who),
                rival=person(rival),
                wins=wins,
                losses=losses,
            )

    def records(
        self,
        entry: int,
        winner: str,
        winners: Sequence[str],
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

        favourite = max(chances, key=chances.__getitem__)
        unlikely = chances[winner] < _UPSET * sum(chances.values()) / len(chances)
        if unlikely and favourite not in winners:
            note("upset", 92, [], 0, favourite)
        if winner not in self._winners:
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
        """A race that neither of two racers won, or both did, ends any run between them."""
        self._winners.update(winners)
        for player in field:
            self._starts[player].append(Run(entry, player if player in winners else None))
        for pair in combinations(field, 2):
            won = [player for player in pair if player in winners]
            self._meetings[frozenset(pair)].append(Run(entry, won[0] if len(won) == 1 else None))
            if len(won) == 1:
                self._beatings[pair if won[0] == pair[0] else pair[::-1]] += 1


def _latest(runs: Sequence[Run], winner: str) -> Sequence[Run]:
    """The unbroken run of this winner's at the end of the list."""
    count = next((n for n, run in enumerate(reversed(runs)) if run.winner != winner), len(runs))
    return runs[len(runs) - count :]


def _entries(runs: Sequence[Run]) -> tuple[int, ...]:
    return tuple(run.entry for run in runs[-_MOST_CITED:])
