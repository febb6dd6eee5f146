"""Decides whether an unknown word is a typo or a term.

Two stories compete: the word is a garbled form of a known one (the corrector's noisy channel), or it is a
name or term in its own right (by its letters, its parts or its derivation). The log odds of a typo are a
weighted sum of the stories' log ratio and of further evidence. Logistic regression fits the weights, which
corrects for evidence that overlaps and makes the probability honest.

What a word's place can add is bounded. So most words are cleared once for a whole workspace, without a look
at any place where they stand, and the outcome is the same as if every place had been looked at.
"""

import json
import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from spellbayes_lexicon.corrector import Candidate, Corrector, Usage
from spellbayes_lexicon.lexicon import Lexicon
from spellbayes_lexicon.term_story import TermStory

TYPO_FROM = 0.5
"""The probability from which an unknown word is called a typo."""
MOST_LIFT = "the most that a place adds"
"""Among the weights, the bound on what neighbours, clues and the workspace's use of the corrections add."""
LONG_MISSPELLING = 6
"""Listed misspellings with fewer letters are as often abbreviations, so being listed says nothing of them."""
NO_USAGE = Usage({}, 0)

_LOG_IMPOSSIBLE = -45.0
_LOG_USUAL_TYPO = -18.0
_LOG_COMPOUND_SHARE, _LOG_DERIVATION_SHARE = -1.0, -4.0
_FAR = 10.0
_LARGE_WORKSPACE = 20_000
_LENGTHS = ("3 letters", "4 letters", "5 letters", "6 letters", "7 or 8 letters", "7 or 8 letters")

Evidence = dict[str, float]
"""The strength of each piece of evidence, under the phrase that names its weight."""


class Assessment(NamedTuple):
    """What can be said of a word from its letters alone."""

    log_odds: float
    log_typo: float
    candidates: tuple[Candidate, ...]


class Judge:
    """Takes folded words. `clues` name further weights: they are what the caller saw at a word's place."""

    def __init__(self, corrector: Corrector, usage: Usage = NO_USAGE) -> None:
        self._corrector = corrector
        if not isinstance(corrector.lexicon, Lexicon):
            raise TypeError("the verdict's weights are for English: the corrector needs a Lexicon")
        self._lexicon = corrector.lexicon
        self._usage = usage
        self._term_story = TermStory(self._lexicon)

    def assess(self, word: str) -> Assessment:
        # The plural of one of the user's words is no slip for it.
        candidates = tuple(
            candidate
            for candidate in self._corrector.candidates(word, thorough=False)
            if word not in _inflections(candidate.word) or self._lexicon.knows(candidate.word)
        )
        log_typo = _log_sum(self._corrector.weigh(candidates))
        return Assessment(_weighted(self.word_evidence(word, log_typo, candidates)), log_typo, candidates)

    def could_be_typo(self, word: str, log_odds: float) -> bool:
        """Whether some place could make a typo of a word assessed at these odds."""
        log_odds += _weights()[MOST_LIFT]
        return log_odds >= 0 and _probability(log_odds + _weighted(self.spread_evidence(word))) >= TYPO_FROM

    def probability(
        self, word: str, assessment: Assessment, left: str = "", right: str = "", clues: Iterable[str] = ()
    ) -> float:
        lift = min(_weighted(self.place_evidence(assessment, left, right, clues)), _weights()[MOST_LIFT])
        return _probability(assessment.log_odds + _weighted(self.spread_evidence(word)) + lift)

    def reasons(self, word: str, left: str = "", right: str = "", clues: Iterable[str] = ()) -> Evidence:
        """What each piece of evidence adds to the log odds of a typo."""
        assessment = self.assess(word)
        evidence = self.word_evidence(word, assessment.log_typo, assessment.candidates)
        evidence |= self.spread_evidence(word) | self.place_evidence(assessment, left, right, clues)
        return {name: value * _weights().get(name, 0.0) for name, value in evidence.items() if value}

    def word_evidence(self, word: str, log_typo: float, candidates: Sequence[Candidate]) -> Evidence:
        story = self._term_story.explain(word)
        compound, derivation = story.compound + _LOG_COMPOUND_SHARE, story.derivation + _LOG_DERIVATION_SHARE
        log_term = math.log(math.exp(story.letters) + math.exp(compound) + math.exp(derivation))
        # Without this bound, a long enough word would be a typo even with no correction.
        odds = log_typo - max(log_term, _LOG_IMPOSSIBLE + _FAR)
        evidence = {
            "how rare typos are": 1.0,
            "the odds of a misspelling against a term": min(max(odds, -_FAR), _FAR + 2),
            "how often people would type it by mistake": max(log_typo - _LOG_USUAL_TYPO, -_FAR),
            "it is a regular derivation": math.exp(derivation - log_term),
            f"it has {_LENGTHS[max(len(word) - 3, 0)] if len(word) < 9 else '9 or more letters'}": 1.0,
        }
        if story.parts and len(story.parts[-1]) > 1:
            evidence["it is made of known words"] = math.exp(compound - log_term)
        if len(word) >= LONG_MISSPELLING and self._lexicon.is_misspelling(word):
            evidence["it is a well-known misspelling"] = 1.0
        if packages := self._lexicon.packages_using(word):
            evidence["published packages use it"] = math.log2(packages)
        if not word.isascii() and all(candidate.word.isascii() for candidate in candidates):
            evidence["it has accents that no correction has"] = 1.0
        return evidence

    def spread_evidence(self, word: str) -> Evidence:
        """It only ever tells against a typo, and a single file never gives any."""
        files = self._usage.files
        spread = math.log2(files.get(word) or 1)
        evidence = {"other files have it too": min(spread, 2.0), "many files have it": max(spread - 2, 0.0)}
        other_form = word[:-1] if word.endswith("s") else f"{word}s"
        if files.get(other_form, 0) > 1 and not self._lexicon.knows(other_form):
            evidence["the workspace has both its singular and its plural"] = 1.0
        return evidence

    def place_evidence(self, assessment: Assessment, left: str, right: str, clues: Iterable[str]) -> Evidence:
        files, total = self._usage
        weighed = self._corrector.weigh(assessment.candidates, left, right, self._usage)
        in_place = _log_sum(weighed)
        unused = sum([math.exp(log_joint - in_place) for fix, log_joint in weighed if files.get(fix, 0) < 2])
        return dict.fromkeys(clues, 1.0) | {
            "how a correction suits its neighbours and the workspace": in_place - assessment.log_typo,
            "no other file has its corrections": unused * min((total - len(files)) / _LARGE_WORKSPACE, 1.0),
        }


def _inflections(stem: str) -> tuple[str, ...]:
    return f"{stem}s", f"{stem}es", f"{stem.removesuffix('e')}ed"


def _log_sum(weighed: Sequence[tuple[str, float]]) -> float:
    return math.log(math.exp(_LOG_IMPOSSIBLE) + sum([math.exp(log_joint) for _, log_joint in weighed]))


def _weighted(evidence: Evidence) -> float:
    weights = _weights()
    return sum([value * weights.get(name, 0.0) for name, value in evidence.items()])


def _probability(log_odds: float) -> float:
    return 0.5 + 0.5 * math.tanh(log_odds / 2)


@cache
def _weights() -> Mapping[str, float]:
    path = Path(__file__).with_name("data") / "verdict.json"
    weights: dict[str, float] = json.loads(path.read_bytes())
    return weights
