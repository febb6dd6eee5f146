"""What a batch has to say of each file."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from spellbayes.checker.checker import Checker, Reading, merged
from spellbayes.detectors.findings import Advice, Finding, Kind


class Report(NamedTuple):
    """What there is to say of one file."""

    path: str
    findings: Sequence[Finding] = ()
    advice: Mapping[tuple[int, int], Advice] = {}
    """For each finding, by its place."""
    lines: Mapping[int, str] = {}
    """The text of the lines that hold the findings."""
    problems: Sequence[str] = ()


def report_of(checker: Checker, reading: Reading, strict: bool, path: str = "") -> Report:
    findings = [finding for finding in checker.findings(reading) if strict or finding.kind is Kind.TYPO]
    advice = {finding.place: checker.advise(finding) for finding in findings}
    return Report(path, findings, advice, {f.line: reading.lines[f.line] for f in findings}, reading.problems)


def verdicts_of(checker: Checker, reading: Reading) -> Report:
    """Every finding, worth reporting or not, and no advice."""
    return Report("", checker.verdicts(reading), lines=reading.lines)


def joined(path: str, parts: Sequence[Report]) -> Report:
    findings = merged(finding for part in parts for finding in part.findings)
    advice = {(f.place, f.detector): part.advice[f.place] for part in parts for f in part.findings}
    return Report(
        path,
        findings,
        {finding.place: advice[finding.place, finding.detector] for finding in findings},
        {number: line for part in parts for number, line in part.lines.items()},
        list(dict.fromkeys(problem for part in parts for problem in part.problems)),
    )
