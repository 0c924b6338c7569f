"""What can be true of a Stride season. `race` reads "the Davies Derby"; stats are capitalised."""

from narrator.story.facts import Fact
from narrator.story.grammar import Person


class Headline(Fact, kw_only=True):
    """how: series (`who` earned the `series` bonus), comeback (first race since an injury), shared
    (by `winners`), upset, ended (`rival`'s run of `count` wins), first (win), streak (of `count`),
    close (by one or two), solo (no other player ran), rout (by ten or more), win, or nobody."""

    who: Person
    rival: Person
    winners: list[Person]
    race: str
    series: str
    gap: int
    count: int


class Fixture(Fact, kw_only=True):
    """how: solo (`who` is the only player in it) or field. A win takes `needed` and pays `vp`."""

    who: Person
    runners: list[Person]
    race: str
    date: str
    distance: str
    grade: str
    vp: int
    needed: int


class Chase(Fact, kw_only=True):
    """how: today (winning this race would earn `who` a `series` bonus) or ahead (at a session's
    end, they have `wins` in it and can still earn one; `race` is its next race)."""

    who: Person
    series: str
    wins: int
    race: str


class Comeback(Fact, kw_only=True):
    """`who`'s first race since an injury in `date`."""

    who: Person
    date: str


class Turning(Fact, kw_only=True):
    """The die that would move the odds most, were it known first: `who`'s `stat`, which scored
    `points`, and takes their chance from `before` to `after`. how: surge or falter."""

    who: Person
    stat: str
    points: int
    before: str
    after: str


class Strength(Fact, kw_only=True):
    """More of `who`'s `score` came from `stat` than from any other: `points` of it."""

    who: Person
    stat: str
    points: int
    score: int


class Result(Fact, kw_only=True):
    """how: margin (`who`'s `score` beat `rival` by `gap`), solo, shared (by `winners`) or nobody
    (`who`'s `score` was the best, `gap` short of `needed`). `vp` leaves out series bonuses."""

    who: Person
    rival: Person
    winners: list[Person]
    score: int
    gap: int
    needed: int
    vp: int


class Prize(Fact, kw_only=True):
    """how: series (`who` earned `vp` more for the `name` series) or qualified (for `name`)."""

    who: Person
    name: str
    vp: int


class Bonded(Fact, kw_only=True):
    """`who` beat `rival`, to whom they are bonded. `regard` is how `rival` sees them, or empty."""

    who: Person
    rival: Person
    regard: str


class Toll(Fact, kw_only=True):
    """The race left `who` with `exhaustion` Exhaustion, which is high."""

    who: Person
    exhaustion: int


class Arrival(Fact, kw_only=True):
    """`stat` is their best. `house` and `who.look` may be empty; `late` is after turn one."""

    who: Person
    house: str
    stat: str
    late: bool


class Occasion(Fact, kw_only=True):
    """`cast` attended the card called `title`, in `date`. how: lesson (from `guest`, in `stat`),
    snack, festival, blackout, choice (a sports day or tournament), dare or shoot."""

    cast: list[Person]
    title: str
    guest: str
    stat: str
    date: str


class Contest(Fact, kw_only=True):
    """`cast` entered the contest called `title`. how: won (by `winners`) or lost (to `guest`)."""

    cast: list[Person]
    winners: list[Person]
    title: str
    guest: str


class Workout(Fact, kw_only=True):
    """how: leap (`stat` rose by two, to `value`), together (a bond with `partner` tipped it into
    a bigger gain) or injury (carrying `exhaustion` Exhaustion)."""

    who: Person
    partner: Person
    stat: str
    value: int
    exhaustion: int
    date: str


class Bond(Fact, kw_only=True):
    """how: made, or seen (`who` sees `rival` as `text`)."""

    who: Person
    rival: Person
    text: str


class Regimen(Fact, kw_only=True):
    """A session's routine. how: gained (`gains` reads "Speed +2 and Power +1", from `trainings`
    turns), stalled (trained, and gained nothing by it) or rested (no training, `rests` Rests)."""

    who: Person
    trainings: int
    rests: int
    gains: str
    # All the points gained, and the `gain` of them in the `stat` that took most.
    total: int = 0
    stat: str = ""
    gain: int = 0


class NextRace(Fact, kw_only=True):
    race: str
    date: str
    grade: str
    vp: int


class Sidelined(Fact, kw_only=True):
    """`who` ends the session injured, and must Rest."""

    who: Person


class Contention(Fact, kw_only=True):
    """how: settled (no rival can catch the one racer in `cast`) or out (as of this session, `cast`
    can no longer be Champion)."""

    cast: list[Person]
