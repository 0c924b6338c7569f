"""Making sure that a session's story mentions everyone."""

from collections.abc import Iterator

from msgspec import to_builtins

from ledger.games.table.features.campaign import EndGame, NextTurn
from ledger.games.table.state import TableState
from narrator.story.facts import ALWAYS, Fact, Passage, cast
from narrator.story.sessions import Session
from narrator.story.table_facts import Presence


def of_the_rest(session: Session[TableState], story: list[Passage]) -> Iterator[Fact]:
    """Whoever selection might leave out keeps their weightiest doing, or gets a line here."""
    if not session.played:
        return
    facts = [fact for passage in story for facts in passage.paragraphs for fact in facts]
    mentioned = {it.id for fact in facts if fact.weight >= ALWAYS for it in fact.named}
    # A race names its own field, and must read the same whatever happens around it.
    doings = [fact for it in story if not it.race for facts in it.paragraphs for fact in facts]
    for fact in sorted(doings, key=lambda fact: -fact.weight):
        if new := {it.id for it in fact.named} - mentioned:
            fact.weight = ALWAYS
            mentioned |= new
    if missing := [player for player in session.after.players if player not in mentioned]:
        involved = _involved(session)
        for player in missing:
            how = "busy" if player in involved else "idle"
            yield Presence(entries=session.span, how=how, who=cast(session.after, player))


def _involved(session: Session[TableState]) -> set[str]:
    """Some lines, such as a prize, leave it to their event to say whose they are."""
    steps = [it for it in session.steps if not isinstance(it.command, NextTurn | EndGame)]
    return set(_words(to_builtins([(it.command, it.events[:1]) for it in steps])))


def _words(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for it in value.values() if isinstance(value, dict) else value:
            yield from _words(it)
