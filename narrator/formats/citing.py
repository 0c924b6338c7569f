"""The entries behind each sentence."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from ledger.history.view import GameView
from narrator.document import Block, Heading, Paragraph, Sentence, plain, section
from narrator.formats.telling import Telling, sentences


def ranges(entries: Iterable[int]) -> str:
    """As in `3, 7-9`."""
    grouped = groupby(enumerate(sorted(set(entries))), lambda it: it[1] - it[0])
    runs = ([entry for _, entry in run] for _, run in grouped)
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def marked(sentence: Sentence) -> Sentence:
    if not sentence.entries:
        return sentence
    return sentence._replace(text=f"{sentence.text} [{ranges(sentence.entries)}]")


def cited(reveals: Sequence[Sequence[Block]], view: GameView) -> list[list[Block]]:
    """Each sentence with its entry numbers, and the lines themselves just above the seal."""
    used = {entry for blocks in reveals for it in sentences(blocks) for entry in it.entries}
    lines = (f"Entry {number}: {text}" for number, text in view.lines() if number in used)
    *most, last = [[_marked_block(block) for block in blocks] for blocks in reveals]
    return [*most, [*last[:-1], *section("The entries cited", lines, 2), last[-1]]]


def data(telling: Telling) -> dict[str, object]:
    heading, found = "", []
    for block in telling.blocks[:-1]:
        heading = plain(block.text) if isinstance(block, Heading) else heading
        found += [
            {"section": heading, "text": plain(it.text), "entries": list(it.entries)}
            for it in sentences([block])
        ]
    return {
        "title": telling.view.state.title,
        "subject": telling.subject,
        "voice": telling.teller.voice,
        "sentences": found,
        "seal": telling.view.seal,
    }


def _marked_block(block: Block) -> Block:
    if isinstance(block, Paragraph):
        return Paragraph([marked(it) for it in block.sentences])
    return block
