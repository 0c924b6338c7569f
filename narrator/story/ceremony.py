"""The ceremony: a welcome, a keepsake for each player, and the titles, the greatest last."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ledger.model.races import Race
from ledger.model.state import GameState
from narrator.document import Paragraph
from narrator.story.anecdotes import ALWAYS, Anecdote, found
from narrator.story.chronicle import BaseChronicle, Night
from narrator.story.episodes import Episode
from narrator.story.wording import AS_AN_ITEM, Wording


class Award(NamedTuple):
    name: str
    paragraphs: list[Paragraph]
    kind: str = ""


def awards(chronicle: BaseChronicle, episodes: list[Episode], wording: Wording) -> Iterator[Award]:
    view, night = chronicle.view, Night[GameState, Race](chronicle, chronicle.evenings[-1])
    state = view.state
    welcome = found(
        ALWAYS,
        night.standing(),
        title=state.title,
        turns=state.turn,
        races=len(night.so_far),
        cast=night.all(state.players),
    ).called("welcome/final" if state.ended else "welcome/provisional")
    keepsakes = list(_keepsakes(night, episodes, wording))
    opening = [welcome, welcome.called("keepsakes")] if keepsakes else [welcome]
    yield Award("", [Paragraph(wording.sentences(opening))])
    yield from keepsakes
    for reason, holders in chronicle.titles():
        title, people = str(reason.figures["title"]), night.all(holders)
        how = "provisional" if not state.ended else "shared" if people[1:] else "won"
        award = found(
            ALWAYS, reason.entries, title=title, holders=people, who=people[0] if people else ""
        ).called(f"award/{how if people else 'unclaimed'}")
        last = [award.called("curtain")] if state.ended and title == chronicle.crown else []
        build_up = wording.sentences([reason], "setup")
        name = wording.sentences([award])
        after = [*wording.sentences([reason], "after"), *wording.sentences(last)]
        yield Award(title, [Paragraph([*build_up, *name, *after])], "title")


def _keepsakes(
    night: Night[GameState, Race], episodes: list[Episode], wording: Wording
) -> Iterator[Award]:
    """Each player's best anecdote of the campaign. No two are of one kind or one race."""
    chosen: dict[str, tuple[Anecdote, Episode, str]] = {}
    # What must be told is what decided the titles, and they are still a secret.
    discreet = [
        replace(it, anecdotes=[each for each in it.anecdotes if not each.must_be_told])
        for it in episodes
    ]
    candidates = [(it, episode) for episode in discreet for it in episode.ranked[:AS_AN_ITEM]]
    for it, episode in sorted(candidates, key=lambda pair: -pair[0].weight):
        taken = any(it.kind == other.kind or episode is used for other, used, _ in chosen.values())
        is_free = it.who and it.who.id not in chosen and not taken
        if it.who and is_free and (name := wording.say(it, "keepsake")):
            chosen[it.who.id] = it, episode, name
    for player in (it for it in night.state.players if it in chosen):
        it, episode, name = chosen[player]
        when = found(ALWAYS, it.entries, turn=episode.turn).called("keepsake")
        told = [*wording.sentences([when]), *wording.gist(episode)]
        yield Award(f"{name}: {night.state.name(player)}", [Paragraph(told)], "keepsake")
