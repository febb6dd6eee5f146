"""Text without any structure: all of it is checked, and it has no identifiers."""

from collections.abc import Sequence

from spellbayes.syntax.structure import Structure
from spellbayes.text.spans import Role, Span


class PlainText(Structure):
    """Its paragraphs end at blank lines."""

    def spans(self, line: int) -> Sequence[Span]:
        length = len(self._lines[line])
        return [Span(0, length, Role.PROSE)] if length else []

    def joins(self, line: int) -> tuple[bool, bool]:
        return self._continues(line), line + 1 < len(self._lines) and self._continues(line + 1)

    def _continues(self, line: int) -> bool:
        return line > 0 and bool(self._lines[line - 1].strip() and self._lines[line].strip())
