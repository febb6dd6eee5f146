"""A small neural network that fills a gap in a line, from five symbols on either side of it.

The n-gram model knows only what it has counted. The network also learns which characters behave alike, and it
sees the part of speech of each pair that is a word, so it can choose between 在 and 再 or 时 and 是 in a new
phrase. The gap holds one character, or one of the two-character words that have homophones.

    score(filler) = output(filler) · second(relu(first(context))) + bias(filler) ≈ log P(filler | context) + constant
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spellbayes_lexicon.chinese.alphabet import LINE_END, RARE
from spellbayes_lexicon.chinese.confusions import COMMON, confusions
from spellbayes_lexicon.chinese.general_words import general_words
from spellbayes_lexicon.chinese.grams import BITS, LAST
from spellbayes_lexicon.chinese.index import load
from spellbayes_lexicon.discovery.ngrams import Floats, Integers

SIDE = 5  # symbols
_OUTWARDS = np.arange(1, SIDE + 1)
_Singles = NDArray[np.float32]


class Gaps(NamedTuple):
    """The network's input for each gap: each side from the gap outwards, and the gap's size."""

    symbols: Integers  # by gap, side and distance
    tags: NDArray[np.uint8]  # of the word that each symbol but the last makes with the next one out
    size: Integers

    @classmethod
    def of(cls, symbols: Integers, at: Integers, size: Integers) -> "Gaps":
        places = np.concatenate([at[:, None] - _OUTWARDS, (at + size - 1)[:, None] + _OUTWARDS], axis=1)
        sides = symbols.take(places, mode="clip").reshape(-1, 2, SIDE)
        sides[np.logical_or.accumulate(sides == LINE_END, axis=2)] = LINE_END
        pairs = sides[..., :-1] << BITS | sides[..., 1:]
        pairs[:, 0] = sides[:, 0, 1:] << BITS | sides[:, 0, :-1]
        words = general_words()
        return cls(np.where(sides < COMMON, sides, RARE), words.tag[words.keys.rows(pairs)], size)


def filler_numbers(keys: Integers) -> Integers:
    """The network's output for each character or word."""
    word = COMMON + confusions()[1].written.rows(keys)
    return np.where(keys > LAST, word, np.where(keys < COMMON, keys, RARE))


class GapNetwork(NamedTuple):
    """The network's weights."""

    symbols: _Singles
    tags: _Singles
    first: _Singles
    first_bias: _Singles  # by the size of the gap
    second: _Singles
    output: _Singles
    output_bias: _Singles

    def gains(self, gaps: Gaps, written: Integers, meant: Integers) -> Floats:
        """How much better what was meant fills each gap than what is written, in nats."""
        context = self.symbols[gaps.symbols]
        context[..., :-1, :] += self.tags[gaps.tags]
        hidden = context.reshape(len(context), len(self.first)) @ self.first + self.first_bias[gaps.size - 1]
        state = np.maximum(hidden, 0) @ self.second
        new, old = filler_numbers(np.array([meant, written]))
        gain = (state * (self.output[new] - self.output[old])).sum(axis=1)
        return np.asarray(gain + self.output_bias[new] - self.output_bias[old], np.float64)

    def prior_gains(self, written: Integers, meant: Integers) -> Floats:
        """The part of those gains that no context changes: roughly, how much commoner what was meant is."""
        new, old = self.output_bias[filler_numbers(np.array([meant, written]))]
        return np.asarray(new - old, np.float64)


@cache
def gap_network() -> GapNetwork:
    """Each array is stored in bytes, with the size of their step."""
    data = load("network")
    return GapNetwork._make(data[name] * data[f"{name}_step"] for name in GapNetwork._fields)
