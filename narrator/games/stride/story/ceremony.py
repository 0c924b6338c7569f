"""Stride's one title, and the keepsakes."""

from collections import Counter
from collections.abc import Iterator

from ledger.core.view import View
from ledger.games.stride import events as e
from ledger.games.stride import titles
from ledger.games.stride.state import StrideState
from ledger.games.stride.timeline import Fortnight, StrideRace
from ledger.games.table.races import Race
from narrator.story import awards, keepsakes
from narrator.story.facts import Passage
from narrator.story.grammar import the
from narrator.story.keepsakes import Claim


def passages(view: View[StrideState], turns: list[Fortnight]) -> Iterator[Passage]:
    state: StrideState = view.state
    yield awards.welcome(view)
    if not state.players:
        return
    champions = titles.holders(state)[titles.CHAMPION]
    margin = awards.margin(view, {racer.id: racer.vp for racer in state.players.values()}, "VP")
    wins = awards.best_wins(view, champions, "VP", _name)
    yield awards.title(view, titles.CHAMPION, champions, margin, wins)
    yield from keepsakes.cards(view, _claims(view, turns), _name)


def _name(race: Race) -> str:
    assert isinstance(race, StrideRace)
    return the(race.fixture.name)


def _claims(view: View[StrideState], turns: list[Fortnight]) -> Iterator[Claim]:
    state: StrideState = view.state
    races = [it for it in view.races if isinstance(it, StrideRace)]
    yield from keepsakes.record(
        Claim(
            player,
            "best-run",
            score,
            the(race.fixture.name),
            (race.fortnight.lines[player].number,),
        )
        for race in races
        for player, score in race.totals.items()
    )
    yield from keepsakes.most(
        "injuries",
        Counter(it.player for turn in turns for it in turn.all(e.InjuryChanged) if it.injured),
    )
    yield from keepsakes.most(
        "gains", {it.id: sum(it.stats.values()) - sum(it.spread) for it in state.players.values()}
    )
    yield from keepsakes.most(
        "bonds", {player: len(state.partners(player)) for player in state.players}
    )
    yield from keepsakes.most(
        "events", Counter(it.player for turn in turns for it in turn.all(e.Attended))
    )
    yield from keepsakes.most(
        "rests", Counter(it.player for turn in turns for it in turn.all(e.Rested))
    )
