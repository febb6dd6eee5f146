"""Judges each unknown English word: a typo, or a name or term."""

import re
from collections.abc import Callable, Mapping, Sequence, Set
from functools import cached_property, lru_cache

from spellbayes.detectors.findings import (
    Advice,
    Explanation,
    Finding,
    Kind,
    Rule,
    correction_message,
    odds_headline,
    unknown_message,
)
from spellbayes.detectors.protocol import Detector, Leads, Line
from spellbayes.detectors.spelling.clues import IN_A_SENTENCE, company_clues
from spellbayes.detectors.spelling.sightings import Sighting, sightings_in, text_around, with_file_clues
from spellbayes.detectors.vocabulary import Vocabulary, could_be_flagged, is_unusual, vocabulary_of
from spellbayes.text.raw import RawText
from spellbayes.text.spans import Role
from spellbayes.text.tokens import Token, unescaped
from spellbayes_lexicon.corrector import Usage
from spellbayes_lexicon.verdict import NO_USAGE, TYPO_FROM, Assessment, Judge
from spellbayes_lexicon.words import Suggestion, fold

SPELLING = Rule(
    "spelling",
    "A word that no dictionary has",
    "Apply the correction. If the word is a name or term, add it to .spellbayes-words.txt.",
    needs_context=False,
)
_REMEMBERED = 1 << 12
_WORTH_TELLING = 0.3
_MOST_REASONS = 6
_NEAR_CERTAIN = 0.99
_PREFIXED = re.compile(r"(un|re|de|non|pre|sub|mis)(.{4,})")
_SUFFIXED = re.compile(r"(.{4,}?)(?:s|ed|ing|er|able)")


