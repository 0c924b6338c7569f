"""What earlier runs add to a story: who is back, whose title it was, and old rivalries."""

from collections.abc import Collection, Iterator, Sequence
from itertools import permutations

from ledger.history.view import GameView
from ledger.model.events import Recalled
from ledger.model.races import Race
from ledger.model.state import GameState, Player
from narrator.story.beats import Beat, beat
from narrator.story.chronicle import Chronicle, Doing
from narrator.story.facts import cast
from narrator.story.table_facts import Award

# Fewer wins than this between two people make no rivalry.
_RIVALRY = 2


def introduced(chronicle: Chronicle, state: GameState, doing: Doing) -> Doing:
    """An arrival, told afresh if it brings back anyone from an earlier run."""
    if not doing.beats or not doing.beats[0].key.startswith("beat/arrival"):
        return doing
    arrival, view = doing.beats[0], chronicle.view
    people = [state.players[it.id] for it in dict.fromkeys(arrival.people)]
    back = {it.id: it for it in people if it.runs or it.has_undated_titles}
    if not back:
        return doing
    entries = (*arrival.entries, *_entries(view, state, back))
    returning = beat(
        "returning",
        cites=entries,
        veterans=[cast(state, it) for it in back],
        newcomers=[cast(state, it.id) for it in people if it.id not in back],
        # Without career lines, someone with no title may have been here before all the same.
        certain=state.run > 1,
        run=state.run_noun,
    )
    champions = _champions(state, list(back.values()), chronicle.crown(), entries)
    beats = [returning, *champions, *_old_rivals(view, state, list(permutations(back, 2)))]
    return Doing(doing.entry, beats)


def renewed(view: GameView, race: Race) -> list[Beat]:
    """For a duel, if it is the first time in this run that the two have met."""
    field = set(race.totals)
    if len(field) != 2 or not all(it in race.state.players for it in field):
        return []
    found = _old_rivals(view, race.state, list(permutations(race.totals, 2)))
    met = found and any(field <= set(it.totals) for it in view.races[: race.number - 1])
    return [] if met else found


def crowned(view: GameView, award: Award) -> Iterator[Beat]:
    state = view.state
    for who in award.holders if state.ended else ():
        if runs := _reigns(state.players[who.id], award.title):
            yield beat(
                f"crowned/{'kept' if runs[-1] == state.run - 1 else 'regained'}",
                cites=(*award.entries, *_entries(view, state, [who.id])),
                who=who,
                title=award.title,
                last=runs[-1],
                run=state.run_noun,
            )


def _champions(
    state: GameState, people: Sequence[Player], title: str, entries: Sequence[int]
) -> Iterator[Beat]:
    latest = {it.id: runs[-1] for it in people if (runs := _reigns(it, title))}
    for last in sorted(set(latest.values()), reverse=True)[:2]:
        yield beat(
            f"champion/{'defending' if last == state.run - 1 else 'former'}",
            cites=entries,
            holders=[cast(state, it) for it in latest if latest[it] == last],
            title=title,
            last=last,
            run=state.run_noun,
        )


def _old_rivals(view: GameView, state: GameState, pairs: Sequence[tuple[str, ...]]) -> list[Beat]:
    """The pair with most wins between them, told from the side that is ahead."""
    found = [
        (who, it) for who, rival in pairs for it in state.players[who].meetings if it.other == rival
    ]
    found.sort(key=lambda it: (-it[1].wins - it[1].losses, -it[1].wins))
    return [
        beat(
            "old-rivals",
            cites=_entries(view, state, (who, it.other)),
            who=cast(state, who),
            rival=cast(state, it.other),
            wins=it.wins,
            losses=it.losses,
            met=it.met,
            run=state.run_noun,
        )
        for who, it in found[:1]
        if it.wins + it.losses >= _RIVALRY
    ]


def _reigns(player: Player, title: str) -> list[int]:
    return [it.run for it in player.runs if title in it.titles]


def _entries(view: GameView, state: GameState, players: Collection[str]) -> list[int]:
    """The career lines of these players that `state` has taken in."""
    return [
        step.number
        for step in view.steps
        for it in step.events
        if type(it) is Recalled and it.player in players
        if it.run in (own := state.players[it.player]).runs
        or (it.meetings in own.meetings and it.meetings and it.meetings.other in players)
    ]
