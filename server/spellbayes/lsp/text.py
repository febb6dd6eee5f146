"""The editor's text, line by line. LSP knows three line ends, and an edit can split or join them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from spellbayes.fixing.edits import Edit
from spellbayes.lsp.params import Json
from spellbayes.lsp.positions import Encoding

Place = tuple[int, int]
_LINE_END = re.compile(r"(\r\n|\r|\n)")


class Splice(NamedTuple):
    """`lines` took the place of the lines from `start` up to `end`."""

    start: int
    end: int
    lines: Sequence[str]


class Text:
    def __init__(self, text: str) -> None:
        parts = _LINE_END.split(text)
        self.lines: list[str] = parts[::2]
        self._ends: list[str] = [*parts[1::2], ""]

    def __str__(self) -> str:
        return "".join(map(str.__add__, self.lines, self._ends))

    @property
    def end(self) -> Place:
        return len(self.lines) - 1, len(self.lines[-1])

    def replace(self, start: Place, end: Place, inserted: str) -> Splice:
        (first, left), (last, right) = start, end
        joined = self.lines[first][:left] + inserted + self.lines[last][right:] + self._ends[last]
        if first and self._ends[first - 1] == "\r" and joined.startswith("\n"):
            first -= 1
            joined = f"{self.lines[first]}\r{joined}"
        new = Text(joined)
        if self._ends[last]:  # What follows this end is the next line, which stays.
            del new.lines[-1], new._ends[-1]
        self.lines[first : last + 1] = new.lines
        self._ends[first : last + 1] = new._ends
        return Splice(first, last + 1, new.lines)

    def edits(self, edits: Sequence[Edit], encoding: Encoding) -> list[Json]:
        """The edits as the editor takes them, with this text's line ends."""
        line_end = self._ends[0] or "\n"
        return [
            {"range": extent, "newText": _LINE_END.sub(line_end, edit.text)}
            for edit, extent in zip(edits, encoding.ranges(self.lines, edits), strict=True)
        ]
