"""A story as Discord messages."""

from collections.abc import Iterable, Iterator

from narrator import document
from narrator.document import BOLD, Block, Bullets, Grid, Heading, Paragraph, escaped

LIMIT = 2000
# Kept free in a long paragraph, for the headings above it and for closing its emphasis.
_PARAGRAPH = LIMIT - 200


def size(text: str) -> int:
    """In UTF-16 units, of which an emoji takes two."""
    return len(text.encode("utf-16-le")) // 2


def messages(blocks: Iterable[Block]) -> list[str]:
    return list(_packed(_paragraphs(blocks), "\n\n", LIMIT))


def to_copy(blocks: Iterable[Block]) -> str:
    first, *rest = messages(blocks)
    cuts = (
        f"\n\n----- message {number} of {len(rest) + 1} -----\n\n{text}"
        for number, text in enumerate(rest, 2)
    )
    return first + "".join(cuts) + "\n"


def _packed(pieces: Iterable[str], joint: str, limit: int) -> Iterator[str]:
    held = ""
    for piece in pieces:
        if held and size(held + joint + piece) > limit:
            yield held
            held = ""
        held += joint + piece if held else piece
    if held:
        yield held


def _paragraphs(blocks: Iterable[Block]) -> Iterator[str]:
    """A heading comes joined to what follows it, so that no message ends on one."""
    headings: list[str] = []
    for block in blocks:
        for piece in _pieces(block):
            headings.append(piece)
            if not isinstance(block, Heading):
                yield from _packed(headings, "\n", LIMIT)
                headings = []
    yield from headings


def _pieces(block: Block) -> Iterable[str]:
    if isinstance(block, Heading):
        return (f"{'#' * block.level} {it}" for it in _fitted(document.plain(block.text)))
    if isinstance(block, Paragraph):
        if size(block.markdown) <= LIMIT:
            return [block.markdown]
        return _packed((it for one in block.sentences for it in _fitted(one.text)), " ", _PARAGRAPH)
    items = block.items if isinstance(block, Bullets) else _rows(block)
    return _packed((f"- {it}" for item in items for it in _fitted(item)), "\n", _PARAGRAPH)


def _rows(grid: Grid) -> list[str]:
    """Discord draws no tables."""
    pairs = (zip(grid.columns, row, strict=True) for row in grid.rows)
    return [", ".join(f"{name} {cell}" for name, cell in row if cell != "") for row in pairs]


def _fitted(text: str) -> Iterator[str]:
    """Cut before escaping, so that no cut falls inside an escape or leaves emphasis open."""
    start, reopened = 0, ""
    while start < len(text):
        piece = text[start : start + _PARAGRAPH]
        # No character takes more than two units, so this never drops more than it must.
        while (excess := size(escaped(piece)) - _PARAGRAPH) > 0:
            piece = piece[: -((excess + 1) // 2)]
        if start + len(piece) < len(text):
            piece = piece[: piece.rfind(" ", -200) + 1] or piece
        start += len(piece)
        piece = reopened + piece.strip()
        reopened = BOLD * (piece.count(BOLD) % 2)
        yield escaped(piece + reopened)
