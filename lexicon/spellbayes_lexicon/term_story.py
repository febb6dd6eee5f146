"""P(word | it is a name or a term): the story that competes with "it is a typo".

A term may be any string of plausible letters, a compound of known words, or a known word with regular
affixes. Each model is a distribution over strings of its own, and the caller mixes them.
"""

from math import inf
from typing import NamedTuple

from spellbayes_lexicon.english.term_models import TermModels
from spellbayes_lexicon.lexicon import Lexicon
from spellbayes_lexicon.words import LONGEST_WORD


class Story(NamedTuple):
    """ln P(word) under each model of terms; -inf where a model does not apply."""

    letters: float
    compound: float
    derivation: float
    parts: tuple[str, ...]  # of the best compound
    stem: str  # of the best derivation


class TermStory:
    """Explains an unknown English word as a term: `currentpos` as a compound, `gzippable` as a derivation."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._models = TermModels(lexicon)

    def explain(self, word: str) -> Story:
        word, models = word.removesuffix("'s"), self._models
        if len(word) > LONGEST_WORD:
            return Story(models.letters(word), -inf, -inf, (), "")
        compound, parts = models.compound(word)
        derivation, stem = models.derivation(word)
        return Story(models.letters(word), compound, derivation, parts, stem)
