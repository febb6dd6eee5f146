"""Says why a word is known or flagged."""

from collections.abc import Sequence
from typing import NamedTuple

from spellbayes.checker.checker import Checker
from spellbayes.checker.clues import IN_A_SENTENCE
from spellbayes.checker.document import Passage, Reading
from spellbayes.checker.findings import Finding, Kind, percent
from spellbayes.checker.sightings import Sighting
from spellbayes.checker.vocabulary import could_be_flagged
from spellbayes.syntax.spans import Role, Span
from spellbayes.syntax.tokens import HAN, Token, tokens
from spellbayes_lexicon.words import Suggestion

_WORTH_TELLING = 0.3
_MOST_REASONS = 6


class Explanation(NamedTuple):
    word: str
    headline: str
    reasons: Sequence[str] = ()
    suggestions: Sequence[Suggestion] = ()
    kind: Kind | None = None
    """None for a word that is not flagged."""
    probability: float = 0.0


def explain_finding(checker: Checker, finding: Finding) -> Explanation:
    sighting = finding.sighting
    odds = f"{percent(finding.probability)} likely to be a typo"
    headline = odds if finding.kind is Kind.TYPO else f"in no dictionary, but only {odds}"
    if (sighting.forbidden_entry if sighting else finding.word) in checker.vocabulary.forbidden:
        headline, reasons = "forbidden by the settings", []
    elif sighting is None:
        reasons = ["a word that sounds the same, or nearly, suits its place far better"]
    else:
        reasons = _reasons(checker, sighting)
    suggestions = checker.suggestions(finding)
    return Explanation(finding.word, headline, reasons, suggestions, finding.kind, finding.probability)


def explain_at(checker: Checker, line: str, column: int) -> tuple[int, int, Explanation] | None:
    """The extent of the accepted word at a column, and why it is accepted."""
    for token in tokens(line):
        if token.start <= column < token.end and (why := _why_accepted(checker, line, token)):
            return token.start, token.end, Explanation(line[token.start : token.end], why)
    return None


def explain_text(checker: Checker, text: str) -> list[Explanation]:
    """Each word of a name or phrase, as if it stood in a sentence."""
    if HAN.search(text):
        return _explain_chinese(checker, text)
    explanations = []
    for token in tokens(text):
        if why := _why_accepted(checker, text, token):
            explanations.append(Explanation(text[token.start : token.end], why))
            continue
        entry, start, end = checker.vocabulary.forbids(text, token) or ("", token.start, token.end)
        sighting = Sighting(start, end, token.word, Role.PROSE, clues=IN_A_SENTENCE, forbidden_entry=entry)
        explanations += [
            explain_finding(checker, f) for f in checker.findings(Reading([(0, sighting)], (), {0: text}))
        ]
    return explanations


def _explain_chinese(checker: Checker, text: str) -> list[Explanation]:
    passage = Passage(0, text, [Span(0, len(text), Role.PROSE)])
    if findings := checker.findings(Reading(passages=[passage])):
        return [explain_finding(checker, finding) for finding in findings]
    if checker.chinese.knows(text):
        return [
            Explanation(
                text, "in your word lists" if text in checker.vocabulary.listed else "in the dictionary"
            )
        ]
    return [
        Explanation(
            text, "not flagged: no word that sounds alike explains it far better", (), checker.suggest(text)
        )
    ]


def _why_accepted(checker: Checker, line: str, token: Token) -> str:
    vocabulary = checker.vocabulary
    if vocabulary.forbids(line, token):
        return ""
    if vocabulary.lexicon.knows(token.word):
        return (
            "in the dictionary, as a name" if vocabulary.lexicon.is_name(token.word) else "in the dictionary"
        )
    if vocabulary.knows(token.word):
        return "in your word lists"
    if not could_be_flagged(token.word):
        return "too short to judge"
    return "part of a known name or phrase" if vocabulary.explains(line, token) else ""


def _reasons(checker: Checker, sighting: Sighting) -> list[str]:
    weights = checker.judge.reasons(sighting.word, sighting.left, sighting.right, checker.clues(sighting))
    strongest = sorted(weights.items(), key=lambda reason: -abs(reason[1]))[:_MOST_REASONS]
    return [
        f"{'for' if weight > 0 else 'against'} a typo ({weight:+.1f}): {reason}"
        for reason, weight in strongest
        if abs(weight) >= _WORTH_TELLING
    ]
