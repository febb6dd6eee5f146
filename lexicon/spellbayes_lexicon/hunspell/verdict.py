"""Decides whether a word that a Hunspell dictionary rejects is a typo or a term, and ranks its fixes.

As in English, two stories compete: the word is a slip for a known one, or somebody meant it. The log odds of a
typo are a weighted sum of their log ratio and of further evidence. All languages share the weights.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from math import exp, inf, log, log2
from typing import NamedTuple

from rapidfuzz.distance import Prefix

from spellbayes_lexicon.corrector import Candidate, Corrector, Usage
from spellbayes_lexicon.hunspell.coinage import forms_of
from spellbayes_lexicon.hunspell.letters import bare, in_one_script, scripts_of
from spellbayes_lexicon.hunspell.speller import HunspellSpeller
from spellbayes_lexicon.lexicon import Lexicon
from spellbayes_lexicon.term_story import TermStory
from spellbayes_lexicon.weights import logistic, shipped_weights
from spellbayes_lexicon.words import Suggestion, fold

MODEL = "hunspell-verdict"
_LOG_IMPOSSIBLE = -45.0
_LOG_USUAL_TYPO = -17.0
_LOG_CAPITAL_LOST, _LOG_CAPITAL_ADDED = -3.0, -2.5
_LOG_OF_NO_FIX = -40.0
_LOG_ENGLISH_SHARE, _LOG_INFLECTED_SHARE, _LOG_A_PREFIX = log(0.02), -2.0, -4.0
_LONGEST_LOAN_ENDING = 5
_MOST_RELATIVES = 4
_LARGE_WORKSPACE = 20_000

Strengths = dict[str, float]
"""The strength of each piece of evidence, by the id of its weight."""


class Assessment(NamedTuple):
    """What can be said of a word from its letters alone."""

    candidates: tuple[Candidate, ...]
    log_term: float
    log_attested: float
    strengths: Strengths


class WorkspaceWords(NamedTuple):
    """In how many files each folded word occurs, and those words in order."""

    usage: Usage = Usage({}, 0)
    in_order: Sequence[str] = ()

    @staticmethod
    def of(files: Mapping[str, int]) -> "WorkspaceWords":
        return WorkspaceWords(Usage(dict(files), sum(files.values())), sorted(files))


class Occurrence(NamedTuple):
    """A word as it is written at one place. `clues` are ids of weights: what the caller saw there."""

    written: str
    starts_sentence: bool = True
    clues: tuple[str, ...] = ()


class HunspellJudge:
    """Judges and corrects the words of one language. `words` are also offered as fixes, and `banned` ones never."""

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

    def suggest(self, written: str, starts_sentence: bool = True, limit: int = 5) -> list[Suggestion]:
        """The best fixes of a word that the dictionary rejects, in its case and with their posteriors."""
        place = Occurrence(written, starts_sentence)
        weighed = self._weigh(self._corrector.candidates(fold(written)), place)
        if not weighed or weighed[0][1] < _LOG_OF_NO_FIX:
            return []
        total = _log_sum(score for _, score in weighed)
        model = written if written.isupper() else written[0] + written[1:].lower()
        fixes = [
            Suggestion(self._corrector.as_written(fix, model), exp(score - total)) for fix, score in weighed
        ]
        return [fix for fix in fixes if fix.word != written][:limit]

    def probability(self, place: Occurrence, assessment: Assessment | None = None) -> float:
        """That a word which the dictionary rejects is a typo."""
        return logistic(sum(self.reasons(place, assessment).values()))

    def reasons(self, place: Occurrence, assessment: Assessment | None = None) -> dict[str, float]:
        """What each piece of evidence adds to the log odds of a typo."""
        weights = shipped_weights(MODEL)
        strengths = self.strengths(place, assessment or self.assess(fold(place.written)))
        return {name: strength * weights[name] for name, strength in strengths.items()}

    def assess(self, word: str) -> Assessment:
        """The slow part of a verdict, which depends on the folded word alone."""
        speller, english = self.speller, Lexicon.shipped()
        coinage, scripts = speller.coinage(word), scripts_of(word)
        as_english = as_derived = -inf
        if word.isascii():
            story = TermStory(english).explain(word)
            as_english = _LOG_ENGLISH_SHARE + story.letters
            as_derived = _LOG_ENGLISH_SHARE + max(story.compound - 1, story.derivation - 4)
        as_loan = self._as_loan(word)
        log_term = _log_sum((*coinage, as_english, as_derived, as_loan), -inf)
        log_attested = speller.frequent.log_frequency(word) if speller.has_frequencies else -inf
        if speller.knows_as_listed(word):
            log_attested = -inf  # The list counts its right spelling.
        strengths = {
            "prior": 1.0,
            "compound": exp(coinage.compound - log_term),
            "inflection": exp(coinage.inflection - log_term),
            "english-letters": exp(as_english - log_term),
            "english-parts": exp(as_derived - log_term),
            "loan": exp(as_loan - log_term),
            "odd-letters": _clipped(-coinage.letters / (len(word) + 1) - 2, 0, 2),
            "short": _clipped(7 - len(word), 0, 4),
            "long": _clipped(len(word) - 7, 0, 8),
            "other-script": speller.lookups.script not in scripts,
            "look-alikes": bool(in_one_script(word)),
            "mixed-scripts": len(scripts) > 1,
            "short-list": speller.log_rarest_listed > -15 or not speller.has_frequencies,
            "attested": log_attested > -inf,
            "attested-often": _clipped(log_attested + 17, 0, 6),
            "attested-relatives": self._attested_relatives(word),
            "english-misspelling": len(word) > 5 and english.is_misspelling(word),
            "english-packages": log2(english.packages_using(word) or 1),
        }
        candidates = self._corrector.candidates(word, thorough=False)
        return Assessment(
            candidates, log_term, log_attested, {k: float(v) for k, v in strengths.items() if v}
        )

    def log_typo(self, place: Occurrence, assessment: Assessment) -> float:
        """ln P(word), if it is a slip for a word of this language."""
        return _log_sum(score for _, score in self._weigh(assessment.candidates, place))

    def strengths(self, place: Occurrence, assessment: Assessment) -> Strengths:
        word = fold(place.written)
        weighed = self._weigh(assessment.candidates, place)
        log_typo = _log_sum(score for _, score in weighed)
        odds = log_typo - max(assessment.log_term, _LOG_IMPOSSIBLE + 10)
        strengths = assessment.strengths | dict.fromkeys(place.clues, 1.0)
        strengths |= self._spread(word, weighed[0][0] if weighed else "")
        strengths |= {
            "odds-for": _clipped(odds, 0, 12),
            "odds-against": _clipped(-odds, 0, 10),
            "likely-slip": _clipped(log_typo - _LOG_USUAL_TYPO, 0, 10),
            "unlikely-slip": _clipped(_LOG_USUAL_TYPO - log_typo, 0, 14),
            "commoner-than-its-slips": _clipped(assessment.log_attested - log_typo + 5, 0, 8),
        }
        for fix, score in weighed[:3]:
            share = exp(score - log_typo)
            for name, strength in self._of_fix(word, fix, dict(assessment.candidates)[fix], place).items():
                strengths[name] = strengths.get(name, 0.0) + share * strength
        return {name: strength for name, strength in strengths.items() if strength}

    @cached_property
    def _corrector(self) -> Corrector:
        return Corrector(self.speller, self._words, self._banned)

    def _weigh(self, candidates: Iterable[Candidate], place: Occurrence) -> list[tuple[str, float]]:
        """The corrector knows only folded words, so a wrong capital joins their errors here."""
        is_lower = place.written.islower()
        has_capital = not (is_lower or place.starts_sentence or place.written.isupper())

        def with_case(fix: Candidate) -> Candidate:
            needs_capital = not self.speller.written(fix.word.partition(" ")[0]).islower()
            log_case = _LOG_CAPITAL_LOST * is_lower if needs_capital else _LOG_CAPITAL_ADDED * has_capital
            return Candidate(fix.word, fix.log_channel + log_case)

        return self._corrector.weigh(map(with_case, candidates), usage=self._workspace.usage)

    def _of_fix(self, word: str, fix: str, log_channel: float, place: Occurrence) -> Strengths:
        speller, (files, total) = self.speller, self._workspace.usage
        is_split, is_native = " " in fix, speller.knows(fix)
        uses = 0 if is_split else files.get(fix, 0)
        is_name = not (place.starts_sentence or place.written.islower())
        return {
            "fix-near": _clipped(log_channel + 6, 0, 5),
            "fix-far": _clipped(-log_channel - 6, 0, 10),
            "fix-accents": fix != word and bare(fix) == bare(word),
            "fix-capital": fix == word,
            "fix-split": is_split,
            "fix-english": not (is_split or is_native),
            "fix-unlisted": is_native and speller.frequent.log_frequency(fix) == -inf,
            "fix-ending": Prefix.similarity(bare(word), bare(fix)) >= len(word) - 2
            and bare(fix) != bare(word),
            "fix-beginning": bare(word)[:1] != bare(fix)[:1],
            "fix-loses-capital": is_name and speller.written(fix).islower(),
            "fix-in-workspace": min(log2(uses + 1), 3),
            "fix-not-in-workspace": (not uses) * min(total / _LARGE_WORKSPACE, 1.0),
        }

    def _spread(self, word: str, fix: str) -> Strengths:
        """A term has forms that the dictionary lacks too. So has a habitual misspelling, beside the right ones."""
        files, in_order = self._workspace.usage.files, self._workspace.in_order
        spread = log2(files.get(word) or 1)
        relatives = [other for other in forms_of(word, in_order) if not self.speller.knows(other)]
        slip = Prefix.similarity(word, fix)
        family = [other for other in forms_of(fix, in_order) if Prefix.similarity(other, fix) > slip]
        right = sum(files[other] for other in family if self.speller.knows(other)) + files.get(fix, 0) * (
            fix != word
        )
        wrong = sum(map(files.__getitem__, relatives))
        return {
            "other-files": min(spread, 2.0),
            "many-files": _clipped(spread - 2, 0, 3),
            "workspace-relatives": min(log2(1 + wrong), 4),
            "many-relatives": _clipped(len(relatives) - 1, 0, 3),
            "fix-relatives": min(log2(1 + right), 3),
            "fix-prevails": (wrong + spread > 0) * right / (right + wrong + files.get(word, 0) + 1),
        }

    def _attested_relatives(self, word: str) -> float:
        frequent = self.speller.frequent
        forms = forms_of(word.casefold(), frequent.words) if self.speller.has_frequencies else []
        closest = sorted(forms, key=lambda other: -Prefix.similarity(word, other))[:_MOST_RELATIVES]
        return sum(not self.speller.knows_as_listed(other) for other in closest) / _MOST_RELATIVES

    def _as_loan(self, word: str) -> float:
        """ln P(word) as an English word with this language's ending, and perhaps its prefix: hookami, gefetcht."""
        english, letters, best = Lexicon.shipped(), self.speller.letters, -inf
        for start in (0, 2):
            for end in range(max(len(word) - _LONGEST_LOAN_ENDING, start + 3), len(word)):
                for stem in filter(english.knows, (word[start:end], f"{word[start:end]}e")):
                    affixes = letters.log_probability(word, end) + _LOG_A_PREFIX * bool(start)
                    best = max(best, english.log_frequency(stem) + affixes)
        return best + _LOG_ENGLISH_SHARE + _LOG_INFLECTED_SHARE


def _clipped(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


def _log_sum(logs: Iterable[float], least: float = _LOG_IMPOSSIBLE) -> float:
    given = [*logs, least]
    most = max(given)
    return most + log(sum([exp(value - most) for value in given]))
