"""What can be true of a Street race. `card`, `haul` and `what` are phrases, ready to use."""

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
    """how: told (it has `text`) or bare."""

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
    `rival`), closes (gains on the leader, `rival`) or level (draws level with `rival`).

    `gap` is between the two afterwards, and `gain` is how far the leg moved it.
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
