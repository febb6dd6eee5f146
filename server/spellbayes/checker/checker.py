"""Runs a policy's detectors together."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from spellbayes.checker.exemptions import Exemptions
from spellbayes.detectors.findings import Advice, Explanation, Finding, Kind
from spellbayes.detectors.policy import Policy
from spellbayes.detectors.protocol import Detector, Evidence
from spellbayes.detectors.registry import DETECTORS
from spellbayes.text.tokens import tokens

_ABSURD = 1000
"""A fix that is this many times less likely than the best is not worth a place in a menu."""


class Reading(NamedTuple):
    """All that a verdict needs of a text. It depends on the text and its policy, never on other files."""

    notes: Mapping[str, Sequence[tuple[int, Any]]] = {}
    """Those of each detector, each with the number of its line."""
    lines: Mapping[int, str] = {}
    """The text of every line that has a note."""
    exemptions: Exemptions | None = None
    failures: Sequence[str] = ()
    has_timed_out: bool = False
    """Whether a parse outlasted its allowance, so that another run may read the text better."""
    cells: Sequence[tuple[int, int, int]] = ()
    """Those of a notebook: the line and column at which each starts, and its number."""

    @property
    def problems(self) -> Sequence[str]:
        """Why the check is not complete. Judging the reading may add to them."""
        return [*self.failures, *(self.exemptions.problems if self.exemptions else ())]


class Checker:
    """Turns readings into findings. New settings or new evidence take a new checker."""

    def __init__(
        self,
        policy: Policy,
        evidence: Evidence | None = None,
        assessed: Mapping[str, Mapping[str, Any]] | None = None,
    ) -> None:
        """`assessed` holds, for each detector, results of its `assess` that a batch has already."""
        self.policy = policy
        self._evidence = {} if evidence is None else evidence
        self.assessed = assessed or {}

    @cached_property
    def detectors(self) -> Mapping[str, Detector[Any]]:
        return {
            kind.name: kind(self.policy, self._evidence, self.assessed.get(kind.name, {}))
            for kind in DETECTORS
            if kind.screen_key(self.policy)
        }

    def findings(self, reading: Reading) -> list[Finding]:
        """Those worth reporting, in the order of the text."""
        typo = Kind.TYPO
        return merged(f for f in self.verdicts(reading) if f.kind is typo or not f.is_echo)

    def verdicts(self, reading: Reading) -> list[Finding]:
        """All findings, one detector after another, whether or not they are worth reporting."""
        lines, exemptions = reading.lines, reading.exemptions
        found = [
            finding
            for name, detector in self.detectors.items()
            if (notes := reading.notes.get(name))
            for finding in detector.judge(notes, lines)
        ]
        if cells := reading.cells:
            found = [f._replace(cell=cells[bisect_left(cells, (f.line, f.end)) - 1][2]) for f in found]
        if exemptions:
            return [f for f in found if not exemptions.cover(f.line, lines[f.line], f.start, f.end)]
        return found

    def advise(self, finding: Finding) -> Advice:
        advice = self.detectors[finding.detector].advise(finding)
        least = advice.suggestions[0].probability / _ABSURD if advice.suggestions else 0
        return advice._replace(suggestions=[fix for fix in advice.suggestions if fix.probability >= least])

    def explain(self, finding: Finding) -> Explanation:
        explanation = self.detectors[finding.detector].explain(finding)
        return explanation._replace(suggestions=self.advise(finding).suggestions)

    def look_up(self, word: str, left: str = "", right: str = "") -> Explanation:
        """What is known of one word as written, between two texts."""
        answers = (detector.look_up(word, left, right) for detector in self.detectors.values())
        return next(filter(None, answers), Explanation(word, "never checked"))

    def look_up_each(self, text: str) -> list[Explanation]:
        """Each word of a name or phrase. A text in a script that has no such words is looked up whole."""
        words = tokens(text)
        if (
            sum(map(str.isalpha, text)) > sum(token.end - token.start for token in words)
            and not text.isascii()
        ):
            spaced = re.finditer(r"\S+", text) if self.policy.dictionaries else ()
            each = [self.look_up(word[0], text[: word.start()], text[word.end() :]) for word in spaced]
            return each or [self.look_up(text)]
        return [self.look_up(text[start:end], text[:start], text[end:]) for start, end, _ in words]

    def warm_up(self) -> None:
        """Loads what a hurried policy does without. It may run on another thread."""
        for detector in self.detectors.values():
            detector.warm_up()


@lru_cache(maxsize=16)
def readers_for(policy: Policy) -> Mapping[str, Detector[Any]]:
    """Detectors without evidence, which is all that screening and reading need."""
    return Checker(policy).detectors


def merged(findings: Iterable[Finding]) -> list[Finding]:
    """In the order of the text. Of findings that overlap, a typo stands before a hint, then the earlier one."""
    given = list(findings)
    if not given or given[0].detector == given[-1].detector:
        return given
    ranked = sorted(enumerate(given), key=lambda item: (item[1].line, item[1].start))
    if all(a.line != b.line or a.end <= b.start for (_, a), (_, b) in pairwise(ranked)):
        return [finding for _, finding in ranked]
    kept: list[tuple[tuple[bool, int], Finding]] = []
    for order, finding in ranked:
        rank = finding.kind is not Kind.TYPO, order
        if not kept or kept[-1][1].line != finding.line or kept[-1][1].end <= finding.start:
            kept.append((rank, finding))
        elif rank < kept[-1][0]:
            kept[-1] = rank, finding
    return [finding for _, finding in kept]
