"""What a key means for the findings around it, while the user is still writing."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from operator import attrgetter

from spellbayes.detectors.findings import Finding
from spellbayes.lsp.positions import Point

_LAST_WORD = re.compile(r" ?[\w'’]{0,30}")
_NEXT_WORD = re.compile(r"\s*\w")


def typed_character(start: Point, end: Point, inserted: str) -> Point | None:
    """A key writes or deletes one character. An apostrophe does not end the word before it."""
    line, column = start
    if inserted in ("'", "’") or (not inserted and end == (line, column + 1)):
        return line, max(column - 1, 0)
    return start if len(inserted) == 1 and inserted.isalpha() else None


def cursor_after_key(start: Point, end: Point, inserted: str) -> Point | None:
    """None for an edit that is not typing. An input method or a completion writes a word at a time."""
    is_key = inserted in ("", " ", "'", "’") or inserted.isalnum()
    return (start[0], start[1] + len(inserted)) if is_key and start[0] == end[0] else None


def finding_at(findings: Sequence[Finding], point: Point) -> Finding | None:
    at = bisect_right(findings, point, key=attrgetter("place")) - 1
    return findings[at] if at >= 0 and findings[at].line == point[0] and point[1] < findings[at].end else None


def at_unfinished_end(findings: Sequence[Finding], line: str, cursor: Point) -> list[Finding]:
    """Those that the next word may yet make right: no whole word and no punctuation follows them."""
    number, column = cursor
    if _NEXT_WORD.match(line, column):
        return []
    before = findings[
        bisect_left(findings, number, key=attrgetter("line")) : bisect_left(
            findings, cursor, key=attrgetter("place")
        )
    ]
    return [
        f for f in before if f.rule.needs_context and _LAST_WORD.fullmatch(line, min(f.end, column), column)
    ]


def moved(findings: Sequence[Finding], start: Point, end: Point, inserted: int) -> list[Finding]:
    """After an edit within one line. Those that it touches are left out."""
    (line, left), (_, right) = start, end
    shift = inserted - (right - left)
    return [
        f if f.line != line or f.end < left else f._replace(start=f.start + shift, end=f.end + shift)
        for f in findings
        if f.line != line or f.end < left or f.start > right
    ]
