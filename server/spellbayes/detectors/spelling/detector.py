"""Judges each unknown English word: a typo, or a name or term."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from functools import cached_property, lru_cache
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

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
from spellbayes.detectors.spelling.care import Care, care_of
from spellbayes.detectors.spelling.certainty import is_near_certain
from spellbayes.detectors.spelling.sightings import (
    FileUse,
    Sighting,
    by_word,
    in_file,
    sightings_in,
    text_around,
)
from spellbayes.detectors.vocabulary import Vocabulary, could_be_flagged, is_unusual, vocabulary_of
from spellbayes.text.raw import RawText
from spellbayes.text.spans import Role
from spellbayes.text.tokens import Token, unescaped
from spellbayes_lexicon.corrector import Corrector, Usage
from spellbayes_lexicon.lexicon import Lexicon
from spellbayes_lexicon.verdict import LONG_MISSPELLING, Assessment, Judge, Surroundings
from spellbayes_lexicon.words import TYPO_FROM, Suggestion, fold

SPELLING = Rule(
    "spelling",
    "A word that no dictionary has",
    "Apply the correction. If the word is a name or term, add it to .spellbayes-words.txt.",
    needs_context=False,
)
_REMEMBERED = 1 << 12
_PLACE = attrgetter("line", "start")
_WORTH_TELLING = 0.3
_MOST_REASONS = 6


class _Grounds(NamedTuple):
    paths: Sequence[str]
    words: Sequence[str]
    fixes: str
    """With spaces between them."""


class Spelling(Detector[Sighting]):
    """Its leads are the words that some dialect does not know, and its evidence is a `Care`."""

    name = "spelling"
    rules = (SPELLING,)
    _last_notes: Mapping[int, tuple[int, Sighting]] = {}
    """By identity, which is far quicker to compare. A line that is read again gets new notes."""
    _last_judged: Mapping[str, tuple[object, list[Finding]]] = {}

    def screen(self, texts: Sequence[RawText]) -> list[Leads]:
        leads = []
        for raw in texts:
            unusual = set(filter(is_unusual, raw.words))
            listed = set(filter(_is_long_misspelling, unusual))
            words = " ".join([*listed, *(unusual - listed)])
            leads.append(Leads(words, tally=(len(raw.words), len(unusual), len(listed))))
        return leads

    @staticmethod
    def gather(leads: Mapping[str, Leads], usage: Usage) -> Care:
        return care_of(leads, usage)

    def assess(self, words: Sequence[str]) -> list[Assessment | None]:
        return [self.verdicts.assess(word) if self._vocabulary.is_unknown(word) else None for word in words]

    def is_suspect(self, word: str, typos_only: bool) -> bool:
        if not typos_only or self.policy.fail_from < TYPO_FROM:
            return self._vocabulary.is_unknown(word)
        return self.most_uses(word) > 0

    def most_uses(self, word: str) -> float:
        if self.policy.fail_from < TYPO_FROM:
            return math.inf
        return self.verdicts.most_uses(word, assessment) if (assessment := self._assessed[word]) else 0

    def read(self, line: Line, words: Set[str]) -> list[Sighting]:
        return sightings_in(line, words, self._vocabulary)

    def judge(self, notes: Sequence[tuple[int, Sighting]], lines: Mapping[int, str]) -> list[Finding]:
        # A key changes the notes of a word or two, and a word's verdicts depend on its own notes alone.
        known, latest = self._last_notes, dict(zip(map(id, notes), notes, strict=True))
        changed = (known.get(key) or latest[key] for key in known.keys() ^ latest.keys())
        touched, now = {seen.word for _, seen in changed}, dict(self._last_judged)
        before = {word: now.pop(word) for word in touched & now.keys()}
        for word, own in by_word([note for note in notes if note[1].word in touched]).items():
            given = own, [lines[number] for number, _ in own]
            is_same = word in before and before[word][0] == given
            now[word] = before[word] if is_same else (given, self._judge_word(own, lines))
        self._last_notes, self._last_judged = latest, now
        return sorted(chain.from_iterable([findings for _, findings in now.values()]), key=_PLACE)

    def advise(self, finding: Finding) -> Advice:
        seen, _, line = finding.note
        fixes = self._suggest(finding.word, *text_around(seen, line))
        if finding.kind is Kind.UNKNOWN:
            return Advice(unknown_message(finding), fixes)
        is_safe = is_near_certain(seen.word, finding.probability, fixes, self._vocabulary)
        return Advice(correction_message(finding.word, fixes), fixes, is_safe)

    def explain(self, finding: Finding) -> Explanation:
        seen, use, _ = finding.note
        return self._explanation(finding.word, seen, use, self.advise(finding).suggestions)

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
        return self._explanation(word, Sighting(folded), FileUse(), fixes)

    def grounds(self, notes: Sequence[tuple[int, Sighting]], advised: Iterable[Finding]) -> _Grounds:
        words = sorted({seen.word for _, seen in notes})
        fixes = {fix for word in words for fix, _ in self.assessment(word).candidates or ()}
        for word in words:
            if self.verdicts.terms_near(word):
                fixes.update(fix for fix, _ in self.verdicts.corrections(word, self.assessment(word)))
        for finding in advised:
            word = finding.note[0].word
            fixes.update(fix for fix, _ in self._corrector(word).candidates(word))
        paths = sorted({seen.path for _, seen in notes if seen.span})
        return _Grounds(paths, words, " ".join(sorted({*" ".join(fixes).split()})))

    def evidence_on(self, grounds: _Grounds) -> object:
        care = self._care
        return (
            [
                care.rate,
                *care.rates_by_kind.values(),
                care.usage.total,
                *map(care.tallies.get, grounds.paths),
            ],
            list(map(self.verdicts.evidence_on, grounds.words)),
            list(map(care.usage.files.get, grounds.fixes.split())),
        )

    def likely_fix(self, word: str) -> str:
        """The best of the corrections that a folded word's verdict rests on: no further search is made."""
        weighed = self.verdicts.corrections(word, self.assessment(word))
        return self._vocabulary.corrector.as_written(weighed[0][0], word) if weighed else ""

    def assessment(self, word: str) -> Assessment:
        return self._assessed.get(word) or _assessor(self._vocabulary.lexicon)(word)

    def probability(self, seen: Sighting, use: FileUse) -> float:
        word, assessment = seen.word, self.assessment(seen.word)
        if use.uses > self.verdicts.most_uses(word, assessment):
            return self.verdicts.probability_if_cleared(word, assessment)
        return self.verdicts.probability(
            word, assessment, seen.left, seen.right, self.surroundings(seen, use)
        )

    def surroundings(self, seen: Sighting, use: FileUse) -> Surroundings:
        file = self._care.of_file(seen.path, seen.in_prose_file, _is_long_misspelling(seen.word))
        file = file._replace(
            places=use.places, contexts=use.contexts, code_uses=use.code_uses, is_defined=use.is_defined
        )
        return Surroundings(seen.clues, file, seen.nearby.split(), use.uses)

    @cached_property
    def verdicts(self) -> Judge:
        return Judge(self._vocabulary.corrector, self._care.usage, self._care.established.split())

    @cached_property
    def _care(self) -> Care:
        return self.evidence or Care()

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return vocabulary_of(self.policy)

    def _judge_word(self, notes: Sequence[tuple[int, Sighting]], lines: Mapping[int, str]) -> list[Finding]:
        # A name that other files hold too may well be defined in one of them.
        is_spread = self._care.usage.files.get(notes[0][1].word, 0) > 1
        return [
            self._finding(number, lines[number], seen, use)
            for number, seen, use in in_file(notes)
            if not (seen.clues.in_use and is_spread)
        ]

    def _corrector(self, word: str) -> Corrector:
        return self._vocabulary.corrector_with(self.verdicts.terms_near(word))

    @cached_property
    def _suggest(self) -> Callable[[str, str, str], Sequence[Suggestion]]:
        def suggest(word: str, left: str, right: str) -> Sequence[Suggestion]:
            return self._corrector(fold(word)).suggest(
                unescaped(word), left, right, self._care.usage, hurried=self.policy.is_hurried
            )

        return lru_cache(_REMEMBERED // 2)(suggest)

    @cached_property
    def _probability(self) -> Callable[[Sighting, FileUse], float]:
        return lru_cache(_REMEMBERED)(self.probability)  # A new line moves findings, but changes none.

    def _finding(self, number: int, line: str, seen: Sighting, use: FileUse) -> Finding:
        assert seen.span
        written = line[seen.span.start : seen.span.end]
        # The capitals of a part of a name come from its place in the name.
        entry = written.lower() if seen.span.role in (Role.IDENTIFIER, Role.MENTION) else unescaped(written)
        probability, note = self._probability(seen, use), (seen, use, line)
        return self.finding(
            number, seen.span, written, SPELLING, probability, note, entry=entry, is_echo=use.is_echo
        )

    def _explanation(
        self, written: str, seen: Sighting, use: FileUse, fixes: Sequence[Suggestion]
    ) -> Explanation:
        weights = self.verdicts.reasons(seen.word, seen.left, seen.right, self.surroundings(seen, use))
        strongest = sorted(weights.items(), key=lambda reason: -abs(reason[1]))[:_MOST_REASONS]
        reasons = [
            f"{'for' if weight > 0 else 'against'} a typo ({weight:+.1f}): {reason}"
            for reason, weight in strongest
            if abs(weight) >= _WORTH_TELLING
        ]
        probability = self.probability(seen, use)
        verdict = self.kind_of(probability), probability
        return Explanation(written, odds_headline(*verdict), reasons, fixes, *verdict)


@lru_cache(maxsize=4)
def _assessor(lexicon: Lexicon) -> Callable[[str], Assessment]:
    """An assessment depends on no setting and no evidence, so it outlives a change of either."""
    return lru_cache(_REMEMBERED // 2)(Judge(Corrector(lexicon)).assess)


@lru_cache(_REMEMBERED)
def _is_long_misspelling(word: str) -> bool:
    return len(word) >= LONG_MISSPELLING and Lexicon.shipped().is_misspelling(word)
