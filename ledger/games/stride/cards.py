"""The event cards: what each red card closes and offers. A black card does nothing."""

from typing import Literal, NamedTuple

from ledger.games.stride.content import STATS, Stat

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = {"H": "♥", "D": "♦", "S": "♠", "C": "♣"}
BLACK = "black"

Offer = Literal["", "lesson", "snack", "festival", "blackout", "choice", "contest", "dare", "shoot"]


class Card(NamedTuple):
    """`stat` is the one taught or contested; `choices` are a choice card's words for its stats."""

    title: str
    about: str
    closes: tuple[Stat, ...] = ()
    offer: Offer = ""
    stat: Stat | None = None
    guest: str = ""
    choices: tuple[tuple[str, Stat], ...] = ()
    rest: Literal["all", "nothing", "d3", "closed"] = "all"
    extra_vp: int = 0

    @property
    def die(self) -> int:
        """The sides of the die that attending takes, if any."""
        return {"snack": 6, "contest": 8}.get(self.offer, 0)


def _lesson(guest: str, stat: Stat) -> Card:
    about = f"{guest} drops by to teach. Attend for +2 {stat.title()}."
    return Card("Visiting Racer", about, offer="lesson", stat=stat, guest=guest)


def _closed(title: str, why: str, stat: Stat) -> Card:
    return Card(title, f"{why}, so nobody trains {stat.title()}.", (stat,))


def _contest(title: str, stat: Stat, rival: str) -> Card:
    name = stat.title()
    about = (
        f"A contest takes the place of {name} training. Attend and roll a d8 under {name}: "
        f"the best result of 4 or more earns 1 VP, and failing that {rival} wins."
    )
    return Card(title, about, (stat,), "contest", stat, rival)


_FESTIVAL = Card(
    "Cultural Festival",
    "Every facility shuts for the party. Attend to shed all Exhaustion and meet the others there.",
    STATS,
    "festival",
)
NOTHING = Card("A quiet fortnight", "Nothing out of the ordinary happens.")
RED_CARDS: dict[str, Card] = {
    "AH": _lesson("Blazing Hymn", "tactics"),
    "2H": Card("New Cafe", "There is somewhere new to get coffee, and that is all."),
    "3H": Card(
        "Mystery Snacks",
        "Free samples turn up at lunch. Attend for +2 Stamina and roll a d6: a 1 adds 1 "
        "Exhaustion.",
        offer="snack",
    ),
    "4H": _FESTIVAL,
    "5H": Card(
        "Fire Drill", "Alarms keep the Dorms awake, so Rest clears nothing.", rest="nothing"
    ),
    "6H": _closed("Track Maintenance", "The main track is getting a new surface", "speed"),
    "7H": _closed("Instructor Called In Sick", "Professor Fang is ill in bed", "tactics"),
    "8H": _closed("Pool Cleaning Day", "The pool is drained for a scrub", "stamina"),
    "9H": _closed("Course Maintenance", "A work crew has the sprint course", "speed"),
    "10H": _FESTIVAL,
    "JH": Card(
        "Documentary",
        "A film crew haunts the Dorms, so Rest clears only a d3 of Exhaustion.",
        rest="d3",
    ),
    "QH": Card(
        "Blackout",
        "The power is out and so is training. Attend to help in town, for +1 to your lowest stat.",
        STATS,
        "blackout",
    ),
    "KH": _lesson("Super Idol", "speed"),
    "AD": _lesson("Nine Potatoes", "stamina"),
    "2D": _closed("Injury on the Track", "Movable Frame has been stretchered off", "speed"),
    "3D": Card(
        "Sports Day",
        "Attend the javelin for +1 Power, or the obstacle course for +1 Tactics.",
        offer="choice",
        choices=(("javelin", "power"), ("obstacle course", "tactics")),
    ),
    "4D": Card("Regionally Significant Holiday", "This turn's race pays 2 more VP.", extra_vp=2),
    "5D": Card(
        "Sports Tournament",
        "Attend on offense for +1 Stamina, or on defense for +1 Speed.",
        offer="choice",
        choices=(("offense", "stamina"), ("defense", "speed")),
    ),
    "6D": _contest("Chess Competition", "tactics", "Papillon"),
    "7D": _contest("Endurance Challenge", "stamina", "Shadow Facts"),
    "8D": _contest("Caber Toss", "power", "Mad Jack"),
    "9D": _contest("The Joust", "speed", "Screaming Moth"),
    "10D": Card(
        "Bravery Challenge",
        "An outbuilding is said to have a ghost. All who attend come back bonded to each other.",
        offer="dare",
    ),
    "JD": Card(
        "Promotional Event",
        "No training and no Rest: race, or attend the photo shoot. Either adds 1 Exhaustion.",
        STATS,
        "shoot",
        rest="closed",
    ),
    "QD": Card("Solar Eclipse", "Everyone looks up for a few minutes, and nothing else changes."),
    "KD": _lesson("Second Impact", "power"),
}


def effect(code: str) -> Card:
    return RED_CARDS.get(code, NOTHING)


def label(code: str) -> str:
    return "a black card" if code == BLACK else SUITS[code[-1]] + code[:-1]
