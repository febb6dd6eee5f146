"""Reads source code through its tree where one can be had, and by its delimiters alone otherwise."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TypeVar

from spellbayes.syntax.code import Code
from spellbayes.syntax.filetype import FileType
from spellbayes.syntax.lexed import Lexed
from spellbayes.syntax.parsing import OutOfTimeError, UnparsableError
from spellbayes.syntax.pieces import Pieces
from spellbayes.syntax.scopes.request import Obstacle, RenameRequest, Rewrite
from spellbayes.syntax.structure import Structure
from spellbayes.text.spans import Mention, MentionKind, Role, Span

_Answer = TypeVar("_Answer")
_OWNERS = re.compile(r"(?<!\w)(\w++)(?:(?:\??\.|::|->|\\)\w*+)++$")
_NAME = re.compile(r"\w++")
_LONGEST_OWNERS = 120


class Source(Structure):
    """A text of a file type that has a grammar."""

    def __init__(self, file_type: FileType, lines: Sequence[str]) -> None:
        super().__init__(file_type, lines)
        self._has_timed_out = False
        self._imported: dict[str, bool] = {}
        self._is_edited = False
        self._pieces: Pieces | None = None

    @cached_property
    def _reader(self) -> Code | Lexed:
        return self._read()

    def _read(self) -> Code | Lexed:
        try:
            return Code(self._file_type, self._lines)
        except UnparsableError as error:
            return self._scanned(error)

    def _scanned(self, cause: UnparsableError) -> Lexed:
        self._has_timed_out |= isinstance(cause, OutOfTimeError)
        return Lexed(self._file_type, self._lines)

    @property
    def has_timed_out(self) -> bool:
        return self._has_timed_out

    def _ask(self, question: Callable[[Code | Lexed], _Answer]) -> _Answer:
        try:
            return question(self._reader)
        except UnparsableError as error:
            self._reader = self._scanned(error)
            return question(self._reader)

    def spans(self, line: int) -> Sequence[Span]:
        return self._ask_of_line(line, lambda reader, row: reader.spans(row))

    def joins(self, line: int) -> tuple[bool, bool]:
        return self._ask_of_line(line, lambda reader, row: reader.joins(row))

    def is_listing(self, line: int, column: int) -> bool:
        return self._ask_of_line(line, lambda reader, row: reader.is_listing(row, column))

    def mentions(self, line: int) -> Sequence[Mention]:
        found = self._ask_of_line(line, lambda reader, row: reader.mentions(row))
        return [own for own in found if own.kind is not MentionKind.USE or not self._is_others(line, own)]

    def _is_others(self, line: int, use: Mention) -> bool:
        """Whether the name is imported, or is a member of what is."""
        text = self._lines[line]
        owners = _OWNERS.search(text, max(use.start - _LONGEST_OWNERS, 0), use.start)
        names = text[use.start : use.end], *(owners.groups() if owners else ())
        for name in names:
            if name not in self._imported:
                self._imported[name] = self._is_imported(name)
        return any(map(self._imported.__getitem__, names))

    def _is_imported(self, name: str) -> bool:
        """A name is imported before it is used, so the first place at which code has it tells."""
        for line, text in enumerate(self._lines):
            # A pattern for each name would take longer to compile than this takes to run.
            if name in text and (found := next((w for w in _NAME.finditer(text) if w[0] == name), None)):
                if self._is_foreign(line, at := found.start()):
                    return True
                if not any(
                    start <= at < end and role is not Role.IDENTIFIER for start, end, role in self.spans(line)
                ):
                    break
        return False

    def _is_foreign(self, line: int, column: int) -> bool:
        return self._ask_of_line(line, lambda reader, row: reader.is_foreign(row, column))

    def _ask_of_line(self, line: int, question: Callable[[Code | Lexed, int], _Answer]) -> _Answer:
        # An edited text has its tree, but a syntax error can spoil that far from where the user is typing.
        if not self._is_edited or self._is_doubtful():
            self._pieces = self._pieces or Pieces(self._file_type, self._lines)
            if piece := self._pieces.around(line):
                with suppress(UnparsableError):
                    return question(*piece)
        return self._ask(lambda reader: question(reader, line))

    def _is_doubtful(self) -> bool:
        return isinstance(self._reader, Lexed) or self._reader.has_error

    def replace(self, start: int, end: int, lines: Sequence[str]) -> range:
        reader = self._reader
        self._lines[start:end] = lines
        self._is_edited, self._pieces = True, None
        try:
            return reader.replace(start, end, lines)
        except UnparsableError as error:
            self._reader = self._scanned(error)
            return range(len(self._lines))

    def settle(self) -> bool:
        """This is also when a text that could not be parsed is tried again, rather than at each keystroke."""
        if not self._is_edited:
            return False
        self._is_edited = False
        if may_differ := self._is_doubtful():
            self._reader = self._read()
        before, self._imported = self._imported, {name: self._is_imported(name) for name in self._imported}
        return may_differ or before != self._imported

    def escape(self, line: int, column: int, text: str) -> str:
        return self._ask(lambda reader: reader.escape(line, column, text))

    def rename(self, request: RenameRequest) -> Sequence[Rewrite] | Obstacle:
        return self._ask(lambda reader: reader.rename(request))
