"""Decides whether an unknown word is a typo or a term.

Two stories compete: the word is a garbled form of a known one (the corrector's noisy channel), or it is a name
or term in its own right (its letters, its parts, its derivation). The log odds of a typo are a weighted sum of
the two stories' log probabilities and of further evidence. Logistic regression fits the weights, which corrects
for evidence that overlaps and makes the probability honest.

What a word's surroundings can add is bounded. So most words are cleared once for a whole workspace, without a
look at any place where they stand, and the outcome is the same as if every place had been looked at.
"""

import json
import math
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from spellbayes_lexicon.corrector import Candidate, Corrector, Usage
from spellbayes_lexicon.lexicon import Lexicon
from spellbayes_lexicon.term_story import Story, TermStory

TYPO_FROM = 0.5
"""The probability from which an unknown word is called a typo."""
MOST_LIFT = "the most that a place adds"
"""Among the weights, the bound on what neighbours, clues and the workspace's use of the corrections add."""
NO_USAGE = Usage({}, 0)

_FLOOR = -45.0
_Evidence = dict[str, float]


class Assessment(NamedTuple):
    """What can be said of a word from its letters alone."""

    log_odds: float
    log_typo: float
    candidates: tuple[Candidate, ...]


class Judge:
    def __init__(self, lexicon: Lexicon, corrector: Corrector, usage: Usage = NO_USAGE) -> None:
        self._lexicon = lexicon
        self._corrector = corrector
        self._usage = usage
        self._term_story = TermStory(lexicon)

    def assess(self, word: str) -> Assessment:
        candidates = self._corrector.candidates(word, thorough=False)
        log_typo = _log_sum(self._corrector.weigh(candidates))
        return Assessment(_weighted(self.word_evidence(word, log_typo)), log_typo, candidates)

    def could_be_typo(self, word: str, log_odds: float) -> bool:
        """Whether any surroundings could make a typo of a word that was assessed at these odds."""
        return _probability(log_odds + _weighted(self.spread_evidence(word)) + _weights()[MOST_LIFT]) >= TYPO_FROM

    def probability(
        self, word: str, assessment: Assessment, left: str = "", right: str = "", clues: Iterable[str] = ()
    ) -> float:
        lift = min(_weighted(self.place_evidence(assessment, left, right, clues)), _weights()[MOST_LIFT])
        return _probability(assessment.log_odds + _weighted(self.spread_evidence(word)) + lift)

    def reasons(self, word: str, left: str = "", right: str = "", clues: Iterable[str] = ()) -> _Evidence:
        """What each piece of evidence adds to the log odds of a typo."""
        assessment = self.assess(word)
        evidence = self.word_evidence(word, assessment.log_typo) | self.spread_evidence(word)
        evidence |= self.place_evidence(assessment, left, right, clues)
        return {name: value * _weights().get(name, 0.0) for name, value in evidence.items() if value}

    def story(self, word: str) -> Story:
        return self._term_story.explain(word)

    def word_evidence(self, word: str, log_typo: float) -> _Evidence:
        story = self.story(word)
        letters = max(story.letters, _FLOOR)
        evidence = {
            "how rare typos are": 1.0,
            "a correction explains it better than its letters do": log_typo - letters,
            "how likely the misspelling is": log_typo + 18,
            "it is made of known words": max(story.compound - letters, 0.0),
            "it is a regular derivation": max(story.derivation - letters, 0.0),
            f"it has {_band(len(word), (3, 4, 5, 6, 7, 9))} letters": 1.0,
        }
        if self._lexicon.is_misspelling(word):
            evidence["it is a well-known misspelling"] = 1.0
        if packages := self._lexicon.packages_using(word):
            evidence[f"{_band(packages, (1, 3, 5, 9))} published packages use it"] = 1.0
        if not word.isascii():
            evidence["it has accents"] = 1.0
        return evidence

    def spread_evidence(self, word: str) -> _Evidence:
        files = self._usage.files.get(word, 0)
        return {f"it is in {_band(files, (2, 3, 5, 9, 20))} files of the workspace": 1.0} if files > 1 else {}

    def place_evidence(
        self, assessment: Assessment, left: str, right: str, clues: Iterable[str]
    ) -> _Evidence:
        evidence = dict.fromkeys(clues, 1.0)
        in_place = _log_sum(self._corrector.weigh(assessment.candidates, left, right, self._usage))
        evidence["a correction suits its neighbours and the workspace"] = in_place - assessment.log_typo
        return evidence


def _band(number: int, starts: Sequence[int]) -> str:
    at = max(bisect_right(starts, number), 1)
    if at == len(starts):
        return f"{starts[-1]} or more"
    low, high = starts[at - 1], starts[at] - 1
    return str(low) if low == high else f"{low} to {high}"


def _log_sum(weighed: Sequence[tuple[str, float]]) -> float:
    return math.log(math.exp(_FLOOR) + sum(math.exp(log_joint) for _, log_joint in weighed))


def _weighted(evidence: _Evidence) -> float:
    weights = _weights()
    return sum([value * weights.get(name, 0.0) for name, value in evidence.items()])


def _probability(log_odds: float) -> float:
    return 0.5 + 0.5 * math.tanh(log_odds / 2)


@cache
def _weights() -> Mapping[str, float]:
    weights: dict[str, float] = json.loads(
        Path(__file__).with_name("data").joinpath("verdict.json").read_bytes()
    )
    return weights
