"""Short sequences of symbols packed into one integer each, and sorted tables of them."""

from functools import reduce
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spellbayes_lexicon.discovery.ngrams import Flags, Floats, Integers

BITS = 13  # of a symbol; none is 0, so sequences of different lengths have different keys
LAST = (1 << BITS) - 1
ORDER = 4  # the most symbols in a key

DATA = Path(__file__).parent.parent / "data"


def load(name: str) -> dict[str, NDArray[Any]]:
    with np.load(DATA / f"zh-{name}.npz") as arrays:
        return dict(arrays)


def keys_by_length(symbols: Integers) -> list[Integers]:
    """For each length from 1, the keys of the sequences that start at each place along the last axis."""
    keys = [symbols]
    for length in range(1, ORDER):
        keys.append(keys[-1][..., :-1] << BITS | symbols[..., length:])
    return keys


class Keys:
    """A sorted set of keys. Row 0 stands for every key that is absent, so columns can hold a default there."""

    def __init__(self, sorted_keys: Integers) -> None:
        self.sorted = np.concatenate([[0], sorted_keys])

    def rows(self, keys: Integers) -> Integers:
        flat = keys.ravel()
        order = np.argsort(flat)  # searching in order stays in the processor's cache
        rows = np.empty(len(flat), np.int64)
        wanted = flat[order]
        found = np.searchsorted(self.sorted, wanted, side="right") - 1
        rows[order] = found * (self.sorted[found] == wanted)
        return rows.reshape(keys.shape)


def ranges(starts: Integers, sizes: Integers) -> tuple[Integers, Integers]:
    """Lays the given ranges end to end: the range that each element comes from, and the element."""
    owner = np.repeat(np.arange(len(sizes)), sizes)
    return owner, np.arange(len(owner)) + (starts - np.cumsum(sizes) + sizes)[owner]


def sums(groups: Integers, values: Floats | Flags, size: int = 0) -> Floats:
    """The sum of the values in each group, for at least `size` groups."""
    return np.bincount(groups, values, size).astype(np.float64, copy=False)


def key_of(symbols: Integers) -> int:
    return reduce(lambda key, symbol: key << BITS | symbol, map(int, symbols), 0)
