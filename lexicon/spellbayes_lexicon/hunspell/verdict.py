"""Decides whether a word that a Hunspell dictionary rejects is a typo or a term, and ranks its fixes.

As in English, two stories compete: the word is a slip for a known one, or somebody meant it. The log odds of a
typo are a weighted sum of their log ratio and of further evidence. All languages share the weights.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from math import exp, inf, log2
from typing import NamedTuple

from rapidfuzz.distance import Prefix

from spellbayes_lexicon.corrector import Candidate, Corrector
from spellbayes_lexicon.hunspell.assessment import (
    HunspellAssessment,
    Strengths,
    assessment_of,
    clipped,
    log_sum,
)
from spellbayes_lexicon.hunspell.coinage import forms_of
from spellbayes_lexicon.hunspell.letters import bare
from spellbayes_lexicon.hunspell.speller import HunspellSpeller
from spellbayes_lexicon.hunspell.workspace_words import WorkspaceWords
from spellbayes_lexicon.weights import logistic, shipped_weights
from spellbayes_lexicon.words import Suggestion, fold

MODEL = "hunspell-verdict"
_LOG_IMPOSSIBLE, _LOG_NO_FIX, _LOG_LEAST_TERM, _LOG_USUAL_TYPO = -45.0, -40.0, -35.0, -17.0
_LOG_FAR = -9.5
"""No single slip is as rare. Unless some correction is nearer, the search for fixes is widened."""
_LOG_CAPITAL_LOST, _LOG_CAPITAL_ADDED = -3.0, -2.5
_AGREEMENT_WEIGHT = 1.3
"""Over 1, since the smoothing of a workspace's few pairs pulls every agreement toward none."""
_LARGE_WORKSPACE = 20_000
_FIXES_THAT_COUNT = 3


class Occurrence(NamedTuple):
    """A word as it is written at one place, with its folded neighbours."""

    written: str
    left: str = ""
    right: str = ""
    starts_sentence: bool = True
    clues: tuple[str, ...] = ()
    """Ids of weights: what else the caller saw there."""


