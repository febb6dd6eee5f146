"""Turns a correction into edits that leave the code working."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from spellbayes.checker.document import Document
from spellbayes.detectors.findings import Finding
from spellbayes.text.spans import Role
from spellbayes.text.tokens import unescaped
from spellbayes_lexicon.words import fold, match_case

_OPENING_QUOTE = re.compile(r"(?<!\w)['‘]")
_LAST_LINES = 50


class Edit(NamedTuple):
    line: int
    start: int
    end: int
    text: str


class Rename(NamedTuple):
    old: str
    new: str


class Fix(NamedTuple):
    edits: Sequence[Edit]
    """In the order of the text, and disjoint."""
    rename: Rename | None = None
    """Set where the word is in a defined name, whose uses change with it."""


def fix(document: Document, finding: Finding, correction: str) -> Fix | None:
    """None where the correction cannot be written at that place, or would make a name that is taken."""
    if finding.role is Role.IDENTIFIER:
        rename = _rename(document, finding, correction)
        edits = rename_edits(document, rename) if rename else None
        return Fix(edits, rename) if edits else None
    line, end = document.lines[finding.line], finding.end
    if "'" in correction and finding.role is not Role.STRING:
        if line[end : end + 1] in ("'", "’") and not _OPENING_QUOTE.search(
            line, max(finding.start - 200, 0), end
        ):
            end += 1  # The apostrophe is there, but out of place: doesnt'
        if "’" in line[finding.start : end]:
            correction = correction.replace("'", "’")
    text = document.structure.escape(finding.line, finding.start, correction)
    return Fix([Edit(finding.line, finding.start, end, text)]) if text else None


def fix_everywhere(document: Document, findings: Iterable[Finding], word: str, correction: str) -> list[Edit]:
    """Corrects each finding of `word`, in its own casing. Nothing else changes but the uses of fixed names."""
    edits: dict[tuple[int, int], Edit] = {}
    for finding in findings:
        if fold(finding.word) == fold(word):
            cased = (
                correction if finding.word == word else match_case(finding.word, _uncased(word, correction))
            )
            if found := fix(document, finding, cased):
                for edit in found.edits:
                    edits.setdefault(edit[:2], edit)
    return sorted(edits.values())


def rename_edits(document: Document, rename: Rename) -> list[Edit] | None:
    """None where the new name is taken."""
    places = document.structure.uses(rename.old)
    if places and document.structure.is_taken(rename.new):
        return None
    return [Edit(line, column, column + len(rename.old), rename.new) for line, column in sorted(places)]


def ignore_in_file(document: Document, finding: Finding) -> Edit | None:
    """Adds the word to the file's directive, or a directive to its end. None for a language without comments."""
    language = document.language
    if language.comment is None:
        return None
    opening, closing = language.comment
    start, end = f"{opening} spellbayes:ignore ".lstrip(), f" {closing}".rstrip()
    word = fold(unescaped(finding.word))
    for number in range(len(document.lines))[-_LAST_LINES:]:
        line = document.lines[number]
        if line.startswith(start) and line.endswith(end):
            return Edit(number, len(line) - len(end), len(line) - len(end), f" {word}")
    # At the end it cannot displace a shebang, front matter, a docstring or a commit's subject.
    number, last = len(document.lines) - 1, document.lines[-1]
    gap = "\n" * (bool(last) + language.is_prose)
    return Edit(number, len(last), len(last), f"{gap}{start}{word}{end}\n")


def _uncased(word: str, correction: str) -> str:
    """The correction without the capitals that it only took over from the word."""
    return correction.lower() if match_case(word, correction.lower()) == correction else correction


def _rename(document: Document, finding: Finding, correction: str) -> Rename | None:
    line = document.lines[finding.line]
    span = next(
        span for span in document.structure.spans(finding.line) if span.start <= finding.start < span.end
    )
    old = line[span.start : span.end]
    first, *others = correction.replace("'", "").replace("-", " ").split()
    if (
        "_" in old
        or old.isupper()
        or (old.islower() and document.language.name in ("python", "rust", "ruby"))
    ):
        part = "_".join([first, *others])
    else:
        part = first + "".join(other.capitalize() for other in others)
    if finding.word[0].islower():
        part = part[0].lower() + part[1:]  # In Go and Ruby, the first letter's case has a meaning.
    new = line[span.start : finding.start] + part + line[finding.end : span.end]
    return Rename(old, new) if new != old and part.isascii() and part.isidentifier() else None
