"""Words and phrases that the settings forbid."""

from collections.abc import Iterator, Mapping, Sequence, Set
from typing import NamedTuple
from zlib import crc32

from spellbayes.detectors.findings import Advice, Explanation, Finding, Kind, Rule, correction_message
from spellbayes.detectors.policy import Policy
from spellbayes.detectors.protocol import Detector, Leads, Line
from spellbayes.detectors.vocabulary import vocabulary_of
from spellbayes.text.paragraphs import Paragraph, words_of
from spellbayes.text.raw import RawText
from spellbayes.text.spans import Span
from spellbayes.text.tokens import tokens, unescaped
from spellbayes_lexicon.words import Suggestion, match_case

FORBIDDEN = Rule(
    "forbidden",
    "A word or phrase that the project's settings forbid",
    "Use the replacement that the settings prescribe, or take the entry off their list.",
    needs_context=False,
)
_HEADLINE = "forbidden by the settings"


class Match(NamedTuple):
    """Where a forbidden entry stands in a line."""

    span: Span
    entry: str


class Forbidden(Detector[Match]):
    """Entries with Latin words match whole words. Those in other scripts match wherever their letters stand."""

    name = "forbidden"
    rules = (FORBIDDEN,)
    reads_every_language = True

    @classmethod
    def screen_key(cls, policy: Policy) -> str:
        entries = "\n".join(vocabulary_of(policy).forbidden) if policy.forbidden else ""
        return entries and f"{cls.name} {crc32(entries.encode(errors='replace'))}"

    def screen(self, texts: Sequence[RawText]) -> list[Leads]:
        vocabulary = vocabulary_of(self.policy)
        leads = []
        for raw in texts:
            held = [entry for entry in vocabulary.forbidden_without_words if entry in raw.text]
            lines = {n: line for entry in held for n, line in enumerate(raw.lines) if entry in line}
            leads.append(Leads(" ".join(vocabulary.forbidden_words & raw.words), lines))
        return leads

    def read(self, line: Line, words: Set[str]) -> list[Match]:
        vocabulary = vocabulary_of(self.policy)
        found: list[Match] = []
        for paragraph, own in zip(line.paragraphs, words_of(line.text, line.paragraphs).checked, strict=True):
            if paragraph.role in self.policy.roles:
                forbidden = filter(None, (vocabulary.forbids(line.text, token) for token in own))
                found += [Match(Span(start, end, paragraph.role), entry) for entry, start, end in forbidden]
                found += self._by_letters(paragraph)
        matches: list[Match] = []
        for match in sorted(found, key=lambda match: (match.span.start, -match.span.end)):
            if not matches or matches[-1].span.end <= match.span.start:
                matches.append(match)
        return matches

    def judge(self, notes: Sequence[tuple[int, Match]], lines: Mapping[int, str]) -> Iterator[Finding]:
        for number, (span, entry) in notes:
            yield self.finding(number, span, lines[number][span.start : span.end], FORBIDDEN, 1.0, entry)

    def advise(self, finding: Finding) -> Advice:
        fixes = self._fixes(finding.note, finding.word)
        if not fixes:
            return Advice(f'"{finding.word}" is not allowed here')
        is_prescribed = len(vocabulary_of(self.policy).forbidden[finding.note]) == 1
        return Advice(correction_message(finding.word, fixes), fixes, is_safe=is_prescribed)

    def explain(self, finding: Finding) -> Explanation:
        return self._explanation(finding.note, finding.word)

    def look_up(self, word: str, left: str, right: str) -> Explanation | None:
        vocabulary, line = vocabulary_of(self.policy), left + word + right
        if word in vocabulary.forbidden:
            return self._explanation(word, word)
        for token in tokens(line):
            if token.start == len(left) and (forbidden := vocabulary.forbids(line, token)):
                entry, start, end = forbidden
                return self._explanation(entry, line[start:end])
        return None

    def _by_letters(self, paragraph: Paragraph) -> Iterator[Match]:
        for entry in vocabulary_of(self.policy).forbidden_without_words:
            for start, end, role in paragraph.spans:
                while (at := paragraph.line.find(entry, start, end)) >= 0:
                    start = at + len(entry)
                    yield Match(Span(at, start, role), entry)

    def _explanation(self, entry: str, written: str) -> Explanation:
        return Explanation(written, _HEADLINE, (), self._fixes(entry, written), Kind.TYPO, 1.0)

    def _fixes(self, entry: str, written: str) -> Sequence[Suggestion]:
        vocabulary = vocabulary_of(self.policy)
        fixes = vocabulary.forbidden[entry]
        if not fixes and entry not in vocabulary.forbidden_without_words:
            return vocabulary.corrector.suggest(unescaped(written))
        cased = [match_case(written, fix) if entry == entry.lower() else fix for fix in fixes]
        return [Suggestion(fix, 1 / len(fixes)) for fix in cased]
