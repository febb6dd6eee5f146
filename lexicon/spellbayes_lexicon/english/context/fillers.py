"""The words and pairs of words that can fill a hole in a text."""

from functools import cached_property

import numpy as np

from spellbayes_lexicon.english.context.symbols import classify, shared_symbol
from spellbayes_lexicon.memo import memoized
from spellbayes_lexicon.tables import Arrays, HashTable, Strings

_REMEMBERED_PIECES = 100_000


class Fillers:
    """Numbers the fillers. The commonest are symbols of the network, under the same number, and the rest share one.

    The filler `GAP` is nothing at all: as what is written it stands for a missing word, as a fix for an extra one.
    """

    def __init__(self, arrays: Arrays) -> None:
        self.texts = Strings(arrays, "texts")
        self._numbers = HashTable(arrays, "numbers")
        self.symbols = np.asarray(arrays["symbols"])
        self.log_shares = np.asarray(arrays["log_shares"])  # ln P(filler | its symbol)
        self.log_frequencies = np.asarray(arrays["log_frequencies"])
        self.ends = np.asarray(arrays["ends"]).reshape(-1, 2)  # the symbols of its first and last word
        self.lengths = np.asarray(arrays["lengths"])  # in words
        self.pair_keys = np.asarray(arrays["pair_keys"])  # sorted: the first word's number << 16 | the last's
        self.pairs = np.asarray(arrays["pairs"])
        self.code = memoized(self._code, _REMEMBERED_PIECES)

    def number(self, text: str) -> int:
        """The number of a folded word or pair, or 0."""
        number = self._numbers.get(text)
        return number if number and self.texts.at(number) == text else 0

    @cached_property
    def symbol_log_frequencies(self) -> np.ndarray:
        """ln P(symbol), for the symbols that stand for words."""
        by_symbol = np.zeros(self.symbols.max() + 1, np.float32)
        by_symbol[self.symbols] = self.log_frequencies - self.log_shares
        return by_symbol

    def pairs_of(self, firsts: np.ndarray, lasts: np.ndarray) -> np.ndarray:
        """The filler that each two words make together, or 0."""
        keys = firsts.astype(np.uint32) << 16 | lasts
        at = self.pair_keys.searchsorted(keys)
        return np.where(self.pair_keys.take(at, mode="clip") == keys, self.pairs.take(at, mode="clip"), 0)

    def _code(self, piece: str) -> int:
        """Four fields of 16 bits: a piece's symbol, its filler, its shape, and whether it is no word."""
        meaning, shape = classify(piece)
        if isinstance(meaning, int):
            return meaning | shape << 32 | 1 << 48
        number = self.number(meaning)
        has_symbol = number and self.symbols[number] == number
        return (number if has_symbol else shared_symbol(meaning, shape)) | number << 16 | shape << 32
