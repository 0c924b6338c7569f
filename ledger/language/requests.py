"""Text that records nothing: a command in plain words, a question, or a correction."""

from collections.abc import Collection, Mapping

from ledger.language import amendments, places, replies
from ledger.language.game import Past
from ledger.language.intents import Ask, Intent, Run
from ledger.language.reader import LineReader
from ledger.language.text import first_word
from ledger.language.tokens import PLAYER


def read(reader: LineReader, past: Past, text: str, commands: Mapping[str, bool]) -> Intent | None:
    """Of several phrases that fit, the first in its file is meant."""
    matcher, named = reader.matcher, _named(commands, text)
    if named and (commands[named.command] or named.words[:1] in ("", "-")):
        return named
    for meaning, _ in matcher.requests(text, "command"):
        command, _, words = meaning.partition(" ")
        return Run(command, words)
    if replies.yes_or_no(text) is not None:  # `n` is no question about Nell.
        return None
    speaker = reader.speaker and matcher.state.name(reader.speaker)
    for topic, parts in matcher.requests(text, "question"):
        names = [speaker if it == "me" else it for it in parts.get(PLAYER, ())]
        if all(names):
            players = tuple(dict.fromkeys(matcher.player(it).id for it in names))
            things = (it.partition(" ") for it in parts.get("thing", ()))
            place = places.named(parts.get("when", ()))
            return Ask(topic, players, tuple((kind, name) for kind, _, name in things), place)
    return named or amendments.in_words(reader, past, text)


def _named(commands: Collection[str], text: str) -> Run | None:
    """The command whose name the text opens with."""
    first, rest = first_word(text)
    second, words = first_word(rest)
    if f"{first} {second}" in commands:
        return Run(f"{first} {second}", words)
    return Run(first, rest) if first in commands else None
