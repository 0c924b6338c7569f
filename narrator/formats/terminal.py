"""Documents drawn with rich. Everything is `Text`, so nothing is ever read as markup."""

from collections.abc import Iterable
from io import StringIO

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from narrator.document import BOLD, Block, Bullets, Grid, Heading, Paragraph, plain

_READING_WIDTH = 100


def show(blocks: Iterable[Block], console: Console | None = None) -> None:
    console = console or Console()
    console.width = min(console.width, _READING_WIDTH)
    after_heading = True
    for block in blocks:
        if not after_heading:
            console.print()
        _draw(console, block)
        after_heading = isinstance(block, Heading) and block.level > 1


def as_text(blocks: Iterable[Block]) -> str:
    page = StringIO()
    show(blocks, Console(file=page, width=80, force_terminal=False))
    return page.getvalue()


def _draw(console: Console, block: Block) -> None:
    if isinstance(block, Heading):
        title = Text(plain(block.text), "bold cyan" if block.level < 3 else "bold")
        _wrapped(console, title)
        if block.level < 3:
            console.print(Text("=-"[block.level - 1] * min(title.cell_len, console.width), "cyan"))
    elif isinstance(block, Paragraph):
        _wrapped(console, _text(block.text))
    elif isinstance(block, Bullets):
        for item in block.items:
            _wrapped(console, _text(item), "- ")
    else:
        for line in console.render_lines(_table(block), pad=False):
            row = Text.assemble(*((part.text, part.style or "") for part in line))
            row.rstrip()
            console.print(row)


def _wrapped(console: Console, text: Text, marker: str = "") -> None:
    for index, line in enumerate(text.wrap(console, console.width - len(marker))):
        line.rstrip()
        console.print(Text(" " * len(marker) if index else marker) + line)


def _text(text: object) -> Text:
    parts = enumerate(str(text).split(BOLD))
    return Text.assemble(*((part, "bold" if index % 2 else "") for index, part in parts))


def _table(grid: Grid) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for index, name in enumerate(grid.columns):
        numbers = all(
            str(row[index]).lstrip("$+-<>")[:1] in "0123456789" and len(str(row[index])) < 12
            for row in grid.rows
        )
        table.add_column(
            Text(name), justify="right" if numbers else "left", overflow="fold", no_wrap=numbers
        )
    for row in grid.rows:
        table.add_row(*map(_text, row))
    return table
