"""The way from a file type to the reader of its texts. Readers are imported on first need: each costs milliseconds."""

from collections.abc import Sequence
from functools import partial

from spellbayes.syntax.filetype import FileType, part
from spellbayes.syntax.filetypes.documents import PLAIN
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
    if file_type == PLAIN:
        return PlainText(file_type, lines)
    from spellbayes.syntax.lexed import Lexed

    if file_type.lexer:
        from spellbayes.syntax.lexers import tokenize

        return Lexed(file_type, lines, partial(tokenize, file_type.lexer))
    return Lexed(file_type, lines, part(file_type.tokenizer) if file_type.tokenizer else None)


def fault_in(file_type: FileType, text: str) -> str:
    """Why a text is malformed; empty if it is not, or if its type takes any text."""
    return part(file_type.fault)(_with_plain_line_ends(text)) if file_type.fault else ""


def without_bulk(file_type: FileType, text: str) -> str:
    """The text with spaces for what its type never checks, so that this gives neither leads nor evidence."""
    return part(file_type.blank)(_with_plain_line_ends(text)) if file_type.blank else text


def _with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
