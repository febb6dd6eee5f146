"""What `real_words` reports. It stands apart so that a stored mistake can be read without loading numpy."""

from enum import StrEnum
from typing import NamedTuple

from spellbayes_lexicon.words import Suggestion


class MistakeKind(StrEnum):
    """What went wrong."""

    WRONG_WORD = "wrong-word"
    WRONG_FORM = "wrong-form"
    WRONG_ARTICLE = "wrong-article"
    DOUBLED_WORD = "doubled-word"
    MISSING_WORD = "missing-word"
    EXTRA_WORD = "extra-word"
    WRONG_SPACE = "wrong-space"


class Mistake(NamedTuple):
    """One or two plain words on one line of a text, and what should replace them."""

    start: int
    end: int
    suggestions: tuple[Suggestion, ...]
    """Best first. `need` may become `need to`, `the the` become `the`, and a word that starts a line become nothing."""
    probability: float
    kind: MistakeKind
    reason: str
