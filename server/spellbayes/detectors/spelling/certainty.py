"""Whether a correction is certain enough to be made with nobody watching."""

import re
from collections.abc import Sequence

from rapidfuzz.distance import OSA

from spellbayes.detectors.vocabulary import Vocabulary
from spellbayes_lexicon.words import Suggestion, fold

_SURELY_A_TYPO, _SURELY_THE_FIX = 0.95, 0.99
_LOG_COMMON = -12.5
_PREFIXED = re.compile(r"(un|re|de|non|pre|sub|mis)(.{4,})")
_SUFFIXED = re.compile(r"(.{4,}?)(?:s|ed|ing|er|able)")
_REPEATS = re.compile(r"(.)\1+")


def is_near_certain(
    word: str, probability: float, fixes: Sequence[Suggestion], vocabulary: Vocabulary
) -> bool:
    if probability < _SURELY_A_TYPO or not fixes or fixes[0].probability < _SURELY_THE_FIX:
        return False
    best, *others = (fold(fix.word) for fix in fixes)
    return not (_may_be_coined(word, best, vocabulary) or _has_rival(word, best, others, vocabulary))


def _may_be_coined(word: str, correction: str, vocabulary: Vocabulary) -> bool:
    """Whether it reads as a known word with an affix, and the correction says something else: `unstall`."""
    knows, listed = vocabulary.lexicon.knows, vocabulary.listed
    prefixed, suffixed = _PREFIXED.fullmatch(word), _SUFFIXED.fullmatch(word)
    if (prefixed and prefixed[2] in listed) or (suffixed and suffixed[1] in listed):
        return True
    if prefixed and knows(prefixed[2]) and not correction.startswith(prefixed[1]):
        return True
    return bool(suffixed and knows(suffixed[1]) and not correction.startswith(suffixed[1][:-1]))


def _has_rival(word: str, best: str, others: Sequence[str], vocabulary: Vocabulary) -> bool:
    """Whether a common word is as near: `constaints` may be `constants`, whatever lists of misspellings say."""
    # A swap or a wrong doubling leaves no doubt which letters were meant.
    has_its_letters = sorted(word) == sorted(best) or _REPEATS.sub(r"\1", word) == _REPEATS.sub(r"\1", best)
    reach = OSA.distance(word, best) - has_its_letters
    return any(
        OSA.distance(word, other) <= reach and vocabulary.lexicon.log_frequency(other) > _LOG_COMMON
        for other in others
    )
