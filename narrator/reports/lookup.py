"""The part of a table's cards, cars, mods or calendar that a question is about."""

from collections.abc import Collection, Iterator
from itertools import pairwise

from narrator.document import Block, Grid, Heading, paragraph
from narrator.presenter import Presenter, packs_of

_NEXT_FEW = 3


def about(presenter: Presenter, names: Collection[str]) -> list[Block]:
    """The rows of what is named, or the whole table of a kind such as "mods"."""
    found: list[Block] = []
    for heading, grid in pairwise(packs_of(presenter.view.game.name).blocks(presenter.state)):
        if isinstance(heading, Heading) and isinstance(grid, Grid):
            is_asked_for = any(it in heading.text.lower().partition(",")[0] for it in names)
            if rows := [it for it in grid.rows if is_asked_for or it[0] in names]:
                found += [heading, grid._replace(rows=rows)]
    return found or [paragraph("The game has learnt none yet.")]


def coming(presenter: Presenter, sorts: Collection[str]) -> Iterator[Block]:
    """The next few races that are still to be run, of any grade or distance that is named."""
    for grid in presenter.views.calendar(presenter.view).blocks:
        if isinstance(grid, Grid):
            ahead = [it for it in grid.rows if str(it[-1])[:1] in ("", "<")]
            named = [it for it in ahead if set(sorts) <= set(it[2:4])]
            yield grid._replace(rows=named[:_NEXT_FEW])
