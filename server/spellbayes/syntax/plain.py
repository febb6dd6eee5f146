"""Text without any structure: all of it is checked, and it has no identifiers."""

from collections.abc import Sequence

from spellbayes.syntax.spans import Role, Span


class PlainText:
    def __init__(self, lines: Sequence[str]) -> None:
        self._lines = list(lines)

    def spans(self, line: int) -> Sequence[Span]:
        length = len(self._lines[line])
        return [Span(0, length, Role.PROSE)] if length else []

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
