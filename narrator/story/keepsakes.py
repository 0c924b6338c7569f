"""A true distinction for everyone, titled or not."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from ledger.core.view import TableView
from ledger.games.table.races import Race
from narrator.story.awards import last_entry
from narrator.story.facts import Passage, cast
from narrator.story.table_facts import Keepsake, Unofficial

# Each `how` of a keepsake, the name on its card, and what its `number` is.
NAMES = {
    "long-shot": "The Long Shot",  # the lowest chance, in percent, that anyone won from
    "best-leg": "The Flying Leg",  # the highest score in one leg; `detail` is its card
    "best-run": "The Course Record",  # the highest score in one race; `detail` is the race
    "wins": "The Closer",  # the most wins
    "rerolls": "Second Thoughts",  # the most rerolls
    "eights": "The Panel Beater",  # the most Durability lost in races
    "shifts": "Employee of the Month",  # the most turns at work
    "garage": "The Collector",  # the most cars owned
    "gains": "Most Improved",  # the most stat points gained
    "bonds": "The Heart of the Dorms",  # the most bonds
    "injuries": "Held Together with Tape",  # the most injuries
    "rests": "Well Rested",  # the most turns of Rest
    "events": "The Joiner",  # the most events attended
    "starts": "The Regular",  # the most races entered
    "own-best": "A Personal Best",  # their own highest score in a race; `detail` is the race
    "raced": "On the Record",  # simply the races that they entered
    "present": "A Seat at the Table",  # nothing: they entered none
}


class Claim(NamedTuple):
    player: str
    how: str
    number: int
    detail: str = ""
    entries: tuple[int, ...] = ()


def most(how: str, counts: Mapping[str, int], least: int = 2) -> Iterator[Claim]:
    """The one player with strictly the most, if that is worth a mention."""
    top = Counter(counts).most_common(2)
    if top and top[0][1] >= least and (len(top) == 1 or top[0][1] > top[1][1]):
        yield Claim(top[0][0], how, top[0][1])


def record(claims: Iterable[Claim]) -> Iterator[Claim]:
    """The highest of these, unless another player has matched it."""
    ranked = sorted(claims, key=lambda claim: -claim.number)
    if (
        ranked
        and ranked[0].number
        and len({it.player for it in ranked if it.number == ranked[0].number}) == 1
    ):
        yield ranked[0]


def cards(
    view: TableView, particular: Iterable[Claim], name: Callable[[Race], str]
) -> Iterator[Passage]:
    state, races = view.state, [race for race in view.races if race.finished]
    starts = Counter(it for race in view.races for it in race.totals if it in state.players)
    wins = Counter(player for race in races for player in race.winners)
    claims = [*_long_shot(view), *particular, *most("wins", wins), *most("starts", starts)]
    scores = [
        Claim(who, "own-best", total, name(race), (race.entries[-1],))
        for race in races
        for who, total in race.totals.items()
        if total
    ]
    claims += sorted(scores, key=lambda claim: -claim.number)
    for player in state.players:
        plain = Claim(player, "raced" if starts[player] else "present", starts[player])
        claim = next((it for it in claims if it.player == player), plain)
        entries = claim.entries or last_entry(view)
        fact = Keepsake(
            entries=entries,
            how=claim.how,
            who=cast(state, player),
            number=claim.number,
            detail=claim.detail,
        )
        label = f"Keepsake for {state.name(player)}: {NAMES[claim.how]}"
        yield Passage(
            paragraphs=[[fact, Unofficial(entries=entries)]], label=label, kind="keepsake"
        )


def _long_shot(view: TableView) -> Iterator[Claim]:
    against = [
        Claim(
            player,
            "long-shot",
            100 - max(round(100 * view.game.chances.prospect(race).win[player]), 1),
            entries=(race.entries[-1],),
        )
        for race in view.races
        for player in race.winners
    ]
    for claim in record(against):
        if claim.number >= 65:
            yield claim._replace(number=100 - claim.number)
