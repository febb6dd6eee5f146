"""Words that a directive forbids in its own file."""

from collections.abc import Iterator, Mapping, Sequence, Set
from typing import NamedTuple

from spellbayes.detectors.findings import Advice, Explanation, Finding, Kind, correction_message
from spellbayes.detectors.forbidden import FORBIDDEN
from spellbayes.detectors.protocol import Detector, Leads, Line
from spellbayes.detectors.vocabulary import vocabulary_of
from spellbayes.text.directives import ARROW
from spellbayes.text.paragraphs import words_of
from spellbayes.text.raw import RawText
from spellbayes.text.spans import Span
from spellbayes.text.tokens import unescaped
from spellbayes_lexicon.words import Suggestion, match_case


class FlaggedWord(NamedTuple):
    """Where one stands in a line, with the fix that its directive prescribes, if any."""

    span: Span
    fix: str


class Flagged(Detector[FlaggedWord]):
    """Its leads are the flagged words that a text holds, and each `word->fix` among its entries."""

    name = "flagged"
    rules = ()  # It reports under the rule of words that the settings forbid.
    reads_every_language = True

    def screen(self, texts: Sequence[RawText]) -> list[Leads]:
        return [
            Leads(" ".join(sorted({*raw.flagged, *(entry.partition(ARROW)[0] for entry in raw.flagged)})))
            for raw in texts
        ]

    def read(self, line: Line, words: Set[str]) -> list[FlaggedWord]:
        fixes = {word: fix for word, _, fix in (entry.partition(ARROW) for entry in sorted(words))}
        return [
            FlaggedWord(Span(start, end, paragraph.role), fixes[word])
            for paragraph, own in zip(
                line.paragraphs, words_of(line.text, line.paragraphs).checked, strict=True
            )
            for start, end, word in own
            if word in fixes and paragraph.role in self.policy.roles
        ]

    def judge(self, notes: Sequence[tuple[int, FlaggedWord]], lines: Mapping[int, str]) -> Iterator[Finding]:
        for number, (span, fix) in notes:
            yield self.finding(number, span, lines[number][span.start : span.end], FORBIDDEN, 1.0, fix)

    def advise(self, finding: Finding) -> Advice:
        if finding.note:
            fixes: Sequence[Suggestion] = [Suggestion(match_case(finding.word, finding.note), 1.0)]
        elif not (fixes := vocabulary_of(self.policy).corrector.suggest(unescaped(finding.word))):
            return Advice(f'"{finding.word}" is not allowed here')
        return Advice(correction_message(finding.word, fixes), fixes, is_safe=bool(finding.note))

    def explain(self, finding: Finding) -> Explanation:
        fixes = self.advise(finding).suggestions
        return Explanation(finding.word, "forbidden by a directive of this file", (), fixes, Kind.TYPO, 1.0)
