"""What each of a racer's choices is worth, in the first turn that has not resolved."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import product
from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace

from ledger.games.common.rules import check_result
from ledger.games.stride import odds, reach
from ledger.games.stride.content import GRADES, STATS, Fixture, Stat
from ledger.games.stride.features.common import D3, D6
from ledger.games.stride.features.racing import series_bonus
from ledger.games.stride.features.resolution import CONTEST_LEAST, bond_bonus, training_gain
from ledger.games.stride.owed import open_places
from ledger.games.stride.state import Racer, StrideState

BIG_RACES = 3
# The chance of each gain in a stat, with or without an injury.
Outcomes = Mapping[tuple[int, bool], float]


class Race(Struct, tag_field="action", tag="race"):
    """`win` is if all who still may enter do, and `win_alone` if no more do."""

    win: float
    win_alone: float
    vp: int
    expected_vp: float


class Train(Struct, tag_field="action", tag="train"):
    """`ahead` is the chance in each of the big races, over all that the dice may bring."""

    stat: Stat
    bond: int
    gain: float
    double_gain: float
    injury: float
    ahead: list[float]


class Attend(Struct, tag_field="action", tag="attend"):
    """`win` is the chance in a contest, if no more enter it."""

    stat: Stat | None = None
    ahead: list[float] = []
    win: float | None = None


class Rest(Struct, tag_field="action", tag="rest"):
    """`clears` is an average when it takes a d3."""

    clears: float


Option = Race | Train | Attend | Rest


class Advice(Struct):
    """`state` is the turn advised on. `ahead` is the chance in each big race with today's stats."""

    state: StrideState
    options: list[Option] = []
    big_races: list[Fixture] = []
    ahead: list[float] = []


class _Prospects:
    """A racer's next G1 races, against everyone else who can be there, as they are today."""

    def __init__(self, state: StrideState, racer: Racer) -> None:
        self._racer = racer
        self._next_date = state.fixture.date + 1 if state.fixture else None
        later = [it for it in reach.open_races(state, racer.id) if it != state.fixture]
        self.races = [it for it in later if it.grade == "G1"][:BIG_RACES]
        rivals = [
            (tuple(state.players[it].stats.values()), reach.open_races(state, it))
            for it in state.present()
            if it != racer.id
        ]
        self._chances = [
            odds.against(
                [stats for stats, races in rivals if it in races],
                state.weights(it),
                state.needed(it),
            )
            for it in self.races
        ]

    def after(self, stat: Stat | None, outcomes: Outcomes) -> list[float]:
        stats = self._racer.stats
        return [
            sum(
                share * chance([value + gain * (it == stat) for it, value in stats.items()])
                for (gain, hurt), share in outcomes.items()
                if not (hurt and race.date == self._next_date)
            )
            for race, chance in zip(self.races, self._chances, strict=True)
        ]


def advise(state: StrideState, player: str) -> Advice:
    racer = state.players[player]
    if not racer.catch_up and (state.resolved or not state.turn):
        if state.turn == state.planned_turns:
            return Advice(state)
        state = replace(state, turn=state.turn + 1, card="", plans={}, resolved=False)
    if state.ended or not state.calendar or racer.away or state.has_line(player):
        return Advice(state)
    prospects = _Prospects(state, racer)
    options: list[Option] = []
    for place in STATS if racer.catch_up else open_places(state, player):
        if place in STATS:
            options.append(_train(state, racer, place, prospects))
        elif place == "race" and state.fixture:
            options.append(_race(state, player, state.fixture))
        elif place == "attend":
            options += _attend(state, racer, prospects)
        elif place == "rest":
            options.append(_rest(state, racer))
    return Advice(state, options, prospects.races, prospects.after(None, {(0, False): 1.0}))


def _race(state: StrideState, player: str, fixture: Fixture) -> Race:
    bonuses = (
        series_bonus(state, it, state.series_wins(player, it) + 1)
        for it in state.series
        if fixture.date in it.dates
    )
    vp = GRADES[fixture.grade].vp + state.event.extra_vp + sum(bonuses)
    win = odds.of_race(state).win[player]
    return Race(win, odds.of_race(state, [player]).win[player], vp, win * vp)


def _train(state: StrideState, racer: Racer, stat: Stat, prospects: _Prospects) -> Train:
    bond = 0 if racer.catch_up else bond_bonus(state, racer.id, stat)
    exhaustion = 0 if racer.catch_up or state.preseason else racer.exhaustion
    totals = [sum(faces) + bond for faces in product(range(1, D6 + 1), repeat=2)]
    ways = Counter((training_gain(it), it < exhaustion) for it in totals)
    return Train(
        stat,
        bond,
        fmean(training_gain(it) > 0 for it in totals),
        fmean(training_gain(it) == 2 for it in totals),
        fmean(it < exhaustion for it in totals),
        prospects.after(stat, {it: count / len(totals) for it, count in ways.items()}),
    )


def _attend(state: StrideState, racer: Racer, prospects: _Prospects) -> Iterator[Attend]:
    card, lowest = state.event, min(racer.stats.values())
    if card.offer == "contest" and card.stat:
        results = [
            check_result(state.players[who].stats[card.stat], plan.dice[0].value)
            for who, plan in state.plans.items()
            if plan.action == "attend"
        ]
        chance = odds.against([], [1], max([CONTEST_LEAST, *results]))
        yield Attend(win=chance([racer.stats[card.stat]]))
    elif racer.id not in state.snacks:
        gains: dict[str, dict[Stat | None, int]] = {
            "lesson": {card.stat: 2},
            "snack": {"stamina": 2},
            "choice": {stat: 1 for _, stat in card.choices},
            "blackout": {stat: 1 for stat in STATS if racer.stats[stat] == lowest},
        }
        for stat, gain in gains.get(card.offer, {None: 0}).items():
            yield Attend(stat, prospects.after(stat, {(gain, False): 1.0}))


def _rest(state: StrideState, racer: Racer) -> Rest:
    d3 = fmean(min(face, racer.exhaustion) for face in range(1, D3 + 1))
    return Rest({"all": racer.exhaustion, "nothing": 0, "d3": d3, "closed": -1}[state.event.rest])
