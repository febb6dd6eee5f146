"""What can be said of a rejected word from its letters alone: its corrections, and how it could be a term."""

from collections.abc import Iterable
from math import exp, inf, log, log2
from typing import NamedTuple

from rapidfuzz.distance import Prefix

from spellbayes_lexicon.corrector import Candidate, Corrector
from spellbayes_lexicon.hunspell.coinage import forms_of
from spellbayes_lexicon.hunspell.letters import in_one_script, scripts_of
from spellbayes_lexicon.hunspell.speller import HunspellSpeller
from spellbayes_lexicon.lexicon import Lexicon
from spellbayes_lexicon.term_story import TermStory

# The shares of all words that are unknown English ones, and among those, of each way to make one.
_LOG_ENGLISH = log(0.02)
_LOG_COMPOUND, _LOG_DERIVED, _LOG_INFLECTED, _LOG_A_PREFIX = -1.0, -4.0, -2.0, -4.0
_LONGEST_LOAN_ENDING = 5
_MOST_RELATIVES = 4
_LOG_END_OF_A_SHORT_LIST = -15.0
"""wordfreq's small lists end at about -14, and the part that is read of its large ones at about -17."""

Strengths = dict[str, float]
"""The strength of each piece of evidence, by the id of its weight."""


class HunspellAssessment(NamedTuple):
    """The slow part of a verdict, which depends on the folded word alone."""

    candidates: tuple[Candidate, ...]
    log_term: float
    """ln P(word), if somebody made it up on purpose."""
    log_attested: float
    """Its frequency in published text, or -inf."""
    strengths: Strengths


def assessment_of(word: str, speller: HunspellSpeller, corrector: Corrector) -> HunspellAssessment:
    english, coinage, scripts = Lexicon.shipped(), speller.coinage(word), scripts_of(word)
    stories = {
        "compound": coinage.compound,
        "inflection": coinage.inflection,
        "loan": _as_loan(word, speller),
    }
    if word.isascii():
        story = TermStory(english).explain(word)
        stories["english-letters"] = _LOG_ENGLISH + story.letters
        stories["english-parts"] = _LOG_ENGLISH + max(
            story.compound + _LOG_COMPOUND, story.derivation + _LOG_DERIVED
        )
    log_term = log_sum(stories.values(), coinage.letters)
    log_attested = speller.frequent.log_frequency(word) if speller.has_frequencies else -inf
    if log_attested > -inf and speller.knows_as_listed(word):
        log_attested = -inf
    strengths = {name: exp(log_story - log_term) for name, log_story in stories.items()} | {
        "prior": 1.0,
        "odd-letters": clipped(-coinage.letters / (len(word) + 1) - 2, 0, 2),
        "short": clipped(7 - len(word), 0, 4),
        "long": clipped(len(word) - 7, 0, 8),
        "other-script": speller.lookups.script not in scripts,
        "look-alikes": bool(in_one_script(word)),
        "short-list": speller.log_rarest_listed > _LOG_END_OF_A_SHORT_LIST or not speller.has_frequencies,
        "attested": log_attested > -inf,
        "attested-often": clipped(log_attested + 17, 0, 6),
        "attested-relatives": _attested_relatives(word, speller),
        "english-misspelling": len(word) > 5 and english.is_misspelling(word),
        "english-packages": log2(english.packages_using(word) or 1),
    }
    present = {name: float(strength) for name, strength in strengths.items() if strength}
    return HunspellAssessment(corrector.candidates(word, thorough=False), log_term, log_attested, present)


def clipped(value: float, low: float, high: float) -> float:
    """A weight holds only within the range that it was fitted on."""
    return min(max(value, low), high)


def log_sum(logs: Iterable[float], first: float) -> float:
    """ln of the sum of the probabilities whose logs these are. `first` is one more, and is finite."""
    given = [first, *logs]
    most = max(given)
    return most + log(sum([exp(value - most) for value in given]))


def _attested_relatives(word: str, speller: HunspellSpeller) -> float:
    """The share of its closest forms in published text that the dictionary lacks too."""
    forms = forms_of(word.casefold(), speller.frequent.words) if speller.has_frequencies else []
    closest = sorted(forms, key=lambda other: -Prefix.similarity(word, other))[:_MOST_RELATIVES]
    return sum(not speller.knows_as_listed(other) for other in closest) / _MOST_RELATIVES


def _as_loan(word: str, speller: HunspellSpeller) -> float:
    """ln P(word) as an English word with this language's ending, and perhaps a prefix: `hookami`, `gefetcht`."""
    english, best = Lexicon.shipped(), -inf
    for start in (0, 2):
        for end in range(max(len(word) - _LONGEST_LOAN_ENDING, start + 3), len(word)):
            for stem in filter(english.knows, (word[start:end], f"{word[start:end]}e")):
                affixes = speller.letters.log_probability(word, end) + _LOG_A_PREFIX * bool(start)
                best = max(best, english.log_frequency(stem) + affixes)
    return best + _LOG_ENGLISH + _LOG_INFLECTED
