"""The way from a file type to the reader of its texts. Readers are imported on first need: each costs milliseconds."""

from collections.abc import Sequence

from spellbayes.syntax.filetype import FileType, part
from spellbayes.syntax.plain import PlainText
from spellbayes.syntax.structure import Structure


def read(file_type: FileType, lines: Sequence[str]) -> Structure:
    if file_type.regions:
        from spellbayes.syntax.nested import Nested

        return Nested(file_type, lines, read)
    if file_type.grammar:
        from spellbayes.syntax.source import Source

        return Source(file_type, lines)
    if file_type.markup:
        from spellbayes.syntax.markup.document import MarkedText

        return MarkedText(file_type, part(file_type.markup), lines)
    return PlainText(file_type, lines)


def without_bulk(file_type: FileType, text: str) -> str:
    """The text with spaces for what its type never checks, so that this gives neither leads nor evidence."""
    if not file_type.blank:
        return text
    blanked: str = part(file_type.blank)(text.replace("\r\n", "\n").replace("\r", "\n"))
    return blanked
