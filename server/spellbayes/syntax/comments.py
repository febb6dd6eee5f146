"""Gathers the lines of a comment or docstring in a tree, and reads them as one document, once."""

import re
from collections.abc import Sequence

from tree_sitter import Node

from spellbayes.syntax.filetype import FileType
from spellbayes.syntax.markup.comments import comment_markup
from spellbayes.syntax.markup.document import MarkedText
from spellbayes.text.spans import Mention, Span

_LINE_MARKER = re.compile(r"[ \t]*+(//[/!]?|#(?!=[^=])[:']?|--(?!\[=*\[)-?)")
_OPENER = re.compile(
    r"""[/(]\*[*!]?(?![/)])|<!--|--\[=*\[|=begin|~?[a-zA-Z]{0,2}(?:"{3}|'{3}|["'])|//[/!]?|\{-|<#|#=|#+|-+|"""
)
_CLOSER = re.compile(r"""(?:\*[/)]|-\}|#>|=#|-->|\]=*\]|=end|"{3}|'{3}|["'])$""")
_GUTTER = re.compile(r"[ \t]*+\*+(?!\S)")


class Comments:
    """Good for one version of the lines."""

    def __init__(self, file_type: FileType, lines: list[str]) -> None:
        self._file_type = file_type
        self._markup = comment_markup(file_type)
        self._lines = lines
        self._run = range(0)
        self._documents: dict[tuple[int, int], MarkedText] = {}

    def in_comment(self, node: Node, line: int) -> Sequence[Span]:
        document, first, shift = self._document(node, line)
        return _shift(document.spans(line - first), shift)

    def joins(self, node: Node, line: int) -> tuple[bool, bool]:
        document, first, _ = self._document(node, line)
        return document.joins(line - first)

    def mentions(self, node: Node, line: int) -> list[Mention]:
        document, first, shift = self._document(node, line)
        return [
            Mention(start + shift, end + shift, kind) for start, end, kind in document.mentions(line - first)
        ]

    def is_listing(self, node: Node, line: int) -> bool:
        document, first, _ = self._document(node, line)
        return document.is_listing(line - first, 0)

    def _document(self, node: Node, line: int) -> tuple[MarkedText, int, int]:
        """The comment as a text of its own, with the line and column at which that starts."""
        row, column = node.start_point
        marker = _LINE_MARKER.match(self._lines[row])
        fills_line = node.end_point >= (row, len(self._lines[row]))  # PHP's ?> ends a comment early.
        # Some grammars make one node of a run of line comments.
        is_marked = row == line or (self._marker(line) == self._marker(row) and node.end_point > (line, 0))
        if marker and marker.start(1) == column and fills_line and is_marked:
            if line not in self._run:
                self._run = self._run_around(line)
            place = (self._run.start, -1)
            if place not in self._documents:
                lines = [_blank(_LINE_MARKER, text) for text in self._lines[self._run.start : self._run.stop]]
                self._documents[place] = MarkedText(self._file_type, self._markup, lines)
            return self._documents[place], self._run.start, 0
        if (row, column) not in self._documents:
            self._documents[row, column] = MarkedText(self._file_type, self._markup, self._contents(node))
        return self._documents[row, column], row, column if node.end_point.row == row else 0

    def widen(self, start: int, stop: int) -> range:
        """These lines, and the runs of line comments that they touch."""
        if 0 < start <= len(self._lines) and self._marker(start - 1):
            start = self._run_around(start - 1).start
        if self._marker(stop):
            stop = self._run_around(stop).stop
        return range(max(start, 0), stop)

    def _marker(self, line: int) -> str:
        marker = 0 <= line < len(self._lines) and _LINE_MARKER.match(self._lines[line])
        return marker[1] if marker else ""

    def _run_around(self, line: int) -> range:
        marker = self._marker(line)
        first, stop = line, line + 1
        while self._marker(first - 1) == marker:
            first -= 1
        while self._marker(stop) == marker:
            stop += 1
        return range(first, stop)

    def _text(self, node: Node) -> list[str]:
        (first_row, start), (last_row, end) = node.start_point, node.end_point
        if first_row == last_row:
            return [self._lines[first_row][start:end]]
        last = [line[:end] for line in self._lines[last_row : last_row + 1]]
        return [self._lines[first_row][start:], *self._lines[first_row + 1 : last_row], *last]

    def _contents(self, node: Node) -> list[str]:
        """The lines, with spaces for delimiters. The first of several is put back at its column."""
        lines = self._text(node)
        has_gutter = lines[0].startswith(("/*", "(*"))
        if not _LINE_MARKER.match(lines[0]) and (closer := _CLOSER.search(lines[-1], len(lines[-1]) - 8)):
            lines[-1] = lines[-1][: closer.start()]
        lines[0] = _blank(_OPENER, lines[0])
        if node.end_point.row > node.start_point.row:
            lines[0] = " " * node.start_point.column + lines[0]
        if has_gutter:
            lines[1:] = [_blank(_GUTTER, line) for line in lines[1:]]
        return lines


def _blank(prefix: re.Pattern[str], line: str) -> str:
    match = prefix.match(line)
    return " " * match.end() + line[match.end() :] if match else line


def _shift(spans: Sequence[Span], columns: int) -> list[Span]:
    return [Span(start + columns, end + columns, role) for start, end, role in spans]
