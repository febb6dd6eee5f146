"""Finds the few same-sounding replacements in a text that are worth scoring in full.

A character has dozens of homophones. Places that the workspace writes this way often are passed over,
and at the others one dense table says how well each homophone would go with its two neighbours.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from spellbayes_lexicon.chinese.alphabet import LINE_END
from spellbayes_lexicon.chinese.edits import Edits
from spellbayes_lexicon.chinese.grams import BITS, LAST, Keys
from spellbayes_lexicon.chinese.language import general_model
from spellbayes_lexicon.chinese.sounds import COMMON, confusions, sounds
from spellbayes_lexicon.chinese.usage import Usage
from spellbayes_lexicon.discovery.ngrams import Floats, Integers

_HABIT = 8  # uses of a character between the same two neighbours
_LEAST_PROMISE = -2.5  # in nats, of the gain between neighbours plus the channel
_STEPS_PER_NAT = 4
_UNSEEN_PMI = -2.5


class Candidates:
    def __init__(self, usage: Usage) -> None:
        self._usage = usage
        self._log_frequency = log_frequency = np.log(sounds().frequency).astype(np.float32)
        # PMI of each pair of common symbols, in steps above that of an unseen pair. The last row is for the rest.
        self._pairs = np.zeros((COMMON + 1, COMMON + 1), np.uint8)
        rows, left, right = _common_pairs(general_model().keys)
        self._raise(left, right, np.log(general_model().share(rows)) - log_frequency[right])
        rows, left, right = _common_pairs(usage.keys)
        joint = np.log((usage.count[rows] - 0.99) / (usage.total + 50_000))
        self._raise(left, right, joint - log_frequency[left] - log_frequency[right])
        self._pairs[LINE_END] = self._pairs[:, LINE_END] = -_UNSEEN_PMI * _STEPS_PER_NAT

    def promising(self, symbols: Integers, at: Integers, leniency: float) -> Edits:
        """Edits that start at the given characters, by a standard that is lower by `leniency` nats."""
        around = (symbols[at - 1] << BITS | symbols[at]) << BITS | symbols[at + 1]
        at = at[self._usage.count[self._usage.keys.rows(around)] < _HABIT]
        characters, words = confusions()

        before, here, after = (np.minimum(symbols[at + step], COMMON) for step in (-1, 0, 1))
        to_beat = self._fit(before, here, after) + _LEAST_PROMISE - leniency
        place, row = characters.of(symbols[at])
        meant, channel = characters.meant[row], characters.log_probability[row]
        kept = np.flatnonzero(self._fit(before[place], meant, after[place]) + channel > to_beat[place])
        singles = Edits.of(at[place[kept]], meant[kept], channel[kept])

        place, row = words.of(symbols[at] << BITS | symbols[at + 1])
        return singles.joined(Edits.of(at[place], words.meant[row], words.log_probability[row]))

    def _fit(self, before: Integers, symbol: Integers, after: Integers) -> NDArray[np.float32]:
        steps = self._pairs.take(before * (COMMON + 1) + symbol) + self._pairs.take(
            symbol * (COMMON + 1) + after
        )
        fit: NDArray[np.float32] = steps / np.float32(_STEPS_PER_NAT) + self._log_frequency[symbol]
        return fit

    def _raise(self, left: Integers, right: Integers, pmi: Floats) -> None:
        steps = np.clip((pmi - _UNSEEN_PMI) * _STEPS_PER_NAT, 0, 127)  # so that two add up within a byte
        self._pairs[left, right] = np.maximum(self._pairs[left, right], steps)


@lru_cache(maxsize=1)
def candidates_for(usage: Usage) -> Candidates:
    """The table takes 13 MB, so checkers that differ only in their words share it."""
    return Candidates(usage)


def _common_pairs(keys: Keys) -> tuple[Integers, Integers, Integers]:
    rows = np.arange(*np.searchsorted(keys.sorted, [1 << BITS, COMMON << BITS]))
    rows = rows[keys.sorted[rows] & LAST < COMMON]
    return rows, keys.sorted[rows] >> BITS, keys.sorted[rows] & LAST
