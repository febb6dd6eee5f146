"""The last stage of a batch: turns notes into findings, unless the cache has them on the same evidence."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, NamedTuple

from spellbayes.checker.checker import Checker, Reading
from spellbayes.detectors.policy import Policy
from spellbayes.detectors.protocol import Evidence
from spellbayes.workspace.cache import policy_digest
from spellbayes.workspace.index import Index
from spellbayes.workspace.reports import Report
from spellbayes.workspace.runner import Stage

Assessed = Mapping[str, Mapping[str, Any]]
"""For each detector, what its `assess` says of each word."""
_SECONDS_A_NOTE = 3e-4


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
