"""Text that records nothing: a command in plain words, a question, or a correction."""

from collections.abc import Collection, Mapping

from ledger.language import amendments, places, replies
from ledger.language.game import Past
from ledger.language.intents import Ask, Intent, Run
from ledger.language.reader import LineReader
from ledger.language.text import first_word
from ledger.language.tokens import PLAYER
from ledger.model.errors import Refusal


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
    return question(reader, text) or named or amendments.in_words(reader, past, text)


def question(reader: LineReader, text: str) -> Ask | None:
    """Of the first topic that fits, the reading that makes use of the most words."""
    matcher = reader.matcher
    speaker = reader.speaker and matcher.state.name(reader.speaker)
    found: dict[Ask, int] = {}
    for topic, parts in matcher.requests(text.rstrip("?! "), "question"):
        names = [speaker if it == "me" else it for it in parts.get(PLAYER, ())]
        if all(names) and all(topic == it.topic for it in found):
            players = tuple(dict.fromkeys(matcher.player(it).id for it in names))
            things = tuple(
                (kind, name)
                for kind, _, name in (it.partition(" ") for it in parts.get("thing", ()))
            )
            place = places.named(parts.get("when", ()), matcher.ids)
            found[Ask(topic, players, things, place)] = sum(map(len, parts.values()))
    best = [ask for ask, used in found.items() if used == max(found.values())]
    if len(best) > 1:
        raise Refusal("question", "A name in that could mean two things.", "Type more of the name.")
    return next(iter(best), None)


def _named(commands: Collection[str], text: str) -> Run | None:
    """The command whose name the text opens with."""
    first, rest = first_word(text)
    second, words = first_word(rest)
    if f"{first} {second}" in commands:
        return Run(f"{first} {second}", words)
    return Run(first, rest) if first in commands else None
