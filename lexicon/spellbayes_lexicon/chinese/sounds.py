"""The channel: what a pinyin input method produces in place of the character or word that was meant.

It lists what shares the typed syllable, the common choices first, so

    P(written | meant, a slip) ∝ likeness of their sounds · frequency(written) ^ 0.5
"""

from functools import cache

from spellbayes_lexicon.chinese.grams import Keys, ranges
from spellbayes_lexicon.chinese.index import shipped
from spellbayes_lexicon.discovery.ngrams import Integers

COMMON = 3600  # the symbols below this one are those that a typo may stand for


class Confusions:
    """Pairs of what is written and what was meant, sorted by the first, with log P(written | meant)."""

    def __init__(self, name: str) -> None:
        self.meant, self.log_probability = shipped(f"{name}.meant"), shipped(f"{name}.log_probability")
        self._keys = Keys(shipped(f"{name}.keys"))
        self._starts, self._sizes = shipped(f"{name}.starts"), shipped(f"{name}.sizes")

    def of(self, written: Integers) -> tuple[Integers, Integers]:
        """Every pair for these keys: the index of its key, and its row."""
        rows = self._keys.rows(written)
        return ranges(self._starts[rows], self._sizes[rows])


@cache
def confusions() -> tuple[Confusions, Confusions]:
    """Of single characters, and of two-character words."""
    return Confusions("character_slips"), Confusions("word_slips")
