"""Mistakes in English that leave only real words behind: `larger then`, `a error`, `the the`."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from functools import cache, cached_property
from typing import TYPE_CHECKING

from spellbayes.detectors.findings import Advice, Explanation, Finding, Kind, Rule, percent
from spellbayes.detectors.policy import Policy
from spellbayes.detectors.protocol import Detector, Leads, Line
from spellbayes.detectors.vocabulary import vocabulary_of
from spellbayes.text.paragraphs import Paragraph
from spellbayes.text.raw import RawText
from spellbayes.text.spans import Role, Span
from spellbayes_lexicon.carelessness import MOST_CARELESS, PLAIN_FROM, carelessness, shifted
from spellbayes_lexicon.corrector import Usage
from spellbayes_lexicon.mistakes import Mistake
from spellbayes_lexicon.words import fold

if TYPE_CHECKING:
    from spellbayes_lexicon.real_words import RealWordChecker

_HELP = "Apply the correction. If the text is right, ignore the line; `real-words = false` turns all such rules off."
_RULES = {
    rule.id: rule
    for rule in (
        Rule("wrong-word", "A real word where a similar one was meant", _HELP),
        Rule("wrong-form", "The wrong form of a word", _HELP),
        Rule("wrong-article", "A or an before the wrong sound", _HELP),
        Rule("doubled-word", "A word that is written twice", _HELP),
        Rule("missing-word", "A small word that was left out", _HELP),
        Rule("extra-word", "A small word too many", _HELP),
        Rule("wrong-space", "Words that are wrongly joined or split", _HELP),
    )
}
_MAY_HOLD_PROSE = re.compile("[a-z]{2} [a-z]")
_WORTH_SHOWING = 0.5  # every word is a candidate here, so weaker hunches would be many
_LOWEST_THRESHOLD = 0.3  # below this, the screen of raw text would miss most of what was asked for
_RAW_ALLOWANCE = 0.15  # in log odds: with its syntax known, a line may look worse than it does raw
_PARTICLES = (" up", " down", " in", " out", " on", " back", " off", " over")
_NO_VERBS = ("with in", "with out", "through out", "up on", "more over", "a back")
_DISPUTED = 0.65
_REMEMBERED = 1 << 10
_Passage = tuple[str, str, str]
# Only these leave no doubt about the fix. Elsewhere a sure mistake may still be mended in several ways.
_SAFE_RULES = frozenset({"wrong-article", "wrong-space"})
_NEAR_CERTAIN = 0.99


class RealWords(Detector[Paragraph]):
    """Its leads are the lines in which the model suspects a mistake without knowing their syntax.

    Its evidence is how careless the workspace's prose is, so that a polished manual gets the benefit of the doubt.
    """

    name = "real-words"
    rules = tuple(_RULES.values())
    judges_words = False
    screens_a_second = 8e6
    _last_screened: tuple[str | None, list[Leads]] = None, []
    _last_judged: Mapping[int, tuple[object, list[Finding]]] = {}
    """Each note with its findings, by its identity: a key changes few of them."""

    @classmethod
    def screen_key(cls, policy: Policy) -> str:
        is_on = policy.real_words and policy.english and not policy.is_hurried
        return f"{cls.name} {_least_reported(policy)}" * is_on

    def screen(self, texts: Sequence[RawText]) -> list[Leads]:
        if len(texts) != 1:
            return self._screen(texts)
        # The space that ends a word at the end of a line changes no lead.
        text, last = texts[0].text.replace(" \n", "\n"), self._last_screened
        self._last_screened = last = last if last[0] == text else (text, self._screen(texts))
        return last[1]

    def _screen(self, texts: Sequence[RawText]) -> list[Leads]:
        if not any(_MAY_HOLD_PROSE.search(raw.text) for raw in texts):
            return [Leads()] * len(texts)
        plain = ["\n".join(raw.lines) if "\r" in raw.text else raw.text for raw in texts]
        leads = []
        for suspects, words in _checker(shifted(self._least_noted, -_RAW_ALLOWANCE)).screen(plain):
            # They come in order, so each line keeps its likeliest.
            lines = {line: f"{probability:.3f} {phrase}" for line, probability, phrase in suspects}
            leads.append(Leads(lines=lines, tally=(words,)) if words else Leads())
        return leads

    @staticmethod
    def gather(leads: Mapping[str, Leads], usage: Usage) -> float:
        suspects = (suspect.partition(" ") for own in leads.values() for suspect in own.lines.values())
        plain = {phrase for probability, _, phrase in suspects if float(probability) >= PLAIN_FROM}
        # It is rounded so that one more mistake seldom changes the verdicts of every file.
        return round(4 * carelessness(len(plain), sum(sum(own.tally) for own in leads.values()))) / 4

    def suspect_lines(self, leads: Leads) -> list[int]:
        least = shifted(_least_reported(self.policy), -self._carelessness - _RAW_ALLOWANCE)
        return [
            number for number, suspect in leads.lines.items() if float(suspect.partition(" ")[0]) >= least
        ]

    def read(self, line: Line, words: Set[str]) -> list[Paragraph]:
        if line.in_foreign_file:
            return []
        roles = self.policy.roles - {Role.IDENTIFIER}
        return [paragraph for paragraph in line.paragraphs if paragraph.role in roles]

    def prepare(self, notes: Iterable[Paragraph]) -> None:
        known, passages = self._mistakes, dict.fromkeys(map(_passage, notes))
        if new := [passage for passage in passages if passage not in known]:
            if len(known) > 2 * len(passages) + _REMEMBERED:
                self._mistakes = known = {passage: known[passage] for passage in known.keys() & passages}
            known.update(zip(new, _checker(self._least_noted).check_all(new), strict=True))

    def judge(self, notes: Sequence[tuple[int, Paragraph]], lines: Mapping[int, str]) -> list[Finding]:
        known = self._last_judged
        self.prepare(note[1] for note in notes if id(note) not in known)
        self._last_judged = {
            id(note): known.get(id(note)) or (note, [*self._findings(*note)]) for note in notes
        }
        return [finding for _, findings in self._last_judged.values() for finding in findings]

    def grounds(self, notes: Sequence[tuple[int, Paragraph]], advised: Iterable[Finding]) -> str:
        return "carelessness"

    def evidence_on(self, grounds: str) -> float:
        return self._carelessness

    def advise(self, finding: Finding) -> Advice:
        mistake: Mistake = finding.note
        best = mistake.suggestions[0]
        change = f'should be "{best.word}"' if best.word else "should go"
        is_safe = (
            finding.rule.id in _SAFE_RULES
            and min(mistake.probability, finding.probability, best.probability) >= _NEAR_CERTAIN
        )
        return Advice(f'"{finding.word}" {change}: {mistake.reason}', mistake.suggestions, is_safe)

    def explain(self, finding: Finding) -> Explanation:
        headline = f"{percent(finding.probability)} likely to be a mistake"
        mistake: Mistake = finding.note
        reasons = [mistake.reason]
        if self._carelessness:
            reasons.append(
                f"this workspace has {'more' if self._carelessness > 0 else 'fewer'} such mistakes than most"
            )
        return Explanation(
            finding.word, headline, reasons, mistake.suggestions, Kind.TYPO, finding.probability
        )

    def warm_up(self) -> None:
        _checker(self._least_noted).check("It is larger then a error.")  # spellbayes:disable-line

    @property
    def _carelessness(self) -> float:
        return self.evidence or 0.0

    @cached_property
    def _least_noted(self) -> float:
        """Leads are found without evidence, so they must suffice for the most careless workspace."""
        return shifted(_least_reported(self.policy), -MOST_CARELESS)

    @cached_property
    def _mistakes(self) -> dict[_Passage, list[Mistake]]:
        return {}

    def _findings(self, number: int, paragraph: Paragraph) -> Iterator[Finding]:
        for mistake in self._mistakes[_passage(paragraph)]:
            probability = shifted(mistake.probability, self._carelessness)
            span = Span(paragraph.start + mistake.start, paragraph.start + mistake.end, paragraph.role)
            word = paragraph.line[span.start : span.end]
            if (
                probability >= _least_reported(self.policy)
                and paragraph.checked[mistake.start : mistake.end] == word
                and self._is_allowed(word, mistake)
            ):
                if _is_disputed(word, mistake.suggestions[0].word):
                    probability = min(probability, _DISPUTED)
                yield self.finding(number, span, word, _RULES[mistake.kind], probability, mistake)

    def _is_allowed(self, written: str, mistake: Mistake) -> bool:
        """Whether the fix respects the user's lists and dialect, and hides no word that is misspelled."""
        vocabulary = vocabulary_of(self.policy)
        old, new = set(fold(written).split()), set(fold(mistake.suggestions[0].word).split())
        if fold(written) in vocabulary.listed or not vocabulary.listed.isdisjoint(old - new):
            return False
        if any(map(vocabulary.is_unknown, old)) and not (mistake.kind == "wrong-space" and len(old) == 2):
            return False
        return all(
            vocabulary.knows(word.rstrip("'")) and word not in vocabulary.forbidden for word in new - old
        )


def _is_disputed(written: str, fix: str) -> bool:
    """Whether a verb and its particle are one word or two: many teams write `to setup` and `to login` on purpose."""
    joined, split = sorted(map(fold, (written, fix)), key=len)
    return split.replace(" ", "") == joined and split.endswith(_PARTICLES) and split not in _NO_VERBS


def _least_reported(policy: Policy) -> float:
    return max(min(_WORTH_SHOWING, policy.fail_from), _LOWEST_THRESHOLD)


@cache
def _checker(least_probability: float) -> "RealWordChecker":
    # Imported late: numpy is slow to load, and a text without prose needs none of it.
    from spellbayes_lexicon.real_words import RealWordChecker

    return RealWordChecker(least_probability)


def _passage(paragraph: Paragraph) -> _Passage:
    return paragraph.line[paragraph.start : paragraph.end].rstrip(" "), paragraph.above, paragraph.below
