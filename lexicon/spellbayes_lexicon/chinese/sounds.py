"""The channel: what a pinyin input method produces in place of the character or word that was meant.

It lists what shares the typed syllable, the common choices first, so

    P(written | meant, a slip) ∝ likeness of their sounds · frequency(written) ^ 0.5
"""

import re
from functools import cache

import numpy as np

from spellbayes_lexicon.chinese import grams
from spellbayes_lexicon.chinese.alphabet import FIRST_CHARACTER
from spellbayes_lexicon.chinese.grams import BITS, LAST
from spellbayes_lexicon.chinese.vocabulary import vocabulary
from spellbayes_lexicon.discovery.ngrams import Floats, Integers

COMMON = 3600  # the symbols below this one are those that a typo may stand for
_POPULARITY = 0.5
_NEAR_SOUND = 0.02
_NON_HAN_SHARE = 0.08
_RAREST_WORD_COST = 13.0
# Many speakers merge z/zh, c/ch, s/sh, n/l and the endings n/ng.
_MERGERS = re.compile("(?<=[zcs])h|(?<=[aei]n)g$|^[nl]")


class Confusions:
    """Pairs of what is written and what was meant, sorted by the first, with log P(written | meant)."""

    def __init__(self, written: Integers, meant: Integers, weight: Floats) -> None:
        """The weights are shared out among all that is written for one `meant`, itself included."""
        _, source = np.unique(meant, return_inverse=True)
        order = np.argsort(written << 2 * BITS | meant)
        order = order[written[order] != meant[order]]
        self.meant = meant[order]
        self.log_probability = np.log(weight / grams.sums(source, weight)[source])[order].astype(np.float32)
        keys, starts, sizes = np.unique(written[order], return_index=True, return_counts=True)
        self._keys, self._starts, self._sizes = grams.Keys(keys), np.append(0, starts), np.append(0, sizes)

    def of(self, written: Integers) -> tuple[Integers, Integers]:
        """Every pair for these keys: the index of its key, and its row."""
        rows = self._keys.rows(written)
        return grams.ranges(self._starts[rows], self._sizes[rows])


class Sounds:
    def __init__(self) -> None:
        data = grams.load("characters")
        self.frequency = np.append(
            np.full(FIRST_CHARACTER, _NON_HAN_SHARE), data["counts"] / data["counts"].sum()
        )
        self._symbols = data["reading_symbols"].astype(np.int64)
        self._shares = data["reading_shares"].astype(np.float64)
        spellings, self._syllables = np.unique(data["reading_syllables"].astype(str), return_inverse=True)
        merged = [_MERGERS.sub(lambda m: "l" if m[0] in "nl" else "", spelling) for spelling in spellings]
        self._families = np.unique(merged, return_inverse=True)[1][self._syllables]
        # By symbol, for its commonest reading.
        commonest = np.unique(self._symbols, return_index=True)[1]
        self.syllable = np.append(np.full(FIRST_CHARACTER, -1), self._syllables[commonest])
        self.family = np.append(np.full(FIRST_CHARACTER, -1), self._families[commonest])

    def characters(self) -> Confusions:
        a, b = _pairs(self._families)
        wanted = self._symbols[b] < COMMON
        a, b = a[wanted], b[wanted]
        likeness = np.where(self._syllables[a] == self._syllables[b], 1, _NEAR_SOUND)
        weight = (
            likeness * self._shares[b] * (self._shares[a] * self.frequency[self._symbols[a]]) ** _POPULARITY
        )
        pairs, index = np.unique(self._symbols[a] << BITS | self._symbols[b], return_inverse=True)
        return Confusions(pairs >> BITS, pairs & LAST, grams.sums(index, weight))

    def words(self) -> Confusions:
        """Common two-character words that sound the same and share no character."""
        keys, cost = vocabulary().keys.sorted, vocabulary().cost
        rows = np.flatnonzero((keys > LAST) & (keys < 1 << 2 * BITS) & (cost < _RAREST_WORD_COST))
        first, second = keys[rows] >> BITS, keys[rows] & LAST
        a, b = _pairs(self.syllable[first] << BITS | self.syllable[second])
        wanted = (first[a] == first[b]) == (second[a] == second[b])
        written, meant = rows[a[wanted]], rows[b[wanted]]
        return Confusions(keys[written], keys[meant], np.exp(-_POPULARITY * cost[written].astype(np.float64)))


@cache
def sounds() -> Sounds:
    return Sounds()


@cache
def confusions() -> tuple[Confusions, Confusions]:
    """Of single characters, and of two-character words."""
    return sounds().characters(), sounds().words()


def _pairs(groups: Integers) -> tuple[Integers, Integers]:
    """All pairs of indexes whose groups are equal."""
    order = np.argsort(groups, kind="stable")
    starts, ends = np.searchsorted(groups[order], groups), np.searchsorted(groups[order], groups, "right")
    left, right = grams.ranges(starts, ends - starts)
    return left, order[right]
