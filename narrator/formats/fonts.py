"""The cards' fonts, and fitting text to a width, which SVG cannot do for itself."""

from functools import cached_property
from typing import NamedTuple

from fontTools.ttLib import TTFont

from ledger.model import files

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
        """At the largest size that fits. At the smallest, it takes the lines that it needs."""
        largest, smallest = sizes
        for size in range(largest, smallest - 1, -2):
            lines = self._wrapped(text, width, size)
            if len(lines) <= most_lines:
                break
        return Fitted(lines, size)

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
        """Each character's advance, in ems."""
        with TTFont(self.path, lazy=True) as font:
            em, metrics = font["head"].unitsPerEm, font["hmtx"]
            return {code: metrics[glyph][0] / em for code, glyph in font.getBestCmap().items()}


SANS = Font("font_roboto", "Roboto-Regular.ttf", "Roboto")
SANS_BOLD = Font("font_roboto", "Roboto-Bold.ttf", "Roboto", 700)
SLANTED = Font("font_roboto", "Roboto-BlackItalic.ttf", "Roboto", 900, "italic")
SERIF = Font("font_source_serif_pro", "SourceSerifPro-Regular.ttf", "Source Serif Pro")
SERIF_BOLD = Font("font_source_serif_pro", "SourceSerifPro-Bold.ttf", "Source Serif Pro", 700)
ALL = (SANS, SANS_BOLD, SLANTED, SERIF, SERIF_BOLD)
