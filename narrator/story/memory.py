"""What the earlier races say about this one: records, streaks and rivalries."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations, takewhile

from ledger.model.races import Race
from ledger.model.words import percent
from narrator.story.facts import cited
from narrator.story.grammar import Person
from narrator.story.table_facts import Record, Rivalry

# A winner with under this fraction of an even share of the chances has caused an upset.
_UPSET = 0.42
_MOST_CITED = 12
_A_RUN = 3
# The weight of a record that is worth a sentence wherever its race is told.
REMARKABLE = 90


def is_maiden(records: Sequence[Record]) -> bool:
    """A first win that was a long time coming."""
    return any(it.how == "first" and it.weight >= REMARKABLE for it in records)


class Memory:
    def __init__(self, race: Race, races: Sequence[Race], person: Callable[[str], Person]) -> None:
        self._race, self._earlier, self._person = race, races[: race.number - 1], person
        self._field = [it for it in race.totals if it in race.state.players]

    def rivalry(self) -> Iterator[Rivalry]:
        pairs = [it for pair in combinations(self._field, 2) for it in (pair, pair[::-1])]
        wins = {it: sum(_beat(race, *it) for race in self._shared(*it)) for it in pairs}
        who, rival = max(
            pairs, key=lambda it: (wins[it] + wins[it[::-1]], wins[it]), default=("", "")
        )
        if pairs and wins[who, rival] + wins[rival, who] >= 2:
            met = self._shared(who, rival)
            yield Rivalry(
                entries=self._entries(met),
                how="leads" if wins[who, rival] > wins[rival, who] else "level",
                who=self._person(who),
                rival=self._person(rival),
                wins=wins[who, rival],
                losses=wins[rival, who],
                met=len(met),
            )

    def records(self, winner: str, chances: Mapping[str, float]) -> list[Record]:
        """What this win means, the most remarkable first."""
        race, starts, found = self._race, self._shared(winner), []
        order = sorted(self._field, key=lambda it: -race.totals[it])
        beaten = [it for it in order if it not in race.winners]

        def note(how: str, weight: int, races: Sequence[Race], count: int, rival: str = "") -> None:
            found.append(
                Record(
                    entries=cited(self._entries(races), [race.decided_by]),
                    weight=weight,
                    how=how,
                    who=self._person(winner),
                    rival=self._person(rival or (beaten or [winner])[0]),
                    count=count,
                    chance=percent(chances[winner]),
                )
            )

        favourite = max(chances, key=chances.__getitem__)
        unlikely = chances[winner] < _UPSET * sum(chances.values()) / len(chances)
        if unlikely and favourite not in race.winners:
            note("upset", 92, [], 0, favourite)
        if not any(winner in it.winners for it in starts):
            note(
                "first",
                93 if len(starts) >= _A_RUN else 70 if starts else 44,
                starts,
                len(starts) + 1,
            )
        if len(streak := _latest(starts, winner)) >= 2:
            note("streak", 60 + 4 * len(streak), streak, len(streak) + 1)
        for rival in beaten:
            if len(run := _latest(self._shared(rival), rival)) >= _A_RUN:
                note("ended", 91, run, len(run), rival)
            meetings = self._shared(winner, rival)
            if lost := _latest(meetings, rival, winner):
                note("revenge", 94 if len(lost) >= _A_RUN else 55, lost, len(lost), rival)
            elif won := _latest(meetings, winner, rival):
                note("again", 43, won, len(won) + 1, rival)
        best_of_each = {it.how: it for it in sorted(found, key=lambda it: it.weight)}
        return sorted(best_of_each.values(), key=lambda it: -it.weight)

    def _shared(self, *players: str) -> list[Race]:
        return [it for it in self._earlier if all(player in it.totals for player in players)]

    def _entries(self, races: Sequence[Race]) -> tuple[int, ...]:
        return tuple(it.decided_by for it in races[-_MOST_CITED:])


def _beat(race: Race, winner: str, loser: str = "") -> bool:
    return winner in race.winners and loser not in race.winners


def _latest(races: Sequence[Race], winner: str, loser: str = "") -> list[Race]:
    """The unbroken run of such wins at the end of the list."""
    return list(takewhile(lambda it: _beat(it, winner, loser), reversed(races)))[::-1]
