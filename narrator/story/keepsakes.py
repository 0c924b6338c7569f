"""A true distinction for everyone, titled or not."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ledger.history.view import GameView
from ledger.model.events import Noted
from ledger.model.races import Race
from narrator.story.beats import Plan, told
from narrator.story.facts import cast, cited
from narrator.story.table_facts import Keepsake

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
    "quotes": "The Last Word",  # the most quotes on record
    "own-win": "The Day It All Worked",  # their own widest winning margin; `detail` is the race
    "own-loss": "So Nearly",  # the least that they lost a race by; `detail` is the race
    "own-leg": "One Perfect Corner",  # their own best score in a leg; `detail` is its card
    "own-wages": "An Honest Living",  # the dollars that they earned at work
    "own-stat": "The Specialist",  # the points gained in one stat, which `detail` names
    "own-best": "A Day to Keep",  # their own highest score in a race; `detail` is the race
    "raced": "On the Record",  # simply the races that they entered
    "present": "A Seat at the Table",  # nothing: they entered none
}
_NEARLY = 3


class Claim(NamedTuple):
    player: str
    how: str
    number: int
    entries: tuple[int, ...]
    detail: str = ""


def most(how: str, deeds: Iterable[tuple[str, int]], least: int = 2) -> Iterator[Claim]:
    """Of (player, entry) pairs, the one player with strictly the most, if it is enough."""
    deeds = list(deeds)
    top = Counter(player for player, _ in deeds).most_common(2)
    if top and top[0][1] >= least and (len(top) == 1 or top[0][1] > top[1][1]):
        who, number = top[0]
        yield Claim(who, how, number, cited(entry for player, entry in deeds if player == who))


def record(claims: Iterable[Claim]) -> Iterator[Claim]:
    """The highest of these, unless another player has matched it."""
    ranked = highest(claims)
    if ranked and len({it.player for it in ranked if it.number == ranked[0].number}) == 1:
        yield ranked[0]


def highest(claims: Iterable[Claim]) -> list[Claim]:
    return sorted((it for it in claims if it.number > 0), key=lambda claim: -claim.number)


def cards(
    view: GameView,
    particular: Iterable[Claim],
    personal: Iterable[Claim],
    name: Callable[[Race], str],
) -> Iterator[Plan]:
    """Each player's best claim of a kind that nobody else was given, as far as the kinds go."""
    claims = [*_long_shot(view), *particular, *_records(view), *personal, *_personal(view, name)]
    options = {it: [claim for claim in claims if claim.player == it] for it in view.state.players}
    given: dict[str, Claim] = {}

    def give(player: str, tried: set[str]) -> bool:
        """Take a free kind, or one whose holder can make do with another."""
        own = options[player]
        for claim in sorted(own, key=lambda it: it.how in given):
            if claim.how not in tried:
                tried.add(claim.how)
                if claim.how not in given or give(given[claim.how].player, tried):
                    given[claim.how] = claim
                    return True
        return False

    for player in options:
        give(player, set())
    chosen = {it.player: it for it in given.values()}
    for player, own in options.items():
        _, how, number, entries, detail = chosen.get(player, own[0])
        fact = Keepsake(
            entries=entries, how=how, who=cast(view.state, player), number=number, detail=detail
        )
        label = f"Keepsake for {view.state.name(player)}: {NAMES[how]}"
        yield Plan(None, [[told(fact)]], label=label, kind="keepsake")


def _records(view: GameView) -> Iterator[Claim]:
    races, players = [it for it in view.races if it.finished], view.state.players
    yield from most("wins", ((who, it.decided_by) for it in races for who in it.winners))
    starts = [(who, it) for it in races for who in it.totals if who in players]
    yield from most("starts", ((who, it.decided_by) for who, it in starts))
    quotes = [
        (it.speaker, step.number)
        for step in view.steps
        for it in step.events
        if isinstance(it, Noted) and it.speaker
    ]
    yield from most("quotes", quotes, 3)


def _personal(view: GameView, name: Callable[[Race], str]) -> Iterator[Claim]:
    """Each kind's best comes first."""
    wins, losses, scores = [], [], []
    races = [it for it in view.races if it.finished]
    for race in races:
        for who, total in race.totals.items():
            claim = Claim(who, "own-best", total, (race.decided_by,), name(race))
            scores.append(claim)
            others = [race.totals[it] for it in race.finishers if it != who]
            if who in race.winners and others:
                wins.append(claim._replace(how="own-win", number=total - max(others)))
            elif who in race.finishers and race.outcome():
                losses.append(claim._replace(how="own-loss", number=max(others, default=0) - total))
    yield from highest(wins)
    yield from (it for it in reversed(highest(losses)) if it.number <= _NEARLY)
    yield from highest(scores)
    for player in view.state.players:
        entries = tuple(it.decided_by for it in races if player in it.totals)
        yield Claim(
            player, "raced" if entries else "present", len(entries), entries or (int(player),)
        )


def _long_shot(view: GameView) -> Iterator[Claim]:
    against = [
        Claim(
            player,
            "long-shot",
            100 - max(round(100 * view.game.chances.prospect(race).win[player]), 1),
            (race.decided_by,),
        )
        for race in view.races
        for player in race.winners
    ]
    for claim in record(against):
        if claim.number >= 65:
            yield claim._replace(number=100 - claim.number)
