"""Stride's keepsakes, and its one title."""

from collections.abc import Iterator

from ledger.games.stride import events as e
from ledger.games.stride import titles
from ledger.games.stride.content import STATS
from ledger.games.stride.state import StrideState
from ledger.games.stride.timeline import Fortnight, StrideRace
from ledger.history.view import View
from ledger.model.kinds import Event
from ledger.model.races import Race
from narrator.story import awards, keepsakes
from narrator.story.beats import Plan
from narrator.story.facts import cited
from narrator.story.grammar import the
from narrator.story.keepsakes import Claim


def plans(
    view: View[StrideState],
    turns: list[Fortnight],
    races: list[StrideRace],
    scoring: tuple[int, ...],
) -> Iterator[Plan]:
    state = view.state
    yield awards.welcome(view)
    if state.players:
        yield from keepsakes.cards(view, _records(view, turns, races), _personal(view), _name)
        champion = awards.award(
            view, titles.CHAMPION, titles.holders(state)[titles.CHAMPION], scoring
        )
        yield awards.crown(
            view, champion, {it.id: it.vp for it in state.players.values()}, "VP", _name
        )


def _name(race: Race) -> str:
    assert isinstance(race, StrideRace)
    return the(race.fixture.name)


def _gains(view: View[StrideState], player: str, *stats: str) -> Claim:
    racer = view.state.players[player]
    gained = sum(
        racer.stats[it] - was for it, was in zip(STATS, racer.spread, strict=True) if it in stats
    )
    entries = cited(
        step.number
        for step in view.steps
        for it in step.events
        if isinstance(it, e.StatChanged) and it.player == player and it.stat in stats
    )
    return Claim(player, "gains" if stats[1:] else "own-stat", gained, entries, stats[0].title())


def _records(
    view: View[StrideState], turns: list[Fortnight], races: list[StrideRace]
) -> Iterator[Claim]:
    def done(kind: type[Event]) -> Iterator[tuple[str, int]]:
        for turn in turns:
            for it in turn.all(kind):
                if getattr(it, "injured", True):
                    line = turn.lines.get(player := getattr(it, "player", ""))
                    yield player, line.number if line else turn.resolved_by

    yield from keepsakes.record(
        Claim(player, "best-run", score, (race.fortnight.lines[player].number,), _name(race))
        for race in races
        for player, score in race.totals.items()
    )
    yield from keepsakes.most("injuries", done(e.InjuryChanged))
    yield from keepsakes.record(_gains(view, it, *STATS) for it in view.state.players)
    bonds = {
        it.players: step.number
        for step in view.steps
        for it in step.events
        if isinstance(it, e.Bonded)
    }
    yield from keepsakes.most(
        "bonds", ((who, bonds[pair]) for pair in view.state.bonds for who in pair)
    )
    yield from keepsakes.most("events", done(e.Attended))
    yield from keepsakes.most("rests", done(e.Rested))


def _personal(view: View[StrideState]) -> list[Claim]:
    return keepsakes.highest(_gains(view, it, stat) for it in view.state.players for stat in STATS)
