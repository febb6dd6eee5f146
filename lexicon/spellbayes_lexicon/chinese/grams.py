"""Short sequences of symbols packed into one integer each, and sorted tables of them."""

from functools import cached_property, reduce
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spellbayes_lexicon.discovery.ngrams import Flags, Floats, Integers

BITS = 13  # of a symbol; none is 0, so sequences of different lengths have different keys
LAST = (1 << BITS) - 1
ORDER = 4  # the most symbols in a key

_GOLDEN_RATIO = np.uint64(0x9E3779B97F4A7C15)
_SLOTS_PER_KEY = 2  # at least
_SHARED = -1  # in a slot that several keys hash to
_LARGE_BATCH = 2000
_PART = 50_000  # keys hashed at once, which keeps the peak of memory low

_DATA = Path(__file__).parent.parent / "data"


def load(name: str) -> dict[str, NDArray[Any]]:
    with np.load(_DATA / f"zh-{name}.npz") as arrays:
        return dict(arrays)


def keys_by_length(symbols: Integers) -> list[Integers]:
    """For each length from 1, the keys of the sequences that start at each place along the last axis."""
    keys = [symbols]
    for length in range(1, ORDER):
        keys.append(keys[-1][..., :-1] << BITS | symbols[..., length:])
    return keys


class Keys:
    """A sorted set of keys. Row 0 stands for every key that is absent, so columns can hold a default there.

    Keys are found by bisection. The first large batch builds a hash table, which finds most in one step.
    """

    def __init__(self, *sorted_keys: Integers) -> None:
        self.sorted: Integers = np.concatenate([[0], *sorted_keys])
        self._bits = (_SLOTS_PER_KEY * len(self.sorted)).bit_length()

    def __reduce__(self) -> tuple[type["Keys"], tuple[Integers]]:
        return Keys, (self.sorted[1:],)

    def rows(self, keys: Integers) -> Integers:
        flat = keys.ravel()
        if len(flat) < _LARGE_BATCH:
            rows = self._bisect(flat)
        else:
            rows = self._slots.take(self._hash(flat)).astype(np.int64)
            shared = np.flatnonzero(rows == _SHARED)
            rows[shared] = self._bisect(flat[shared])
        rows *= self.sorted.take(rows) == flat
        return rows.reshape(keys.shape)

    @cached_property
    def _slots(self) -> NDArray[np.int32]:
        slots = np.zeros(1 << self._bits, np.int32)
        for start in range(0, len(self.sorted), _PART):
            wanted = self._hash(self.sorted[start : start + _PART])
            rows = np.arange(start, start + len(wanted), dtype=np.int32)
            was_taken = slots.take(wanted) != 0
            slots[wanted] = rows
            slots[wanted[was_taken | (slots.take(wanted) != rows)]] = _SHARED
        return slots

    def _bisect(self, keys: Integers) -> Integers:
        return self.sorted.searchsorted(keys, "right") - 1

    def _hash(self, keys: Integers) -> Integers:
        mixed = keys.view(np.uint64) * _GOLDEN_RATIO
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
