"""How words are compared, and how a correction takes on the look of what it replaces."""

import unicodedata
from typing import NamedTuple

LONGEST_WORD = 40
"""A longer run of letters is data, and is neither checked, learned nor corrected."""
TYPO_FROM = 0.3
"""The probability from which a finding is called a typo, in every language. A doubtful one costs only a glance."""
HAN_RANGE = "\u3400-\u9fff"
"""The Han characters, for a character class of a pattern."""

# Curly apostrophes become straight; soft hyphens and zero-width joiners go.
_PLAIN = str.maketrans("\u2019\u02bc", "''", "\u00ad\u200c\u200d\u2060")


class Suggestion(NamedTuple):
    """A fix as it should be written, with its probability given that the word is wrong."""

    word: str
    probability: float


def fold(word: str) -> str:
    """The form in which words are looked up: lower case, composed accents, straight apostrophes."""
    if word.isascii():
        return word.lower()
    return unicodedata.normalize("NFC", word.translate(_PLAIN).lower())


def match_case(original: str, correction: str) -> str:
    """The correction in the case of the word that it replaces. Capitals of its own (GitHub) stay."""
    letters = original.removesuffix("'s").removesuffix("\u2019s")
    if len(letters) > 1 and letters.isupper():
        possessive = original[len(letters) :]
        if possessive and correction.endswith(possessive):
            return correction.removesuffix(possessive).upper() + possessive
        return correction.upper()
    if original[:1].isupper() and correction.islower():
        return correction[0].upper() + correction[1:]
    return correction
