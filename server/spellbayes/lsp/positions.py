"""The one module that knows position encodings. Everywhere else, a column counts code points."""

from collections.abc import Sequence
from enum import StrEnum

from spellbayes.lsp.params import Json, required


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

    def range(self, line: str, number: int, start: int, end: int) -> Json:
        """The range of line[start:end], where `number` is the line's."""
        if not line.isascii():
            before = self._width(line[:start])
            start, end = before, before + self._width(line[start:end])
        return {"start": {"line": number, "character": start}, "end": {"line": number, "character": end}}

    def _width(self, text: str) -> int:
        if self is Encoding.UTF32 or text.isascii():
            return len(text)
        if self is Encoding.UTF8:
            return len(text.encode("utf-8", "surrogatepass"))
        return len(text.encode("utf-16-le", "surrogatepass")) // 2
