"""How words are compared, and how a correction takes on the look of what it replaces."""

import unicodedata
from typing import NamedTuple

# Curly apostrophes become straight; soft hyphens and zero-width joiners go.
_PLAIN = str.maketrans("\u2019\u02bc", "''", "\u00ad\u200c\u200d\u2060")


class Suggestion(NamedTuple):
    word: str
    probability: float


def fold(word: str) -> str:
    """The form in which words are looked up: lower case, composed accents, straight apostrophes."""
    if word.isascii():
        return word.lower()
    return unicodedata.normalize("NFC", word.translate(_PLAIN).lower())
