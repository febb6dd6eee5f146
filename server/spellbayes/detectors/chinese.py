"""Mistyped Chinese. Only a text with Han characters pays for loading its models."""

import re
from collections.abc import Iterator, Mapping, Sequence, Set
from functools import cache, cached_property
from itertools import compress, count
from operator import not_
from typing import TYPE_CHECKING, NamedTuple

from spellbayes.detectors.findings import (
    Advice,
    Explanation,
    Finding,
    Kind,
    Rule,
    correction_message,
    odds_headline,
)
from spellbayes.detectors.policy import Policy
from spellbayes.detectors.protocol import Detector, Leads, Line
from spellbayes.text.raw import RawText
from spellbayes.text.spans import Role, Span
from spellbayes_lexicon.corrector import Usage
from spellbayes_lexicon.words import HAN_RANGE

if TYPE_CHECKING:
    from spellbayes_lexicon.chinese import checker as chinese

CHINESE = Rule(
    "chinese",
    "A Chinese word that another one explains far better",
    "Apply the correction. If the word is a term of the project, add it to .spellbayes-words.txt.",
)
_REMEMBERED = 1 << 12
_WHY = {  # by `TypoReason`, whose module loads numpy
    "sounds like": "the two sound alike",
    "looks like": "the two look alike",
    "doubled": "part of it is typed twice",
    "swapped": "two characters are swapped",
}


class Passage(NamedTuple):
    """The part of a paragraph in one line, with spaces in the place of all that is not checked."""

    start: int
    role: Role
    checked: str


class Chinese(Detector[Passage]):
    """Chinese has no spaces to mark an unknown word, so every line with a Han character is a lead."""

    name = "chinese"
    rules = (CHINESE,)
    reads_every_language = True

    @classmethod
    def screen_key(cls, policy: Policy) -> str:
        return cls.name * policy.chinese

    def screen(self, texts: Sequence[RawText]) -> list[Leads]:
        return [Leads() if raw.text.isascii() else Leads(lines=_han_lines(raw)) for raw in texts]

    @staticmethod
    def gather(leads: Mapping[str, Leads], usage: Usage) -> "chinese.Usage":
        from spellbayes_lexicon.chinese import checker as chinese

        return chinese.Usage.of(["\n".join(own.lines.values()) for own in leads.values()])

    def read(self, line: Line, words: Set[str]) -> list[Passage]:
        passages = (
            Passage(p.start, p.role, p.checked) for p in line.paragraphs if p.role in self.policy.roles
        )
        return [passage for passage in passages if _han().search(passage.checked)]

    def judge(self, notes: Sequence[tuple[int, Passage]], lines: Mapping[int, str]) -> Iterator[Finding]:
        known, texts = self._typos, {passage.checked for _, passage in notes}
        if len(known) > 2 * len(texts) + _REMEMBERED:
            self._typos = known = {text: known[text] for text in known.keys() & texts}
        if new := list(texts - known.keys()):
            known.update(zip(new, self._checker.check(new), strict=True))
        for number, (offset, role, text) in notes:
            for typo in known[text]:
                span, word = Span(offset + typo.start, offset + typo.end, role), text[typo.start : typo.end]
                entry = word if len(word) > 1 else ""  # a list protects no single character
                yield self.finding(number, span, word, CHINESE, typo.probability, typo, entry=entry)

    def advise(self, finding: Finding) -> Advice:
        typo = finding.note
        return Advice(
            f"{correction_message(finding.word, typo.suggestions)}: {_WHY[typo.reason]}", typo.suggestions
        )

    def explain(self, finding: Finding) -> Explanation:
        verdict = finding.kind, finding.probability
        return Explanation(
            finding.word, odds_headline(*verdict), _reasons(finding.note), finding.note.suggestions, *verdict
        )

    def look_up(self, word: str, left: str, right: str) -> Explanation | None:
        if not _han().search(word):
            return None
        is_known = self._checker.knows(word)
        fixes = [] if is_known else self._checker.suggest(word, left, right)
        if typos := self._checker.check([word])[0]:
            worst = max(typos, key=lambda typo: typo.probability)
            fixes = fixes or self._checker.suggest(word, left, right)
            verdict = Kind.TYPO, worst.probability
            return Explanation(word, odds_headline(*verdict), _reasons(worst), fixes, *verdict)
        if is_known:
            is_listed = word in self.policy.words or word in self.policy.ignored
            return Explanation(
                word, "in your word lists" if is_listed else "in the dictionary", is_known=True
            )
        return Explanation(word, "not flagged: no other word explains it far better", (), fixes)

    @cached_property
    def _typos(self) -> "dict[str, list[chinese.Typo]]":
        return {}

    @cached_property
    def _checker(self) -> "chinese.ChineseChecker":
        from spellbayes_lexicon.chinese import checker as chinese

        return chinese.ChineseChecker(self.policy.words, self.policy.ignored, self.evidence)


def _reasons(typo: "chinese.Typo") -> list[str]:
    return [f'"{typo.suggestions[0].word}" suits its place far better, and {_WHY[typo.reason]}']


def _han_lines(raw: RawText) -> dict[int, str]:
    lines = raw.lines
    not_ascii = compress(count(), map(not_, map(str.isascii, lines)))
    return {number: lines[number] for number in not_ascii if _han().search(lines[number])}


@cache
def _han() -> re.Pattern[str]:
    return re.compile(f"[{HAN_RANGE}]")  # It takes milliseconds.
