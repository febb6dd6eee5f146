"""Applies corrections to files, and leaves every other byte as it was."""

from collections import defaultdict
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Self

from spellbayes.checker.document import Document
from spellbayes.detectors.policy import Policy
from spellbayes.disk.errors import WorkspaceError
from spellbayes.disk.reading import Decoded, decode, read_bytes
from spellbayes.disk.writing import changed_meanwhile, encode_like, write_atomically
from spellbayes.fixing.autofix import apply, is_certain, safe_fixes, words_in_code
from spellbayes.fixing.edits import Edit, disjoint
from spellbayes.text.tokens import split_lines
from spellbayes.workspace.index import Index
from spellbayes.workspace.reports import Report
from spellbayes.workspace.runner import Stage
from spellbayes.workspace.screening import reread
from spellbayes.workspace.survey import BYTES_READ_A_SECOND
from spellbayes_lexicon.words import fold


@dataclass
class Draft:
    """A text as it was checked, and the edits made to it since. Their places are always those of the original."""

    file: Path | None
    """Where edits are saved, if anywhere."""
    original: bytes
    decoded: Decoded
    document: Document
    data: bytes
    """With the edits, encoded as the original was."""
    edits: list[Edit] = field(default_factory=list)

    @classmethod
    def of_file(cls, index: Index, report: Report, is_saved: bool = True) -> Self:
        """Raises WorkspaceError if the file is no longer what the report is about."""
        file = Path(index.root + report.path)
        data = read_bytes(file)
        if not index.files[report.path].stamp.still_holds(str(file)):
            raise changed_meanwhile(file)
        return cls.of_data(data, report, index.policies[report.path], file if is_saved else None)

    @classmethod
    def of_data(cls, data: bytes, report: Report, policy: Policy, file: Path | None = None) -> Self:
        if decoded := decode(data, policy.other_languages):
            document = Document(decoded.text, policy, report.path)
            if all(document.lines[number : number + 1] == [line] for number, line in report.lines.items()):
                return cls(file, data, decoded, document, data)
        raise changed_meanwhile(file or report.path)

    def add(self, edits: Iterable[Edit]) -> set[Edit]:
        """Makes and saves those that overlap no other, and returns them. With a WorkspaceError, it makes none."""
        by_line = defaultdict(list)
        for edit in self.edits:
            by_line[edit.line].append(edit)
        new = [
            edit
            for edit in disjoint(edits)
            if not any(old.start < edit.end and edit.start < old.end for old in by_line[edit.line])
        ]
        if not new:
            return set()
        data = encode_like(self.original, self.decoded, apply(self.decoded.text, [*self.edits, *new]))
        if data is None:
            name, encoding = self.file or self.document.path or "-", self.decoded.encoding
            raise WorkspaceError(
                f"{name}: left alone, since it would not survive being written as {encoding}"
            )
        if self.file:
            write_atomically(self.file, data, expected=self.data)
        self.data = data
        self.edits += new
        return set(new)

    def remaining(self, report: Report) -> Report:
        """The findings that the edits leave, where they now stand."""
        pending = sorted(self.edits, reverse=True)
        findings, advice = [], {}
        line = shift = edited_to = lines_removed = 0
        for finding in report.findings:
            while pending and pending[-1][:2] < (finding.line, finding.end):
                edit = pending.pop()
                shift = (shift if edit.line == line else 0) + len(edit.text) - (edit.end - edit.start)
                line, edited_to = edit.line, edit.end
                lines_removed += edit.end > len(self.document.lines[line])
            if finding.line != line or finding.start >= edited_to:
                start = finding.start + (shift if finding.line == line else 0)
                end = start + finding.end - finding.start
                findings.append(finding._replace(line=finding.line - lines_removed, start=start, end=end))
                advice[findings[-1].place] = report.advice[finding.place]
        lines = split_lines(apply(self.decoded.text, self.edits))
        return report._replace(
            findings=findings, advice=advice, lines={f.line: lines[f.line] for f in findings}
        )


def fixable_words(report: Report) -> set[str]:
    """Those whose typo and fix are both near-certain."""
    return {fold(f.entry or f.word) for f in report.findings if is_certain(f, report.advice[f.place])}


def fix_safely(draft: Draft, report: Report, names: Set[str], named: str) -> None:
    """Makes the corrections that need nobody watching. `named` is the target that the file was found by."""
    advised = [(finding, report.advice[finding.place]) for finding in report.findings]
    names = {*names, *words_in_code(draft.document, fixable_words(report))}  # Standard input is in no index.
    draft.add(safe_fixes(draft.document, advised, names, named))


def named_by(path: str, targets: Set[str]) -> str:
    """The nearest of the targets that is this file, or a folder above it."""
    while path and path not in targets:
        path = path.rpartition("/")[0]
    return path


def names_in_code(index: Index, words: Iterable[str]) -> set[str]:
    """Those of the folded words that code anywhere in the project defines or uses."""
    wanted = set(words)
    holders = {
        path: held
        for path, screened in index.files.items()
        if wanted and (held := wanted.intersection(screened.words.split()))
    }
    stage = Stage(
        "Finding names", partial(_names, index.root), lambda task: index.size([task[0]]) / BYTES_READ_A_SECOND
    )
    found = index.runner.run(
        stage, dict.fromkeys(holders), lambda path: (path, index.files[path].encoding, holders[path])
    )
    return set[str]().union(*found.values())


def _names(root: str, tasks: Sequence[tuple[str, str, Set[str]]]) -> list[Set[str]]:
    found: list[Set[str]] = []
    for path, encoding, words in tasks:
        try:
            found.append(words_in_code(Document(reread(root + path, encoding), Policy(), path), words))
        except WorkspaceError:  # It has gone or changed, so any of them may be a name.
            found.append(words)
    return found
