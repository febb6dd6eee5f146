"""Finds the few replacements in a text that are worth scoring in full.

A character has dozens of rivals in sound and in shape. Places that the workspace writes this way often are
passed over, and at the others the PMI of pairs says how well each rival would go with its two neighbours.
Once much text has been checked, that comes from one dense table.
"""

from collections.abc import Iterator
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from spellbayes_lexicon.chinese.alphabet import FIRST_CHARACTER, LINE_END, RARE, alphabet
from spellbayes_lexicon.chinese.character_model import general_model
from spellbayes_lexicon.chinese.confusions import COMMON, confusions
from spellbayes_lexicon.chinese.grams import BITS, LAST, Keys
from spellbayes_lexicon.chinese.index import shipped
from spellbayes_lexicon.chinese.replacements import Replacements, SlipKind
from spellbayes_lexicon.chinese.usage import Usage
from spellbayes_lexicon.discovery.ngrams import Integers

_HABIT = 8  # uses of a character between the same two neighbours
_LEAST_PROMISE = -2.5  # in nats, of the gain between neighbours plus the channel
_DOUBLED, _SWAPPED = -3.0, -6.0  # their channels; the fitted weights make up for any error here
_PMI_STEPS_PER_NAT = 4
_UNSEEN_PMI = -2.5
_WORTH_A_TABLE = 200_000  # pairs looked up
_BATCH = 20_000  # pairs worked out at once, which bounds the memory
_AROUND = np.arange(-1, 3)[:, None]
# Among the four symbols of `_AROUND`, the three pairs as they are written, and with the middle two swapped.
_LEFT_OF_PAIRS, _RIGHT_OF_PAIRS = [0, 1, 2, 0, 2, 1], [1, 2, 3, 2, 1, 3]


class ReplacementScreen:
    """Proposes the corrections that suit their nearest neighbours, in general or in one workspace."""

    def __init__(self, usage: Usage) -> None:
        self._usage = usage
        self._log_frequency = shipped("log_frequency")
        self._asked = 0

    def promising(self, symbols: Integers, at: Integers, leniency: float) -> Replacements:
        """Those that start at the given characters, by a standard that is lower by `leniency` nats."""
        around = symbols[at + _AROUND]
        is_new = self._usage.count[self._usage.keys.rows((around[0] << BITS | around[1]) << BITS | around[2])]
        at, around = at[is_new < _HABIT], around[:, is_new < _HABIT]
        common = np.minimum(around, COMMON)
        pmi = self._steps(common[_LEFT_OF_PAIRS], common[_RIGHT_OF_PAIRS]) / np.float32(_PMI_STEPS_PER_NAT)
        least = _LEAST_PROMISE - leniency

        characters, words = confusions()
        place, row = characters.of(around[1])
        meant = characters.meant[row]
        steps = self._steps(common[0][place], meant) + self._steps(meant, common[2][place])
        fit = steps / np.float32(_PMI_STEPS_PER_NAT) + self._log_frequency.take(meant)
        to_beat = pmi[0] + pmi[1] + self._log_frequency[common[1]] + least
        kept = np.flatnonzero(fit + characters.log_probability[row] > to_beat[place])
        singles = characters.replacements(at[place[kept]], row[kept])

        place, row = words.of(around[1] << BITS | around[2])
        swaps = pmi[3:].sum(axis=0) - pmi[:3].sum(axis=0) + _SWAPPED > least
        swaps &= (around[2] >= FIRST_CHARACTER) & (around[1] != around[2])
        swapped = (around[2] << BITS | around[1])[swaps]
        twice, pair_twice = _repeats(symbols, at)
        return singles.joined(
            words.replacements(at[place], row),
            _alike(at[swaps], 2, swapped, SlipKind.SWAPPED, _SWAPPED),
            _alike(twice, 1, 0 * twice, SlipKind.DOUBLED, _DOUBLED),
            _alike(pair_twice, 2, 0 * pair_twice, SlipKind.DOUBLED, _DOUBLED),
        )

    def _steps(self, left: Integers, right: Integers) -> NDArray[np.uint8]:
        self._asked += left.size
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
        steps = np.clip((pmi - _UNSEEN_PMI) * _PMI_STEPS_PER_NAT, 0, 127)  # so that two add up within a byte
        return np.asarray(steps, np.uint8)

    @cached_property
    def _table(self) -> NDArray[np.uint8]:
        table = np.zeros((COMMON + 1, COMMON + 1), np.uint8)
        table[LINE_END] = table[:, LINE_END] = -_UNSEEN_PMI * _PMI_STEPS_PER_NAT
        for keys in (general_model().keys, self._usage.keys):
            for left, right in _common_pairs(keys):
                table[left, right] = self._find_steps(left, right)
        return table


@lru_cache(maxsize=1)
def screen_for(usage: Usage) -> ReplacementScreen:
    """The table takes 13 MB, so checkers that differ only in their words share it."""
    return ReplacementScreen(usage)


def _common_pairs(keys: Keys) -> Iterator[tuple[Integers, Integers]]:
    pairs = keys.sorted[slice(*np.searchsorted(keys.sorted, [1 << BITS, COMMON << BITS]))]
    for first in range(0, len(pairs), _BATCH):
        batch = pairs[first : first + _BATCH]
        batch = batch[batch & LAST < COMMON]
        yield batch >> BITS, batch & LAST


def _repeats(symbols: Integers, at: Integers) -> tuple[Integers, Integers]:
    """Where a character, and where a pair, starts again. 一点点, 一行一行 and 清清楚楚 are regular forms."""
    third, second, last, here, following, further = symbols[at + np.arange(-3, 3)[:, None]]
    one = alphabet().symbols("一")[0]
    has_twin = (following == further) & (further > RARE) | (third == second) & (second > RARE)
    twice = (last == here) & (second != one) & ~has_twin
    return at[twice], at[(second == here) & (last == following) & (last != here) & (here != one)]


def _alike(at: Integers, size: int, meant: Integers, kind: SlipKind, channel: float) -> Replacements:
    ones = np.ones(len(at), np.int64)
    return Replacements(at, size * ones, meant, kind.value * ones, channel * ones)
