"""Text without any structure: all of it is checked, and it has no identifiers."""

from collections.abc import Sequence

from spellbayes.text.spans import Role, Span


class PlainText:
    def __init__(self, lines: Sequence[str]) -> None:
        self._lines = list(lines)

    def spans(self, line: int) -> Sequence[Span]:
        length = len(self._lines[line])
        return [Span(0, length, Role.PROSE)] if length else []

    def joins(self, line: int) -> tuple[bool, bool]:
        return self._continues(line), line + 1 < len(self._lines) and self._continues(line + 1)

    def _continues(self, line: int) -> bool:
        return line > 0 and bool(self._lines[line - 1].strip() and self._lines[line].strip())

    def replace(self, start: int, end: int, lines: Sequence[str]) -> range:
        self._lines[start:end] = lines
        return range(start, start + len(lines))

    def settle(self) -> bool:
        return False

    def escape(self, line: int, column: int, text: str) -> str:
        return text

    def uses(self, name: str, is_imported: bool = False) -> Sequence[tuple[int, int]]:
        return ()

    def is_taken(self, name: str) -> bool:
        return False
