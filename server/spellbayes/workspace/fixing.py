"""Applies near-certain corrections to files, and leaves every other byte as it was."""

from collections.abc import Iterable, Sequence, Set
from functools import partial
from typing import NamedTuple

from spellbayes.checker.document import Document
from spellbayes.detectors.policy import Policy
from spellbayes.disk.errors import WorkspaceError
from spellbayes.disk.reading import decode
from spellbayes.disk.writing import encode_like
from spellbayes.fixing.autofix import apply, is_certain, safe_fixes, words_in_code
from spellbayes.fixing.edits import Edit
from spellbayes.text.tokens import split_lines
from spellbayes.workspace.index import Index
from spellbayes.workspace.runner import Stage
from spellbayes.workspace.screening import reread
from spellbayes.workspace.survey import Report
from spellbayes_lexicon.words import fold


class Correction(NamedTuple):
    old: str
    new: str
    data: bytes
    """The new text, encoded as the old one was."""
    edits: Sequence[Edit]


def names_in_code(index: Index, reports: Iterable[Report]) -> set[str]:
    """Those of the fixable words that code anywhere in the project defines or uses."""
    words = {word for report in reports for word in _fixable_words(report)}
    holders = {
        path: held
        for path, screened in index.files.items()
        if words and (held := words.intersection(screened.words.split()))
    }
    stage = Stage("Finding names", partial(_names, index.root), lambda task: index.size([task[0]]) / 6e6)
    found = index.runner.run(
        stage, dict.fromkeys(holders), lambda path: (path, index.files[path].encoding, holders[path])
    )
    return set[str]().union(*found.values())


def _names(root: str, tasks: Sequence[tuple[str, str, Set[str]]]) -> list[set[str]]:
    return [
        words_in_code(Document(reread(root + path, encoding), Policy(), path), words)
        for path, encoding, words in tasks
    ]


def _fixable_words(report: Report) -> set[str]:
    return {fold(f.entry) for f in report.findings if f.entry and is_certain(f, report.advice[f.place])}


def correct(data: bytes, report: Report, names: Set[str], policy: Policy) -> Correction | None:
    """None where there is nothing to correct."""
    decoded, path = decode(data, policy.other_languages), report.path
    if decoded is None:
        return None
    document = Document(decoded.text, Policy(), path)
    advised = [(finding, report.advice[finding.place]) for finding in report.findings]
    edits = safe_fixes(document, advised, {*names, *words_in_code(document, _fixable_words(report))})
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
    findings, advice = [], {}
    line = shift = 0
    for finding in report.findings:
        line, shift = finding.line, shift if finding.line == line else 0
        if edit := edits.get(finding.place):
            shift += len(edit.text) - (edit.end - edit.start)
        else:
            findings.append(finding._replace(start=finding.start + shift, end=finding.end + shift))
            advice[findings[-1].place] = report.advice[finding.place]
    lines = split_lines(correction.new)
    return report._replace(findings=findings, advice=advice, lines={f.line: lines[f.line] for f in findings})
