"""Checks many files at once, doing as little as it can. The index has each file's leads already.

1. `assess` each distinct word of the leads once, and keep those that could still be reported.
2. `read` only the files with such a word or another lead, and only for those.
3. `judge` the notes by the evidence as it is now.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, fields
from functools import cached_property, lru_cache, partial
from typing import Any, NamedTuple

from spellbayes.checker.checker import Checker, Reading, merged, readers_for
from spellbayes.checker.document import Document, Suspects
from spellbayes.detectors.findings import Advice, Finding, Kind
from spellbayes.detectors.policy import Policy
from spellbayes.detectors.protocol import Evidence
from spellbayes.disk.errors import WorkspaceError
from spellbayes.workspace.cache import digest
from spellbayes.workspace.index import Index
from spellbayes.workspace.runner import Stage
from spellbayes.workspace.screening import reread

Assessed = Mapping[str, Mapping[str, Any]]
"""For each detector, what its `assess` says of each word."""
Wanted = Mapping[str, Mapping[str, Suspects]]
"""For each path, what each detector is to read."""

# Guesses at the time of each stage, from a profile.
_SECONDS_A_WORD = 1.7e-4
BYTES_READ_A_SECOND = 6e6
_SECONDS_A_NOTE = 3e-4


class Report(NamedTuple):
    """What there is to say of one file."""

    path: str
    findings: Sequence[Finding] = ()
    advice: Mapping[tuple[int, int], Advice] = {}
    """For each finding, by its place."""
    lines: Mapping[int, str] = {}
    """The text of the lines that hold the findings."""
    problems: Sequence[str] = ()


class _ReadTask(NamedTuple):
    path: str
    size: int
    encoding: str
    suspects: Mapping[str, Suspects]


def check(index: Index, paths: Sequence[str], strict: bool = False) -> list[Report]:
    """A report for each file that has something to report. With `strict`, unknown words are reported too."""
    section = "strict" if strict else "typos"
    parts: dict[str, list[Report]] = defaultdict(list)
    for policy, group in by_policy(index, paths).items():
        assessed = assess(index, policy, group)
        wanted = suspects(index, Checker(policy, index.evidence, assessed), group, typos_only=not strict)
        readings = read(index, policy, wanted, section)
        assessed = {name: _of_suspects(own, wanted, name) for name, own in assessed.items()}
        for path, reading in readings.items():
            parts[path].append(Report(path, problems=reading.failures))
        for name in readers_for(policy):
            judged = judge(
                index, policy, name, readings, assessed, partial(report_of, strict=strict), section
            )
            for path, report in judged.items():
                parts[path].append(report)
    reports = (_joined(path, parts[path]) for path in paths if path in parts)
    return [report for report in reports if report.findings or report.problems]


def _of_suspects(assessed: Mapping[str, Any], wanted: Wanted, detector: str) -> dict[str, Any]:
    """Few words are suspects, and the others need not be sent to the workers that judge."""
    return {
        word: assessed[word] for own in wanted.values() if detector in own for word in own[detector].words
    }


def report_of(checker: Checker, reading: Reading, strict: bool, path: str = "") -> Report:
    findings = [finding for finding in checker.findings(reading) if strict or finding.kind is Kind.TYPO]
    advice = {finding.place: checker.advise(finding) for finding in findings}
    return Report(path, findings, advice, {f.line: reading.lines[f.line] for f in findings}, reading.problems)


def verdicts_of(checker: Checker, reading: Reading) -> Report:
    """Every finding, worth reporting or not, and no advice."""
    return Report("", checker.verdicts(reading), lines=reading.lines)


def by_policy(index: Index, paths: Sequence[str]) -> dict[Policy, list[str]]:
    groups: dict[int, list[str]] = defaultdict(list)
    for path in paths:  # Equal policies are one object, and its identity is far quicker to hash.
        groups[id(index.policies[path])].append(path)
    return {index.policies[group[0]]: group for group in groups.values()}


def assess(index: Index, policy: Policy, paths: Sequence[str], among: Set[str] | None = None) -> Assessed:
    assessed = {}
    for name in readers_for(policy):
        words = set(" ".join([leads.words for leads in index.leads(name, paths).values()]).split())
        assessed[name] = assess_words(index, policy, name, words if among is None else words & among)
    return assessed


def assess_words(index: Index, policy: Policy, detector: str, words: Iterable[str]) -> dict[str, Any]:
    # Words are cached under their policy's digest, and those of policies that no longer apply are dropped.
    prefix, current = policy_digest(policy), set(map(policy_digest, index.distinct_policies))
    size = len(prefix)
    sources = dict.fromkeys(prefix + word for word in words)
    work = partial(_assess, policy, detector)
    stage = Stage("Assessing words", work, lambda _: _SECONDS_A_WORD, f"words-{detector}" * bool(sources))
    results = index.runner.run(stage, sources, lambda key: key[size:], lambda key: key[:size] in current)
    return {key[size:]: result for key, result in results.items()}


def suspects(index: Index, checker: Checker, paths: Sequence[str], typos_only: bool) -> Wanted:
    wanted: dict[str, dict[str, Suspects]] = defaultdict(dict, {p: {} for p in paths if index.files[p].fault})
    for name, detector in checker.detectors.items():
        words = frozenset(word for word in checker.assessed[name] if detector.is_suspect(word, typos_only))
        limits = {
            word: most for word in words if typos_only and (most := detector.most_uses(word)) < math.inf
        }
        for path, leads in index.leads(name, paths).items():
            held, lines = (
                words.intersection(leads.words.split()),
                leads.lines and detector.suspect_lines(leads),
            )
            if held or lines:
                own = frozenset((word, limits[word]) for word in held if word in limits)
                wanted[path][name] = Suspects(held, frozenset(lines), own)
    return wanted


def read(index: Index, policy: Policy, wanted: Wanted, section: str = "") -> dict[str, Reading]:
    def task(path: str) -> _ReadTask:
        screened = index.files[path]
        return _ReadTask(path, screened.stamp.size, screened.encoding, wanted[path])

    stage = Stage(
        "Finding words",
        partial(_read, index.root, policy),
        lambda task: task.size / BYTES_READ_A_SECOND,
        section and f"read-{section}",
        is_lasting=lambda reading: not (reading.problems or reading.has_timed_out),
    )
    sources = {
        path: (index.files[path].version, policy_digest(policy), tuple(own.items()))
        for path, own in wanted.items()
    }
    return index.runner.run(stage, sources, task, index.has)


def judge(
    index: Index,
    policy: Policy,
    detector: str,
    readings: Mapping[str, Reading],
    assessed: Assessed,
    verdict: Callable[[Checker, Reading], Report],
    section: str = "",
) -> dict[str, Report]:
    """What `verdict` makes of one detector's notes in each reading."""
    own = {
        path: reading._replace(notes={detector: notes}, failures=())
        for path, reading in readings.items()
        if (notes := reading.notes.get(detector))
    }
    if not own:
        return {}
    work = _Judging(
        policy,
        detector,
        index.evidence_version(detector),
        index.evidence,
        {detector: assessed[detector]},
        verdict,
        bool(section) and index.runner.has_cache,
    )
    stage: Stage[Reading, _Judged] = Stage(
        "Judging",
        work,
        lambda reading: len(reading.notes[detector]) * _SECONDS_A_NOTE,
        section and f"judged-{section}-{detector}",
        is_lasting=lambda judged: not judged.report.problems,
        still_holds=work.still_holds,
        batches=2,
    )
    sources = {
        path: (
            index.files[path].version,
            policy_digest(policy),
            reading.has_timed_out,
            _numbers(reading, detector),
        )
        for path, reading in own.items()
    }
    return {
        path: one.report for path, one in index.runner.run(stage, sources, own.__getitem__, index.has).items()
    }


