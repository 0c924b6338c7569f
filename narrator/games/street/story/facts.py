"""What can be true of a Street race. `card`, `haul` and `what` are phrases, ready to use.

Away from the legs, `card` is "the start line", "the tiebreak" or "the forfeit".
"""

from narrator.story.facts import Fact
from narrator.story.grammar import Person


class Lineup(Fact, kw_only=True):
    """how: duel, lone or field. `who` and `rival` are the first two; `place` may be empty."""

    drivers: list[Person]
    who: Person
    rival: Person
    car: str
    rival_car: str
    legs: int
    place: str
    turn: int


class Scene(Fact, kw_only=True):
    """Before a race, how: told (it has `text`) or bare. With no race told after it that
    session, how: apart."""

    cast: list[Person]
    place: str
    text: str


class Stakes(Fact, kw_only=True):
    """how: even (everyone staked `what`) or own (`who` did). `kind` is its dearest part."""

    who: Person
    what: str
    kind: str


class Start(Fact, kw_only=True):
    """how: level (`leaders` share the front) or lead (`who` is `gap` ahead of `rival`)."""

    who: Person
    rival: Person
    leaders: list[Person]
    gap: int
    scoreless: bool


class Leg(Fact, kw_only=True):
    """how: lead (`who` breaks a tie), overtake (passes `rival`), extends (pulls away from
    `rival`), closes (gains on the leader, `rival`), level (draws level with `rival`) or front
    (`who` now leads alone, and did not; `rival` is next, and had not been in front).

    The two are the best placed afterwards. `gap` is between them, and the leg moved it by `gain`.
    """

    who: Person
    rival: Person
    card: str
    leg: int
    last: bool
    gap: int
    gain: int
    score: int
    rival_score: int


class Damage(Fact, kw_only=True):
    """The car lost `points` on `card` (or at the start), and has `left`."""

    who: Person
    car: str
    card: str
    points: int
    left: int


class Reroll(Fact, kw_only=True):
    """how: saved (the 8 would have wrecked the car), better, or wasted (no better than before)."""

    who: Person
    car: str
    card: str
    old: int
    new: int


class Wreck(Fact, kw_only=True):
    """how: driver or stranger. `leading` is whether they led alone going into it."""

    who: Person
    car: str
    card: str
    leading: bool


class Forfeit(Fact, kw_only=True):
    who: Person
    behind: bool


class Tiebreak(Fact, kw_only=True):
    """`level` finished on `total` each, and it took `rounds` Skill rolls."""

    level: list[Person]
    total: int
    rounds: int


class Result(Fact, kw_only=True):
    """how: margin (`who` beat `rival` by `gap`), tiebreak, survivor (no other car finished),
    stranger (who won, and `rival` lost) or nobody. `haul` is the [R] and any prize.
    """

    who: Person
    rival: Person
    gap: int
    respect: int
    haul: str


class Spoils(Fact, kw_only=True):
    """`who` took `what` from `rival`. `kind` is its dearest part: car, job, mod or cash."""

    who: Person
    rival: Person
    what: str
    kind: str


class Lesson(Fact, kw_only=True):
    """The losers in `learners` each gained a point of Skill; `who` is the first. how: one, many."""

    who: Person
    learners: list[Person]


class Headline(Fact, kw_only=True):
    """how: won-back (`who` regained the `car`), car (took `rival`'s `car`), upset, revenge, ended
    (`rival`'s run of `count` wins), late (went in front on the last leg, `card`), tiebreak,
    survivor, first (win), streak (of `count`), close (by one or two), wire (led alone from the
    start), rout (by ten or more), win, stranger (beat `rival`) or nobody."""

    who: Person
    rival: Person
    gap: int
    card: str
    car: str
    count: int


class Turning(Fact, kw_only=True):
    """The largest swing in the odds: `who`'s chance went from `before` to `after` on `card`.
    how: swing, decider (it settled the race for them) or collapse (the chance fell)."""

    who: Person
    card: str
    before: str
    after: str


class Return(Fact, kw_only=True):
    """`who` wrecked in their last race, in turn `turn`. how: same (car, repaired) or other."""

    who: Person
    car: str
    turn: int


class Irony(Fact, kw_only=True):
    """how: mod (`who` won with `what` installed, which had come from `rival`), car (won in
    `what`, which had come from `rival` and was never theirs before) or won-back (`who` regained
    `what`, lost in turn
    `turn`)."""

    who: Person
    rival: Person
    what: str
    turn: int
    # Whether it had come as a stake, and not by a trade.
    won: bool = True


class Arrival(Fact, kw_only=True):
    """how: driving (the `car`) or walking. `who.look` may be empty; `late` is after turn one."""

    who: Person
    car: str
    late: bool


class Shop(Fact, kw_only=True):
    """how: bought (`car` for `cost`), fitted (`what` into it), stripped (`what` out of it),
    swapped (`old` out, `what` in), rebuilt (a wreck, to full), repaired, or sold (`what`, for
    `cost`)."""

    who: Person
    car: str
    what: str
    old: str
    cost: int
    turn: int


class Deal(Fact, kw_only=True):
    """how: trade (`who` gave `what` to `rival` for `price`) or gift."""

    who: Person
    rival: Person
    what: str
    price: str
    # The dearest thing in it: car, job, mod or cash.
    kind: str


class Wages(Fact, kw_only=True):
    """`who` worked in `shifts` turns of the session, as `job` (which may name several)."""

    who: Person
    job: str
    shifts: int
    earned: int


class LooseEnd(Fact, kw_only=True):
    """For next time. how: wreck (`who`'s `car` is Wrecked), money (`who` alone has the most,
    `cash`, and is in line for Moneybags' 5 [R]) or race (one is unfinished; `who` is in it)."""

    who: Person
    car: str
    cash: int


class Deed(Fact, kw_only=True):
    """What earned a title, in turn `turn`. how: sleeper (`what` filled the Junker), rhino,
    phoenix (rebuilt the `car`) or cursed (the second of `count` wrecks, in the `car`)."""

    who: Person
    car: str
    what: str
    turn: int
    count: int


class NearMiss(Fact, kw_only=True):
    """how: sleeper (a Junker with four mods), phoenix (their wreck is still unrepaired), cursed
    (one wreck) or rhino (has a Main Battle Tank that they did not buy)."""

    who: Person


class Fortune(Fact, kw_only=True):
    """The most cash is `cash`, `gap` more than `rival`'s. how: close, clear, tied or alone."""

    rival: Person
    cash: int
    gap: int


class Bonus(Fact, kw_only=True):
    """What Moneybags' 5 [R] does: `who` goes from `before` to `after`. how: overturns (passing
    `rival`, who led on `lead`), levels (drawing level with `rival` on top), breaks (a tie with
    `rival` for the top), pads (a lead) or short (still behind `rival`)."""

    who: Person
    rival: Person
    before: int
    after: int
    lead: int
