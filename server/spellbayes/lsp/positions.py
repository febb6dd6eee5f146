"""The one module that knows position encodings. Everywhere else, a column counts code points."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from typing import Any

from spellbayes.lsp.params import Json, required

Lines = Sequence[str] | Mapping[int, str]
Extent = tuple[int, int, int, *tuple[Any, ...]]
"""A line and two columns, as a finding or an edit starts."""


class Encoding(StrEnum):
    UTF8 = "utf-8"
    UTF16 = "utf-16"
    UTF32 = "utf-32"

    @classmethod
    def choose(cls, offered: Sequence[object]) -> "Encoding":
        """The editor's favourite."""
        return next((encoding for name in offered for encoding in cls if encoding == name), cls.UTF16)

    def place(self, lines: Sequence[str], position: object) -> tuple[int, int]:
        """A position's line and column. Past an end it means that end; inside a character, its start."""
        number, units = max(required(position, "line", int), 0), max(required(position, "character", int), 0)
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

    def ranges(self, lines: Lines, extents: Iterable[Extent]) -> Iterator[Json]:
        """The range of each extent. They come in order, so that a long line is measured only once."""
        number, column, units = -1, 0, 0
        for extent in extents:
            line, start, end = extent[:3]
            if not (text := lines[line]).isascii():
                if line != number or start < column:
                    number, column, units = line, 0, 0
                column, units = start, units + self._width(text[column:start])
                start, end = units, units + self._width(text[start:end])
            yield {"start": {"line": line, "character": start}, "end": {"line": line, "character": end}}

    def range(self, lines: Lines, extent: Extent) -> Json:
        return next(self.ranges(lines, [extent]))

    def _width(self, text: str) -> int:
        if self is Encoding.UTF32 or text.isascii():
            return len(text)
        if self is Encoding.UTF8:
            return len(text.encode("utf-8", "surrogatepass"))
        return len(text.encode("utf-16-le", "surrogatepass")) // 2
