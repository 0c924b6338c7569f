"""Reports and stories as plain structure, so that each format can keep users' text as text."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

# Emphasis is toggled by a control character, which no name or note can hold.
BOLD = "\x01"
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&]|^[#+=-]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")
# Chats share no escape, and most would show a backslash, so their marks become look-alikes.
_LOOK_ALIKES = str.maketrans("*_~`\\", "\u2217\u02cd\u223c\u02cb\u2216")
# Where a zero-width space disarms a mention, link, tag or spoiler, or a line's opening mark.
_CHAT_JOINTS = re.compile(
    r"@|:(?=//)|<(?=\S)|\|(?=\|)|\](?=\()|^(?= *(?:[#>+/-]|\d+[.)](?!\d)))", re.MULTILINE
)


class Heading(NamedTuple):
    text: str
    level: int = 2


class Sentence(NamedTuple):
    text: str
    entries: tuple[int, ...] = ()
    # For the table's own narration, which stands apart from the voice's.
    slanted: bool = False


class Paragraph(NamedTuple):
    """A quote is set off from the text. A list has a line for each sentence."""

    sentences: Sequence[Sentence]
    style: Literal["", "quote", "list"] = ""

    @property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)

    @property
    def markdown(self) -> str:
        texts = [
            f"*{escaped(it.text)}*" if it.slanted else escaped(it.text) for it in self.sentences
        ]
        if self.style == "list":
            return "\n".join(f"- {it}" for it in texts)
        return "> " * (self.style == "quote") + " ".join(texts)


class Bullets(NamedTuple):
    items: Sequence[str]


class Grid(NamedTuple):
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]


Block = Heading | Paragraph | Bullets | Grid


class Report(NamedTuple):
    """The same findings for a reader and for a program."""

    blocks: Sequence[Block]
    data: object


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


def for_chat(text: str) -> str:
    """Text that reads the same to a person, and in which no group chat finds markup."""
    return _CHAT_JOINTS.sub("\\g<0>\u200b", plain(text).translate(_LOOK_ALIKES))


def escaped(text: object) -> str:
    """Markdown that shows the text as it is. A zero-width space disarms mentions and links."""
    safe = _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", str(text)))
    safe = re.sub(r"@|:(?=//)", "\\g<0>\u200b", safe)
    return safe.replace("\\[R\\]", "[R]").replace("[R](", "[R\\](").replace(BOLD, "**")


def markdown_blocks(blocks: Iterable[Block]) -> list[str]:
    # Viewers set what stands between two dollar signs as mathematics. Discord does not.
    return [it.replace("$", "\\$") if it.count("$") > 1 else it for it in map(_markdown, blocks)]


def markdown(blocks: Iterable[Block]) -> str:
    return "\n\n".join(markdown_blocks(blocks)) + "\n"


def _markdown(block: Block) -> str:
    if isinstance(block, Heading):
        return f"{'#' * block.level} {escaped(plain(block.text))}"
    if isinstance(block, Paragraph):
        return block.markdown
    if isinstance(block, Bullets):
        return "\n".join(f"- {escaped(item)}" for item in block.items)
    head, *rows = [" | ".join(map(escaped, row)) for row in (block.columns, *block.rows)]
    return "\n".join(
        f"| {row} |" for row in (head, " | ".join(["---"] * len(block.columns)), *rows)
    )
