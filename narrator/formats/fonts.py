"""The cards' fonts, and fitting text to a width, which SVG cannot do for itself."""

import struct
from functools import cached_property
from typing import NamedTuple

from ledger import files

# In ems, for a letter that some other font will have to supply.
_UNKNOWN_WIDTH = 1.25


class Fitted(NamedTuple):
    lines: list[str]
    size: int


class Font:
    def __init__(
        self, package: str, file: str, family: str, weight: int = 400, style: str = "normal"
    ) -> None:
        self.path = files.shipped(package) / "files" / file
        self.family, self.weight, self.style = family, weight, style

    def covers(self, text: str) -> bool:
        return all(ord(letter) in self._widths for letter in text if not letter.isspace())

    def width(self, text: str, size: int) -> float:
        return size * sum(self._widths.get(ord(letter), _UNKNOWN_WIDTH) for letter in text)

    def fit(self, text: str, width: float, sizes: tuple[int, int], most_lines: int = 1) -> Fitted:
        """At the largest size that fits. What does not fit at the smallest is cut short."""
        largest, smallest = sizes
        for size in range(largest, smallest - 1, -2):
            lines = self._wrapped(text, width, size)
            if len(lines) <= most_lines:
                return Fitted(lines, size)
        last = " ".join(lines[most_lines - 1 :])
        kept = self._fitting(last, width - self.width("…", size), size).rstrip()
        return Fitted([*lines[: most_lines - 1], kept + "…"], size)

    def _wrapped(self, text: str, width: float, size: int) -> list[str]:
        lines, rest = [], " ".join(text.split())
        while rest:
            line = self._fitting(rest, width, size)
            if line != rest:
                line = rest[: len(line) + 1].rpartition(" ")[0] or line
            lines.append(line)
            rest = rest[len(line) :].lstrip()
        return lines

    def _fitting(self, text: str, width: float, size: int) -> str:
        for index, letter in enumerate(text):
            width -= self.width(letter, size)
            if width < 0:
                return text[: max(index, 1)]
        return text

    @cached_property
    def _widths(self) -> dict[int, float]:
        return _advances(self.path.read_bytes())


def _advances(data: bytes) -> dict[int, float]:
    """Each character's advance in ems, from a TrueType file's format 12 character map."""

    def read(layout: str, offset: int) -> tuple[int, ...]:
        return struct.unpack_from(f">{layout}", data, offset)

    records = range(12, 12 + 16 * read("H", 4)[0], 16)
    table = {data[at : at + 4].decode(): read("I", at + 8)[0] for at in records}
    (em,), (metrics,) = read("H", table["head"] + 18), read("H", table["hhea"] + 34)
    advances = read(f"{2 * metrics}H", table["hmtx"])[::2]
    cmap = table["cmap"]
    maps = (cmap + read("I", cmap + 8 + 8 * n)[0] for n in range(read("H", cmap + 2)[0]))
    start = next(at for at in maps if read("H", at)[0] == 12)
    groups = (read("III", start + 16 + 12 * n) for n in range(read("I", start + 12)[0]))
    return {
        code: advances[min(glyph + code - first, metrics - 1)] / em
        for first, last, glyph in groups
        for code in range(first, last + 1)
    }


SANS = Font("font_roboto", "Roboto-Regular.ttf", "Roboto")
SANS_BOLD = Font("font_roboto", "Roboto-Bold.ttf", "Roboto", 700)
SLANTED = Font("font_roboto", "Roboto-BlackItalic.ttf", "Roboto", 900, "italic")
SERIF = Font("font_source_serif_pro", "SourceSerifPro-Regular.ttf", "Source Serif Pro")
SERIF_BOLD = Font("font_source_serif_pro", "SourceSerifPro-Bold.ttf", "Source Serif Pro", 700)
ALL = (SANS, SANS_BOLD, SLANTED, SERIF, SERIF_BOLD)
