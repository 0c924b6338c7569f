"""A result card: one picture of a race, a session or the ceremony."""

from typing import NamedTuple

import resvg_py

from ledger.model.words import counted, listed
from narrator.document import plain
from narrator.formats import fonts, results
from narrator.formats.fonts import Font
from narrator.formats.looks import LOOKS, Look
from narrator.formats.rendering import render
from narrator.formats.telling import Telling

WIDTH = 1080
MARGIN = 64
_ART = 234
_ROW = 104
_LEADING = 1.22


class Row(NamedTuple):
    player: str
    name: str
    note: str
    score: int
    unit: str
    first: bool


class Content(NamedTuple):
    kicker: str
    headline: str
    caption: str
    # What the rows' scores count.
    measure: str
    rows: list[Row]
    closing: list[str]


class Text(NamedTuple):
    """One line, placed by its baseline."""

    text: str
    x: float
    y: float
    size: int
    font: Font
    colour: str
    anchor: str
    glows: bool


class Bar(NamedTuple):
    row: Row
    y: float
    share: float


def png(telling: Telling) -> bytes:
    picture = svg(telling)
    return bytes(
        resvg_py.svg_to_bytes(
            svg_string=picture,
            font_files=[str(it.path) for it in fonts.ALL],
            # The machine's own fonts are slow to list, and are needed only for other scripts.
            skip_system_fonts=fonts.SANS.covers(picture),
        )
    )


def svg(telling: Telling) -> str:
    look = LOOKS[telling.presenter.look]
    content = _race(telling) if telling.kind == "race" else _table(telling)
    card = _Layout(look)
    card.banner(content)
    card.results(content)
    return render(
        "card.svg.jinja",
        telling.presenter,
        card=card,
        width=WIDTH,
        margin=MARGIN,
        art_height=_ART,
        row_height=_ROW,
        seal=telling.teller.footer.text,
    )


def _race(telling: Telling) -> Content:
    view, summary = (
        telling.view,
        telling.presenter.charts.summary(telling.view.race(telling.number)),
    )
    return Content(
        f"{view.state.title} · {telling.subject}",
        telling.story.headline,
        summary.setting,
        "Race total",
        [Row(it.player, it.name, it.note, it.total, "", it.won) for it in summary.finishers],
        [plain(it.text) for it in telling.story.brief],
    )


def _table(telling: Telling) -> Content:
    view = telling.then
    unit, rows = telling.presenter.terms.unit, []
    for it in view.standings():
        notes = [counted(it.wins, "win"), *it.titles]
        if telling.kind == "ceremony" and not view.state.ended and it.on_course:
            notes.append(f"on course for {listed(it.on_course)}")
        rows.append(Row(it.player, it.name, " · ".join(notes), it.points, unit, it.place == 1))
    caption = results.standings_name(view)
    measure = results.in_full(unit)
    if telling.kind == "ceremony":
        keepsakes = [it.headline for it in telling.teller.awards if it.kind == "keepsake"]
        closing = [*keepsakes, "(Keepsakes are no official titles.)"] if keepsakes else []
        return Content(telling.subject, view.state.title, caption, measure, rows, closing)
    # The rows stand for the brief's last paragraph, which is the standings.
    lead = [plain(it.text) for it in telling.story.brief[:-1]]
    kicker = f"{view.state.title} · {telling.subject}"
    return Content(kicker, telling.story.headline, caption, measure, rows, lead)


class _Layout:
    """Works down the card, which is as tall as its content needs."""

    def __init__(self, look: Look) -> None:
        self.look = look
        self.body, self.strong = (
            (fonts.SERIF, fonts.SERIF_BOLD) if look.serif else (fonts.SANS, fonts.SANS_BOLD)
        )
        self.display = fonts.SLANTED if look.slanted else self.strong
        self.texts: list[Text] = []
        self.bars: list[Bar] = []
        self.y = 48.0
        self.horizon = 0

    def banner(self, content: Content) -> None:
        look = self.look
        self._write(content.kicker.upper(), fonts.SANS_BOLD, (28, 20), look.banner_soft, 2)
        self.y += 10
        self._write(content.headline, self.display, (76, 40), look.banner_ink, 2, glows=look.glows)
        self.y = self.horizon = round(self.y) + _ART

    def results(self, content: Content) -> None:
        self.y += 26
        self._write(content.caption, self.body, (28, 22), self.look.soft, 2)
        self.y += 34
        right, soft = WIDTH - MARGIN - 24, self.look.soft
        self.texts.append(Text(content.measure, right, self.y, 22, self.body, soft, "end", False))
        self.y += 14
        top = max([1, *(it.score for it in content.rows)])
        for row in content.rows:
            self.bars.append(Bar(row, self.y, max(row.score, 0) / top))
            self._row(row)
        for text in content.closing:
            self.y += 14
            sizes = (30, 24) if content.closing[1:] else (34, 24)
            self._write(text, self.body, sizes, self.look.ink, 6)
        self.y = round(self.y + 36)

    def _row(self, row: Row) -> None:
        look, top = self.look, self.y
        score, right = f"{row.score} {row.unit}".strip(), WIDTH - MARGIN - 24
        colour = look.ink
        self.texts.append(Text(score, right, top + 64, 48, self.display, colour, "end", False))
        left = MARGIN + 32
        room = right - left - self.display.width(score, 48) - 24
        self.y += 8 if row.note else 22
        self._write(row.name, self.display, (40, 20), colour, left=left, room=room)
        self.y = top + 56
        self._write(row.note, self.body, (24, 16), look.soft, left=left, room=room)
        self.y = top + _ROW + 10

    def _write(
        self,
        text: str,
        font: Font,
        sizes: tuple[int, int],
        colour: str,
        most_lines: int = 1,
        left: float = MARGIN,
        room: float = WIDTH - 2 * MARGIN,
        glows: bool = False,
    ) -> None:
        lines, size = font.fit(text, room, sizes, most_lines)
        for line in lines:
            self.texts.append(Text(line, left, self.y + size, size, font, colour, "start", glows))
            self.y += size * _LEADING
