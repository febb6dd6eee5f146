"""Writes a directive that accepts a word in one file, where a comment changes nothing else."""

import re
from collections.abc import Iterator, Sequence

from spellbayes.checker.document import TAIL, Document
from spellbayes.detectors.findings import Finding
from spellbayes.fixing.edits import Edit
from spellbayes.syntax.filetype import FileType
from spellbayes.syntax.readers import read
from spellbayes.text.spans import Role
from spellbayes.text.tokens import unescaped
from spellbayes_lexicon.words import fold

_DIRECTIVE = "spellbayes:ignore"


def ignore_in_file(document: Document, finding: Finding) -> Edit | None:
    """Adds the word to the file's directive, or adds a directive. None where no comment would be inert."""
    lines, word = document.lines, fold(unescaped(finding.word))
    if not (place := _remembered_place(document)):
        return None
    last, opening, closing = place
    if lines[last].startswith(f"{opening}{_DIRECTIVE} ".lstrip("\n")) and lines[last].endswith(closing):
        end = len(lines[last]) - len(closing)
        return Edit(last, end, end, f" {word}")
    return closing_directive(document, f"{_DIRECTIVE} {word}")


def closing_directive(document: Document, directive: str) -> Edit | None:
    """Adds a comment at the end of the text. None where it would not be inert."""
    if not (place := _remembered_place(document)):
        return None
    last, opening, closing = place
    column = len(document.lines[last])  # An edit after the last line end would add a blank line in Neovim.
    return Edit(last, column, column, f"\n{opening}{directive}{closing}")


def _remembered_place(document: Document) -> tuple[int, str, str] | None:
    """Finding it reads the whole text, so it is kept, counted from the end, until an edit changes the tail."""
    size, memo = len(document.lines), document.tail_memo
    if _DIRECTIVE not in memo:
        place = _inert_place(document.file_type, document.lines)
        if place and place[0] < size - TAIL:
            return place
        memo[_DIRECTIVE] = place and (place[0] - size, *place[1:])
    place = memo[_DIRECTIVE]
    return place and (place[0] + size, *place[1:])


def _inert_place(file_type: FileType, lines: Sequence[str]) -> tuple[int, str, str] | None:
    """The line after which the directive goes, with what precedes and follows it.

    The text is read with a comment there, which shows whether it would fall in a string, a listing or data.
    """
    for last in _ends(file_type, lines):
        for opening, closing in file_type.comment_marks:
            gap = "\n" * (file_type.comment_needs_gap and bool(lines[last].strip()))
            probed = [
                *lines[: last + 1],
                *f"{gap}{opening} A comment. {closing}".split("\n"),
                *lines[last + 1 :],
            ]
            structure, line = read(file_type, probed), last + 1 + len(gap)
            roles = {span.role for span in structure.spans(line)}
            is_comment = file_type.comment_needs_gap or roles == {Role.COMMENT}
            if is_comment and not structure.is_listing(line, len(opening) + 1):
                return last, f"{gap}{opening} ", f" {closing}".rstrip()
    return None


def _ends(file_type: FileType, lines: Sequence[str]) -> Iterator[int]:
    """The last line, and the last before the code ends. There it displaces no shebang, front matter or docstring."""
    endings = [
        n for n, line in enumerate(lines) if file_type.end_of_code and re.match(file_type.end_of_code, line)
    ]
    for stop in (len(lines) - (not lines[-1]), *endings[-1:]):
        written = next((number for number in reversed(range(stop)) if lines[number].strip()), None)
        if stop and written not in endings and not lines[stop - 1].endswith("\\"):
            yield stop - 1
