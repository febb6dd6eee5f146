"""A region is a text in one syntax, with a map back to the text that holds it."""

from bisect import bisect_right
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from itertools import compress, count
from operator import ne
from typing import NamedTuple

from spellbayes.syntax.filetype import FileType


class Region(NamedTuple):
    """Such as a page's script or a notebook's cell. Its lines are called rows, to tell them from the holder's."""

    file_type: FileType
    rows: Sequence[str]
    lines: Sequence[int]
    """The line that holds each row."""
    starts: Sequence[int]
    """The column at which each row starts."""
    columns: Mapping[int, Sequence[int]] = {}
    """For a row that is written with escapes: the column of each of its characters, and of its end."""
    context: Container[int] = ()
    """Rows that are parsed but not checked."""
    escape: Callable[[str], str] = str
    """Writes a text of the region as the holder needs it."""
    cell: int = 0
    """In a notebook, its number among all cells, from 1."""

    @classmethod
    def whole(cls, file_type: FileType, text: str) -> "Region":
        """A region that has all the holder's lines and columns, with spaces for what is not its own."""
        rows = text.split("\n")
        return cls(file_type, rows, range(len(rows)), [0] * len(rows))

    def outer_column(self, row: int, column: int) -> int:
        return self.columns[row][column] if row in self.columns else self.starts[row] + column

    def inner_column(self, row: int, column: int) -> int:
        if row in self.columns:
            return bisect_right(self.columns[row], column) - 1
        return column - self.starts[row]


Splitter = Callable[[FileType, Sequence[str]], Sequence[Region]]
"""Cuts lines into regions. Where two check the same place, the later one wins."""


def cut_out(text: str, stretches: Iterable[tuple[FileType, int, int]]) -> Iterator[Region]:
    """A region for each stretch of a text, given in order by its offsets."""
    line = done = line_start = 0
    for file_type, start, end in stretches:
        line += text.count("\n", done, start)
        line_start, done = max(text.rfind("\n", done, start) + 1, line_start), start
        rows = text[start:end].split("\n")
        starts = [start - line_start, *[0] * (len(rows) - 1)]
        yield Region(file_type, rows, range(line, line + len(rows)), starts)


def blanked(text: str, stretches: Iterable[tuple[int, int]]) -> str:
    """The text with spaces in the place of sorted, disjoint stretches. Its lines and columns stay."""
    parts: list[str] = []
    done = 0
    for start, end in stretches:
        parts += text[done:start], spaces_for(text[start:end])
        done = end
    return "".join(parts) + text[done:]


def only(text: str, stretches: Iterable[tuple[int, int]], closer: str = "") -> str:
    """The opposite of `blanked`. `closer` is put after each stretch."""
    parts: list[str] = []
    done = 0
    for start, end in (*stretches, (len(text), len(text))):
        gap = text[done:start]
        # The end of a line needs no spaces, and an output may have megabytes.
        spaces = "\n" * gap.count("\n") + " " * (len(gap) - gap.rfind("\n") - 1)
        parts += (closer + spaces.removeprefix(" ")) if closer and done else spaces, text[start:end]
        done = end
    return "".join(parts)


def spaces_for(text: str) -> str:
    if "\n" not in text:
        return " " * len(text)
    return text.encode("ascii", "replace").translate(_SPACES).decode()


_SPACES = b" " * 10 + b"\n" + b" " * 245


def difference(old: Sequence[object], new: Sequence[object]) -> tuple[int, int, int]:
    """The least `start`, `end` and `stop` such that old[start:end] has become new[start:stop]."""
    shorter = min(len(old), len(new))
    start = next(compress(count(), map(ne, old, new)), shorter)
    tail = min(next(compress(count(), map(ne, reversed(old), reversed(new))), shorter), shorter - start)
    return start, len(old) - tail, len(new) - tail
