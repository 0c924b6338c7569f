"""A result card: one picture of a race, a session or the ceremony."""

from typing import NamedTuple

import resvg_py

from ledger.model.words import counted, listed
from narrator.document import plain
from narrator.figures import Chart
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
# The lead race's chart: its height, the width kept for names, and the height of one.
_PLOT, _NAMES, _LABEL = 260, 280, 32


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
    # The lead race, in a game whose races have legs.
    track: Chart | None = None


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


class Trace(NamedTuple):
    player: str
    points: list[tuple[float, float]]
    out: bool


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
    card.story(content)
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
    view = telling.view
    summary = telling.presenter.charts.summary(telling.view.race(telling.number))
    return Content(
        f"{view.state.title} · {telling.subject}",
        telling.story.headline,
        summary.setting,
        "Race total",
        [Row(it.player, it.name, it.note, it.total, "", it.won) for it in summary.finishers],
        _told(telling),
        _track(telling),
    )


def _told(telling: Telling) -> list[str]:
    parts = ([*it.sentences] if it.style == "list" else [it] for it in telling.story.brief)
    return [plain(it.text) for part in parts for it in part]


def _track(telling: Telling) -> Chart | None:
    number = telling.story.race
    return telling.presenter.charts.progress(telling.view.race(number)) if number else None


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
    kicker = f"{view.state.title} · {telling.subject}"
    headline = telling.story.headline
    return Content(kicker, headline, caption, measure, rows, _told(telling), _track(telling))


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
        self.traces: list[Trace] = []
        # Where the lead race's chart is, from top to bottom, and where its legs end.
        self.plot, self.posts = (0.0, 0.0), list[float]()
        self.y = 48.0
        self.horizon = 0

    def banner(self, content: Content) -> None:
        look = self.look
        self._write(content.kicker.upper(), fonts.SANS_BOLD, (28, 20), look.banner_soft, 2)
        self.y += 10
        self._write(content.headline, self.display, (76, 40), look.banner_ink, 2, glows=look.glows)
        self.y = self.horizon = round(self.y) + _ART

    def story(self, content: Content) -> None:
        self.y += 16
        for place, text in enumerate(content.closing):
            self.y += 20
            self._write(text, self.body, (30, 26) if place else (34, 28), self.look.ink, 6)
            if content.track and not place:
                self._track(content.track)

    def _track(self, chart: Chart) -> None:
        look, steps = self.look, chart.axis.steps
        self.y += 24
        self._write(chart.title, self.body, (22, 22), look.soft)
        top, bottom = self.plot = self.y + 20, self.y + 20 + max(_PLOT, _LABEL * len(chart.lines))
        stride = (WIDTH - 2 * MARGIN - _NAMES - 40) / max(len(steps) - 1, 1)
        self.posts = [MARGIN + 40 + place * stride for place in range(len(steps))]
        most = max([1, *(it or 0 for line in chart.lines for it in line.values)])
        ends = []
        for line in chart.lines:
            drawn = [
                (x, it) for x, it in zip(self.posts, line.values, strict=True) if it is not None
            ]
            points = [(x, bottom - (bottom - top) * it / most) for x, it in drawn]
            self.traces.append(Trace(line.player, points, line.out))
            ends += [(y, line, drawn[-1][1]) for _, y in points[-1:]]
        ends.sort(key=lambda it: it[0])
        self.y = top - 16
        for place, (y, line, total) in enumerate(ends):
            self.y = max(self.y, min(y - 16, bottom + 16 - _LABEL * (len(ends) - place)))
            label, left = f"{total:.0f} {line.name}" + " (out)" * line.out, WIDTH - MARGIN - _NAMES
            self._write(label, self.strong, (26, 12), look.ink, left=left + 24, room=_NAMES - 24)
        low = self.y = max(self.y, bottom + 16)
        for place, (x, step) in enumerate(zip(self.posts, steps, strict=True)):
            lines, size = self.body.fit(
                step if stride > 90 else str(place or ""), stride - 8, (22, 14), 2
            )
            for row, text in enumerate(lines, 1):
                y = low + row * size * _LEADING
                self.texts.append(Text(text, x, y, size, self.body, look.soft, "middle", False))
                self.y = max(self.y, y + 12)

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
        self.y = round(self.y + 36)

    def _row(self, row: Row) -> None:
        look, top = self.look, self.y
        score, right = f"{row.score} {row.unit}".strip(), WIDTH - MARGIN - 24
        colour = look.ink
        self.texts.append(Text(score, right, top + 64, 48, self.display, colour, "end", False))
        left = MARGIN + 32
        room = right - left - self.display.width(score, 48) - 24
        self.y += 8 if row.note else 22
        self._write(row.name, self.display, (40, 10), colour, left=left, room=room)
        self.y = top + 56
        self._write(row.note, self.body, (24, 10), look.soft, left=left, room=room)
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
