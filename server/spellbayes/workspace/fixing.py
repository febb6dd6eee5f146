"""Applies near-certain corrections to files, and leaves every other byte as it was."""

from collections.abc import Iterable, Sequence, Set
from typing import NamedTuple

from spellbayes.checker.autofix import apply, is_certain, safe_fixes
from spellbayes.checker.document import Document
from spellbayes.checker.findings import Finding
from spellbayes.checker.fixes import Edit
from spellbayes.checker.rules import Rules
from spellbayes.syntax.tokens import split_lines
from spellbayes.workspace.cache import Cache, Memo
from spellbayes.workspace.errors import WorkspaceError
from spellbayes.workspace.files import decode, encode_like
from spellbayes.workspace.index import Index
from spellbayes.workspace.survey import Report, read_for


class Correction(NamedTuple):
    old: str
    new: str
    data: bytes
    """The new text, encoded as the old one was."""
    edits: Sequence[Edit]


def names_in_code(index: Index, reports: Iterable[Report]) -> set[str]:
    """Those of the fixable words that code anywhere in the project defines or uses."""
    words = {f.sighting.word for report in reports for f in report.findings if f.sighting and is_certain(f)}
    holders = {
        path: held
        for path, entry in index.entries.items()
        if (held := words.intersection(entry.unusual.split()))
    }
    readings = read_for(index, holders, Memo(Cache(None), "names"), chinese=False)
    return {name for reading in readings.values() for name in reading.names}


def correct(
    data: bytes, path: str, rules: Rules, findings: Sequence[Finding], names: Set[str]
) -> Correction | None:
    """None where there is nothing to correct."""
    decoded = decode(data)
    if decoded is None:
        return None
    document = Document(decoded.text, rules, path, only={f.sighting.word for f in findings if f.sighting})
    edits = safe_fixes(document, path, findings, {*names, *document.reading().names})
    if not edits:
        return None
    text = apply(decoded.text, edits)
    encoded = encode_like(data, decoded, text)
    if encoded is None:
        raise WorkspaceError(
            f"{path or '-'}: left alone, since it would not survive being written as {decoded.encoding}"
        )
    return Correction(decoded.text, text, encoded, edits)


def remaining(report: Report, correction: Correction) -> Report:
    """The findings that a correction leaves, where they stand in the new text."""
    edits = {edit[:2]: edit for edit in correction.edits}
    findings = []
    line = shift = 0
    for finding in report.findings:
        line, shift = finding.line, shift if finding.line == line else 0
        if edit := edits.get(finding[:2]):
            shift += len(edit.text) - (edit.end - edit.start)
        else:
            findings.append(finding._replace(start=finding.start + shift, end=finding.end + shift))
    lines = split_lines(correction.new)
    return report._replace(findings=findings, lines={f.line: lines[f.line] for f in findings})