class Spelling(Detector[Sighting]):
    """Its leads are the words that some dialect does not know, and its evidence is how many files hold each."""

    name = "spelling"
    rules = (SPELLING,)

    def screen(self, texts: Sequence[RawText]) -> list[Leads]:
        return [Leads(" ".join(filter(is_unusual, raw.words)), tally=(len(raw.words),)) for raw in texts]

    @staticmethod
    def gather(leads: Mapping[str, Leads], usage: Usage) -> Usage:
        return usage

    def assess(self, words: Sequence[str]) -> list[Assessment | None]:
        return [self.verdicts.assess(word) if self._vocabulary.is_unknown(word) else None for word in words]

    def is_suspect(self, word: str, typos_only: bool) -> bool:
        if not typos_only or self.policy.fail_from < TYPO_FROM:
            return self._vocabulary.is_unknown(word)
        assessment = self._assessed[word]
        return assessment is not None and self.verdicts.could_be_typo(word, assessment.log_odds)

    def read(self, line: Line, words: Set[str]) -> list[Sighting]:
        return sightings_in(line, words, self._vocabulary)

    def judge(self, notes: Sequence[tuple[int, Sighting]], lines: Mapping[int, str]) -> list[Finding]:
        return [
            self._finding(number, lines[number], seen) for number, seen in with_file_clues(notes) if seen.span
        ]

    def advise(self, finding: Finding) -> Advice:
        sighting, line = finding.note
        fixes = self._suggest(finding.word, *text_around(sighting, line))
        if finding.kind is Kind.UNKNOWN:
            return Advice(unknown_message(finding), fixes)
        is_safe = min(
            finding.probability, fixes[0].probability if fixes else 0
        ) >= _NEAR_CERTAIN and not self._may_be_coined(sighting.word, fold(fixes[0].word))
        return Advice(correction_message(finding.word, fixes), fixes, is_safe)

    def explain(self, finding: Finding) -> Explanation:
        return self._explanation(finding.word, finding.note[0], self.advise(finding).suggestions)

    def look_up(self, word: str, left: str, right: str) -> Explanation:
        vocabulary, folded = self._vocabulary, fold(unescaped(word))
        if folded in vocabulary.listed and not vocabulary.lexicon.knows(folded):
            return Explanation(word, "in your word lists", is_known=True)
        fixes = () if folded in vocabulary.listed else self._suggest(word, left, right)
        if vocabulary.lexicon.knows(folded):
            headline = "in the dictionary" + ", as a name" * vocabulary.lexicon.is_name(folded)
            return Explanation(word, headline, (), fixes, is_known=True)
        if not could_be_flagged(folded):
            return Explanation(word, "too short to judge", (), fixes)
        if vocabulary.explains(left + word + right, Token(len(left), len(left) + len(word), folded)):
            return Explanation(word, "part of a known name or phrase", (), fixes)
        return self._explanation(word, Sighting(folded, clues=IN_A_SENTENCE), fixes)

    def likely_fix(self, word: str) -> str:
        """The best of the corrections that a folded word's verdict rests on: no further search is made."""
        corrector = self._vocabulary.corrector
        weighed = corrector.weigh(self._assess(word).candidates, usage=self.evidence)
        return corrector.as_written(weighed[0][0], word) if weighed else ""

    @cached_property
    def verdicts(self) -> Judge:
        return Judge(self._vocabulary.corrector, self.evidence or NO_USAGE)

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return vocabulary_of(self.policy)

    @cached_property
    def _assess(self) -> Callable[[str], Assessment]:
        return lru_cache(_REMEMBERED // 2)(
            lambda word: self._assessed.get(word) or self.verdicts.assess(word)
        )

    @cached_property
    def _suggest(self) -> Callable[[str, str, str], Sequence[Suggestion]]:
        def suggest(word: str, left: str, right: str) -> Sequence[Suggestion]:
            return self._vocabulary.corrector.suggest(
                unescaped(word), left, right, self.evidence, hurried=self.policy.is_hurried
            )

        return lru_cache(_REMEMBERED // 2)(suggest)

    @cached_property
    def _probability(self) -> Callable[[Sighting], float]:
        def probability(seen: Sighting) -> float:
            assessment = self._assess(seen.word)
            return self.verdicts.probability(seen.word, assessment, seen.left, seen.right, self.clues(seen))

        return lru_cache(2 * _REMEMBERED)(probability)

    @cached_property
    def _finding(self) -> Callable[[int, str, Sighting], Finding]:
        def finding(number: int, line: str, seen: Sighting) -> Finding:
            assert seen.span
            written = line[seen.span.start : seen.span.end]
            # The capitals of a part of a name come from its place in the name.
            entry = written.lower() if seen.span.role is Role.IDENTIFIER else unescaped(written)
            probability = self._probability(seen)
            return self.finding(
                number,
                seen.span,
                written,
                SPELLING,
                probability,
                (seen, line),
                entry=entry,
                is_echo=seen.is_echo,
            )

        return lru_cache(_REMEMBERED)(finding)

    def clues(self, sighting: Sighting) -> tuple[str, ...]:
        terms_nearby = sum(self._assess(word).log_odds < 0 for word in sighting.unknown_nearby)
        return sighting.clues + company_clues(terms_nearby)

    def _explanation(self, written: str, seen: Sighting, fixes: Sequence[Suggestion]) -> Explanation:
        weights = self.verdicts.reasons(seen.word, seen.left, seen.right, self.clues(seen))
        strongest = sorted(weights.items(), key=lambda reason: -abs(reason[1]))[:_MOST_REASONS]
        reasons = [
            f"{'for' if weight > 0 else 'against'} a typo ({weight:+.1f}): {reason}"
            for reason, weight in strongest
            if abs(weight) >= _WORTH_TELLING
        ]
        probability = self._probability(seen)
        verdict = self.kind_of(probability), probability
        return Explanation(written, odds_headline(*verdict), reasons, fixes, *verdict)

    def _may_be_coined(self, word: str, correction: str) -> bool:
        """Whether it reads as a known word with an affix, and the correction says something else: unstall."""
        knows, listed = self._vocabulary.lexicon.knows, self._vocabulary.listed
        prefixed, suffixed = _PREFIXED.fullmatch(word), _SUFFIXED.fullmatch(word)
        if (prefixed and prefixed[2] in listed) or (suffixed and suffixed[1] in listed):
            return True
        if prefixed and knows(prefixed[2]) and not correction.startswith(prefixed[1]):
            return True
        return bool(suffixed and knows(suffixed[1]) and not correction.startswith(suffixed[1][:-1]))
