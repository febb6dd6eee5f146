"""Reads a text that is made of regions, each by the reader of its own type."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from spellbayes.syntax.filetype import FileType, part
from spellbayes.syntax.holes import subtract
from spellbayes.syntax.regions import Region, Splitter, difference
from spellbayes.syntax.scopes.request import Obstacle, RenameRequest, Rewrite
from spellbayes.syntax.structure import Structure
from spellbayes.text.extents import Extents
from spellbayes.text.spans import Mention, MentionKind, Span

_STAND_IN = re.compile(r"[0;]? ++(?:0 ++)*+")

Reader = Callable[[FileType, Sequence[str]], Structure]


class Nested(Structure):
    """After an edit the text is split again, and each region's reader is told what changed in its rows."""

    def __init__(self, file_type: FileType, lines: Sequence[str], read: Reader) -> None:
        super().__init__(file_type, lines)
        self._read = read
        self._readers: dict[int, Structure] = {}

    @cached_property
    def _regions(self) -> Sequence[Region]:
        split: Splitter = part(self._file_type.regions)
        return split(self._file_type, self._lines)

    @cached_property
    def _rows_by_line(self) -> dict[int, list[tuple[int, int]]]:
        """The regions that have a row in each line, by their place in the list, but for those that have all."""
        rows = defaultdict(list)
        for index, region in enumerate(self._regions):
            if index not in self._whole:
                for row, line in enumerate(region.lines):
                    rows[line].append((index, row))
        return rows

    @cached_property
    def _whole(self) -> list[int]:
        return [
            index for index, region in enumerate(self._regions) if region.lines == range(len(self._lines))
        ]

    def _rows(self, line: int) -> Iterator[tuple[Region, Structure, int]]:
        """The checked rows that a line holds, each with its region and that region's reader."""
        for index, row in sorted([*((own, line) for own in self._whole), *self._rows_by_line.get(line, ())]):
            region = self._regions[index]
            if row not in region.context and region.rows[row].strip():
                if index not in self._readers:
                    self._readers[index] = self._read(region.file_type, region.rows)
                yield region, self._readers[index], row

    def _row_at(self, line: int, column: int) -> tuple[Region, Structure, int, int] | None:
        for region, reader, row in reversed(list(self._rows(line))):
            inner = region.inner_column(row, column)
            if inner >= 0 and region.rows[row][inner : inner + 1].strip():
                return region, reader, row, inner
        return None

    def spans(self, line: int) -> Sequence[Span]:
        found: list[Span] = []
        for region, reader, row in self._rows(line):
            own = [
                Span(region.outer_column(row, start), region.outer_column(row, end), role)
                for start, end, role in subtract(reader.spans(row), self._stand_ins(line, region, row))
            ]
            if found and own and own[0].start < found[-1].end:
                found = sorted([*subtract(found, [span[:2] for span in own]), *own])
            else:
                found += own
        return found

    def _stand_ins(self, line: int, region: Region, row: int) -> list[tuple[int, int]]:
        """Where a row has spaces in the place of another region's text, such as a template's tag."""
        own, start = region.rows[row], region.starts[row]
        if row in region.columns or self._lines[line].startswith(own, start):
            return []
        blanks = _STAND_IN.finditer(own)
        return [run.span() for run in blanks if not self._lines[line].startswith(run[0], start + run.start())]

    def mentions(self, line: int) -> Sequence[Mention]:
        found = []
        for region, reader, row in self._rows(line):
            others = Extents(self._stand_ins(line, region, row))
            found += [
                Mention(region.outer_column(row, start), region.outer_column(row, end), kind)
                for start, end, kind in reader.mentions(row)
                if not others.overlap(start, end)
            ]
        # A diff shows too little of a file to tell whose name is used.
        return sorted(own for own in found if not (self._file_type.is_copy and own.kind is MentionKind.USE))

    def joins(self, line: int) -> tuple[bool, bool]:
        above = below = False
        for region, reader, row in self._rows(line):
            if reader.spans(row):
                up, down = reader.joins(row)
                above |= up and row > 0 and region.lines[row - 1] == line - 1
                below |= down and row + 1 < len(region.lines) and region.lines[row + 1] == line + 1
        return above, below

    def file_type_at(self, line: int, column: int) -> FileType:
        if found := self._row_at(line, column):
            return found[1].file_type_at(*found[2:])
        return self._file_type

    def innermost(self, line: int, column: int) -> tuple[Structure, int, int]:
        found = self._row_at(line, column)
        return found[1].innermost(*found[2:]) if found else (self, line, column)

    def cells(self) -> Sequence[tuple[int, int, int]]:
        return [(own.lines[0], own.starts[0], own.cell) for own in self._regions if own.cell and own.rows]

    def is_listing(self, line: int, column: int) -> bool:
        found = self._row_at(line, column)
        return found is not None and found[1].is_listing(*found[2:])

    def escape(self, line: int, column: int, text: str) -> str:
        if found := self._row_at(line, column):
            region, reader, row, inner = found
            return region.escape(reader.escape(row, inner, text))
        return text

    def rename(self, request: RenameRequest) -> Sequence[Rewrite] | Obstacle:
        # A template's tags can put any code into a scope.
        if self._file_type.is_template or not (found := self._row_at(*request.place)):
            return Obstacle.UNPROVEN
        region, reader, row, inner = found
        held = [self._lines[line] for line in set(region.lines)]
        # A part of a file may lack a use, and a notebook's magic may hide one.
        if region.context or any(
            _count(name, held) != _count(name, region.rows) for name in (request.old, request.new)
        ):
            return Obstacle.UNPROVEN
        renamed = reader.rename(request._replace(place=(row, inner)))
        if isinstance(renamed, Obstacle):
            return renamed
        return [
            (region.lines[row], region.outer_column(row, start), region.outer_column(row, end), text)
            for row, start, end, text in renamed
        ]

    @property
    def has_timed_out(self) -> bool:
        return any(reader.has_timed_out for reader in self._readers.values())

    def settle(self) -> bool:
        return any([reader.settle() for reader in self._readers.values()])  # noqa: C419

    def replace(self, start: int, end: int, lines: Sequence[str]) -> range:
        old = self._regions
        edited = super().replace(start, end, lines)
        del self._regions
        for derived in ("_rows_by_line", "_whole"):
            vars(self).pop(derived, None)
        new = self._regions
        # Regions before `first` and after `last` are as they were. Those between pair up, or are read afresh.
        first, old_last, last = difference([region[:2] for region in old], [region[:2] for region in new])
        readers, growth = self._readers, len(new) - len(old)
        self._readers = {
            index if index < first else index + growth: reader
            for index, reader in readers.items()
            if not first <= index < old_last
        }
        before: list[int] = []
        after: list[int] = []
        for index in range(first, max(old_last, last)):
            if not growth and old[index].file_type == new[index].file_type and index in readers:
                self._readers[index] = readers[index]
                if old[index].rows != new[index].rows:
                    top, bottom, stop = difference(old[index].rows, new[index].rows)
                    changed = readers[index].replace(top, bottom, new[index].rows[top:stop])
                    before += old[index].lines[top:bottom]
                    after += new[index].lines[changed.start : changed.stop]
            elif growth or old[index][:2] != new[index][:2]:
                before += old[index].lines if index < old_last else ()
                after += new[index].lines if index < last else ()
        after += [
            line if line < start else line + edited.stop - end for line in before if not start <= line < end
        ]
        stop = max([edited.stop - 1, *after]) + 1
        return range(min([start, *after]), min(stop, len(self._lines)))


def _count(name: str, lines: Sequence[str]) -> int:
    return sum(line.count(name) for line in lines)
