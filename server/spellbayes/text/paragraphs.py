"""Joins the checked spans of a line into paragraphs, which reach across line ends and comment marks."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from spellbayes.text.extents import Extents
from spellbayes.text.nonwords import nonwords
from spellbayes.text.spans import Role, Span
from spellbayes.text.tokens import Token, tokens

_REACH = 200
"""How many characters of a neighbouring line are context."""
_MARGIN = re.compile(r"(?:\s*+(?:[#/*;%>]++[!']?|--++|!)(?![\w`]))*+\s*+")
# Between two strings stands code; within one, only a field or an escape.
_QUOTE = re.compile("[\"'`]")


class Paragraph(NamedTuple):
    """A block of prose, a comment, a string or a defined name, as seen from one of its lines.

    Its context is the line above and the line below, so reading it costs the same however long it is. In

        # The parser reads `path` and
        # then stops.

    the first line has two spans, with a hole for the inline code, and `below` is "then stops.".
    """

    line: str
    role: Role
    spans: Sequence[Span]
    start: int
    """With `end`, its extent in the line: the spans, and the inline markup between and around them."""
    end: int
    above: str = ""
    """Its text in the line above, without comment marks; empty where it starts in this line."""
    below: str = ""
    language: str = ""
    """Empty where it is English's to judge. Else the tag of another listed language, or "und" if it is nobody's."""

    @property
    def checked(self) -> str:
        """`line[start:end]`, with spaces in the place of all that is not checked."""
        pieces: list[str] = []
        done = self.start
        for start, end, _ in self.spans:
            pieces += " " * (start - done), self.line[max(start, done) : end]
            done = end
        return "".join(pieces).ljust(self.end - self.start)


class LineWords(NamedTuple):
    """The words of a line, by where they stand."""

    checked: list[list[Token]]
    """Those of each paragraph."""
    in_code: list[Token]
    """The rest, with those in an address, a path or the like."""


def paragraphs_of(line: str, spans: Sequence[Span], above: str = "", below: str = "") -> list[Paragraph]:
    """`above` and `below` are the whole neighbouring lines, if a paragraph runs on from or into them."""
    groups: list[list[Span]] = []
    for span in spans:
        if groups and _belong_together(line, groups[-1][-1], span):
            groups[-1].append(span)
        else:
            groups.append([span])
    paragraphs = []
    for group in groups:
        role, start, end = group[0].role, group[0].start, group[-1].end
        is_running = role is not Role.IDENTIFIER
        before = _without_marks(above)[-_REACH:] if is_running and group is groups[0] else ""
        after = _without_marks(below)[:_REACH] if is_running and group is groups[-1] else ""
        if before or (role is Role.PROSE and group is groups[0]):
            start = min(_margin(line), group[0].end)
        if after or (role in (Role.PROSE, Role.COMMENT) and group is groups[-1]):
            end = len(line)
        paragraphs.append(Paragraph(line, role, group, start, end, before, after))
    return paragraphs


def words_of(line: str, paragraphs: Sequence[Paragraph]) -> LineWords:
    words = LineWords([[] for _ in paragraphs], [])
    spans = (
        (span, own)
        for paragraph, own in zip(paragraphs, words.checked, strict=True)
        for span in paragraph.spans
    )
    has_text = any(paragraph.role is not Role.IDENTIFIER for paragraph in paragraphs)
    skipped = Extents(nonwords(line) if has_text else ())
    span, own = next(spans, (None, words.in_code))
    for token in tokens(line):
        while span and span.end <= token.start:
            span, own = next(spans, (None, words.in_code))
        is_checked = (
            span
            and span.start <= token.start
            and token.end <= span.end
            and (span.role is Role.IDENTIFIER or not skipped.overlap(token.start, token.end))
        )
        (own if is_checked else words.in_code).append(token)
    return words


def _belong_together(line: str, first: Span, second: Span) -> bool:
    if first.role is not second.role or first.role is Role.IDENTIFIER:
        return False
    return first.role is not Role.STRING or not _QUOTE.search(line, first.end, second.start)


def _margin(line: str) -> int:
    margin = _MARGIN.match(line)
    return margin.end() if margin else 0


def _without_marks(line: str) -> str:
    return line[_margin(line) :].rstrip()
