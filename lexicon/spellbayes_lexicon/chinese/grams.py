"""Short sequences of symbols packed into one integer each, and sorted tables of them."""

from functools import reduce

import numpy as np
from numpy.typing import NDArray

from spellbayes_lexicon.discovery.ngrams import Flags, Floats, Integers

BITS = 13  # of a symbol; none is 0, so sequences of different lengths have different keys
LAST = (1 << BITS) - 1
ORDER = 4  # the most symbols in a key

_GOLDEN_RATIO = 0x9E3779B97F4A7C15
_SLOTS_PER_KEY = 2  # at least
_SHARED = -1  # in a slot that several keys hash to
_LARGE_BATCH = 1000


def keys_by_length(symbols: Integers) -> list[Integers]:
    """For each length from 1, the keys of the sequences that start at each place along the last axis."""
    keys = [symbols]
    for length in range(1, ORDER):
        keys.append(keys[-1][..., :-1] << BITS | symbols[..., length:])
    return keys


class Keys:
    """A sorted set of keys. Row 0 stands for every key that is absent, so columns can hold a default there.

    Keys are found by bisection until that has cost as much as a hash table, which is several times quicker
    but takes 20 bytes a key.
    """

    def __init__(self, zero_and_keys: Integers) -> None:
        self.sorted = zero_and_keys
        self._asked = 0  # in large batches
        self._table: _HashTable | None = None

    @classmethod
    def of(cls, *sorted_keys: Integers) -> "Keys":
        return cls(np.concatenate([[0], *sorted_keys]))

    def __reduce__(self) -> tuple[type["Keys"], tuple[Integers]]:
        return Keys, (self.sorted,)

    def rows(self, keys: Integers) -> Integers:
        flat = keys.ravel()
        is_large = len(flat) >= _LARGE_BATCH
        self._asked += is_large * len(flat)
        if not self._table and self._asked > len(self.sorted):
            self._table = _HashTable(self.sorted, np.arange(len(self.sorted), dtype=np.int32), _GOLDEN_RATIO)
        if is_large and self._table:
            rows = self._table.guess(flat).astype(np.int64)
        else:
            rows = self.sorted.searchsorted(flat, "right") - 1
        rows *= self.sorted.take(rows) == flat
        return rows.reshape(keys.shape)

    def begin_job(self) -> None:
        """Earlier lookups no longer count, so that a long-lived process does not earn a table by small jobs."""
        self._asked = 0


class _HashTable:
    """Keys that share a slot go to a smaller table, with another hash function."""

    def __init__(self, keys: Integers, rows: NDArray[np.int32], multiplier: int) -> None:
        self._multiplier, self._bits = multiplier, (_SLOTS_PER_KEY * len(keys)).bit_length()
        self._slots = np.zeros(1 << self._bits, np.int32)
        wanted = self._hash(keys)
        self._slots[wanted] = rows
        self._slots[wanted[self._slots.take(wanted) != rows]] = _SHARED
        shared = np.flatnonzero(self._slots.take(wanted) == _SHARED)
        if len(shared):
            self._overflow = _HashTable(keys[shared], rows[shared], multiplier * _GOLDEN_RATIO % 2**64)

    def guess(self, keys: Integers) -> NDArray[np.int32]:
        """The row of each key that is present, and any row for the others."""
        rows = self._slots.take(self._hash(keys))
        shared = np.flatnonzero(rows == _SHARED)
        if len(shared):
            rows[shared] = self._overflow.guess(keys[shared])
        return rows

    def _hash(self, keys: Integers) -> Integers:
        mixed = keys.view(np.uint64) * np.uint64(self._multiplier)
        mixed >>= np.uint64(64 - self._bits)
        return mixed.view(np.int64)


def ranges(starts: Integers, sizes: Integers) -> tuple[Integers, Integers]:
    """Lays the given ranges end to end: the range that each element comes from, and the element."""
    owner = np.repeat(np.arange(len(sizes)), sizes)
    return owner, np.arange(len(owner)) + (starts - np.cumsum(sizes) + sizes)[owner]


def sums(groups: Integers, values: Floats | Flags, size: int = 0) -> Floats:
    """The sum of the values in each group, for at least `size` groups."""
    return np.bincount(groups, values, size).astype(np.float64, copy=False)


def key_of(symbols: Integers) -> int:
    return reduce(lambda key, symbol: key << BITS | symbol, map(int, symbols), 0)
