"""Reads a text from the pieces that a tokenizer finds in it, where there is no tree.

A tokenizer runs from the start of a line and tells nothing of its state. So after an edit it starts a little
above, at a line where it finds what it found before, and stops as soon as it does so again below.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from time import thread_time
from typing import NamedTuple

from spellbayes.syntax.escaping import escape_unparsed
from spellbayes.syntax.filetype import FileType, part
from spellbayes.syntax.holes import Interval, fields, skipped, subtract, unphrased
from spellbayes.syntax.lexical import Piece, scan
from spellbayes.syntax.markup.comments import comment_markup
from spellbayes.syntax.markup.document import MarkedText
from spellbayes.syntax.structure import Structure
from spellbayes.text.extents import Extents
from spellbayes.text.spans import Mention, MentionKind, Role, Span

Tokenizer = Callable[[str], Iterable[Piece]]

_AGREEING_LINES = 8
"""After so many lines that read as they did, the tokenizer is taken to be in the state that it was in."""
_BATCH = 64
_LONGEST_DECLARATION = 1000
"""A longer line is data, over which a type's patterns might take quadratic time."""
# The allowance is in CPU time. Pygments takes about 3 s for a megabyte, but some of its patterns are quadratic.
_SECONDS = 1.0
_SECONDS_PER_LINE = 1e-3
_MARKS = re.compile(r"""\s*+(?:[#;%!*/'"({<|=:-]++|(?i:@?rem|dnl)\b|^[cC](?= ))""")
_CLOSER = re.compile(r"""(?:\*[/)]|[-%]\}|[|=]#|#>|"{3})\s*+$""")
_NAME = re.compile(r"[^\W\d][\w-]*+")
_ITEM = re.compile(r"([^,=(:]*+)(?:[^,(]|\([^()]*+\)?)*+")


class _Row(NamedTuple):
    pieces: Sequence[Piece]
    is_open: bool
    """Whether it starts within a piece."""