def _numbers(reading: Reading, detector: str) -> tuple[int, ...]:
    """The evidence decides which lines of a file are read."""
    return tuple([number for number, _ in reading.notes[detector]])


class _Judged(NamedTuple):
    report: Report
    evidence_version: str
    grounds: Any
    evidence: object
    """What the evidence said on those grounds."""


@dataclass
class _Judging:
    """The work of `judge`. Evidence is gathered only if there is a task, and only one detector's is sent along."""

    policy: Policy
    detector: str
    evidence_version: str
    evidence: Evidence
    assessed: Assessed
    verdict: Callable[[Checker, Reading], Report]
    is_kept: bool

    def __call__(self, readings: Sequence[Reading]) -> list[_Judged]:
        notes = (note for reading in readings for _, note in reading.notes[self.detector])
        self._checker.detectors[self.detector].prepare(notes)
        return list(map(self._judged, readings))

    def still_holds(self, _path: str, judged: _Judged) -> bool:
        """One edit changes the evidence, but seldom that on which another file was judged."""
        return judged.evidence_version == self.evidence_version or (
            judged.grounds is not None
            and self._checker.detectors[self.detector].evidence_on(judged.grounds) == judged.evidence
        )

    def _judged(self, reading: Reading) -> _Judged:
        report, detector = self.verdict(self._checker, reading), self._checker.detectors[self.detector]
        advised = (finding for finding in report.findings if finding.place in report.advice)
        grounds = detector.grounds(reading.notes[self.detector], advised) if self.is_kept else None
        return _Judged(report, self.evidence_version, grounds, grounds and detector.evidence_on(grounds))

    @cached_property
    def _checker(self) -> Checker:
        return Checker(self.policy, self.evidence, self.assessed)

    def __getstate__(self) -> dict[str, Any]:
        state = {field.name: getattr(self, field.name) for field in fields(self)}
        return state | {"evidence": {self.detector: self.evidence.get(self.detector)}}


def _assess(policy: Policy, detector: str, words: Sequence[str]) -> list[Any]:
    return readers_for(policy)[detector].assess(words)


def _read(root: str, policy: Policy, tasks: Sequence[_ReadTask]) -> list[Reading]:
    readings = []
    for path, _, encoding, only in tasks:
        try:
            readings.append(Document(reread(root + path, encoding), policy, path, only=only).reading())
        except WorkspaceError as error:
            readings.append(Reading(failures=[str(error)]))
    return readings


def _joined(path: str, parts: Sequence[Report]) -> Report:
    findings = merged(finding for part in parts for finding in part.findings)
    advice = {(f.place, f.detector): part.advice[f.place] for part in parts for f in part.findings}
    return Report(
        path,
        findings,
        {finding.place: advice[finding.place, finding.detector] for finding in findings},
        {number: line for part in parts for number, line in part.lines.items()},
        list(dict.fromkeys(problem for part in parts for problem in part.problems)),
    )


@lru_cache(maxsize=256)
def policy_digest(policy: Policy) -> str:
    return digest(*(repr(sorted(part) if isinstance(part, frozenset) else part) for part in policy))
