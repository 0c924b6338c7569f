"""The part of a table's cards, cars, mods or calendar that a question is about."""

import re
from collections.abc import Iterator
from itertools import pairwise

from narrator.document import Block, Grid, Heading, paragraph
from narrator.presenter import TablePresenter

_NEXT_FEW = 3


def about(presenter: TablePresenter, question: str) -> list[Block]:
    """The rows of what it names, or else the tables of the kinds that it names, or else all."""
    matcher = presenter.view.history.matcher()
    heard, blocks = matcher.line(question), list(presenter.content(presenter.state)[0])
    names = {it.value for kind in matcher.names() for it in heard.of_kind(kind)}
    kinds = {"vehicles" if it in ("cars", "afford") else it for it in heard.words}
    tables = [
        (heading, grid)
        for heading, grid in pairwise(blocks)
        if isinstance(heading, Heading) and isinstance(grid, Grid)
    ]
    named = [it for heading, grid in tables for it in _rows_of(names, grid, heading)]
    whole = (
        it for it in tables if kinds.intersection(re.findall(r"\w+s\b", it[0].text.lower())[:1])
    )
    found = named or [block for it in whole for block in it] or blocks
    return [*found, *_rows_of(names, presenter.standings())]


def coming(presenter: TablePresenter, question: str) -> Iterator[Block]:
    """The next few races that are still to be run, of any grade or distance that it names."""
    words = set(re.findall(r"\w+", question.lower()))
    for grid in (it for it in presenter.calendar().blocks if isinstance(it, Grid)):
        ahead = [it for it in grid.rows if str(it[-1])[:1] in ("", "<")]
        named = [it for it in ahead if words.intersection(str(cell).lower() for cell in it[2:4])]
        yield grid._replace(rows=(named or ahead)[:_NEXT_FEW])
    yield paragraph("`schedule` shows the whole season.")


def _rows_of(names: set[str], grid: Grid, *above: Block) -> Iterator[Block]:
    if rows := [it for it in grid.rows if names.intersection(map(str, it[:2]))]:
        yield from (*above, grid._replace(rows=rows))
