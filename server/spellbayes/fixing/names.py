"""Spells a name with one of its words corrected."""

from spellbayes.checker.document import Document
from spellbayes.detectors.findings import Finding


def corrected_name(document: Document, finding: Finding, correction: str) -> tuple[int, str, str] | None:
    """The column of the name that holds a finding, that name, and what it should be, if that is a name too."""
    line, spans = document.lines[finding.line], document.structure.spans(finding.line)
    span = next((span for span in spans if span.start <= finding.start < span.end), None)
    words = correction.replace("'", "").replace("-", " ").split()
    if span is None or not words:
        return None
    old = line[span.start : span.end]
    has_snake_case = document.structure.file_type_at(finding.line, finding.start).has_snake_case
    if "_" in old or old.isupper() or (old.islower() and has_snake_case):
        part = "_".join(words)
    else:
        part = words[0] + "".join(word.capitalize() for word in words[1:])
    start = max(mistake_start(line, finding, part), span.start)
    # In Go, Ruby and JSX, the first letter's case has a meaning.
    part = (part[0].lower() if line[start].islower() else part[0].upper()) + part[1:]
    new = line[span.start : start] + part + line[finding.end : span.end]
    return (span.start, old, new) if new != old and part.isascii() and part.isidentifier() else None


def mistake_start(line: str, finding: Finding, correction: str) -> int:
    """A shift key held too long splits a word: in `LengthMIssing`, "Missing" replaces the M as well."""
    two = line[max(finding.start - 1, 0) : finding.start + 1]
    is_split = len(two) == 2 and two.isalpha() and two.isupper() and correction[:2].upper() == two
    # In `AAardvrak` the word starts with both letters already.
    return finding.start - (is_split and finding.word[:2].upper() != two)
