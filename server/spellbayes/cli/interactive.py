"""`spellbayes check --interactive`: asks once about each distinct word, and saves every answer at once."""

import os
import re
import signal
from collections.abc import Iterator, Sequence, Set
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from spellbayes.cli import inputs
from spellbayes.cli.console import BOLD, DIM, RED, answer_to, printable, styled, tell
from spellbayes.cli.formats import fixes_as_text
from spellbayes.cli.places import extent, surroundings
from spellbayes.cli.tally import RunTally
from spellbayes.detectors.findings import Finding, counted
from spellbayes.disk.errors import WorkspaceError
from spellbayes.fixing.edits import change
from spellbayes.fixing.ownership import is_not_ours
from spellbayes.settings.wordlists import add_words
from spellbayes.text.spans import Role
from spellbayes.text.tokens import name_around
from spellbayes.workspace.file_names import is_about_a_name
from spellbayes.workspace.fixing import Draft, named_by, names_in_code
from spellbayes.workspace.index import Index
from spellbayes.workspace.reports import Report
from spellbayes_lexicon.words import Suggestion, fold, match_case

_MOST_PLACES = 10
# Anything else could end a comment or a string, or be markup.
_TYPED = re.compile(r"\w+(?:(?:[ '’.-]|, )\w+)*")


class _FileFinding(NamedTuple):
    report: Report
    finding: Finding
    kept_as: str
    """Why it is not to be edited; empty if it may be."""

    @property
    def key(self) -> tuple[str, str, tuple[int, int]]:
        return self.report.path, self.report.lines[self.finding.line], self.finding.place


def review(
    index: Index, reports: Sequence[Report], targets: Sequence[str], tally: RunTally
) -> tuple[list[Report], bool]:
    """The reports without what was fixed or accepted, and whether the user has quit."""
    names = names_in_code(index, (fold(f.word) for report in reports for f in report.findings))
    groups = _grouped(index, reports, names, set(targets))
    interview = _Interview(index, tally)
    has_quit = False
    try:
        for number, group in enumerate(groups, 1):
            interview.ask(f"[{number}/{len(groups)}]", group)
    except (EOFError, KeyboardInterrupt) as end:
        print()
        has_quit, tally.is_interrupted = True, isinstance(end, KeyboardInterrupt)
    left = [
        report._replace(
            findings=[f for f in report.findings if _FileFinding(report, f, "").key not in interview.settled]
        )
        for report in reports
    ]
    return left, has_quit


def _grouped(
    index: Index, reports: Sequence[Report], names: Set[str], named: Set[str]
) -> list[list[_FileFinding]]:
    groups: dict[tuple[str, str], list[_FileFinding]] = {}
    for report in reports:
        for finding in report.findings:
            # A real word is wrong for a reason of its own in each sentence, so only equal fixes go together.
            fix = (
                ""
                if finding.entry
                else "".join(fix.word for fix in report.advice[finding.place].suggestions[:1])
            )
            occurrence = _FileFinding(report, finding, _kept_as(index, report, finding, names, named))
            groups.setdefault((fold(finding.word), fold(fix)), []).append(occurrence)
    return list(groups.values())


def _kept_as(index: Index, report: Report, finding: Finding, names: Set[str], named: Set[str]) -> str:
    if finding.role not in (Role.COMMENT, Role.PROSE, Role.STRING):
        return "a file's name" if is_about_a_name(finding) else "a name"
    line, start, end = report.lines[finding.line], finding.start, finding.end
    if fold(finding.word) in names and name_around(line, start, end, "_") != (start, end):
        return "a mention of a name"
    if report.path.startswith(tuple(index.repositories)):
        return "in another repository"
    return "others' code or test data" if is_not_ours(report.path, named_by(report.path, named)) else ""


