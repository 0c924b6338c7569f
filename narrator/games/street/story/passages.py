"""Shaping a Street race into a story: its headline, its turning point, and how long it runs."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ledger.core.words import percent
from ledger.games.street import events as e
from ledger.games.street.timeline import StreetRace
from ledger.games.table.chances import Moment
from narrator.games.street.story import facts as f
from narrator.games.street.story.histories import Histories
from narrator.games.street.story.races import RaceFacts
from narrator.story.facts import ALWAYS, LEAST_SWING, Fact, Passage
from narrator.story.grammar import the
from narrator.story.memory import Memory
from narrator.story.table_facts import Record

_ROUT = 10


def race_passage(
    race: StreetRace, moments: Sequence[Moment], memory: Memory, histories: Histories
) -> Passage:
    facts, drivers = RaceFacts(race), race.setup.drivers
    before = [
        facts.lineup(),
        *memory.rivalry(drivers, facts.who),
        *histories.returns(facts),
        *facts.scenes(),
        *facts.stakes(),
    ]
    running = _with_turning_point(facts, list(facts.running()), moments)
    _keep_the_thread(running)
    result, ironies = facts.result(), list(histories.ironies(facts))
    records = [
        record
        for winner in race.winners
        for record in memory.records(
            facts.ending[0],
            winner,
            race.winners,
            [it for it in drivers if it != winner],
            moments[0].win,
            facts.who,
        )
    ]
    memory.remember(facts.ending[0], drivers, race.winners)
    after = [result, *facts.costs(), *ironies, *records[:2]]
    # A race is as long in the telling as its odds moved about.
    travel = sum(
        max(abs(now.win[it] - then.win[it]) for it in now.win) for then, now in pairwise(moments)
    )
    return Passage(
        paragraphs=[before, running, after],
        headline=_headline(facts, result, running, ironies, records),
        label=f"Race {race.number}",
        room=min(int(1 + 4.5 * travel), 9),
        race=race.number,
    )


class _Swing(NamedTuple):
    """One car's chance on either side of a round."""

    index_of_round: int
    player: str
    before: float
    after: float

    @property
    def change(self) -> float:
        return self.after - self.before


def _largest_swing(moments: Sequence[Moment]) -> _Swing:
    swings = [
        _Swing(index, player, then.win[player], now.win[player])
        for index, (then, now) in enumerate(pairwise(moments))
        for player in now.win
    ]
    largest = max(swings, key=lambda swing: abs(swing.change))
    same_round = [swing for swing in swings if swing.index_of_round == largest.index_of_round]
    # One car's loss is mostly another's gain, and the gain is the better story.
    gain = max(same_round, key=lambda swing: swing.change)
    return gain if gain.change >= abs(largest.change) / 2 else largest


def _with_turning_point(
    facts: RaceFacts, running: list[Fact], moments: Sequence[Moment]
) -> list[Fact]:
    swing, rounds = _largest_swing(moments), facts.race.rounds
    if abs(swing.change) < LEAST_SWING:
        return running
    current = rounds[swing.index_of_round]
    if swing.change < 0:
        how = "collapse"
    else:
        how = "decider" if swing.after == 1 and current is rounds[-1] else "swing"
    turning = f.Turning(
        entries=(current.step.number,),
        how=how,
        who=facts.who(swing.player),
        card=facts.card(current),
        before=percent(swing.before),
        after=percent(swing.after),
    )
    so_far = {earlier.step.number for earlier in rounds[: swing.index_of_round + 1]}
    place = sum(
        fact.entries[0] in so_far
        and not (isinstance(fact, f.Tiebreak) and current.kind != "tiebreak")
        for fact in running
    )
    for fact in running:
        if isinstance(fact, f.Leg | f.Start) and fact.entries == turning.entries:
            fact.weight = ALWAYS
    return [*running[:place], turning, *running[place:]]


def _keep_the_thread(running: list[Fact]) -> None:
    """Weigh the legs so that those left untold cannot make the told ones seem to jump."""
    gaps = [fact for fact in running if isinstance(fact, f.Leg | f.Start)]
    for earlier, later in reversed(list(pairwise(gaps))):
        if later.how in ("lead", "closes"):  # A tie is broken, or a gap cut: tell of it first.
            earlier.weight = max(earlier.weight, later.weight)
        elif later.how == "extends" and earlier.how == "closes":  # A chase that came to nothing.
            earlier.weight = later.weight = max(earlier.weight, later.weight)


def _headline(
    facts: RaceFacts,
    result: f.Result,
    running: list[Fact],
    ironies: list[f.Irony],
    records: list[Record],
) -> Fact:
    race, rival = facts.race, result.rival
    meant = {record.how: record for record in records}
    cars = [
        it for _, it in race.aftermath if isinstance(it, e.HandedOver) and it.asset.kind == "car"
    ]
    won_back = [it for it in ironies if it.how == "won-back"]
    late = [
        it for it in running if isinstance(it, f.Leg) and it.last and it.how in ("overtake", "lead")
    ]
    angles = {
        "nobody": result.how == "nobody",
        "stranger": result.how == "stranger",
        "won-back": won_back,
        "car": cars,
        "upset": "upset" in meant,
        "revenge": "revenge" in meant and meant["revenge"].count > 1,
        "late": late and result.how == "margin",
        "tiebreak": result.how == "tiebreak",
        "survivor": result.how == "survivor",
        "first": "first" in meant and meant["first"].count > 1,
        "streak": "streak" in meant,
        "close": result.gap <= 2,
        "rout": result.gap >= _ROUT,
        "wire": all(it.leaders == race.winners for it in race.rounds),
        "win": True,
    }
    how = next(angle for angle, holds in angles.items() if holds)
    car = facts.car(race.winners[0]) if race.winners else ""
    if how in ("won-back", "car"):
        moved = next((it for it in cars if won_back and it.giver == won_back[0].rival.id), cars[0])
        car, rival = (
            race.state.catalog.models[race.state.car(moved.asset.id).model].name,
            facts.who(moved.giver),
        )
        car = won_back[0].what.removeprefix(the("")) if won_back else car
    elif how in ("upset", "revenge"):
        rival = meant[how].rival
    elif how == "late":
        rival = late[0].rival
    return f.Headline(
        entries=meant[how].entries if how in meant else facts.ending,
        how=how,
        who=result.who,
        rival=rival,
        gap=result.gap,
        card=late[0].card if late else "",
        car=car,
        count=meant[how].count if how in meant else 0,
    )
