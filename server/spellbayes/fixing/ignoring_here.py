"""Writes a directive that dismisses one finding, and leaves the same word checked elsewhere."""

import re
from collections.abc import Sequence

from spellbayes.checker.document import Document
from spellbayes.detectors.findings import Finding
from spellbayes.fixing.edits import Edit
from spellbayes.fixing.ignoring import closing_directive
from spellbayes.syntax.readers import read
from spellbayes.text.spans import Role
from spellbayes.text.tokens import unescaped
from spellbayes_lexicon.words import fold

_SAMPLE = "A comment."
_REACH = 30
# Another tool's directive must stay next to its line, and a backslash joins two lines.
_BOUND_TO_NEXT_LINE = re.compile(r"-next\b|nextline|nolint|@ts-|-ignore\b|\\$", re.I)
_BOUND_TO_TOP = re.compile(r"#!|<\?|coding[:=]|# ?\w+ ?=")
# A comment would become part of a heading's anchor or of a table's row, or undo a line break.
_RUNNING_TEXT = re.compile(r"[^#|]*[\w.,;:!?)\u3000-\u303f\uff00-\uffef]")
_UNDERLINE = re.compile(r"\s*[-=]+\s*")


def ignore_here(document: Document, finding: Finding) -> Edit | None:
    """A comment at the finding's line if one is inert there, or else a last line that exempts just this phrase.

    It reads the text again, which takes too long to do for every menu.
    """
    file_type = document.structure.file_type_at(finding.line, finding.start)
    words = " ".join(dict.fromkeys(fold(unescaped(finding.word)).split()))
    for opening, closing in () if file_type.comment_needs_gap else file_type.comment_marks:
        write = _at_line_end if file_type.is_prose and closing else _on_line_above
        if edit := write(document, finding, words, opening, f" {closing}".rstrip()):
            return edit
    return closing_directive(document, f"spellbayes:ignoreRegExp /{_phrase_pattern(document, finding)}/")


def _on_line_above(
    document: Document, finding: Finding, words: str, opening: str, closing: str
) -> Edit | None:
    lines, number = document.lines, finding.line
    indent = lines[number][: len(lines[number]) - len(lines[number].lstrip())]
    start, above = f"{indent}{opening} spellbayes:ignore-next-line ", lines[number - 1] if number else ""
    if above.startswith(start) and above.endswith(closing):
        return Edit(number - 1, len(above) - len(closing), len(above) - len(closing), f" {words}")
    if (
        _BOUND_TO_NEXT_LINE.search(above)
        or (number < 2 and any(map(_BOUND_TO_TOP.search, lines[number:2])))
        or _is_expected_output(document, finding)
    ):
        return None

    def is_comment(line: str) -> bool:
        return _ends_in_comment(document, [*lines[:number], indent + line, *lines[number:]], number)

    # In a docstring or a block comment, the line would be a comment even without its mark, and show in the manual.
    if is_comment(f"{opening} {_SAMPLE}{closing}") and not is_comment(_SAMPLE):
        return Edit(number, 0, 0, f"{start}{words}{closing}\n")
    return None


def _at_line_end(document: Document, finding: Finding, words: str, opening: str, closing: str) -> Edit | None:
    """In markup, a comment on a line of its own would end the paragraph."""
    lines, number = document.lines, finding.line
    line, below = lines[number], lines[number + 1 : number + 2]
    if (
        finding.role is not Role.PROSE
        or not _RUNNING_TEXT.fullmatch(line)
        or any(map(_UNDERLINE.fullmatch, below))
    ):
        return None
    probed = [*lines[:number], f"{line} {opening} {_SAMPLE}{closing}", *lines[number + 1 :]]
    if _ends_in_comment(document, probed, number):
        return Edit(number, len(line), len(line), f" {opening} spellbayes:ignore-line {words}{closing}")
    return None


def _ends_in_comment(document: Document, lines: Sequence[str], number: int) -> bool:
    """Whether the sample, which ends this line, is read as a comment."""
    structure, column = read(document.file_type, lines), lines[number].rindex(_SAMPLE)
    return not structure.is_listing(number, column) and any(
        span.role is Role.COMMENT and span.start <= column < span.end for span in structure.spans(number)
    )


def _is_expected_output(document: Document, finding: Finding) -> bool:
    """Whether the comment lines that lead up to the finding are what a test must print."""
    if pattern := document.file_type.expected_output:
        marks = tuple(opening for opening, _ in document.file_type.comment_marks)
        for line in reversed(document.lines[: finding.line + 1]):
            if re.match(pattern, line) or not line.lstrip().startswith(marks):
                return bool(re.match(pattern, line))
    return False


def _phrase_pattern(document: Document, finding: Finding) -> str:
    """The finding with the word on each side, in JavaScript's syntax."""
    line = document.lines[finding.line]
    before = re.search(r"\w+ ?$", line[max(finding.start - _REACH, 0) : finding.start])
    after = re.match(r" ?\w+", line[finding.end : finding.end + _REACH])
    phrase = (before[0] if before else "") + finding.word + (after[0] if after else "")
    return re.sub(r"[\\^$.*+?()\[\]{}|/]", r"\\\g<0>", phrase)
