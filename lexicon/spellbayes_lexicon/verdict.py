"""Decides whether an unknown English word is a typo or a term.

Two stories compete: the word is a garbled form of a known one (the corrector's noisy channel), or it is a name
or term in its own right (by its letters, its parts or its derivation). Boosted trees weigh their odds together
with the clues of `english.clues`, in three steps, each dearer than the one before:

1. The glance sees the word and its nearest neighbour. It clears most words.
2. The screen sees the word's corrections, and how much the workspace uses it. It clears most of the rest.
3. The verdict sees a word that is not cleared at each of its places.

All are fitted on whole source packages, so that the probability is honest on such projects.
"""

import json
import math
import os
from collections.abc import Collection, Iterable, Sequence
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from spellbayes_lexicon import trees
from spellbayes_lexicon.corrector import Candidate, Corrector, Usage
from spellbayes_lexicon.english.clues import (
    ALL_CLUES,
    TOPICS,
    FileClues,
    FitClues,
    FixClues,
    NearestClues,
    PlaceClues,
    WordClues,
)
from spellbayes_lexicon.lexicon import Lexicon
from spellbayes_lexicon.own_terms import OwnTerms
from spellbayes_lexicon.tables import DATA
from spellbayes_lexicon.term_story import Story, TermStory
from spellbayes_lexicon.weights import logistic
from spellbayes_lexicon.word_clues import (
    fix_clues,
    lacks_only_vowels,
    nearest_clues,
    spread_clues,
    word_clues,
)

NO_USAGE = Usage({}, 0)
MODEL_FILE = "verdict.json"
_REMEMBERED_WORDS = 1 << 11
_MOST_CANDIDATES = 6
_COINED = 0.01
_LOG_IMPOSSIBLE = -45.0
_LONG_INFLECTION = 12
MANY_USES = 8
"""More uses in a file say no more."""
FEW_USES = 3
"""Nobody makes the same slip in a project's term, or in a short word, in more files or more often in one."""
LONG_MISSPELLING = 6
"""Listed misspellings with fewer letters are as often abbreviations."""


class Assessment(NamedTuple):
    """What can be said of a word from its letters alone."""

    log_odds: float
    """That it is a typo, if one file holds it."""
    clues: WordClues
    candidates: tuple[Candidate, ...] | None
    """None if a glance has cleared it, so that none were looked for."""


class Surroundings(NamedTuple):
    """What a caller has seen at a word's place, besides its two neighbours."""

    place: PlaceClues = PlaceClues()
    file: FileClues = FileClues()
    nearby: Collection[str] = ()
    uses: int = 1
    """How often its file holds it, checked or not."""


class _Model(NamedTuple):
    glance: Sequence[trees.Tree]
    screen: Sequence[trees.Tree]
    verdict: Sequence[trees.Tree]
    per_doubling: float
    """What the screen's log odds lose when twice as many files hold a word, or its file does so twice as often."""
    glanced_below: float
    cleared_below: float