class HunspellJudge:
    """Judges and corrects the words that one language's dictionary rejects.

    `words` are also offered as fixes, and `banned` ones never. A caller that keeps a word's `assess` passes it on.
    """

    def __init__(
        self,
        speller: HunspellSpeller,
        words: Iterable[str] = (),
        banned: Iterable[str] = (),
        workspace: WorkspaceWords | None = None,
    ) -> None:
        self.speller = speller
        self._words, self._banned = words, banned
        self._workspace = workspace or WorkspaceWords()

    def assess(self, word: str) -> HunspellAssessment:
        return assessment_of(word, self.speller, self._corrector)

    def probability(self, place: Occurrence, assessment: HunspellAssessment | None = None) -> float:
        """That the word is a typo."""
        return logistic(sum(self.reasons(place, assessment).values()))

    def reasons(self, place: Occurrence, assessment: HunspellAssessment | None = None) -> dict[str, float]:
        """What each piece of evidence adds to the log odds of a typo."""
        weights = shipped_weights(MODEL)
        strengths = self.strengths(place, assessment or self.assess(fold(place.written)))
        return {name: strength * weights[name] for name, strength in strengths.items()}

    def suggest(
        self, place: Occurrence, assessment: HunspellAssessment | None = None, limit: int = 5
    ) -> list[Suggestion]:
        """The best fixes, in the word's case and with their posteriors."""
        written, agreement = place.written, self._workspace.log_agreement
        candidates = (assessment or self.assess(fold(written))).candidates
        if all(fix.log_channel < _LOG_FAR for fix in candidates):
            candidates = self._corrector.candidates(fold(written))
        weighed = self._weigh(candidates, place)
        if not weighed or weighed[0][1] < _LOG_NO_FIX:
            return []
        model = written if written.isupper() else written[0] + written[1:].lower()
        scores = {
            self._corrector.as_written(fix, model): score
            + _AGREEMENT_WEIGHT
            * (agreement(place.left, fix.split()[0]) + agreement(fix.split()[-1], place.right))
            for fix, score in weighed
        }
        scores.pop(written, None)
        total = log_sum(scores.values(), _LOG_IMPOSSIBLE)
        best = sorted(scores, key=lambda fix: -scores[fix])[:limit]
        return [Suggestion(fix, exp(scores[fix] - total)) for fix in best]

    def log_typo(self, place: Occurrence, assessment: HunspellAssessment) -> float:
        """ln P(word), if it is a slip for a word of this language."""
        return log_sum((score for _, score in self._weigh(assessment.candidates, place)), _LOG_IMPOSSIBLE)

    def strengths(self, place: Occurrence, assessment: HunspellAssessment) -> Strengths:
        word, weighed = fold(place.written), self._weigh(assessment.candidates, place)
        log_typo = log_sum((score for _, score in weighed), _LOG_IMPOSSIBLE)
        # Without this bound, a long enough word would be a typo even with no correction.
        odds = log_typo - max(assessment.log_term, _LOG_LEAST_TERM)
        strengths = assessment.strengths | dict.fromkeys(place.clues, 1.0)
        strengths |= self._spread(word, weighed[0][0] if weighed else "") | {
            "odds-for": clipped(odds, 0, 12),
            "odds-against": clipped(-odds, 0, 10),
            "likely-slip": clipped(log_typo - _LOG_USUAL_TYPO, 0, 10),
            "unlikely-slip": clipped(_LOG_USUAL_TYPO - log_typo, 0, 14),
        }
        channels = dict(assessment.candidates)
        for fix, score in weighed[:_FIXES_THAT_COUNT]:
            for name, strength in self._of_fix(word, Candidate(fix, channels[fix]), place).items():
                strengths[name] = strengths.get(name, 0.0) + exp(score - log_typo) * strength
        # Dictionaries lack many a rare but regular form, and those do get published.
        strengths["attested-form"] = strengths.get("attested", 0.0) * strengths.get("fix-ending", 0.0)
        return {name: strength for name, strength in strengths.items() if strength}

    @cached_property
    def _corrector(self) -> Corrector:
        return Corrector(self.speller, self._words, self._banned)

    def _weigh(self, candidates: Sequence[Candidate], place: Occurrence) -> list[tuple[str, float]]:
        """The corrector knows only folded words, so a wrong capital joins their errors here."""
        is_lower = place.written.islower()
        has_capital = not (is_lower or place.starts_sentence or place.written.isupper())

        def with_case(fix: Candidate) -> Candidate:
            needs_capital = not self.speller.written(fix.word.partition(" ")[0]).islower()
            log_case = _LOG_CAPITAL_LOST * is_lower if needs_capital else _LOG_CAPITAL_ADDED * has_capital
            return Candidate(fix.word, fix.log_channel + log_case)

        return self._corrector.weigh(map(with_case, candidates), usage=self._workspace.usage)

    def _of_fix(self, word: str, candidate: Candidate, place: Occurrence) -> Strengths:
        speller, (files, total), (fix, log_channel) = self.speller, self._workspace.usage, candidate
        is_split, is_native = " " in fix, " " not in fix and speller.knows(fix)
        shared, has_same_letters = Prefix.similarity(bare(word), bare(fix)), bare(fix) == bare(word)
        is_capitalised = not (place.starts_sentence or place.written.islower())
        return {
            "fix-near": clipped(log_channel + 6, 0, 5),
            "fix-far": clipped(-log_channel - 6, 0, 10),
            "fix-accents": has_same_letters and fix != word,
            "fix-capital": fix == word,
            "fix-split": is_split,
            "fix-english": not (is_split or is_native),
            "fix-unlisted": is_native and speller.frequent.log_frequency(fix) == -inf,
            "fix-ending": shared >= len(word) - 2 and not has_same_letters,
            "fix-beginning": not shared,
            "fix-loses-capital": is_capitalised and not is_split and speller.written(fix).islower(),
            "fix-not-in-workspace": (fix not in files) * min(total / _LARGE_WORKSPACE, 1.0),
        }

    def _spread(self, word: str, fix: str) -> Strengths:
        """A term has forms that the dictionary lacks too. So has a habitual misspelling, beside the right ones."""
        files, in_order, knows = self._workspace.usage.files, self._workspace.in_order, self.speller.knows
        slip, spread = Prefix.similarity(word, fix), log2(files.get(word) or 1)
        family = [other for other in forms_of(fix, in_order) if Prefix.similarity(other, fix) > slip]
        right = sum(files[other] for other in family if knows(other)) + files.get(fix, 0) * (fix != word)
        wrong = sum(files[other] for other in forms_of(word, in_order) if not knows(other))
        return {
            "other-files": min(spread, 4.0),
            "workspace-relatives": min(log2(1 + wrong), 4),
            "fix-relatives": min(log2(1 + right), 3),
            "fix-prevails": (wrong + spread > 0) * right / (right + wrong + files.get(word, 0) + 1),
        }
