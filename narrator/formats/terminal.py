"""Documents drawn with rich. Everything is `Text`, so nothing is ever read as markup."""

import re
from collections.abc import Iterable, Iterator, Mapping
from io import StringIO

from rich.cells import cell_len
from rich.console import Console
from rich.highlighter import Highlighter
from rich.segment import Segment, Segments
from rich.style import Style
from rich.text import Text

from narrator.document import BOLD, Block, Bullets, Grid, Heading, Paragraph, plain
from narrator.formats import looks, results
from narrator.presenter import Presenter

_READING_WIDTH = 100
_GUTTER = "  "
_MARKERS = {"": "", "quote": "    ", "list": "- "}
_BOLD = Style(bold=True)
_ROAD = r"(?: +━*[►×])?"
_IN_ASCII = str.maketrans("━►×·│●○", "=>X.|#-")


class Inks(Highlighter):
    """Colours each player's name, and the stretch of road that follows it."""

    def __init__(self, colours: Mapping[str, str]) -> None:
        names = sorted(colours, key=len, reverse=True)
        self._colours = [colours[name] for name in names]
        # A line may have been wrapped in the middle of a name.
        spaced = ("(" + r"\s+".join(map(re.escape, name.split())) + ")" for name in names)
        self._names = re.compile(rf"(?<!\w)(?:{'|'.join(spaced)})(?!\w){_ROAD}")

    def highlight(self, text: Text) -> None:
        for found in self._names.finditer(text.plain):
            if found.lastindex:
                text.stylize(self._colours[found.lastindex - 1], *found.span())


def colours(presenter: Presenter) -> dict[str, str]:
    """Each player's colour on the page, by name."""
    palette = looks.LOOKS[presenter.look].players
    return {
        presenter.state.name(player): looks.on_any_ground(palette[seat % len(palette)])
        for player, seat in results.seats(presenter.view).items()
    }


def screen(colours: Mapping[str, str] | None = None) -> Console:
    return Console(highlighter=Inks(colours) if colours else None)


def say(text: str, console: Console) -> None:
    """Text that is already wrapped."""
    console.print(console.highlighter(Text(text)), soft_wrap=True)


def show(blocks: Iterable[Block], console: Console | None = None) -> None:
    console = console or screen()
    console.width = min(console.width, _READING_WIDTH)
    after_heading = True
    for block in blocks:
        if not after_heading:
            console.print()
        _draw(console, block)
        after_heading = isinstance(block, Heading) and block.level > 1


def show_code(link: str) -> None:
    """Two rows of squares to a line. Some terminals leave gaps between the lines of blocks, so a
    cell's background has its colour too."""
    import segno

    rows = [list(it) for it in segno.make(link, error="l").matrix_iter(border=2)]
    console = screen()
    for upper, lower in zip(rows[::2], [*rows[1::2], [1] * len(rows)], strict=False):
        blocks = ("█▀▄ "[2 * bool(top) + bool(low)] for top, low in zip(upper, lower, strict=True))
        cells = ((it, f"color(231) on color({231 if it == '█' else 16})") for it in blocks)
        console.print(Text.assemble(*cells), soft_wrap=True)


def as_text(blocks: Iterable[Block]) -> str:
    page = StringIO()
    show(blocks, Console(file=page, width=80, force_terminal=False, highlighter=None))
    return page.getvalue()


def _draw(console: Console, block: Block) -> None:
    if isinstance(block, Heading):
        title = Text(plain(block.text), "bold cyan" if block.level < 3 else "bold")
        _wrapped(console, title)
        if block.level < 3:
            console.print(Text("=-"[block.level - 1] * min(title.cell_len, console.width), "cyan"))
    elif isinstance(block, Paragraph):
        parts = [_text(it.text, "italic" if it.slanted else "") for it in block.sentences]
        for line in parts if block.style == "list" else [Text(" ").join(parts)]:
            _wrapped(console, line, _MARKERS[block.style])
    elif isinstance(block, Bullets):
        for item in block.items:
            _wrapped(console, _text(item), "- ")
    else:
        _grid(console, block)


def _wrapped(console: Console, text: Text, marker: str = "") -> None:
    for index, line in enumerate(
        console.highlighter(text).wrap(console, console.width - len(marker))
    ):
        line.rstrip()
        marked = Text(" " * len(marker) if index else marker) + line
        # As segments, or it would be wrapped all over again.
        console.print(Segments(marked.render(console, "\n")))


def _text(text: object, style: str = "") -> Text:
    parts = enumerate(str(text).split(BOLD))
    return Text.assemble(*((part, "bold" if index % 2 else style) for index, part in parts))


def _grid(console: Console, grid: Grid) -> None:
    rows = [[str(cell) for cell in row] for row in (grid.columns, *grid.rows)]
    columns = list(zip(*rows, strict=True))
    numbers = [all(map(_is_number, set(column[1:]))) for column in columns]
    widths = [max(cell_len(it.replace(BOLD, "")) for it in set(column)) for column in columns]
    width = sum(widths) + len(_GUTTER) * (len(widths) - 1) + (not widths[-1])
    simple = "".join(map("".join, rows)).replace(BOLD, "").isprintable()
    # rich's tables are slow, so they are kept for cells that must wrap and for odd terminals.
    if width > console.width or not simple or console.options.ascii_only:
        _wrapping_grid(console, grid, numbers)
        return
    head, *body = (_line(row, widths, numbers) for row in rows)
    ruled = [Segment(head.replace(BOLD, ""), _BOLD), Segment(f"\n{'─' * width}\n")]
    console.print(Segments([*ruled, *_segments(console, body)]), crop=False)


def _is_number(cell: str) -> bool:
    return cell.removeprefix("about ").lstrip("$+-<>")[:1] in "0123456789" and len(cell) < 12


def _line(row: list[str], widths: list[int], numbers: list[bool]) -> str:
    cells = []
    for cell, width, number in zip(row, widths, numbers, strict=True):
        gap = " " * (width - cell_len(cell.replace(BOLD, "")))
        cells.append(gap + cell if number else cell + gap)
    return _GUTTER.join(cells).rstrip()


def _segments(console: Console, lines: Iterable[str]) -> Iterator[Segment]:
    for line in lines:
        if isinstance(console.highlighter, Inks):
            yield from console.highlighter(_text(line)).render(console)
        else:  # Several times quicker, which a long history needs.
            for index, part in enumerate(line.split(BOLD)):
                yield Segment(part, _BOLD if index % 2 else None)
        yield Segment.line()


def _wrapping_grid(console: Console, grid: Grid, numbers: list[bool]) -> None:
    from rich import box
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for name, number in zip(grid.columns, numbers, strict=True):
        table.add_column(
            Text(name), justify="right" if number else "left", overflow="fold", no_wrap=number
        )
    for cells in grid.rows:
        drawn = (str(it).translate(_IN_ASCII) if console.options.ascii_only else it for it in cells)
        table.add_row(*(console.highlighter(_text(it)) for it in drawn))
    for line in console.render_lines(table, pad=False):
        row = Text.assemble(*((part.text, part.style or "") for part in line))
        row.rstrip()
        console.print(row)
