"""`spellbayes check`"""

import os
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from spellbayes.checker.document import Document
from spellbayes.checker.findings import Kind, counted
from spellbayes.cli import inputs
from spellbayes.cli.console import CLEAN, FAILED, FINDINGS, show_progress, tell
from spellbayes.cli.formats import FORMATS
from spellbayes.workspace.errors import WorkspaceError
from spellbayes.workspace.files import read_bytes, write_atomically
from spellbayes.workspace.index import Index
from spellbayes.workspace.project import project_here, projects_of
from spellbayes.workspace.survey import Report, Survey, reported
from spellbayes.workspace.workers import Workers


def run(options: Namespace) -> int:
    paths = options.paths or ["-" if options.stdin_filename else "."]
    if "-" in paths and len(paths) > 1:
        raise WorkspaceError("- stands for standard input, and cannot be given with other paths")
    if options.stdin_filename and paths != ["-"]:
        raise WorkspaceError("--stdin-filename names standard input, and cannot be given with other paths")
    with Workers(progress=show_progress) as workers:
        check = _Check(options, workers)
        reports = list(check.standard_input() if paths == ["-"] else check.files(paths))
    # With these options, standard output holds the diff or the corrected text alone.
    if not (options.diff or (options.fix and paths == ["-"])):
        FORMATS[options.format](reports)
    inputs.report(check.errors)
    tell(check.summary(reports))
    fails = any(options.strict or finding.is_sure for report in reports for finding in report.findings)
    return FAILED if check.errors else FINDINGS if fails or (options.diff and check.fixed) else CLEAN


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
            index = inputs.open_index(project, self.workers, self.options)
            selected, errors = index.select(targets)
            self.errors += errors
            self.checked += len(selected)
            reports = Survey(index, selected).check(self.options.strict)
            if self.options.fix or self.options.diff:
                reports = self._correct(index, reports)
            for report in reports:
                yield self._shown(report, inputs.shown_path(project, report.path))

    def standard_input(self) -> Iterator[Report]:
        data, text = inputs.read_stdin()
        name = self.options.stdin_filename
        project, (path,) = projects_of([name])[0] if name else (project_here(), ("",))
        if not project.is_workspace:
            project = project._replace(scope=())
        index = inputs.open_index(project, self.workers, self.options)
        self.checked = 1
        report = Report(path, (), {}, ())
        if rules := project.settings.rules_for(path):
            index.rules[path] = rules
            reading = Document(text, rules, path).reading()
            findings = reported(inputs.checker_for(text, index, rules), reading, self.options.strict)
            report = Report(path, findings, reading.lines, reading.problems)
        if self.options.fix or self.options.diff:
            (report,) = self._correct(index, [report], data)
        yield self._shown(report, name or "-")

    def summary(self, reports: Sequence[Report]) -> str:
        kinds = Counter(finding.kind for report in reports for finding in report.findings)
        counts = [counted(kinds[Kind.TYPO], "typo")] if kinds[Kind.TYPO] else ["no typos"]
        if self.options.strict:
            counts.append(counted(kinds[Kind.UNKNOWN], "unknown word"))
        found = f"{' and '.join(counts)} in {counted(self.checked, 'file')}"
        if self.options.fix or self.options.diff:
            return f"{'Fixed' if self.options.fix else 'Would fix'} {counted(self.fixed, 'typo')}, leaving {found}."
        return f"Found {found}."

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
                if report.findings:
                    correction = correct(data, path, index.rules[path], report.findings, names)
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
