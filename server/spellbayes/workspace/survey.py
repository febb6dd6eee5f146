"""Checks many files at once, doing as little as it can. The index has each file's leads already.

1. `assess` each distinct word of the leads once, and keep those that could still be reported.
2. `read` only the files with such a word or another lead, and only for those.
3. `judge` the notes by the evidence as it is now.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from functools import partial
from typing import Any, NamedTuple

from spellbayes.checker.checker import Checker, Reading, readers_for
from spellbayes.checker.document import Document, Suspects
from spellbayes.detectors.policy import Policy
from spellbayes.disk.errors import WorkspaceError
from spellbayes.workspace.cache import policy_digest
from spellbayes.workspace.index import Index
from spellbayes.workspace.judging import Assessed, judge
from spellbayes.workspace.reports import Report, joined, report_of
from spellbayes.workspace.runner import Stage
from spellbayes.workspace.screening import reread

Wanted = Mapping[str, Mapping[str, Suspects]]
"""For each path, what each detector is to read."""

# Guesses at the time of each stage, from a profile.
_SECONDS_A_WORD = 1.7e-4
BYTES_READ_A_SECOND = 6e6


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
    reports = (joined(path, parts[path]) for path in paths if path in parts)
    return [report for report in reports if report.findings or report.problems]


def _of_suspects(assessed: Mapping[str, Any], wanted: Wanted, detector: str) -> dict[str, Any]:
    """Few words are suspects, and the others need not be sent to the workers that judge."""
    return {
        word: assessed[word] for own in wanted.values() if detector in own for word in own[detector].words
    }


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
