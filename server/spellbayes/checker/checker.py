"""Turns a reading of a text into findings, by the workspace's evidence."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from spellbayes.checker.clues import company_clues
from spellbayes.checker.document import Passage, Reading
from spellbayes.checker.findings import Finding, Kind
from spellbayes.checker.rules import Rules
from spellbayes.checker.sightings import Sighting
from spellbayes.checker.vocabulary import vocabulary_of
from spellbayes.syntax.tokens import HAN, unescaped
from spellbayes_lexicon.corrector import Corrector, Usage
from spellbayes_lexicon.verdict import NO_USAGE, TYPO_FROM, Assessment, Judge
from spellbayes_lexicon.words import Suggestion, fold, match_case

if TYPE_CHECKING:
    from spellbayes_lexicon.chinese import checker as chinese

_REMEMBERED = 1 << 12


class Evidence(NamedTuple):
    """What the saved files of a workspace say about its words."""

    usage: Usage = NO_USAGE
    chinese: "chinese.Usage | None" = None


class Checker:
    """Immutable but for its memory of recent answers: new rules or new evidence take a new checker."""

    def __init__(
        self, rules: Rules, evidence: Evidence | None = None, assessed: Mapping[str, Assessment] | None = None
    ) -> None:
        self.rules = rules
        self.evidence = evidence or Evidence()
        self.vocabulary = vocabulary_of(rules)
        self._corrector = _corrector(rules)
        self.judge = Judge(self._corrector, self.evidence.usage)
        assessed = assessed or {}
        self._assess = lru_cache(_REMEMBERED // 2)(lambda word: assessed.get(word) or self.judge.assess(word))
        self._probability = lru_cache(2 * _REMEMBERED)(self._weigh)
        self._finding = lru_cache(_REMEMBERED)(self._verdict)
        self.suggest = lru_cache(_REMEMBERED // 2)(self._suggest)
        self._chinese_typos: dict[str, list[chinese.Typo]] = {}

    def findings(self, reading: Reading) -> list[Finding]:
        """In the order of the text."""
        found = [
            finding
            for finding, (_, sighting) in zip(self.verdicts(reading), reading.sightings, strict=True)
            if finding.kind is Kind.TYPO or not sighting.is_mention
        ]
        if reading.passages:
            found += self._chinese_findings(reading.passages)
            found.sort(key=lambda finding: finding[:3])
        return found

    def verdicts(self, reading: Reading) -> list[Finding]:
        """One for each sighting, whether or not it is worth reporting."""
        lines = reading.lines
        return [self._finding(n, lines[n][seen.start : seen.end], seen) for n, seen in reading.sightings]

    def clues(self, sighting: Sighting) -> tuple[str, ...]:
        terms_nearby = sum(self._assess(word).log_odds < 0 for word in sighting.strangers)
        return sighting.clues + company_clues(terms_nearby)

    def suggestions(self, finding: Finding) -> Sequence[Suggestion]:
        """Best first. Finding them costs more than the verdict does, so it waits until they are wanted."""
        if finding.suggestions is not None or finding.sighting is None:
            return finding.suggestions or ()
        return self.suggest(finding.word, finding.sighting.left, finding.sighting.right)

    def likely_fix(self, word: str) -> str:
        """The best of the corrections that a folded word's verdict rests on: no further search is made."""
        weighed = self._corrector.weigh(self._assess(word).candidates, usage=self.evidence.usage)
        return self._corrector.as_written(weighed[0][0], word) if weighed else ""

    def knows(self, word: str) -> bool:
        if word in self.vocabulary.forbidden or fold(word) in self.vocabulary.forbidden:
            return False
        return self.chinese.knows(word) if HAN.search(word) else self.vocabulary.knows(fold(word))

    @cached_property
    def chinese(self) -> "chinese.ChineseChecker":
        from spellbayes_lexicon.chinese.checker import ChineseChecker  # only Chinese text pays for this

        return ChineseChecker(self.rules.words, self.rules.ignored, self.evidence.chinese)

    def _verdict(self, number: int, written: str, sighting: Sighting) -> Finding:
        start, end, word, role, left, right, *_ = sighting
        if entry := sighting.forbidden_entry:
            fixes = self._prescribed(entry, written)
            return Finding(number, start, end, written, Kind.TYPO, 1.0, role, sighting, fixes)
        probability = self._probability(word, left, right, self.clues(sighting))
        kind = Kind.TYPO if probability >= TYPO_FROM else Kind.UNKNOWN
        return Finding(number, start, end, written, kind, probability, role, sighting)

    def _weigh(self, word: str, left: str, right: str, clues: tuple[str, ...]) -> float:
        return self.judge.probability(word, self._assess(word), left, right, clues)

    def _suggest(self, word: str, left: str = "", right: str = "") -> Sequence[Suggestion]:
        if self.knows(word) and (fold(word) in self.vocabulary.listed or HAN.search(word)):
            return ()
        if HAN.search(word):
            return self.chinese.suggest(word, left, right)
        return self._corrector.suggest(unescaped(word), left, right, self.evidence.usage)

    def _prescribed(self, entry: str, written: str) -> Sequence[Suggestion] | None:
        fixes = self.vocabulary.forbidden[entry]
        cased = [match_case(written, fix) if entry == entry.lower() else fix for fix in fixes]
        return [Suggestion(fix, 1 / len(fixes)) for fix in cased] or None

    def _chinese_findings(self, passages: Sequence[Passage]) -> Iterator[Finding]:
        from spellbayes_lexicon.chinese.checker import NEAR_CERTAIN

        known = self._chinese_typos
        if len(known) > 2 * len(passages) + _REMEMBERED:
            self._chinese_typos = known = {
                p.checked: known[p.checked] for p in passages if p.checked in known
            }
        new = list({passage.checked for passage in passages} - known.keys())
        known.update(zip(new, self.chinese.check(new), strict=True))
        for passage in passages:
            if not (known[passage.checked] or self.vocabulary.forbidden_chinese):
                continue
            banned = list(self._forbidden_chinese(passage))
            yield from banned
            for start, end, probability, suggestions in known[passage.checked]:
                if not any(other.start < end and start < other.end for other in banned):
                    yield _in_passage(
                        passage, start, end, probability, suggestions, probability >= NEAR_CERTAIN
                    )

    def _forbidden_chinese(self, passage: Passage) -> Iterator[Finding]:
        for entry in self.vocabulary.forbidden_chinese:
            at = -len(entry)
            while (at := passage.checked.find(entry, at + len(entry))) >= 0:
                yield _in_passage(
                    passage, at, at + len(entry), 1.0, self._prescribed(entry, entry) or (), True
                )


def _in_passage(
    passage: Passage, start: int, end: int, probability: float, fixes: Sequence[Suggestion], is_sure: bool
) -> Finding:
    role = passage.spans[bisect_right(passage.spans, start, key=lambda span: span.start) - 1].role
    word = passage.checked[start:end]
    return Finding(passage.line, start, end, word, Kind.TYPO, probability, role, None, fixes, is_sure)


@lru_cache(maxsize=16)
def _corrector(rules: Rules) -> Corrector:
    vocabulary = vocabulary_of(rules)
    return Corrector(vocabulary.lexicon, sorted(rules.words), vocabulary.forbidden)
