"""What can be true in either game. `unit` is "[R]" or "VP"; chances are ready to print."""

from narrator.story.facts import Fact
from narrator.story.grammar import Person

# The kinds of fact that hold what the table itself wrote.
THE_TABLES_WORDS = ("note", "quote", "scene", "bond/seen")


class Rivalry(Fact, kw_only=True):
    """Before a race: of the earlier races that both ran, `who` won `wins` and `rival` won
    `losses`, leaving out wins that they shared. how: leads or level."""

    who: Person
    rival: Person
    wins: int
    losses: int
    # All the races that both ran, whoever won.
    met: int


class Record(Fact, kw_only=True):
    """What a win meant. how: first (their first win, in start number `count`), streak (`count`
    wins in their last `count` starts), revenge (`rival` had won the last `count` races between
    them), again (`who` has now won the last `count` races between them), ended (`rival` had won
    their last `count` starts) or upset."""

    who: Person
    rival: Person
    count: int
    chance: str


class Opening(Fact, kw_only=True):
    """how: first (session), later, or quiet (no turn began). `span` reads "turns six to ten".
    `cast` leaves out anyone who was away throughout."""

    title: str
    cast: list[Person]
    span: str
    races: int


class Previously(Fact, kw_only=True):
    """When the last session ended. how: lead (`who` had `points`, `gap` ahead of `rival`), level
    (`leaders` shared the lead), blank (nobody had scored) or race (`leaders` won the last race)."""

    who: Person
    rival: Person
    leaders: list[Person]
    points: int
    gap: int
    unit: str


class Quote(Fact, kw_only=True):
    who: Person
    text: str


class Note(Fact, kw_only=True):
    """The table's own narration."""

    text: str


class Presence(Fact, kw_only=True):
    """how: left, returned, renamed (`old` is the former name), idle (did nothing all session) or
    busy (had a part in it, but in nothing else that is told)."""

    who: Person
    old: str = ""


class Movement(Fact, kw_only=True):
    """How the standings moved in a session. how: took (`who` now leads alone, and did not),
    kept (led alone before and after), shared (`leaders` are level on top) or climbed (`who` went
    from place `before` to `place`, short of the top). `gap` is the lead over `rival`."""

    who: Person
    rival: Person
    leaders: list[Person]
    points: int
    gap: int
    unit: str
    before: int
    place: int


class Tally(Fact, kw_only=True):
    """`scores` reads "Mei 12 (+4), Ahmed 9"."""

    scores: str
    unit: str


class Outlook(Fact, kw_only=True):
    """how: chase (`rival` is `gap` behind `who`), level (`leaders` share the top), open (no
    contest yet), due (no turn is left to begin) or over. `left` reads "five weeks"."""

    who: Person
    rival: Person
    leaders: list[Person]
    gap: int
    unit: str
    left: str


class Welcome(Fact, kw_only=True):
    """The ceremony opens. how: final or provisional."""

    title: str
    cast: list[Person]
    turns: int
    races: int


class Award(Fact, kw_only=True):
    """how: won (by `who`), shared (by `holders`), provisional (they would get it) or unclaimed."""

    title: str
    holders: list[Person]
    who: Person | str


class Margin(Fact, kw_only=True):
    """A title race on points: `rival` is best of the rest. how: close, clear or tied (at the
    top, with `leaders`). The title's winner is not named, as the award comes next."""

    rival: Person
    leaders: list[Person]
    points: int
    rival_points: int
    gap: int
    unit: str


class BestWin(Fact, kw_only=True):
    """The biggest of the title holder's `wins`: `race` reads "race four" or "the Davies Derby"."""

    who: Person
    race: str
    paid: int
    unit: str
    wins: int


class Keepsake(Fact, kw_only=True):
    """A true distinction, by `how` (see `keepsakes.py`). Any "most" is theirs alone."""

    who: Person
    number: int
    detail: str = ""


class Unofficial(Fact, kw_only=True):
    """Says that a keepsake is no official title."""
