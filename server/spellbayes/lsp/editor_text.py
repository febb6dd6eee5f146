"""The editor's text, line by line. LSP knows three line ends, and an edit can split or join them."""

import re
from collections.abc import Sequence
from typing import NamedTuple, Self

from lsprotocol import types

from spellbayes.fixing.edits import Edit
from spellbayes.lsp.abilities import Abilities
from spellbayes.lsp.positions import Encoding, Point

_ANY_END = re.compile(r"(\r\n|\r|\n)")
_UNIX_END, _DOS_END = re.compile(r"(\n)"), re.compile(r"(\r?\n)")


class Splice(NamedTuple):
    """`lines` took the place of the lines from `start` up to `end`."""

    start: int
    end: int
    lines: Sequence[str]


class EditorText:
    """A text whose lines are numbered as the editor numbers them."""

    def __init__(self, text: str, encoding: Encoding, line_end: re.Pattern[str] = _ANY_END) -> None:
        self.encoding = encoding
        self._line_end = line_end
        self.lines, self._ends = self._split(text)

    @classmethod
    def of(cls, text: str, abilities: Abilities) -> Self:
        """Vim has one line end for a whole file, and any other CR is a character of its line."""
        if not abilities.is_vim or ("\r" in text and "\n" not in text):
            return cls(text, abilities.encoding)
        is_dos = text.count("\r\n") == text.count("\n")
        return cls(text, abilities.encoding, _DOS_END if is_dos else _UNIX_END)

    def __str__(self) -> str:
        return "".join(map(str.__add__, self.lines, self._ends))

    @property
    def end(self) -> Point:
        return len(self.lines) - 1, len(self.lines[-1])

    def replace(self, start: Point, end: Point, inserted: str) -> Splice:
        (first, left), (last, right) = start, end
        # Most edits are keys. One that leaves its line empty could join the line ends around it.
        if first == last and (left or inserted) and "\n" not in inserted and "\r" not in inserted:
            self.lines[first] = self.lines[first][:left] + inserted + self.lines[first][right:]
            return Splice(first, first + 1, [self.lines[first]])
        joined = self.lines[first][:left] + inserted + self.lines[last][right:] + self._ends[last]
        if first and self._ends[first - 1] == "\r" and joined.startswith("\n"):
            first -= 1
            joined = f"{self.lines[first]}\r{joined}"
        lines, ends = self._split(joined)
        if self._ends[last]:  # What follows this end is the next line, which stays.
            del lines[-1], ends[-1]
        self.lines[first : last + 1] = lines
        self._ends[first : last + 1] = ends
        return Splice(first, last + 1, lines)

    def text_edits(self, edits: Sequence[Edit]) -> list[types.TextEdit]:
        """The edits as the editor takes them, with this text's line ends."""
        line_end, edits = self._ends[0] or "\n", list(map(self._before_last_end, edits))
        return [
            types.TextEdit(self._with_line_end(edit, where), _ANY_END.sub(line_end, edit.text))
            for edit, where in zip(edits, self.encoding.ranges(self.lines, edits), strict=True)
        ]

    def _with_line_end(self, edit: Edit, where: types.Range) -> types.Range:
        if edit.end > len(self.lines[edit.line]) and edit.line + 1 < len(self.lines):
            return types.Range(where.start, types.Position(edit.line + 1, 0))
        return where

    def _before_last_end(self, edit: Edit) -> Edit:
        """Neovim has no line after a text's last line end, and adds a blank one for lines that are put there."""
        if not (edit.line and (edit.line, 0) == self.end and edit.text.endswith("\n")):
            return edit
        column = len(self.lines[-2])
        return Edit(edit.line - 1, column, column, f"\n{edit.text[:-1]}")

    def _split(self, text: str) -> tuple[list[str], list[str]]:
        """A CR within a line becomes a space, since the checker would start a new line there."""
        parts = self._line_end.split(text)
        lines = parts[::2]
        if self._line_end is not _ANY_END and "\r" in text:
            lines = [line.replace("\r", " ") for line in lines]
        return lines, [*parts[1::2], ""]