class Judge:
    """Gives the probability that an unknown word is a typo. It takes folded words."""

    def __init__(self, corrector: Corrector, usage: Usage = NO_USAGE, terms: Iterable[str] = ()) -> None:
        """`terms` spares it a search of `usage` for the unknown words that several files hold."""
        if not isinstance(corrector.lexicon, Lexicon):
            raise TypeError("the verdict is fitted on English: the corrector needs a Lexicon")
        self._lexicon = corrector.lexicon
        self._listed = corrector.own_words
        # What the user has accepted must not make typos of its neighbours, so it enters only by `terms_near`.
        self._corrector = Corrector(self._lexicon)
        self._usage = usage
        self._terms = terms
        self.terms_near = lru_cache(_REMEMBERED_WORDS)(lambda word: self._own_terms.near(word))
        """The workspace's and the user's terms that a word may be a slip for."""
        self._spread = lru_cache(_REMEMBERED_WORDS)(lambda word: spread_clues(word, *usage, self._lexicon))

    def assess(self, word: str) -> Assessment:
        model, story = _model(), self._term_story.explain(word)
        clues, fix = self.glance_clues(word, story)
        log_odds = trees.log_odds(model.glance, (*clues, *fix))
        if log_odds < model.glanced_below and not clues.is_listed:
            return Assessment(log_odds, clues, None)
        clues, candidates, change = self.screen_clues(word, story)
        return Assessment(trees.log_odds(model.screen, (*clues, *change)), clues, candidates)

    def most_uses(self, word: str, assessment: Assessment) -> float:
        """How often a file can hold the word, and it still be a typo there. With 0, no place could make one of it."""
        model, clues = _model(), assessment.clues
        is_rare = self._usage.files.get(word, 1) <= FEW_USES
        if clues.is_listed and (is_rare or clues.length >= LONG_MISSPELLING):
            return math.inf
        most = 0
        if assessment.candidates is not None:
            most = int(2 ** ((self._screened(word, assessment) - model.cleared_below) / model.per_doubling))
        if most < FEW_USES and is_rare and self.terms_near(word):
            return FEW_USES
        return most if most < MANY_USES else math.inf

    def probability(
        self,
        word: str,
        assessment: Assessment,
        left: str = "",
        right: str = "",
        surroundings: Surroundings | None = None,
    ) -> float:
        if self._is_cleared(word, assessment, surroundings):
            return self.probability_if_cleared(word, assessment)
        assessment = self._completed(word, assessment)
        if not assessment.clues.is_listed and self._is_coined(word, assessment, surroundings):
            return _COINED
        clues = self.clues(word, assessment, left, right, surroundings)
        return logistic(trees.log_odds(_model().verdict, clues))

    def probability_if_cleared(self, word: str, assessment: Assessment) -> float:
        """Where a file holds the word more often than `most_uses`, the place does not matter."""
        return logistic(min(self._screened(word, assessment), _model().cleared_below))

    def reasons(
        self, word: str, left: str = "", right: str = "", surroundings: Surroundings | None = None
    ) -> dict[str, float]:
        """What each topic of evidence adds to the log odds of a typo."""
        assessment = self.assess(word)
        if not self._is_cleared(word, assessment, surroundings):
            clues = self.clues(word, self._completed(word, assessment), left, right, surroundings)
            base, shares = trees.shares(_model().verdict, clues)
        else:
            own, _, fix = self.screen_clues(word)
            base, shares = trees.shares(_model().screen, (*own, *fix))
            shares += [0.0] * (len(ALL_CLUES) - len(shares))
            shares[ALL_CLUES.index("files")] = self._screened(word, assessment) - assessment.log_odds
        reasons, topic = {"how seldom an unknown word is a typo": base}, ""
        for clue, share in zip(ALL_CLUES, shares, strict=True):
            topic = TOPICS.get(clue, topic)
            reasons[topic] = reasons.get(topic, 0.0) + share
        return {topic: share for topic, share in reasons.items() if share}

    def corrections(
        self, word: str, assessment: Assessment, left: str = "", right: str = ""
    ) -> list[tuple[str, float]]:
        """Those that the verdict rests on, best first, as `Corrector.weigh` gives them."""
        return self._weighed(self._candidates(word, self._completed(word, assessment)), left, right)

    def evidence_on(self, word: str) -> object:
        """All that the workspace says of a word, but for how often it has its corrections."""
        terms, files = self.terms_near(word), self._usage.files
        return (
            files.get(word),
            tuple(self._spread(word)),
            terms,
            [*map(files.get, terms)],
            self._own_terms.has_stem_of(word),
        )

    def glance_clues(self, word: str, story: Story | None = None) -> tuple[WordClues, NearestClues]:
        log_typo, nearest = self._lexicon.nearest(word)
        story = story or self._term_story.explain(word)
        clues = word_clues(word, story, nearest, max(log_typo, _LOG_IMPOSSIBLE), self._lexicon)
        return clues, nearest_clues(word, nearest)

    def screen_clues(
        self, word: str, story: Story | None = None
    ) -> tuple[WordClues, tuple[Candidate, ...], FixClues]:
        candidates = self._corrector.candidates(word, thorough=False)[:_MOST_CANDIDATES]
        log_typo = _log_sum(self._corrector.weigh(candidates))
        fix = candidates[0].word if candidates else ""
        clues = word_clues(word, story or self._term_story.explain(word), fix, log_typo, self._lexicon)
        return clues, candidates, fix_clues(word, *candidates[0], self._lexicon) if candidates else FixClues()

    def clues(
        self, word: str, assessment: Assessment, left: str, right: str, surroundings: Surroundings | None
    ) -> tuple[float, ...]:
        """The values of `ALL_CLUES`."""
        place, file, nearby, _ = surroundings or Surroundings()
        candidates = self._candidates(word, assessment)
        weighed = self._weighed(candidates, left, right)
        fix, log_best = weighed[0] if weighed else ("", -math.inf)
        in_place, affinity = _log_sum(weighed), self._lexicon.log_affinity
        first, last = fix.partition(" ")[0], fix.rpartition(" ")[2]
        fit = FitClues(
            in_place - assessment.clues.log_typo,
            in_place - assessment.clues.log_typo + assessment.clues.odds,
            affinity(left, first) if left and fix else 0.0,
            affinity(last, right) if right and fix else 0.0,
            math.exp(log_best - in_place),
            math.log2(1 + min(self._usage.files.get(part, 0) for part in (first, last))),
            fix in nearby,
            *(self._lexicon.log_frequency(other) if other else _LOG_IMPOSSIBLE for other in (left, right)),
        )
        change = fix_clues(word, fix, dict(candidates)[fix], self._lexicon) if fix else FixClues()
        return (*assessment.clues, *change, *fit, *self._spread(word), *place, *file)

    def _is_cleared(self, word: str, assessment: Assessment, surroundings: Surroundings | None) -> bool:
        return (surroundings.uses if surroundings else 1) > self.most_uses(word, assessment)

    def _is_coined(self, word: str, assessment: Assessment, surroundings: Surroundings | None) -> bool:
        """Three kinds that are too rare for the trees to learn, and are as good as never typos in their packages."""
        clues, fix = assessment.clues, assessment.candidates[0].word if assessment.candidates else ""
        in_name = surroundings is not None and surroundings.place.in_name
        return (
            (clues.is_inflection and clues.length >= _LONG_INFLECTION)
            or (in_name and len(fix) > len(word) + 1 and lacks_only_vowels(word, fix))
            or self._own_terms.has_stem_of(word)
        )

    def _completed(self, word: str, assessment: Assessment) -> Assessment:
        if assessment.candidates is not None:
            return assessment
        clues, candidates, _ = self.screen_clues(word)
        return assessment._replace(clues=clues, candidates=candidates)

    def _candidates(self, word: str, assessment: Assessment) -> Sequence[Candidate]:
        candidates = assessment.candidates or ()
        if not (terms := self.terms_near(word)):
            return candidates
        found = self._lexicon.candidates(word, False, terms)
        return [*candidates, *(Candidate(term, found[term]) for term in terms if term in found)]

    def _weighed(self, candidates: Sequence[Candidate], left: str, right: str) -> list[tuple[str, float]]:
        terms = [fix for fix, _ in candidates if " " not in fix and not self._lexicon.knows(fix)]
        corrector = Corrector(self._lexicon, terms) if terms else self._corrector
        return corrector.weigh(candidates, left, right, self._usage)

    def _screened(self, word: str, assessment: Assessment) -> float:
        return assessment.log_odds - _model().per_doubling * math.log2(self._usage.files.get(word) or 1)

    @cached_property
    def _term_story(self) -> TermStory:
        return TermStory(self._lexicon)

    @cached_property
    def _own_terms(self) -> OwnTerms:
        return OwnTerms(self._listed, self._usage.files, self._lexicon, self._terms or self._usage.files)


def _log_sum(weighed: Sequence[tuple[str, float]]) -> float:
    return math.log(math.exp(_LOG_IMPOSSIBLE) + sum([math.exp(log_joint) for _, log_joint in weighed]))


@cache
def _model() -> _Model:
    with open(os.path.join(DATA, MODEL_FILE), "rb") as file:
        stored = json.load(file)
    if tuple(stored.pop("clues")) != ALL_CLUES:
        raise ValueError(f"{MODEL_FILE} was fitted on other clues: run `python -m lexicon.build verdict`")
    return _Model(**stored)
