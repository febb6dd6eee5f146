"""Which strings of letters look like words of a language."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spellbayes_lexicon.hunspell.frequent_words import code_points

_ORDER = 4
_MOST_LETTERS = 42
"""The table has (this + 2) to the power of the order entries. Czech has 41 letters."""
_RAREST_LETTER = 1e-4
_EDGE, _OTHER = 0, 1
_SMOOTHING = 6.0
# Rough logs of each edit's rate, only to choose which few edited words Hunspell is asked about.
_LOG_OMITTED, _LOG_ADDED, _LOG_REPLACED, _LOG_SWAPPED = -3.5, -6.0, -7.0, -4.0


class _Edits(NamedTuple):
    """All single edits of any word of one length: rows of places in "the word's symbols, then all symbols"."""

    places: NDArray[np.intp]
    log_rates: NDArray[np.float32]


class LetterModel:
    """The probability of each letter after the three before it, over a language's distinct words."""

    def __init__(self, alphabet: str, table: NDArray[np.float32]) -> None:
        self.alphabet = alphabet
        self._symbols = {letter: symbol for symbol, letter in enumerate(alphabet, _OTHER + 1)}
        self._size = len(alphabet) + 2
        self._table = table

    @staticmethod
    def of(words: Sequence[str]) -> "LetterModel":
        counts = Counter("".join(words[:: len(words) // 20_000 + 1]))
        least = _RAREST_LETTER * counts.total()
        alphabet = "".join(letter for letter, count in counts.most_common(_MOST_LETTERS) if count >= least)
        gap = "\n" * (_ORDER - 1)
        codes, size = code_points(gap + gap.join(words) + "\n"), len(alphabet) + 2
        symbols = np.full(int(codes.max()) + 1, _OTHER, np.int32)
        symbols[[ord("\n"), *map(ord, alphabet)]] = [_EDGE, *range(_OTHER + 1, size)]
        grams = _grams(symbols[codes], size)
        seen = np.bincount(grams[grams % size**2 != 0], minlength=size**_ORDER).astype(np.float32)
        probabilities = np.full(size, 1 / size, np.float32)
        for order in range(1, _ORDER + 1):
            own = seen.reshape(-1, *[size] * order).sum(axis=0)
            probabilities = (own + _SMOOTHING * probabilities) / (
                own.sum(axis=-1, keepdims=True) + _SMOOTHING
            )
        table = np.log(probabilities)
        table[..., _EDGE, _EDGE] = 0  # Past a word's end, so that rows of several lengths can be padded.
        return LetterModel(alphabet, table.ravel())

    def log_probability(self, word: str, start: int = 0) -> float:
        """Of the word from `start` on, given the letters before."""
        total, gram, span = 0.0, 0, self._size ** (_ORDER - 1)
        for at, symbol in enumerate((*self._encoded(word), _EDGE)):
            gram = gram % span * self._size + symbol
            if at >= start:  # "Some other letter" stands for many.
                total += self._table.item(gram) - log(self._size) * (symbol == _OTHER)
        return total

    def likely_edits(self, word: str, count: int) -> list[str]:
        """Those `count` strings one edit away that look most like words."""
        edits = _edits(len(word), self._size)
        symbols = np.array([*self._encoded(word), *range(self._size)], np.int32)
        scores = self._table[_grams(symbols[edits.places], self._size)].sum(axis=1) + edits.log_rates
        best = edits.places[np.argsort(-scores, kind="stable")[: count + len(word)]]
        letters = [*word, "", "", *self.alphabet]
        edited = dict.fromkeys("".join([letters[at] for at in row]) for row in best.tolist())
        return [other for other in edited if other and other != word][:count]

    def _encoded(self, word: str) -> list[int]:
        return [self._symbols.get(letter, _OTHER) for letter in word]


def _grams(symbols: NDArray[np.int32], size: int) -> NDArray[np.int32]:
    """The number of each run of `_ORDER` symbols, along the last axis."""
    length = symbols.shape[-1] - _ORDER + 1
    grams = symbols[..., :length]
    for shift in range(1, _ORDER):
        grams = grams * size + symbols[..., shift : shift + length]
    return grams


@lru_cache(maxsize=128)
def _edits(length: int, size: int) -> _Edits:
    word, edge, letters = list(range(length)), length + _EDGE, range(length + _OTHER + 1, length + size)
    rows = [([*word[:at], new, *word[at:]], _LOG_OMITTED) for at in range(length + 1) for new in letters]
    rows += [([*word[:at], new, *word[at + 1 :]], _LOG_REPLACED) for at in word for new in letters]
    rows += [([*word[:at], *word[at + 1 :]], _LOG_ADDED) for at in word]
    rows += [([*word[:at], at + 1, at, *word[at + 2 :]], _LOG_SWAPPED) for at in word[:-1]]
    places = [[edge] * (_ORDER - 1) + row + [edge] * (length + 2 - len(row)) for row, _ in rows]
    return _Edits(np.array(places), np.array([rate for _, rate in rows], np.float32))
