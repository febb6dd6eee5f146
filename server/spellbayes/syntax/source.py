"""Reads source code through its tree where one can be had, and by its delimiters alone otherwise."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TypeVar

from spellbayes.syntax.code import Code
from spellbayes.syntax.languages import Language
from spellbayes.syntax.parsing import UnparsableError
from spellbayes.syntax.pieces import Pieces
from spellbayes.syntax.scanned import ScannedCode
from spellbayes.text.spans import Span

_Answer = TypeVar("_Answer")


class Source:
    def __init__(self, language: Language, lines: Sequence[str]) -> None:
        self._language = language
        self._lines = list(lines)
        self._is_edited = False
        self._pieces: Pieces | None = None

    @cached_property
    def _reader(self) -> Code | ScannedCode:
        return self._read()

    def _read(self) -> Code | ScannedCode:
        try:
            return Code(self._language, self._lines)
        except UnparsableError:
            return ScannedCode(self._language, self._lines)

    def _ask(self, question: Callable[[Code | ScannedCode], _Answer]) -> _Answer:
        try:
            return question(self._reader)
        except UnparsableError:
            self._reader = ScannedCode(self._language, self._lines)
            return question(self._reader)

    def spans(self, line: int) -> Sequence[Span]:
        return self._ask_of_line(line, lambda reader, row: reader.spans(row))

    def joins(self, line: int) -> tuple[bool, bool]:
        return self._ask_of_line(line, lambda reader, row: reader.joins(row))

    def _ask_of_line(self, line: int, question: Callable[[Code | ScannedCode, int], _Answer]) -> _Answer:
        # An edited text has its tree, but a syntax error can spoil that far from where the user is typing.
        if not self._is_edited or self._is_doubtful():
            self._pieces = self._pieces or Pieces(self._language, self._lines)
            if piece := self._pieces.around(line):
                with suppress(UnparsableError):
                    return question(*piece)
        return self._ask(lambda reader: question(reader, line))

    def _is_doubtful(self) -> bool:
        return isinstance(self._reader, ScannedCode) or self._reader.has_error

    def replace(self, start: int, end: int, lines: Sequence[str]) -> range:
        reader = self._reader
        self._lines[start:end] = lines
        self._is_edited, self._pieces = True, None
        try:
            return reader.replace(start, end, lines)
        except UnparsableError:
            self._reader = ScannedCode(self._language, self._lines)
            return range(len(self._lines))

    def settle(self) -> bool:
        """This is also when a text that could not be parsed is tried again, rather than at each keystroke."""
        if not self._is_edited:
            return False
        self._is_edited = False
        if may_differ := self._is_doubtful():
            self._reader = self._read()
        return may_differ

    def escape(self, line: int, column: int, text: str) -> str:
        return self._ask(lambda reader: reader.escape(line, column, text))

    def uses(self, name: str, is_imported: bool = False) -> Sequence[tuple[int, int]]:
        return self._ask(lambda reader: reader.uses(name, is_imported))

    def is_taken(self, name: str) -> bool:
        return self._ask(lambda reader: reader.is_taken(name))
