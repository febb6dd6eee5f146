"""The one module that knows position encodings. Everywhere else, a column counts code points."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from typing import Any

from lsprotocol import types

Lines = Sequence[str] | Mapping[int, str]
Point = tuple[int, int]
"""A line and a column."""
Stretch = tuple[int, int, int, *tuple[Any, ...]]
"""A line and two columns, as a finding or an edit starts."""


class Encoding(StrEnum):
    """The unit in which the editor counts columns."""

    UTF8 = "utf-8"
    UTF16 = "utf-16"
    UTF32 = "utf-32"

    def point(self, lines: Sequence[str], position: types.Position) -> Point:
        """Past an end a position means that end; inside a character, its start."""
        number, units = max(position.line, 0), max(position.character, 0)
        if number >= len(lines):
            return len(lines) - 1, len(lines[-1])
        line = lines[number]
        # A character takes at least one unit, so the column is at most `units`.
        low, high = 0, min(units, len(line))
        if self._width(line[:high]) <= units:
            return number, high
        while high - low > 1:
            middle = (low + high) // 2
            width = self._width(line[low:middle])
            low, high, units = (middle, high, units - width) if width <= units else (low, middle, units)
        return number, low

    def points(self, lines: Sequence[str], between: types.Range) -> tuple[Point, Point]:
        start, end = self.point(lines, between.start), self.point(lines, between.end)
        return min(start, end), max(start, end)

    def in_units(self, lines: Lines, stretches: Iterable[Stretch]) -> Iterator[tuple[int, int, int]]:
        """Each with the editor's columns. They come in order, so that a long line is measured only once."""
        number, column, units = -1, 0, 0
        for stretch in stretches:
            line, start, end = stretch[:3]
            if not (text := lines[line]).isascii():
                if line != number or start < column:
                    number, column, units = line, 0, 0
                column, units = start, units + self._width(text[column:start])
                start, end = units, units + self._width(text[start:end])
            yield line, start, end

    def ranges(self, lines: Lines, stretches: Iterable[Stretch]) -> Iterator[types.Range]:
        for line, start, end in self.in_units(lines, stretches):
            yield types.Range(types.Position(line, start), types.Position(line, end))

    def range(self, lines: Lines, stretch: Stretch) -> types.Range:
        return next(self.ranges(lines, [stretch]))

    def _width(self, text: str) -> int:
        if self is Encoding.UTF32 or text.isascii():
            return len(text)
        if self is Encoding.UTF8:
            return len(text.encode("utf-8", "surrogatepass"))
        return len(text.encode("utf-16-le", "surrogatepass")) // 2
