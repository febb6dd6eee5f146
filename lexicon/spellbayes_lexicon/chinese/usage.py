"""How a workspace uses Chinese: the counts of its character n-grams."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from spellbayes_lexicon.chinese.alphabet import LINE_END, alphabet, pieces
from spellbayes_lexicon.chinese.grams import BITS, LAST, ORDER, Keys, keys_by_length
from spellbayes_lexicon.discovery.ngrams import Integers, changes

_MOST_GRAMS = 1_000_000  # of one length; beyond it the rarest go, which bounds the memory at 50 MB


class Usage:
    """A workspace's Chinese: n-grams of up to four symbols, with the count of each. Make one with `of`."""

    def __init__(self, keys: Keys, count: NDArray[np.int32], followers: NDArray[np.int16]) -> None:
        self.keys, self.count = keys, count
        self.followers = followers  # by row: how many different symbols come after the n-gram
        self.total = int(count[: keys.sorted.searchsorted(1 << BITS)].sum())

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Usage":
        lines = (piece for text in texts or [""] for piece in pieces(text + "\n"))
        symbols = np.concatenate([alphabet().encode(piece).symbols.astype(np.int16) for piece in lines])
        levels, least = [], 0
        for keys, counts in count_grams(symbols):
            if len(keys) > _MOST_GRAMS:  # never less than before, so that the history of each stays
                least = max(least, int(np.partition(counts, -_MOST_GRAMS)[-_MOST_GRAMS]))
            levels.append((keys[counts > least], counts[counts > least]))
        count = np.concatenate([[0], *(counts for _, counts in levels)], dtype=np.int32)
        grams = Keys.of(*(keys for keys, _ in levels))
        return cls(grams, count, _followers(grams.sorted))

    def uses(self, word: str) -> int:
        """How often a word occurs; for a long one, how often its rarest stretch does."""
        stretches = keys_by_length(alphabet().symbols(word))[min(len(word), ORDER) - 1]
        return int(self.count[self.keys.rows(stretches)].min())


@cache
def no_usage() -> Usage:
    return Usage.of([])


def count_grams(symbols: Integers | NDArray[np.int16]) -> Iterator[tuple[Integers, Integers]]:
    """For each length from 1, the sorted keys of the n-grams within lines, and their counts.

    One sort of the longest n-grams, with zeros from each line end on, puts their beginnings in order too.
    """
    longest, in_line = np.zeros(len(symbols), np.int64), np.ones(len(symbols), np.bool_)
    padded = np.append(symbols, np.full(ORDER, LINE_END, symbols.dtype))
    for step in range(ORDER):
        following = padded[step : step + len(symbols)]
        in_line &= following != LINE_END
        longest <<= BITS
        np.bitwise_or(longest, following, out=longest, where=in_line)
    longest.sort()
    for length in range(1, ORDER + 1):
        yield _count_beginnings(longest, BITS * (ORDER - length))


def _followers(keys: Integers) -> NDArray[np.int16]:
    histories = keys >> BITS
    starts = np.flatnonzero(changes(histories))
    followers = np.zeros(len(keys), np.int16)
    followers[keys.searchsorted(histories[starts])] = np.diff(starts, append=len(keys))
    followers[0] = 0
    return followers


def _count_beginnings(longest: Integers, dropped_bits: int) -> tuple[Integers, Integers]:
    starts = np.flatnonzero(changes(longest >> dropped_bits))
    keys, counts = longest[starts] >> dropped_bits, np.diff(starts, append=len(longest))
    is_whole = keys & LAST > 0
    return keys[is_whole], counts[is_whole]
