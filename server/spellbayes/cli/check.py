"""`spellbayes check`"""

import os
import sys
from argparse import Namespace
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from spellbayes.checker.checker import Checker
from spellbayes.checker.document import Document, why_passed_over
from spellbayes.cli import inputs
from spellbayes.cli.console import show_progress, tell
from spellbayes.cli.formats import FORMATS
from spellbayes.cli.tally import RunTally
from spellbayes.disk.errors import WorkspaceError
from spellbayes.text.tokens import split_lines
from spellbayes.workspace.file_names import check_names
from spellbayes.workspace.index import Index
from spellbayes.workspace.project import Project, project_here, projects_of
from spellbayes.workspace.reports import Report, report_of
from spellbayes.workspace.screening import NESTED_REPOSITORY, reread
from spellbayes.workspace.survey import check
from spellbayes.workspace.workers import Workers

if TYPE_CHECKING:
    from spellbayes.workspace.fixing import Draft
    from spellbayes.workspace.history import Baseline


def run(options: Namespace) -> int:
    paths = _paths(options)
    verb = "Would fix" if options.diff else "Fixed" if options.fix or options.interactive else ""
    tally = RunTally(options.strict, verb, options.since)
    with Workers(progress=show_progress) as workers:
        checking = _Checking(options, workers, tally)
        if paths == ["-"]:
            checking.standard_input()
        else:
            for project, targets in projects_of(paths):
                checking.files(project, targets)
    # Otherwise standard output holds the diff, the corrected text or the questions alone.
    if not (options.diff or options.interactive or (options.fix and paths == ["-"])):
        FORMATS[options.format].write(tally.reports, options.strict)
    inputs.complain_of(tally.errors)
    tell(tally.summary())
    return tally.status(fails_on_fixes=options.diff)


def _paths(options: Namespace) -> list[str]:
    paths: list[str] = options.paths or ["-" if options.stdin_filename else "."]
    if "-" in paths and len(paths) > 1:
        raise WorkspaceError("- stands for standard input, and cannot be given with other paths")
    if options.stdin_filename and paths != ["-"]:
        raise WorkspaceError("--stdin-filename names standard input, and cannot be given with other paths")
    if options.since is not None and paths == ["-"] and not options.stdin_filename:
        raise WorkspaceError("--since needs --stdin-filename, to know which file standard input is")
    if options.interactive and (paths == ["-"] or options.format != "text"):
        raise WorkspaceError(
            "--interactive talks over standard input and output, so it takes neither - nor --format"
        )
    return paths


