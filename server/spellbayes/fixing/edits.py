"""Turns a correction into edits that leave the code working."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from spellbayes.checker.document import Document
from spellbayes.detectors.findings import Advice, Finding, Kind
from spellbayes.fixing.names import corrected_name, mistake_start
from spellbayes.fixing.ownership import has_prose_name
from spellbayes.fixing.reliance import is_message, is_run
from spellbayes.fixing.removal import removal
from spellbayes.fixing.sentences import looks_like_code
from spellbayes.fixing.spot import REACH, Spot
from spellbayes.syntax.filetypes.documents import PLAIN
from spellbayes.syntax.scopes.request import HeaderReader, Obstacle, RenameRequest
from spellbayes.text.spans import MentionKind, Role
from spellbayes_lexicon.words import fold

_WRITING = (Role.COMMENT, Role.PROSE)
_IN_NAME = re.compile(r"[A-Za-z0-9_]")
_OPENING_QUOTE = re.compile(r"(?<!\w)['‘]")


class Edit(NamedTuple):
    """New text for a stretch of a line. One that reaches past the end of the line takes the line end too."""

    line: int
    start: int
    end: int
    text: str


class TextChange(NamedTuple):
    """A correction of text: of a comment, prose or a string."""

    edits: Sequence[Edit]
    """In the order of the text, and disjoint."""


class LocalRename(NamedTuple):
    """A correction of a name that the syntax proves to be local, with all its uses."""

    old: str
    new: str
    edits: Sequence[Edit]
    """In the order of the text, and disjoint."""


class Handover(NamedTuple):
    """A correction of a name that only the language's own rename can make. It stands at `line` and `start`."""

    old: str
    new: str
    line: int
    start: int


def fix(
    document: Document, finding: Finding, correction: str, read_header: HeaderReader = lambda _: None
) -> TextChange | LocalRename | Handover | None:
    """None where the correction cannot be written at that place, may change what a program does, or would make
    a name that is taken.

    Without `read_header`, no name is local in a file that includes one of its project's headers.
    """
    if finding.role is Role.IDENTIFIER:
        return _rename(document, finding, correction, read_header)
    return change(document, finding, correction)


def change(document: Document, finding: Finding, correction: str) -> TextChange | None:
    """`fix`, for a finding that is not in a name."""
    if not _is_free_text(document, finding):
        return None
    if not correction:
        return TextChange([Edit(*extent, "")]) if (extent := removal(document, finding)) else None
    line, end = document.lines[finding.line], finding.end
    if "'" in correction and finding.role is not Role.STRING:
        if line[end : end + 1] in ("'", "’") and not _OPENING_QUOTE.search(
            line, max(finding.start - REACH, 0), end
        ):
            end += 1  # The apostrophe is there, but out of place: doesnt'
        if "’" in line[finding.start : end]:
            correction = correction.replace("'", "’")
    is_plain = correction.isascii() and correction.isalpha()
    text = correction if is_plain else document.structure.escape(finding.line, finding.start, correction)
    return (
        TextChange([Edit(finding.line, mistake_start(line, finding, correction), end, text)])
        if text
        else None
    )


def fix_everywhere(
    document: Document,
    findings: Iterable[Finding],
    chosen: Finding,
    correction: str,
    advise: Callable[[Finding], Advice],
) -> list[Edit]:
    """Corrects `chosen`, and each typo of the same word that has the same best fix, in its own casing.

    Where the context decides whether a word is wrong, it must be a sure one.
    Only comments and prose change, and not the names that they mention.
    """
    if chosen.role not in _WRITING:
        return []
    word, changes = fold(chosen.word), []
    for finding in findings:
        if finding.place == chosen.place:
            changes.append(change(document, finding, correction))
        elif (
            (finding.rule == chosen.rule and fold(finding.word) == word)
            and (finding.fails or (finding.kind is Kind.TYPO and not finding.rule.needs_context))
            and finding.role in _WRITING
            and not _is_in_name(document, finding)
        ):
            best = next((suggestion.word for suggestion in advise(finding).suggestions), None)
            if best is not None and fold(best) == fold(correction):
                changes.append(change(document, finding, best))
    return disjoint(edit for found in changes if found for edit in found.edits)


def disjoint(edits: Iterable[Edit]) -> list[Edit]:
    """In order, and without any that overlaps an earlier one, as the removals of a tripled word may."""
    kept: list[Edit] = []
    for edit in sorted(edits):
        if not kept or (kept[-1].line, kept[-1].end) <= (edit.line, edit.start):
            kept.append(edit)
    return kept


def _is_in_name(document: Document, finding: Finding) -> bool:
    before, after = Spot.of(document, finding).sides()
    return bool(_IN_NAME.search(before[-1:] + after[:1]))


def _is_free_text(document: Document, finding: Finding) -> bool:
    """Whether no program depends on how the word is spelled there."""
    if finding.role is not Role.COMMENT and document.file_type.text_is_key:
        return False
    if finding.role is Role.PROSE:
        # All of a file of no known type is read as prose.
        may_be_code = document.file_type is PLAIN and not has_prose_name(document.path)
        before, after = Spot.of(document, finding).sides()
        return not (
            may_be_code and (_is_in_name(document, finding) or looks_like_code(before + finding.word + after))
        )
    if finding.role is Role.COMMENT:
        return not is_run(Spot.of(document, finding))
    if finding.role is Role.STRING:
        return is_message(Spot.of(document, finding))
    return any(
        start <= finding.start < end and kind is MentionKind.CODE_SPAN
        for start, end, kind in document.structure.mentions(finding.line)
    )


def _rename(
    document: Document, finding: Finding, correction: str, read_header: HeaderReader
) -> LocalRename | Handover | None:
    if not (name := corrected_name(document, finding, correction)):
        return None
    start, old, new = name
    renamed = document.structure.rename(RenameRequest((finding.line, start), old, new, read_header))
    if isinstance(renamed, Obstacle):
        return Handover(old, new, finding.line, start) if renamed is Obstacle.UNPROVEN else None
    return LocalRename(old, new, [Edit(*replacement) for replacement in renamed])
