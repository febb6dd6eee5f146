"""The channel: what gets written in place of the character or word that was meant.

A pinyin input method lists what shares the typed syllable, the common choices first, so

    P(written | meant, a slip) ∝ likeness of their sounds · frequency(written) ^ 0.5

A character is also mistaken for one that looks like it, the more often the more alike they are.
"""

from functools import cache

from spellbayes_lexicon.chinese.grams import LAST, Keys, ranges
from spellbayes_lexicon.chinese.index import shipped
from spellbayes_lexicon.chinese.replacements import Replacements
from spellbayes_lexicon.discovery.ngrams import Integers

COMMON = 3600  # the symbols below this one are those that a typo may stand for


class Confusions:
    """Pairs of what is written and what was meant, sorted by the first, with log P(written | meant)."""

    def __init__(self, name: str) -> None:
        self.meant, self.log_probability = shipped(f"{name}.meant"), shipped(f"{name}.log_probability")
        self.kind = shipped(f"{name}.kind")
        self.written = Keys(shipped(f"{name}.keys"))
        self._starts, self._sizes = shipped(f"{name}.starts"), shipped(f"{name}.sizes")

    def of(self, written: Integers) -> tuple[Integers, Integers]:
        """Every pair for these keys: the index of its key, and its row."""
        rows = self.written.rows(written)
        return ranges(self._starts[rows], self._sizes[rows])

    def replacements(self, at: Integers, rows: Integers) -> Replacements:
        meant = self.meant[rows]
        return Replacements(at, 1 + (meant > LAST), meant, self.kind[rows], self.log_probability[rows])


@cache
def confusions() -> tuple[Confusions, Confusions]:
    """Of single characters, and of two-character words."""
    return Confusions("character_slips"), Confusions("word_slips")
