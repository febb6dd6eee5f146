"""Reads a long file one definition at a time.

Parsing is most of the cost of a check, and only a few lines of a file are ever asked about. A function or class
that follows a blank line, outside any string, reads the same alone as it does in its file. If it does not parse
alone, the cut may have been wrong, and the caller reads the whole file.
"""

import re
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from spellbayes.syntax.code import Code
from spellbayes.syntax.filetype import FileType, part
from spellbayes.syntax.parsing import UnparsableError

_FEWEST_LINES = 150
_REMEMBERED = 8


class Cutting(NamedTuple):
    """Where the texts of a file type can be cut."""

    before_definition: re.Pattern[str]
    enclosure: str
    """A line under which an indented definition parses."""


class Pieces:
    """A long text, cut at its definitions. Only the one that is asked about is parsed."""

    def __init__(self, file_type: FileType, lines: Sequence[str]) -> None:
        self._file_type = file_type
        self._lines = lines
        self._cuts = _cuts(file_type, lines) if file_type.pieces and len(lines) >= _FEWEST_LINES else []
        self._parsed: dict[int, Code | None] = {}

    def around(self, line: int) -> tuple[Code, int] | None:
        """The piece that holds a line, and the line's number in it. None where only the whole file can tell."""
        if not self._cuts:
            return None
        after = bisect_right(self._cuts, line)
        start, stop = self._cuts[after - 1 : after + 1]
        is_enclosed = start > 0 and self._lines[start].startswith(" ")
        if start not in self._parsed:
            if len(self._parsed) >= _REMEMBERED:
                del self._parsed[next(iter(self._parsed))]
            self._parsed[start] = self._parse(self._lines[start:stop], is_enclosed)
        return (code, line - start + is_enclosed) if (code := self._parsed[start]) else None

    def _parse(self, lines: Sequence[str], is_enclosed: bool) -> Code | None:
        try:
            enclosure = part(self._file_type.pieces).enclosure
            code = Code(self._file_type, [enclosure, *lines] if is_enclosed else lines)
        except UnparsableError:
            return None
        return None if code.has_error else code


def _cuts(file_type: FileType, lines: Sequence[str]) -> list[int]:
    """Where each piece starts, and the last ends. There are none if the long strings cannot be told apart."""
    text = "\n".join(lines)
    cuts = [0]
    start = row = 0
    cutting: Cutting = part(file_type.pieces)
    quotes = {opener: 0 for opener, closer in file_type.lexis.block_comments if opener == closer}
    for end in (*(match.end() for match in cutting.before_definition.finditer(text)), len(text)):
        row += text.count("\n", start, end)
        for quote in quotes:
            quotes[quote] ^= text.count(quote, start, end) & 1
        if not any(quotes.values()):
            cuts.append(row if end < len(text) else len(lines))
        start = end
    return cuts if len(cuts) > 2 and cuts[-1] == len(lines) else []
