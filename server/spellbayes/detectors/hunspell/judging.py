"""The verdicts, fixes and reasons of a policy's languages, with a memory of recent ones."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache

from spellbayes.detectors.findings import Explanation, Kind, odds_headline
from spellbayes.detectors.hunspell.reasons import told
from spellbayes.detectors.policy import Policy
from spellbayes.detectors.vocabulary import vocabulary_of
from spellbayes_lexicon.hunspell.assessment import HunspellAssessment
from spellbayes_lexicon.hunspell.letters import bare
from spellbayes_lexicon.hunspell.speller import speller_of
from spellbayes_lexicon.hunspell.verdict import HunspellJudge, Occurrence
from spellbayes_lexicon.hunspell.workspace_words import WorkspaceWords
from spellbayes_lexicon.words import Suggestion, fold

_REMEMBERED = 1 << 13
_SURE_TYPO, _SURE_FIX = 0.99, 0.999
"""More is asked of the fix than in English, since no pairs of words back it."""


class Judging:
    """Each method takes the tag of a language. `assessed` gives what a batch has worked out already, or None."""

    def __init__(
        self,
        policy: Policy,
        workspace: WorkspaceWords | None,
        assessed: Callable[[str, str], HunspellAssessment | None],
        kind_of: Callable[[float], Kind],
    ) -> None:
        self._policy = policy
        self._workspace = workspace
        self._assessed = assessed
        self._kind_of = kind_of
        self.probability = lru_cache(_REMEMBERED)(self._probability)
        self.suggest = lru_cache(_REMEMBERED // 4)(self._suggest)

    @cached_property
    def judges(self) -> dict[str, HunspellJudge]:
        return _judges(self._policy, self._workspace)

    def assess(self, tag: str, word: str) -> HunspellAssessment:
        return self._assessed(tag, word) or _assessor(self._policy)(tag, word)

    def is_safe(self, tag: str, occurrence: Occurrence) -> bool:
        """Whether the first fix needs no second look. docs/languages.md has the measurement.

        An ending depends on grammar, and may be a regular one that the dictionary lacks. Every clue
        of a place is a reason to doubt.
        """
        word, fixes = fold(occurrence.written), self.suggest(tag, occurrence)
        if not fixes or self.probability(tag, occurrence) < _SURE_TYPO or fixes[0].probability < _SURE_FIX:
            return False
        fix, speller = fold(fixes[0].word), self.judges[tag].speller
        return (
            not occurrence.clues
            and speller.has_frequencies
            and speller.knows(fix)
            and " " not in fix
            and bare(word)[-2:] == bare(fix)[-2:]
            and self._workspace is not None
            and fix in self._workspace.usage.files
        )

    def explanation(self, tag: str, occurrence: Occurrence) -> Explanation:
        weights = self.judges[tag].reasons(occurrence, self.assess(tag, fold(occurrence.written)))
        probability = self.probability(tag, occurrence)
        verdict = self._kind_of(probability), probability
        reasons = [f"the dictionary for {tag} lacks it", *told(weights)]
        return Explanation(
            occurrence.written, odds_headline(*verdict), reasons, self.suggest(tag, occurrence), *verdict
        )

    def _suggest(self, tag: str, occurrence: Occurrence) -> Sequence[Suggestion]:
        return self.judges[tag].suggest(occurrence, self.assess(tag, fold(occurrence.written)))

    def _probability(self, tag: str, occurrence: Occurrence) -> float:
        return self.judges[tag].probability(occurrence, self.assess(tag, fold(occurrence.written)))


def _judges(policy: Policy, workspace: WorkspaceWords | None) -> dict[str, HunspellJudge]:
    words, banned = sorted(policy.words), vocabulary_of(policy).forbidden
    return {d.tag: HunspellJudge(speller_of(d), words, banned, workspace) for d in policy.dictionaries}


@lru_cache(maxsize=4)
def _assessor(policy: Policy) -> Callable[[str, str], HunspellAssessment]:
    """Assessments are slow and need no evidence, so they outlast the checker that asked for them."""
    judges = _judges(policy, None)
    return lru_cache(_REMEMBERED)(lambda tag, word: judges[tag].assess(word))
