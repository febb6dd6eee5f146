"""General Chinese words of up to four characters, and the likeliest division of text into them."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spellbayes_lexicon.chinese import grams
from spellbayes_lexicon.chinese.alphabet import FIRST_CHARACTER
from spellbayes_lexicon.chinese.grams import ORDER, Keys, key_of, keys_by_length
from spellbayes_lexicon.chinese.index import ChineseArrays, index_arrays
from spellbayes_lexicon.discovery.ngrams import Flags, Floats, Integers

WORD_STEPS_PER_NAT = 4
_UNLISTED_CHARACTER_COST = 18.0
_LONGEST_RUN = 48  # longer ones are cut, because the loop below runs once for each place in a run


class Division(NamedTuple):
    """Some symbols divided into words. Each symbol that is no character is a word of its own."""

    start: Integers
    size: Integers
    row: Integers  # in `GeneralWords`
    cost: Floats
    at: Integers  # for each symbol, the index of its word


class GeneralWords:
    """A dictionary in columns, by the rows of `keys`: `cost` is −log P(word), and `tag` the part of speech."""

    def __init__(self, arrays: ChineseArrays) -> None:
        self.keys = Keys(arrays["words.keys"])
        self.cost: NDArray[np.float32] = arrays["words.cost"]
        self.tag: NDArray[np.uint8] = arrays["words.tag"]
        self.tag_names = arrays["words.tag_names"].tobytes().decode().split(" ")
        self.compounds: NDArray[np.uint16] = arrays["words.compounds"]  # how many nouns end in the word

    def row(self, symbols: Integers) -> int:
        """0 for what is not a word."""
        if not 0 < len(symbols) <= ORDER:
            return 0
        return int(self.keys.rows(np.array([key_of(symbols)]))[0])

    def segment(self, symbols: Integers) -> Division:
        """The likeliest words, by the Viterbi algorithm on all runs of characters at once."""
        rows = [self.keys.rows(keys) for keys in keys_by_length(symbols)]
        run_starts, run_ends = _runs(symbols >= FIRST_CHARACTER)

        best = np.zeros(len(symbols) + 1, np.float32)  # the cost from each place to the end of its run
        size = np.ones(len(symbols), np.int64)
        ends, sizes = run_ends, run_ends - run_starts
        for left in range(1, int(sizes.max(initial=0)) + 1):
            ends, sizes = ends[sizes >= left], sizes[sizes >= left]
            at = ends - left
            options = np.array([self.cost[rows[n][at]] + best[at + n + 1] for n in range(min(left, ORDER))])
            options[0] = np.minimum(options[0], _UNLISTED_CHARACTER_COST + best[at + 1])
            best[at], size[at] = options.min(axis=0), options.argmin(axis=0) + 1

        is_start = np.append(symbols < FIRST_CHARACTER, True)
        at = run_starts
        while len(at):
            is_start[at] = True
            at = at + size[at]
            at = at[~is_start[at]]
        starts = np.flatnonzero(is_start[:-1])
        row = rows[0][starts]
        for n in range(1, ORDER):
            longer = np.flatnonzero(size[starts] == n + 1)
            row[longer] = rows[n][starts[longer]]
        cost = np.minimum(self.cost[row], _UNLISTED_CHARACTER_COST, dtype=np.float64)
        return Division(starts, size[starts], row, cost, np.cumsum(is_start[:-1]) - 1)


@cache
def general_words() -> GeneralWords:
    return GeneralWords(index_arrays())


def _runs(is_character: Flags) -> tuple[Integers, Integers]:
    starts, ends = np.flatnonzero(np.diff(is_character, prepend=False, append=False)).reshape(-1, 2).T
    run, piece = grams.ranges(np.zeros_like(starts), -((starts - ends) // _LONGEST_RUN))
    starts = starts[run] + piece * _LONGEST_RUN
    return starts, np.minimum(ends[run], starts + _LONGEST_RUN)
