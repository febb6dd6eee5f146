"""How a workspace uses Chinese: the counts of its character n-grams."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from spellbayes_lexicon.chinese.alphabet import LINE_END, alphabet
from spellbayes_lexicon.chinese.grams import BITS, ORDER, Keys, keys_by_length
from spellbayes_lexicon.discovery.ngrams import Integers

_MOST_GRAMS = 1_000_000  # of one length; beyond it the rarest go, which bounds the memory at 50 MB


@dataclass(frozen=True, eq=False)
class Usage:
    """N-grams of up to four symbols, with the count of each and the number of different symbols after it."""

    keys: Keys
    count: NDArray[np.int32]
    followers: NDArray[np.int16]
    total: int

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Usage":
        parts = [alphabet().encode(text + "\n").symbols for text in texts or [""]]
        levels = []
        for keys, counts in count_grams(np.concatenate(parts)):
            rarest = np.partition(counts, -_MOST_GRAMS)[-_MOST_GRAMS] if len(keys) > _MOST_GRAMS else 0
            levels.append((keys[counts > rarest], counts[counts > rarest]))
        table = Keys(*(keys for keys, _ in levels))
        count = np.concatenate([[0], *(counts for _, counts in levels)], dtype=np.int32)
        histories, number = np.unique(table.sorted >> BITS, return_counts=True)
        followers = np.zeros(len(count), np.int16)
        followers[table.rows(histories)] = number
        followers[0] = 0
        return cls(table, count, followers, int(levels[0][1].sum()))

    def uses(self, word: str) -> int:
        """How often a word occurs; for a long one, how often its rarest stretch does."""
        stretches = keys_by_length(alphabet().symbols(word))[min(len(word), ORDER) - 1]
        return int(self.count[self.keys.rows(stretches)].min())


@cache
def no_usage() -> Usage:
    return Usage.of([])


def count_grams(symbols: Integers) -> Iterator[tuple[Integers, Integers]]:
    """For each length from 1, the sorted keys of the n-grams within lines, and their counts."""
    keys, in_line = symbols, symbols != LINE_END
    for length in range(1, ORDER + 1):
        yield np.unique(keys[in_line], return_counts=True)
        keys, in_line = keys[:-1] << BITS | symbols[length:], in_line[:-1] & in_line[1:]
