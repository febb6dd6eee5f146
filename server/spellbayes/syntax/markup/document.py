"""Reads any markup in two steps, both lazy.

Blocks: a machine takes the lines in turn, and its state after each says what kind of line that was. After an
edit it runs again from there, until it reaches the state that it had before.

Inline: the paragraph around a line that is asked for is matched against a pattern of what is not prose.
In a listing of a known language, the comments are found instead.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import Final, NamedTuple

from spellbayes.syntax.filetype import FileType
from spellbayes.syntax.lexical import scan
from spellbayes.syntax.lookup import file_type_named
from spellbayes.syntax.markup.inline import by_line, on_line, prose
from spellbayes.syntax.plain import PlainText
from spellbayes.text.extents import Extents
from spellbayes.text.spans import Mention, MentionKind, Role, Span

# The kinds of line. An enum's members take several times as long to look up.
START: Final = "start"
BLANK: Final = "blank"
CODE: Final = "code"
LISTING: Final = "listing"
OPENING: Final = "opens a paragraph"
RUNNING: Final = "continues a paragraph"
HEADING: Final = "is a whole paragraph"
IN_PARAGRAPH: Final = (OPENING, RUNNING)

# Inline markup is matched within this many lines and characters each way, so that a line of a huge paragraph
# costs no more than one of a small paragraph.
_REACH = 15
_REACH_IN_CHARACTERS = 1500
# Chinese is not wrapped, so a line that ends a sentence ends its paragraph.
_CHINESE_STOPS = ("。", "！", "？", "：", "；")


class State(NamedTuple):
    """What a line of markup is, and what is open at its end."""

    kind: str = START
    block: str = ""
    """The construct that is open, or the text that will close it."""
    indent: int = 0
    """The indentation of the line that opened it."""
    language: str = ""
    """That of the listing."""
    margins: tuple[int, ...] = ()
    """Where the text of each enclosing list item or the like starts."""
    start: int = 0
    """The column of the prose, in a line that opens a paragraph with something else."""


class Markup(NamedTuple):
    """A markup of lines: how one line's state leads to the next, and what in a paragraph is not prose."""

    step: Callable[[State, str], State]
    inline: re.Pattern[str]
    role: Role = Role.PROSE
    escape: Callable[[State, str, str], str] = lambda state, before, text: text
    code_span: str = (
        r"(?<!`)(?P<ticks>`++)(?P<code>[^`]++)(?P=ticks)(?!_)|<(?:code|c|tt)>(?P<element>[^<>]++)</"
    )
    """Matches inline code, whose contents are its last group."""


def indentation(line: str) -> int:
    width = len(line) - len(line.lstrip())
    return len(line[:width].expandtabs(4)) if "\t" in line else width


class MarkedText(PlainText):
    """A text in a markup: a whole file, or one comment."""

    def __init__(self, file_type: FileType, markup: Markup, lines: Sequence[str]) -> None:
        super().__init__(file_type, lines)
        self._markup = markup
        self._states = [State()]  # One before each line, as far as they have been needed.
        self._block = range(0)
        self._block_spans: list[list[Span]] = []

    def spans(self, line: int) -> Sequence[Span]:
        state = self._state(line)
        if state.kind is LISTING:
            block = self._block if line in self._block else self._listing(line)
        elif state.kind in IN_PARAGRAPH or state.kind is HEADING:
            block = self._paragraph(line)
        else:
            return []
        if block != self._block:
            lines = self._lines[block.start : block.stop]
            spans = self._read("\n".join(lines), self._state(block.start))
            # In a long paragraph each line has a stretch of its own, so the others' spans are of no use.
            if self._continues(block.start) or (
                block.stop < len(self._lines) and self._continues(block.stop)
            ):
                return on_line(spans, lines, line - block.start)
            self._block, self._block_spans = block, by_line(spans, lines)
        return self._block_spans[line - block.start]

    def mentions(self, line: int) -> Sequence[Mention]:
        state = self._state(line)
        if state.kind not in IN_PARAGRAPH and state.kind is not HEADING:
            return ()
        checked = Extents(span[:2] for span in self.spans(line))
        extents = (
            code.span(code.lastindex or 0) for code in re.finditer(self._markup.code_span, self._lines[line])
        )
        return [Mention(*extent, MentionKind.CODE_SPAN) for extent in extents if not checked.overlap(*extent)]

    def file_type_at(self, line: int, column: int) -> FileType:
        state = self._state(line)
        return (state.kind is LISTING and file_type_named(state.language)) or self._file_type

    def is_listing(self, line: int, column: int) -> bool:
        return self._state(line).kind is LISTING

    def _read(self, text: str, first: State) -> Iterator[Span]:
        if first.kind is LISTING:
            return listing_comments(first.language, text)
        return prose(self._markup.inline, text, self._markup.role, first.start, len(text))

    def replace(self, start: int, end: int, lines: Sequence[str]) -> range:
        self._state(len(self._lines) - 1)
        before = self._affected(start, end)
        stop = super().replace(start, end, lines).stop
        growth = stop - end
        self._block = range(0)
        states = list(accumulate(lines, self._markup.step, initial=self._states[start]))
        while stop < len(self._lines) and states[-1] != self._states[stop - growth]:
            states.append(self._markup.step(states[-1], self._lines[stop]))
            stop += 1
        self._states[start : stop - growth + 1] = states
        after = self._affected(start, stop)
        return range(min(before.start, after.start), max(before.stop + growth, after.stop))

    def escape(self, line: int, column: int, text: str) -> str:
        return self._markup.escape(self._state(line), self._lines[line][:column], text)

    def _state(self, line: int) -> State:
        """The state after a line."""
        states = self._states
        if line + 1 >= len(states):
            unread = self._lines[len(states) - 1 : line + _REACH]
            states += accumulate(unread, self._markup.step, initial=states.pop())
        return states[line + 1]

    def _paragraph(self, line: int) -> range:
        first, stop = line, line + 1
        above = below = _REACH_IN_CHARACTERS
        while line - first < _REACH and above > 0 and self._continues(first):
            first -= 1
            above -= len(self._lines[first])
        while stop < min(line + _REACH, len(self._lines)) and below > 0 and self._continues(stop):
            below -= len(self._lines[stop])
            stop += 1
        return range(first, stop)

    def _continues(self, line: int) -> bool:
        return self._state(line).kind is RUNNING and not self._lines[line - 1].endswith(_CHINESE_STOPS)

    def _listing(self, line: int) -> range:
        first, stop = line, line + 1
        while self._state(first - 1).kind is LISTING:
            first -= 1
        while stop < len(self._lines) and self._state(stop).kind is LISTING:
            stop += 1
        return range(first, stop)

    def _affected(self, start: int, stop: int) -> range:
        """These lines, and those that are read together with them."""
        if start > 0:
            start = self._around(start - 1).start
        if stop < len(self._lines):
            stop = min(self._around(stop).stop + 1, len(self._lines))
        return range(start, stop)

    def _around(self, line: int) -> range:
        return self._listing(line) if self._state(line).kind is LISTING else self._paragraph(line)


def listing_comments(language: str, text: str) -> Iterator[Span]:
    file_type = file_type_named(language)
    if file_type and not file_type.markup:
        # Its patterns are slow to compile, and many documents never need them.
        from spellbayes.syntax.markup.remarks import remark

        for start, end, role in scan(file_type.lexis, text):
            if role is Role.COMMENT:
                yield from remark(text, start, end)
