"""Colour for the recap: notes, asides and quotes."""

import re

from ledger.games.common.rulebook import CommonDraft, CommonScope, decide, grammar, spell
from ledger.games.common.rules import require_players
from ledger.language.text import unreadable
from ledger.model import events as e
from ledger.model.kinds import Command
from ledger.model.state import GameState


class Note(Command, frozen=True, tag="note/1"):
    text: str
    speaker: str | None = None
    aside: bool = False


STORED = (Note,)


@grammar.table("note", "note The lights went out.", "free")
def read_note(scope: CommonScope, text: str) -> Note:
    return Note(_some(text, "note The lights went out."))


@grammar.table("aside", "aside Pizza is on Mei next week.", "free")
def read_aside(scope: CommonScope, text: str) -> Note:
    return Note(_some(text, "aside Pizza is on Mei next week."), aside=True)


@grammar.player("say", "NAME: say Keep the change.", "free")
def read_say(scope: CommonScope, player: str, text: str) -> Note:
    quoted = re.fullmatch('["“]([^"“”]+)["”]', text)
    return Note(_some(quoted[1].strip() if quoted else text, "Ahmed: say Keep the change."), player)


def _some(text: str, example: str) -> str:
    if not text:
        raise unreadable("The words are missing.", example)
    return text


@decide.on(Note)
def note(draft: CommonDraft, command: Note) -> None:
    if command.speaker:
        require_players(draft.state, command.speaker)
    draft.emit(e.Noted(command.text, command.speaker, command.aside))


@spell.on(Note)
def spell_note(state: GameState, command: Note) -> str:
    if command.speaker:
        return f"{state.name(command.speaker)}: say {command.text}"
    return f"{'aside' if command.aside else 'note'} {command.text}"


def is_aside(command: object) -> bool:
    return isinstance(command, Note) and command.aside
