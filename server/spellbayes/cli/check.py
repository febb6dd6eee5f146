"""`spellbayes check`"""

import os
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from spellbayes.checker.checker import Checker
from spellbayes.checker.document import Document
from spellbayes.cli import inputs
from spellbayes.cli.console import CLEAN, FAILED, FINDINGS, show_progress, tell
from spellbayes.cli.formats import FORMATS
from spellbayes.detectors.findings import Kind, counted
from spellbayes.disk.errors import WorkspaceError
from spellbayes.disk.reading import read_bytes
from spellbayes.disk.writing import write_atomically
from spellbayes.workspace.index import Index
from spellbayes.workspace.project import project_here, projects_of
from spellbayes.workspace.survey import Report, check, report_of
from spellbayes.workspace.workers import Workers


def run(options: Namespace) -> int:
    paths = options.paths or ["-" if options.stdin_filename else "."]
    if "-" in paths and len(paths) > 1:
        raise WorkspaceError("- stands for standard input, and cannot be given with other paths")
    if options.stdin_filename and paths != ["-"]:
        raise WorkspaceError("--stdin-filename names standard input, and cannot be given with other paths")
    with Workers(progress=show_progress) as workers:
        checking = _Check(options, workers)
        reports = list(checking.standard_input() if paths == ["-"] else checking.files(paths))
    # With these options, standard output holds the diff or the corrected text alone.
    if not (options.diff or (options.fix and paths == ["-"])):
        FORMATS[options.format](reports, options.strict)
    inputs.report(checking.errors)
    tell(checking.summary(reports))
    fails = any(options.strict or finding.fails for report in reports for finding in report.findings)
    return FAILED if checking.errors else FINDINGS if fails or (options.diff and checking.fixed) else CLEAN


class _Check:
    """Yields reports under the paths that are shown to the user."""

    def __init__(self, options: Namespace, workers: Workers) -> None:
        self.options = options
        self.workers = workers
        self.errors: list[str] = []
        self.checked = 0
        self.fixed = 0

    def files(self, paths: Sequence[str]) -> Iterator[Report]:
        for path in paths:
            if not (os.path.isfile(path) or os.path.isdir(path)) and os.path.exists(path):
                tell(f"note: {path}: passed over, since it is not a regular file; - reads standard input")
        for project, targets in projects_of(paths):
            with inputs.open_index(project, self.workers, self.options) as index:
                selected, errors = index.select(targets)
                self.errors += errors
                self.checked += len(selected)
                reports = check(index, selected, self.options.strict)
                if self.options.fix or self.options.diff:
                    reports = self._correct(index, reports)
            for report in reports:
                yield self._shown(report, inputs.shown_path(project, report.path))

    def standard_input(self) -> Iterator[Report]:
        name = self.options.stdin_filename
        project, (path,) = projects_of([name])[0] if name else (project_here(), ("",))
        policy = project.settings.policy_for(path)
        data, text = inputs.read_stdin(policy.other_languages if policy else ())
        if not project.is_workspace:
            project = project._replace(scope=())
        with inputs.open_index(project, self.workers, self.options) as index:
            self.checked = 1
            report = Report(path)
            if policy:
                reading = Document(text, policy, path).reading()
                report = report_of(Checker(policy, index.evidence), reading, self.options.strict, path)
            if self.options.fix or self.options.diff:
                (report,) = self._correct(index, [report], data)
        yield self._shown(report, name or "-")

    def summary(self, reports: Sequence[Report]) -> str:
        strict = self.options.strict
        kinds = Counter(f.kind for report in reports for f in report.findings if f.fails or strict)
        doubtful = sum(not (f.fails or strict) for report in reports for f in report.findings)
        counts = [counted(kinds[Kind.TYPO], "typo")] if kinds[Kind.TYPO] else ["no typos"]
        if self.options.strict:
            counts.append(counted(kinds[Kind.UNKNOWN], "unknown word"))
        found = f"{' and '.join(counts)} in {counted(self.checked, 'file')}"
        more = f" --strict also shows {counted(doubtful, 'doubtful typo')}." * bool(doubtful)
        if self.options.fix or self.options.diff:
            verb = "Fixed" if self.options.fix else "Would fix"
            return f"{verb} {counted(self.fixed, 'typo')}, leaving {found}.{more}"
        return f"Found {found}.{more}"

    def _shown(self, report: Report, path: str) -> Report:
        self.errors += [f"{path}: {problem}" for problem in report.problems]
        return report._replace(path=path)

    def _correct(self, index: Index, reports: Sequence[Report], stdin: bytes | None = None) -> list[Report]:
        """Writes or prints the corrections, and returns what remains."""
        from spellbayes.cli.diff import print_diff
        from spellbayes.workspace.fixing import correct, names_in_code, remaining

        names = names_in_code(index, reports)
        left = []
        for report in reports:
            path, correction = report.path, None
            try:
                data = read_bytes(index.root + path) if stdin is None else stdin
                if report.findings and (policy := index.project.settings.policy_for(path)):
                    correction = correct(data, report, names, policy)
                if correction and self.options.diff:
                    print_diff(inputs.shown_path(index.project, path or "-"), correction.old, correction.new)
                elif correction and stdin is None:
                    write_atomically(Path(index.root + path), correction.data)
            except WorkspaceError as error:
                self.errors.append(str(error))
                correction = None
            if stdin is not None and self.options.fix:
                sys.stdout.buffer.write(correction.data if correction else stdin)
            self.fixed += len(correction.edits) if correction else 0
            left.append(remaining(report, correction) if correction else report)
        return left
