"""What a session's results have in common, when that makes a headline."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ledger.model.state import GameState
from narrator.story import races
from narrator.story.beats import beat
from narrator.story.chronicle import Angle, Tale
from narrator.story.facts import cast

# What a race's own headline is worth as news. A long run or wait adds to it.
_RACES = {
    "upset": 60,
    "shared": 54,
    "tiebreak": 54,
    "late": 48,
    "comeback": 40,
    "rout": 38,
    "close": 34,
    "ended": 30,
    "streak": 28,
    "revenge": 26,
    "first": 26,
}
_A_HABIT = 3


def angles(state: GameState, tales: Sequence[Tale]) -> Iterator[Angle]:
    yield from (*_of_races(tales), *_habits(state, tales), *_shared_out(state, tales))


def _of_races(tales: Sequence[Tale]) -> Iterator[Angle]:
    for index, tale in enumerate(tales):
        (fact,) = tale.headline.facts
        since = (it.race for it in tales[index + 1 :])
        beaten = {who for it in since for who in it.totals if who not in it.winners}
        is_over = fact.how == "streak" and beaten.intersection(tale.race.winners)
        if fact.how in _RACES and not is_over:
            chance = tale.records[0].chance if tale.records else ""
            hook = beat(f"hook/{fact.how}", cites=fact.entries).only(
                **tale.headline.values, chance=chance, leader=races.leader_lost(tale)
            )
            weight = _RACES[fact.how] + 5 * min(getattr(fact, "count", 0), 6) + tale.drama // 8
            weight += sum(tale.race.outcome().values()) + 8 * races.leader_lost(tale)
            yield Angle(weight, tale.headline, hook, tale.race.winners[0], tale)


def _habits(state: GameState, tales: Sequence[Tale]) -> Iterator[Angle]:
    """One player winning most of the races, or beating the same rival over and over."""
    for player in state.players:
        starts = [it for it in tales if player in it.race.totals]
        won = [it for it in starts if player in it.race.winners]
        who, cites = cast(state, player), _cited(starts)
        if len(won) >= _A_HABIT and 2 * len(won) > sum(len(it.race.winners) for it in tales):
            unopposed = sum(len(it.race.totals) == 1 for it in won)
            values = {"wins": len(won), "starts": len(starts), "races": len(tales)}
            weight = 50 + 4 * len(won) + 6 * (won == starts)
            sweep = Angle.named("sweep", weight, cites, who=who, unopposed=unopposed, **values)
            yield sweep._replace(hero=player, aside="sweep")
        beaten = Counter(
            other
            for it in won
            for other in state.players
            if other in it.race.totals and other not in it.race.winners
        )
        for other, times in beaten.most_common(1):
            if times >= _A_HABIT:
                nemesis = Angle.named(
                    "nemesis", 57 + 4 * times, cites, who=who, rival=cast(state, other), times=times
                )
                yield nemesis._replace(hero=player, aside="sweep")


def _shared_out(state: GameState, tales: Sequence[Tale]) -> Iterator[Angle]:
    """A win for everybody, or more than one tie."""
    wins = Counter(who for it in tales for who in it.race.winners)
    if len(wins) == len(state.players) == wins.total() >= _A_HABIT:
        yield Angle.named("everybody", 62, _cited(tales), players=len(wins), races=len(tales))
    if len(ties := [it for it in tales if it.race.winners[1:]]) > 1:
        always = [it for it in state.players if all(it in tie.race.winners for tie in ties)]
        people = [cast(state, it) for it in always]
        yield Angle.named("ties", 70, _cited(ties), ties=len(ties), people=people)


def _cited(tales: Sequence[Tale]) -> list[int]:
    return [it.race.decided_by for it in tales]
