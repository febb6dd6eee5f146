"""Takes a word out of a sentence, with the space or the line that held it."""

import re

from spellbayes.checker.document import Document
from spellbayes.detectors.findings import Finding
from spellbayes.fixing.spot import Spot

_MARGIN = re.compile(r"(?:\s*+(?:[#;%>]++|//[/!]?|\*|--))*+\s*+")
_SPACE = " \t"


def removal(document: Document, finding: Finding) -> tuple[int, int, int] | None:
    """The line and columns to delete. They reach past the line's end if all of it goes."""
    spot, line = Spot.of(document, finding), document.lines[finding.line]
    start = finding.start + len(finding.word) - len(finding.word.lstrip())
    end = start + len(finding.word.strip())
    left, right = len(line[:start].rstrip(_SPACE)), len(line) - len(line[end:].lstrip(_SPACE))
    before, after = spot.sides()
    if not _MARGIN.fullmatch(before):
        is_first = left == start or not spot.sides(spot.span_among(spot.structure.spans(spot.row)))[0].strip()
        # The space that stays is the one that was next to the other neighbour.
        return (finding.line, start, right) if is_first and after.strip() else (finding.line, left, end)
    if after.strip():
        is_loose = right > end or not finding.word.isascii()
        return (finding.line, start, right) if is_loose else _twin_above(document, finding)
    if line == spot.line:
        return finding.line, 0, len(line) + 1
    return _twin_above(document, finding)


def _twin_above(document: Document, finding: Finding) -> tuple[int, int, int] | None:
    """Where a doubled word cannot leave its line, as before a full stop, the one that ends the line above can."""
    number, word = finding.line - 1, finding.word.strip()
    spans = document.structure.spans(number) if number >= 0 else ()
    if spans and spans[-1].role is finding.role:
        twin = re.compile(rf"(?<=\S)[ \t]++{re.escape(word)}(?=\s*+(?:\\n)?\Z)")
        if match := twin.search(document.lines[number], spans[-1].start, spans[-1].end):
            return number, match.start(), match.end()
    return None
