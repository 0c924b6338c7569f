"""Reports and stories as plain structure, so that each format can keep users' text as text."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

# Emphasis is toggled by a control character, which no name or note can hold.
BOLD = "\x01"


class Heading(NamedTuple):
    text: str
    level: int = 2


class Sentence(NamedTuple):
    text: str
    entries: tuple[int, ...] = ()


class Paragraph(NamedTuple):
    sentences: Sequence[Sentence]

    @property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)


class Bullets(NamedTuple):
    items: Sequence[str]


class Grid(NamedTuple):
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]


Block = Heading | Paragraph | Bullets | Grid


def paragraph(text: str) -> Paragraph:
    return Paragraph([Sentence(text)])


def section(title: str, items: Iterable[str], level: int = 3) -> list[Block]:
    """A headed list, or nothing if it would be empty."""
    bullets = list(items)
    return [Heading(title, level), Bullets(bullets)] if bullets else []


def bold(text: object) -> str:
    return f"{BOLD}{text}{BOLD}"


def plain(text: str) -> str:
    return text.replace(BOLD, "")


def escaped(text: object) -> str:
    """Markdown that shows the text as it is. A zero-width space disarms mentions and links."""
    safe = re.sub(r"[\\`*_\[\]<>|~&]|^[#+=-]|(?<=^\d)[.)]|(?<=^\d\d)[.)]", r"\\\g<0>", str(text))
    safe = re.sub(r"@|:(?=//)", "\\g<0>\u200b", safe)
    return safe.replace("\\[R\\]", "[R]").replace("[R](", "[R\\](").replace(BOLD, "**")


def markdown_blocks(blocks: Iterable[Block]) -> list[str]:
    return [_markdown(block) for block in blocks]


def markdown(blocks: Iterable[Block]) -> str:
    return "\n\n".join(markdown_blocks(blocks)) + "\n"


def _markdown(block: Block) -> str:
    if isinstance(block, Heading):
        return f"{'#' * block.level} {escaped(plain(block.text))}"
    if isinstance(block, Paragraph):
        return escaped(block.text)
    if isinstance(block, Bullets):
        return "\n".join(f"- {escaped(item)}" for item in block.items)
    head, *rows = [" | ".join(map(escaped, row)) for row in (block.columns, *block.rows)]
    return "\n".join(
        f"| {row} |" for row in (head, " | ".join(["---"] * len(block.columns)), *rows)
    )
