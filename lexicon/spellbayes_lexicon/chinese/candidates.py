"""Finds the few same-sounding replacements in a text that are worth scoring in full.

A character has dozens of homophones. Places that the workspace writes this way often are passed over,
and at the others the PMI of pairs says how well each homophone would go with its two neighbours. Once
much text has been checked, that comes from one dense table.
"""

from collections.abc import Iterator
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from spellbayes_lexicon.chinese.alphabet import LINE_END
from spellbayes_lexicon.chinese.edits import Edits
from spellbayes_lexicon.chinese.grams import BITS, LAST, Keys
from spellbayes_lexicon.chinese.index import shipped
from spellbayes_lexicon.chinese.language import general_model
from spellbayes_lexicon.chinese.sounds import COMMON, confusions
from spellbayes_lexicon.chinese.usage import Usage
from spellbayes_lexicon.discovery.ngrams import Integers

_HABIT = 8  # uses of a character between the same two neighbours
_LEAST_PROMISE = -2.5  # in nats, of the gain between neighbours plus the channel
_STEPS_PER_NAT = 4
_UNSEEN_PMI = -2.5
_WORTH_A_TABLE = 200_000  # pairs looked up
_BATCH = 20_000  # pairs worked out at once, which bounds the memory


class Candidates:
    def __init__(self, usage: Usage) -> None:
        self._usage = usage
        self._log_frequency = shipped("log_frequency")
        self._asked = 0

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
        steps = self._steps(before, symbol) + self._steps(symbol, after)
        fit: NDArray[np.float32] = steps / np.float32(_STEPS_PER_NAT) + self._log_frequency.take(symbol)
        return fit

    def _steps(self, left: Integers, right: Integers) -> NDArray[np.uint8]:
        self._asked += len(left)
        if self._asked < _WORTH_A_TABLE:
            return self._find_steps(left, right)
        return self._table.take(left * (COMMON + 1) + right)

    def _find_steps(self, left: Integers, right: Integers) -> NDArray[np.uint8]:
        """The PMI of each pair, in general or in the workspace, in steps above that of an unseen pair."""
        keys, model, usage = left << BITS | right, general_model(), self._usage
        general = np.log(model.share(model.keys.rows(keys)))
        repeats = np.maximum(usage.count[usage.keys.rows(keys)] - 0.99, 1e-30)
        local = np.log(repeats / (usage.total + 50_000)) - self._log_frequency[left]
        pmi = np.maximum(general, local) - self._log_frequency[right]
        pmi[(left == COMMON) | (right == COMMON)] = _UNSEEN_PMI  # it stands for all the rarer symbols
        pmi[(left == LINE_END) | (right == LINE_END)] = 0
        steps = np.clip((pmi - _UNSEEN_PMI) * _STEPS_PER_NAT, 0, 127)  # so that two add up within a byte
        return np.asarray(steps, np.uint8)

    @cached_property
    def _table(self) -> NDArray[np.uint8]:
        table = np.zeros((COMMON + 1, COMMON + 1), np.uint8)
        table[LINE_END] = table[:, LINE_END] = -_UNSEEN_PMI * _STEPS_PER_NAT
        for keys in (general_model().keys, self._usage.keys):
            for left, right in _common_pairs(keys):
                table[left, right] = self._find_steps(left, right)
        return table


@lru_cache(maxsize=1)
def candidates_for(usage: Usage) -> Candidates:
    """The table takes 13 MB, so checkers that differ only in their words share it."""
    return Candidates(usage)


def _common_pairs(keys: Keys) -> Iterator[tuple[Integers, Integers]]:
    pairs = keys.sorted[slice(*np.searchsorted(keys.sorted, [1 << BITS, COMMON << BITS]))]
    for first in range(0, len(pairs), _BATCH):
        batch = pairs[first : first + _BATCH]
        batch = batch[batch & LAST < COMMON]
        yield batch >> BITS, batch & LAST