@dataclass
class _Checking:
    """One run, which enters all that it finds in its tally."""

    options: Namespace
    workers: Workers
    tally: RunTally
    has_quit: bool = False

    def files(self, project: Project, targets: Sequence[str]) -> None:
        baseline = self._baseline(project)
        with inputs.open_index(project, self.workers, self.options, targets) as index:
            selected, errors = index.select(targets)
            self.tally.errors += errors
            self.tally.checked += len(selected)
            self._tell_of_skipped(index, targets)
            reports = [_excused(index, own, targets) for own in check(index, selected, self.options.strict)]
            names = check_names(index, selected, reports)
            if baseline:
                reports = self._new(baseline, index, reports, self._lines_of(index, reports))
                names = [report for report in names if not baseline.has(report.lines[0])]
            if self.options.fix or self.options.diff:
                reports = self._fixed(index, reports, targets)
            reports = _in_order(selected, [*names, *reports]) if names else reports
            if self.options.interactive and not self.has_quit:
                from spellbayes.cli.interactive import review

                reports, self.has_quit = review(index, reports, targets, self.tally)
        self._enter(project, reports)

    def standard_input(self) -> None:
        name = self.options.stdin_filename
        project, (path,) = projects_of([name])[0] if name else (project_here(), ("",))
        project = project if project.is_workspace else project._replace(scope=())
        policy, baseline = project.settings.policy_for(path), self._baseline(project)
        data, text = inputs.read_stdin(policy.other_languages if policy else ())
        with inputs.open_index(
            project, self.workers, self.options, [path or project.settings.focus]
        ) as index:
            report = Report(path)
            reason = why_passed_over(path, text) if policy else project.settings.why_unchecked(path)
            if reason or not policy:
                self.tally.skipped_files = 1
                _tell_skipped(name or "-", reason)
            else:
                self.tally.checked = 1
                reading = Document(text, policy, path).reading()
                report = report_of(Checker(policy, index.evidence), reading, self.options.strict, path)
                if baseline:
                    (report,) = self._new(baseline, index, [report], {path: split_lines(text)})
                if self.options.fix or self.options.diff:
                    from spellbayes.workspace.fixing import Draft

                    draft = Draft.of_data(data, report, policy)
                    (report,) = self._fixed(index, [report], [path], draft)
                    data = draft.data
        if self.options.fix:
            sys.stdout.buffer.write(data)
        self._enter(project, [report], name or "-")

    def _baseline(self, project: Project) -> "Baseline | None":
        if self.options.since is None:
            return None
        from spellbayes.workspace.history import Baseline

        return Baseline.at(project.root, self.options.since)

    def _lines_of(self, index: Index, reports: Sequence[Report]) -> dict[str, list[str]]:
        lines = {}
        for path in (report.path for report in reports if report.findings):
            with suppress(WorkspaceError):  # It has gone since it was checked, and so have its lines.
                lines[path] = split_lines(reread(index.root + path, index.files[path].encoding))
        return lines

    def _new(
        self, baseline: "Baseline", index: Index, reports: Sequence[Report], lines: Mapping[str, list[str]]
    ) -> list[Report]:
        languages = {code for policy in index.distinct_policies for code in policy.other_languages}
        new = baseline.new_lines(lines, languages)
        return [
            report._replace(findings=[f for f in report.findings if f.line in new.get(report.path, ())])
            for report in reports
        ]

    def _fixed(
        self, index: Index, reports: Sequence[Report], targets: Sequence[str], of_input: "Draft | None" = None
    ) -> list[Report]:
        """Writes or prints the corrections, and returns what remains."""
        from spellbayes.cli.diff import print_diff
        from spellbayes.workspace.fixing import Draft, fix_safely, fixable_words, named_by, names_in_code

        names = names_in_code(index, (word for report in reports for word in fixable_words(report)))
        named, left = set(targets), []
        for report in reports:
            if fixable_words(report) and not report.path.startswith(tuple(index.repositories)):
                try:
                    draft = of_input or Draft.of_file(index, report, is_saved=self.options.fix)
                    fix_safely(draft, report, names, named_by(report.path, named))
                    if draft.edits and self.options.diff:
                        print_diff(
                            inputs.shown_path(index.project, report.path) if report.path else "-", draft
                        )
                    self.tally.fixed += len(draft.edits)
                    report = draft.remaining(report)
                except WorkspaceError as error:
                    self.tally.errors.append(str(error))
            left.append(report)
        return left

    def _tell_of_skipped(self, index: Index, targets: Sequence[str]) -> None:
        skipped, named = index.skipped(targets), set(targets)
        repositories = sum(index.unread.get(path) == NESTED_REPOSITORY for path in skipped)
        self.tally.skipped_repositories += repositories
        self.tally.skipped_files += len(skipped) - repositories
        reasons = {
            path: index.why_skipped(path) for path in skipped if self.options.show_skipped or path in named
        }
        self.tally.reasons_are_shown &= len(reasons) == len(skipped)
        for path, reason in sorted(
            (reasons | index.left_out(targets) if self.options.show_skipped else reasons).items()
        ):
            _tell_skipped(inputs.shown_path(index.project, path), reason)

    def _enter(self, project: Project, reports: Sequence[Report], name: str = "") -> None:
        from_top = FORMATS[self.options.format].starts_at_repository and name != "-"
        for report in reports:
            path = name or inputs.shown_path(project, report.path)
            self.tally.errors += [f"{path}: {problem}" for problem in report.problems]
            path = inputs.repository_path(project, report.path) if from_top else path
            self.tally.reports.append(report._replace(path=path))


def _excused(index: Index, report: Report, named: Sequence[str]) -> Report:
    """A template or a fixture that is not well formed must not stop the check of a whole folder."""
    screened = index.files.get(report.path)
    if not (screened and screened.is_excused) or report.path in named:
        return report
    tell(f"warning: {inputs.shown_path(index.project, report.path)}: {screened.fault}")
    return report._replace(problems=[problem for problem in report.problems if problem != screened.fault])


def _tell_skipped(path: str, reason: str) -> None:
    tell(f"{path}: skipped, since {reason.replace(os.path.join(os.getcwd(), ''), '', 1)}")


def _in_order(paths: Sequence[str], reports: Sequence[Report]) -> list[Report]:
    places = {path: place for place, path in enumerate(paths)}
    return sorted(reports, key=lambda report: places[report.path])
