"""How often pairs and triples of symbols occur, in a hash table that is read for many at once."""

import numpy as np

from spellbayes_lexicon.tables import Arrays

SLOTS = 4  # in a bucket. Each has 12 bits of a key's hash and 4 of its level.
LEVELS_PER_NAT = 1.5
NO_SYMBOL = 0xFFFF  # the first symbol of a pair, taken as a triple

_SCRAMBLER = np.uint64(0x9E3779B97F4A7C15)


def triple_keys(first: np.ndarray | int, second: np.ndarray, third: np.ndarray) -> np.ndarray:
    keys: np.ndarray = np.asarray(first, np.uint64) << 32 | np.asarray(second, np.uint64) << 16 | third
    return keys


def locate(keys: np.ndarray, buckets: int) -> tuple[np.ndarray, np.ndarray]:
    """Each key's bucket, and the high bits of its slot."""
    hashes = keys * _SCRAMBLER
    return ((hashes >> 32) * np.uint64(buckets) >> 32).view(np.int64), (hashes >> 20).astype(
        np.uint16
    ) & 0xFFF0


class NgramCounts:
    """Gives a count as a level from 1 to 15, on a logarithmic scale. What is rare or unseen has the level 0."""

    def __init__(self, arrays: Arrays) -> None:
        self._buckets = np.asarray(arrays["slots"]).view(np.uint64)

    def levels(self, keys: np.ndarray) -> np.ndarray:
        buckets, checks = locate(keys.ravel(), len(self._buckets))
        slots = self._buckets.take(buckets).view(np.uint16).reshape(-1, SLOTS).T
        # Where the hash matches, only the level is left.
        least = np.minimum(
            np.minimum(slots[0] ^ checks, slots[1] ^ checks), np.minimum(slots[2] ^ checks, slots[3] ^ checks)
        )
        levels: np.ndarray = least * (least < 16)
        return levels.reshape(keys.shape)
