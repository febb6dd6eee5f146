"""A finding's place in the syntax that governs it."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from spellbayes.checker.document import Document
from spellbayes.detectors.findings import Finding
from spellbayes.syntax.structure import Structure
from spellbayes.text.spans import Span

REACH = 200
"""How many characters on each side of a word are read, so that a long line costs no more than a short one."""


class Spot(NamedTuple):
    """A stretch of a line of the innermost region: in a notebook, the cell's line rather than the JSON's."""

    structure: Structure
    row: int
    start: int
    end: int

    @classmethod
    def of(cls, document: Document, finding: Finding) -> "Spot":
        indent = len(finding.word) - len(finding.word.lstrip())
        structure, row, start = document.structure.innermost(finding.line, finding.start + indent)
        return cls(structure, row, start, start + len(finding.word.strip()))

    @property
    def rows(self) -> Sequence[str]:
        return self.structure.lines

    @property
    def line(self) -> str:
        return self.rows[self.row]

    def span_among(self, spans: Sequence[Span]) -> Span | None:
        """The one of its row's spans in which it starts."""
        index = bisect_right(spans, self.start, key=lambda span: span.start) - 1
        return spans[index] if index >= 0 and self.start < spans[index].end else None

    def sides(self, span: Span | None = None) -> tuple[str, str]:
        """What comes before and after it, in a span or else in the line."""
        first, last = span[:2] if span else (0, len(self.line))
        return (
            self.line[max(first, self.start - REACH) : self.start],
            self.line[self.end : min(last, self.end + REACH)],
        )
