"""Turns a correction into edits that leave the code working."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from spellbayes.checker.document import Document
from spellbayes.detectors.findings import Finding
from spellbayes.fixing.names import corrected_name
from spellbayes.syntax.scopes.request import HeaderReader, Obstacle, RenameRequest
from spellbayes.text.spans import Role
from spellbayes_lexicon.words import fold, match_case

_OPENING_QUOTE = re.compile(r"(?<!\w)['‘]")


class Edit(NamedTuple):
    line: int
    start: int
    end: int
    text: str


class Change(NamedTuple):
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
) -> Change | LocalRename | Handover | None:
    """None where the correction cannot be written at that place, or would make a name that is taken.

    Without `read_header`, no name is local in a file that includes one of its project's headers.
    """
    if finding.role is Role.IDENTIFIER:
        return _rename(document, finding, correction, read_header)
    return change(document, finding, correction)


def change(document: Document, finding: Finding, correction: str) -> Change | None:
    """`fix`, for a finding that is not in a name."""
    line, end = document.lines[finding.line], finding.end
    if "'" in correction and finding.role is not Role.STRING:
        if line[end : end + 1] in ("'", "’") and not _OPENING_QUOTE.search(
            line, max(finding.start - 200, 0), end
        ):
            end += 1  # The apostrophe is there, but out of place: doesnt'
        if "’" in line[finding.start : end]:
            correction = correction.replace("'", "’")
    text = document.structure.escape(finding.line, finding.start, correction)
    return Change([Edit(finding.line, finding.start, end, text)]) if text else None


def fix_everywhere(
    document: Document, findings: Iterable[Finding], chosen: Finding, correction: str
) -> list[Edit]:
    """Corrects the findings in comments and prose that are the same mistake as `chosen`, each in its own casing."""
    word = chosen.word
    edits: list[Edit] = []
    for finding in findings:
        if finding.role in (Role.COMMENT, Role.PROSE) and fold(finding.word) == fold(word):
            cased = (
                correction if finding.word == word else match_case(finding.word, _uncased(word, correction))
            )
            edits += found.edits if (found := change(document, finding, cased)) else ()
    return edits


def _uncased(word: str, correction: str) -> str:
    """The correction without the capitals that it only took over from the word."""
    return correction.lower() if match_case(word, correction.lower()) == correction else correction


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