class Lexed(Structure):
    """Its comments and strings are the tokenizer's. Its names and keys are found by its type's patterns."""

    def __init__(self, file_type: FileType, lines: Sequence[str], tokenize: Tokenizer | None = None) -> None:
        """Without a tokenizer, the text is read by the delimiters of its type."""
        super().__init__(file_type, lines)
        self._tokenize = tokenize
        self._rows: list[_Row] = []
        self._unread = self._rows_from(0)
        self._seconds = 0.0
        self._is_edited = self._has_timed_out = False
        self._comment: tuple[range, MarkedText] | None = None

    @property
    def has_timed_out(self) -> bool:
        return self._has_timed_out

    def spans(self, line: int) -> Sequence[Span]:
        text, pieces = self._lines[line], self._row(line).pieces
        found: list[Span] = []
        for start, end, kind in pieces:
            if kind is Role.COMMENT:
                found += self._in_comment(line, start, end)
            elif isinstance(kind, Role):
                found.append(Span(start, end, kind))
        holes = [*fields(text, found), *unphrased(self._file_type, text, found), *self._skipped(line)]
        if names := self._matched(self._file_type.defines, line):
            found = sorted([*subtract(found, names), *(Span(*name, Role.IDENTIFIER) for name in names)])
        return list(subtract(found, holes))

    def mentions(self, line: int) -> Sequence[Mention]:
        text, pieces = self._lines[line], self._row(line).pieces
        strings = [Span(start, end, kind) for start, end, kind in pieces if kind is Role.STRING]
        found = [Mention(start, end, kind) for start, end, kind in pieces if isinstance(kind, MentionKind)]
        found += (Mention(*own, MentionKind.SYMBOL) for own in unphrased(self._file_type, text, strings))
        found += (Mention(*own, MentionKind.KEY) for own in self._matched(self._file_type.keys, line))
        if comment := self._comment_at(line):
            found += comment[0].mentions(comment[1])
        taken = Extents([*self._skipped(line), *(span[:2] for span in self.spans(line))])
        return sorted(mention for mention in found if not taken.overlap(*mention[:2]))

    def joins(self, line: int) -> tuple[bool, bool]:
        row = self._row(line)
        if not row.pieces:
            return False, False
        above, below = own[0].joins(own[1]) if (own := self._comment_at(line)) else (False, False)
        if row.pieces[0][2] is not Role.COMMENT:
            above = self._runs_on(line)
        if row.pieces[-1][2] is not Role.COMMENT:
            below = self._runs_on(line + 1)
        return above, below

    def _runs_on(self, line: int) -> bool:
        """Whether a string or prose goes on from the line above into this one."""
        if not (0 < line < len(self._lines) and self._lines[line - 1].strip() and self._lines[line].strip()):
            return False
        above, row = self._row(line - 1).pieces, self._row(line)
        is_prose = bool(above and row.pieces) and above[-1][2] is row.pieces[0][2] is Role.PROSE
        return row.is_open or (
            is_prose and not row.pieces[0][0] and above[-1][1] == len(self._lines[line - 1])
        )

    def is_listing(self, line: int, column: int) -> bool:
        comment = self._comment_at(line)
        return comment is not None and comment[0].is_listing(comment[1], column)

    def is_foreign(self, line: int, column: int) -> bool:
        return Extents(self._skipped(line)).overlap(column, column + 1)

    def escape(self, line: int, column: int, text: str) -> str:
        for start, end, kind in self._row(line).pieces:
            if start <= column < end and kind is not Role.COMMENT:
                if self._file_type.escape:
                    return str(part(self._file_type.escape)(self._lines[line][:start], text))
                if kind is Role.STRING:
                    return escape_unparsed(self._file_type, self._lines[line][:start].rstrip(), text)
        return text

    def replace(self, start: int, end: int, lines: Sequence[str]) -> range:
        if self._lines:
            self._row(len(self._lines) - 1)
        before = self._comment_around(start - 1).start, self._comment_around(end).stop
        stop = super().replace(start, end, lines).stop
        self._is_edited, self._comment = True, None
        first, rows = self._restart(start)
        fresh = list(islice(rows, stop - start))
        agreeing = 0
        for row in rows:
            agreeing = agreeing + 1 if row == self._rows[end + len(fresh) - len(lines)] else 0
            fresh.append(row)
            if agreeing >= _AGREEING_LINES and not row.is_open:
                break
        last = start + len(fresh) - agreeing
        self._rows[start : end + len(fresh) - len(lines)] = fresh
        first = min(first, before[0], self._comment_around(first - 1).start)
        last = max(last + 1, before[1] + stop - end, self._comment_around(last).stop)
        return range(max(first, 0), min(last, len(self._lines)))

    def _restart(self, line: int) -> tuple[int, Iterator[_Row]]:
        """The first line above this one that now reads otherwise, and the rows from this one on."""
        reach = _AGREEING_LINES
        while True:
            first = max(line - reach, 0)
            while first and self._rows[first].is_open:
                first -= 1
            rows = self._rows_from(first)
            above = list(islice(rows, line - first))
            if above == self._rows[first:line]:
                return line, rows
            if not first:
                self._rows[:line] = above
                return 0, rows
            reach *= 4

    def settle(self) -> bool:
        if not self._is_edited:
            return False
        before, self._rows, self._unread = self._rows, [], self._rows_from(0)
        self._is_edited, self._comment, self._seconds = False, None, 0.0
        if before:
            self._row(len(before) - 1)
        return before != self._rows

    def _row(self, line: int) -> _Row:
        while line >= len(self._rows):
            started = thread_time()
            self._rows += islice(self._unread, _BATCH)
            self._seconds += thread_time() - started
            if self._tokenize and self._seconds > _SECONDS + _SECONDS_PER_LINE * len(self._lines):
                self._tokenize, self._has_timed_out = None, True
                self._unread = self._rows_from(len(self._rows))
        return self._rows[line]

    def _rows_from(self, first: int) -> Iterator[_Row]:
        if not (lines := self._lines[first:]):
            return
        text = "\n".join([*lines, ""])
        tokenize = self._tokenize or partial(scan, self._file_type.lexis)
        row, is_open, line_start, line_end = 0, False, 0, len(lines[0])
        own: list[Piece] = []
        for start, end, kind in tokenize(text):
            while True:
                if kind and max(start, line_start) < min(end, line_end):
                    own.append((max(start - line_start, 0), min(end, line_end) - line_start, kind))
                if end <= line_end or row + 1 == len(lines):
                    break
                yield _Row(own, is_open)
                row, own, is_open, line_start = row + 1, [], start <= line_end, line_end + 1
                line_end = line_start + len(lines[row])
        yield _Row(own, is_open)
        yield from [_Row([], False)] * (len(lines) - row - 1)

    def _skipped(self, line: int) -> list[Interval]:
        return skipped(self._file_type, self._lines, line)

    def _matched(self, pattern: str, line: int) -> list[Interval]:
        """What the pattern's groups match outside comments.

        A group named `list` holds parameters, of which each ends in its name; one named `each` holds only names.
        """
        text, found = self._lines[line], set()
        if not pattern or len(text) > _LONGEST_DECLARATION:
            return []
        for match in re.finditer(pattern, text, re.VERBOSE):
            groups = {index: name for name, index in match.re.groupindex.items()}
            for index in range(1, match.re.groups + 1):
                name, extent = groups.get(index, ""), match.span(index)
                if match[index] and name.startswith("list"):
                    items = ([*_NAME.finditer(text, *item.span(1))] for item in _ITEM.finditer(text, *extent))
                    found |= {names[-1].span() for names in items if names}
                elif match[index] and name.startswith("each"):
                    found |= {own.span() for own in _NAME.finditer(text, *extent)}
                elif match[index]:
                    found.add(extent)
        texts = Extents(
            piece[:2] for piece in self._row(line).pieces if piece[2] in (Role.COMMENT, Role.STRING)
        )
        return sorted(extent for extent in found if not texts.overlap(*extent))

    def _in_comment(self, line: int, start: int, end: int) -> Sequence[Span]:
        if (start, end) == self._row(line).pieces[-1][:2] and (comment := self._comment_at(line)):
            return comment[0].spans(comment[1])
        spans = self._marked([_contents(self._lines[line][start:end], 0, end - start)]).spans(0)
        return [Span(start + first, start + last, role) for first, last, role in spans]

    def _comment_at(self, line: int) -> tuple[MarkedText, int] | None:
        """The comment that a line ends in, as a text of its own, and the line's number in that."""
        if not self._ends_in_comment(line):
            return None
        if not self._comment or line not in self._comment[0]:
            run = self._comment_around(line)
            self._comment = (
                run,
                self._marked(
                    [
                        _contents(self._lines[n], *self._row(n).pieces[-1][:2]) if self._row(n).pieces else ""
                        for n in run
                    ]
                ),
            )
        return self._comment[1], line - self._comment[0].start

    def _marked(self, lines: Sequence[str]) -> MarkedText:
        return MarkedText(self._file_type, comment_markup(self._file_type), lines)

    def _comment_around(self, line: int) -> range:
        first, stop = line, line + 1
        while self._continues_comment(first):
            first -= 1
        while self._continues_comment(stop):
            stop += 1
        return range(first, stop)

    def _ends_in_comment(self, line: int) -> bool:
        pieces = self._row(line).pieces
        return bool(pieces) and pieces[-1][2] is Role.COMMENT

    def _continues_comment(self, line: int) -> bool:
        """Within a block comment, or where this line and the one above hold nothing but a comment."""
        if not 0 < line < len(self._lines):
            return False
        row, above = self._row(line), self._row(line - 1)
        if row.is_open:
            return all(self._ends_in_comment(n) or not self._row(n).pieces for n in (line - 1, line))
        return all(
            len(own.pieces) == 1
            and self._ends_in_comment(n)
            and not re.search(r"\w\W", self._lines[n][: own.pieces[0][0]])
            for n, own in ((line - 1, above), (line, row))
        )


def _contents(line: str, start: int, end: int) -> str:
    """The line with spaces for all but the comment between these columns, and for its marks."""
    closer = _CLOSER.search(line, max(start, end - 8), end)
    end = closer.start() if closer else end
    marks = _MARKS.match(line, start, end)
    start = marks.end() if marks else start
    return " " * start + line[start:end]
