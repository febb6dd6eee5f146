"""Reads source code that cannot be parsed: its comments and strings are checked, and it has no names."""

from collections.abc import Sequence

from spellbayes.syntax.escaping import escape
from spellbayes.syntax.filetype import FileType
from spellbayes.syntax.holes import fields, subtract
from spellbayes.syntax.lexical import scan
from spellbayes.syntax.markup.inline import by_line
from spellbayes.syntax.markup.remarks import remark
from spellbayes.syntax.plain import PlainText
from spellbayes.text.spans import Role, Span


class ScannedCode(PlainText):
    def __init__(self, file_type: FileType, lines: Sequence[str]) -> None:
        super().__init__(file_type, lines)
        self._scanned = self._scan()

    def spans(self, line: int) -> Sequence[Span]:
        found: list[Span] = []
        for span in self._scanned[line]:
            found += remark(self._lines[line], *span[:2]) if span.role is Role.COMMENT else [span]
        return list(subtract(found, fields(self._lines[line], found)))

    def is_foreign(self, line: int, column: int) -> bool:
        return False

    def _continues(self, line: int) -> bool:
        above, own = self._scanned[line - 1], self._scanned[line]
        return bool(line and above and own) and above[-1].role is own[0].role is Role.COMMENT

    def replace(self, start: int, end: int, lines: Sequence[str]) -> range:
        edited = super().replace(start, end, lines)
        before, self._scanned = self._scanned, self._scan()
        before[start:end] = self._scanned[start : edited.stop]
        changed = [row for row, spans in enumerate(self._scanned) if spans != before[row]]
        return range(min([start, *changed]), max([edited.stop - 1, *changed]) + 1)

    def escape(self, line: int, column: int, text: str) -> str:
        for start, end, role in self._scanned[line]:
            if start <= column < end and role is Role.STRING:
                return escape(self._file_type, self._lines, (), self._lines[line][:start].rstrip(), text)
        return text

    def _scan(self) -> list[list[Span]]:
        return by_line(scan(self._file_type.lexis, "\n".join(self._lines)), self._lines)