@dataclass
class _Interview:
    """The questions about one project, and what the answers have done."""

    index: Index
    tally: RunTally
    settled: set[object] = field(default_factory=set)
    """The keys of the occurrences that are fixed or accepted."""
    drafts: dict[str, Draft] = field(default_factory=dict)

    def ask(self, number: str, group: Sequence[_FileFinding]) -> None:
        """Raises EOFError when the user quits."""
        # What can be edited comes first, since the first place gives the fixes.
        group = sorted(map(self._inspected, group), key=lambda occurrence: bool(occurrence.kept_as))
        report, finding, kept_as = group[0]
        advice = report.advice[finding.place]
        fixes = () if kept_as else advice.suggestions
        places = (
            f"{counted(len(group), 'place')} in {counted(len({each.report.path for each in group}), 'file')}"
        )
        print(f"\n{number} {styled(printable(advice.message), BOLD)}, {places}")
        self._show(group[:_MOST_PLACES])
        for choice, fix in enumerate(fixes, 1):
            print(f"  {choice}  {fixes_as_text([fix])}")
        choices = {
            "[f]ix": fixes,
            f"[1-{len(fixes)}] choose a fix": len(fixes) > 1,
            "[t]ype one": not kept_as,
            "[a]dd to the dictionary": finding.entry,
            f"[l]ist all {len(group):,} places": len(group) > _MOST_PLACES,
        }
        prompt = ", ".join([*filter(choices.get, choices), "[s]kip", "[q]uit"])
        while not self._answered(answer_to(f"{prompt}? ").strip().lower(), group, fixes):
            pass

    def _inspected(self, occurrence: _FileFinding) -> _FileFinding:
        """With any reason to keep it that only its file can show."""
        report, finding, kept_as = occurrence
        if kept_as:
            return occurrence
        try:
            if report.path not in self.drafts:
                self.drafts[report.path] = Draft.of_file(self.index, report)
        except WorkspaceError as error:
            self._complain(error)
            return occurrence._replace(kept_as="its file has changed")
        is_free = change(self.drafts[report.path].document, finding, finding.word.strip())
        return occurrence if is_free else occurrence._replace(kept_as="a program may rely on it")

    def _complain(self, error: WorkspaceError) -> None:
        inputs.complain_of([str(error)])
        if str(error) not in self.tally.errors:
            self.tally.errors.append(str(error))

    def _answered(self, answer: str, group: Sequence[_FileFinding], fixes: Sequence[Suggestion]) -> bool:
        by_number = {str(choice): fix.word for choice, fix in enumerate(fixes, 1)}
        if answer in ("q", "quit"):
            raise EOFError
        if answer in ("l", "list"):
            self._show(group)
        elif (choice := "1" if answer in ("f", "fix") else answer) in by_number:
            return self._fix(group, by_number[choice])
        elif answer in ("t", "type") and not group[0].kept_as:
            if _TYPED.fullmatch(typed := " ".join(answer_to("Replace with: ").split())):
                return self._fix(group, typed)
            print("A fix can hold only words, with spaces, hyphens or apostrophes between them.")
        elif answer in ("a", "add") and group[0].finding.entry:
            return self._add(group)
        return answer in ("s", "skip")

    def _show(self, group: Sequence[_FileFinding]) -> None:
        for report, finding, kept_as in group:
            line, column, _ = extent(finding)
            place = f"{inputs.shown_path(self.index.project, report.path)}:{line}:{column}:"
            before, after = surroundings(finding, report.lines[finding.line])
            text = f"{before.lstrip()}{styled(printable(finding.word), RED)}{after}"
            print(
                f"  {styled(printable(place), DIM)} {text}"
                + styled(f"  (stays: {kept_as})", DIM) * bool(kept_as)
            )

    def _fix(self, group: Sequence[_FileFinding], correction: str) -> bool:
        by_path: dict[str, list[_FileFinding]] = {}
        for occurrence in group:
            if not occurrence.kept_as:
                by_path.setdefault(occurrence.report.path, []).append(occurrence)
        before = self.tally.fixed
        with _uninterrupted():
            for own in by_path.values():
                try:
                    self._fix_in_file(own, group[0].finding.word, correction)
                except WorkspaceError as error:
                    self._complain(error)
        print(f"Fixed {self.tally.fixed - before:,} of {counted(len(group), 'place')}.")
        return True

    def _fix_in_file(self, own: Sequence[_FileFinding], word: str, correction: str) -> None:
        draft = self.drafts[own[0].report.path]
        changes = {
            each.key: change(draft.document, each.finding, _cased(correction, word, each)) for each in own
        }
        made = draft.add(edit for found in changes.values() if found for edit in found.edits)
        fixed = [key for key, found in changes.items() if found and made.issuperset(found.edits)]
        self.settled.update(fixed)
        self.tally.fixed += len(fixed)

    def _add(self, group: Sequence[_FileFinding]) -> bool:
        project = self.index.project
        folders = {occurrence.report.path.rpartition("/")[0] for occurrence in group}
        path = project.word_list("" if "" in folders else os.path.commonpath(folders))
        try:
            with _uninterrupted():
                self.tally.added += len(add_words(path, [group[0].finding.entry], inside=path.parent))
                self.settled.update(occurrence.key for occurrence in group)
        except WorkspaceError as error:
            inputs.complain_of([str(error)])
            return False
        tell(f"Added to {inputs.shown_path(project, str(path))}.")
        return True


def _cased(correction: str, word: str, occurrence: _FileFinding) -> str:
    """The correction of `word`, for a place that may have that in another casing."""
    written = occurrence.finding.word
    if written == word or not correction:
        return correction
    is_only_cased_as_word = match_case(word, correction.lower()) == correction
    return match_case(written, correction.lower() if is_only_cased_as_word else correction)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ctrl-C waits until an answer is saved in all of its files."""
    pressed: list[int] = []
    usual = signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    if pressed:
        signal.raise_signal(signal.SIGINT)
