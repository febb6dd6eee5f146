"""Judges each word that the dictionary of its paragraph's language rejects: a typo, or a name or term."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from functools import cached_property
from typing import TYPE_CHECKING

from spellbayes.detectors.findings import (
    Advice,
    Explanation,
    Finding,
    Kind,
    correction_message,
    unknown_message,
)
from spellbayes.detectors.policy import Policy
from spellbayes.detectors.protocol import Detector, Leads, Line
from spellbayes.detectors.spelling.detector import SPELLING
from spellbayes.text.raw import RawText
from spellbayes_lexicon.corrector import Usage

if TYPE_CHECKING:
    from spellbayes.detectors.hunspell.judging import Judging
    from spellbayes.detectors.hunspell.sightings import RejectedWord
    from spellbayes_lexicon.hunspell.assessment import HunspellAssessment
    from spellbayes_lexicon.hunspell.workspace_words import WorkspaceWords

_PAIR, _TAGGED = "+", ":"


class Hunspell(Detector["RejectedWord"]):
    """It is off, and imports nothing, unless the settings list a language other than English.

    The words of its leads are a text's pairs of endings as `left+right`, which the tally counts; then all its
    words; then those that will need a verdict again, as `tag:word`.
    """

    name = "hunspell"
    rules = ()  # It shares that of English.
    reads_every_language = True

    @classmethod
    def screen_key(cls, policy: Policy) -> str:
        return f"{cls.name} {policy.dictionaries!r}" if policy.dictionaries and not policy.is_hurried else ""

    def screen(self, texts: Sequence[RawText]) -> list[Leads]:
        from spellbayes.detectors.hunspell.screening import screened

        return [
            Leads(
                " ".join([*map(_PAIR.join, pairs), *words, *map(_TAGGED.join, rejected)]),
                lines,
                tuple(pairs.values()),
            )
            for words, rejected, pairs, lines in (screened(raw, self.policy.dictionaries) for raw in texts)
        ]

    @staticmethod
    def gather(leads: Mapping[str, Leads], usage: Usage) -> "WorkspaceWords":
        from spellbayes_lexicon.hunspell.workspace_words import WorkspaceWords

        files: Counter[str] = Counter()
        pairs: Counter[tuple[str, str]] = Counter()
        for own in leads.values():
            words = own.words.split()
            files.update(word for word in words[len(own.tally) :] if _TAGGED not in word)
            for pair, count in zip(words, own.tally, strict=False):
                left, _, right = pair.partition(_PAIR)
                pairs[left, right] += count
        return WorkspaceWords.of(files, pairs)

    def assess(self, words: Sequence[str]) -> "list[HunspellAssessment | None]":
        tagged = (word.partition(_TAGGED) for word in words)
        return [self.judging.assess(tag, word) if word else None for tag, _, word in tagged]

    def is_suspect(self, word: str, typos_only: bool) -> bool:
        return False  # Its leads name their lines.

    def read(self, line: Line, words: Set[str]) -> "list[RejectedWord]":
        from spellbayes.detectors.hunspell.sightings import sightings_in

        return [
            sighting
            for paragraph in line.paragraphs
            for dictionary in self.policy.dictionaries
            if paragraph.language == dictionary.tag and paragraph.role in self.policy.roles
            for sighting in sightings_in(paragraph, self.policy, dictionary)
        ]

    def judge(
        self, notes: "Sequence[tuple[int, RejectedWord]]", lines: Mapping[int, str]
    ) -> Iterator[Finding]:
        from spellbayes.detectors.hunspell.sightings import with_file_clues

        for number, sighting in with_file_clues(notes):
            tag, span, occurrence, _ = sighting
            written, probability = (
                lines[number][span.start : span.end],
                self.judging.probability(tag, occurrence),
            )
            yield self.finding(
                number,
                span,
                written,
                SPELLING,
                probability,
                sighting,
                entry=occurrence.written,
                is_english=False,
            )

    def advise(self, finding: Finding) -> Advice:
        fixes = self.judging.suggest(finding.note.tag, finding.note.occurrence)
        if finding.kind is Kind.UNKNOWN:
            return Advice(unknown_message(finding), fixes)
        is_safe = self.judging.is_safe(finding.note.tag, finding.note.occurrence)
        return Advice(correction_message(finding.word, fixes), fixes, is_safe)

    def explain(self, finding: Finding) -> Explanation:
        return self.judging.explanation(finding.note.tag, finding.note.occurrence)

    def look_up(self, word: str, left: str, right: str) -> Explanation | None:
        from spellbayes.detectors.hunspell.lone_words import look_up

        return look_up(word, left, right, self.policy, self.judging)

    def warm_up(self) -> None:
        for dictionary in self.policy.dictionaries:
            self.judging.assess(dictionary.tag, "warming")

    @cached_property
    def judging(self) -> "Judging":
        from spellbayes.detectors.hunspell.judging import Judging

        return Judging(
            self.policy, self.evidence, lambda *key: self._assessed.get(_TAGGED.join(key)), self.kind_of
        )
