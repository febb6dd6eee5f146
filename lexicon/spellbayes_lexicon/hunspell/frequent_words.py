"""A language's frequent words, searchable by beginning and by likeness."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import OSA

from spellbayes_lexicon.hunspell.letters import bare
from spellbayes_lexicon.words import LONGEST_WORD

_SAMPLE = 5000
_LOG_AN_EDIT = -6.0
"""Roughly what an edit costs: enough to choose the few words that the error model is then asked about."""


class _ByLength(NamedTuple):
    """The words without their accents, shortest first."""

    words: NDArray[np.object_]
    numbers: NDArray[np.int32]
    letter_sets: NDArray[np.uint32]
    starts: Sequence[int]


class FrequentWords:
    """Words in alphabetical order, each with ln P(word). Not all of them are spelled right."""

    def __init__(
        self,
        words: Sequence[str],
        log_frequencies: NDArray[np.float32],
        bits: dict[str, int],
        by_length: _ByLength,
    ) -> None:
        self.words = words
        self.log_frequencies = log_frequencies
        self._bits = bits
        self._by_length = by_length

    @staticmethod
    def of(groups: Iterable[tuple[list[str], float]]) -> "FrequentWords":
        """From groups of words that each have one ln P(word)."""
        given = list(groups)
        unsorted = [word for own, _ in given for word in own]
        order = sorted(range(len(unsorted)), key=unsorted.__getitem__)
        words = [unsorted[at] for at in order]
        frequencies = np.repeat([value for _, value in given], [len(own) for own, _ in given])
        letters = Counter(bare("".join(unsorted[:_SAMPLE])))
        bits = {letter: 1 << min(rank, 31) for rank, (letter, _) in enumerate(letters.most_common())}
        return FrequentWords(words, frequencies[order].astype(np.float32), bits, _by_length(words, bits))

    def log_frequency(self, word: str) -> float:
        """Or -inf."""
        at = bisect_left(self.words, word := word.casefold())
        return float(self.log_frequencies[at]) if at < len(self.words) and self.words[at] == word else -inf

    def starting_with(self, beginning: str) -> range:
        """The numbers of these words."""
        beginning = beginning.casefold()
        return range(bisect_left(self.words, beginning), bisect_left(self.words, beginning + "\U0010ffff"))

    def beginnings(self, text: str, start: int, shortest: int) -> Iterator[tuple[int, float]]:
        """The end and the ln P(word) of each word that stands in the text at `start`."""
        at = 0
        for end in range(start + shortest, len(text) + 1):
            at = bisect_left(self.words, part := text[start:end].casefold(), at)
            if at == len(self.words) or not self.words[at].startswith(part):
                return
            if self.words[at] == part:
                yield end, self.log_frequencies.item(at)

    def near(self, word: str, most_edits: int, count: int) -> list[str]:
        """The likeliest `count` words within so many edits, where accents are free."""
        word, index = bare(word), self._by_length
        shortest, longest = max(len(word) - most_edits, 0), min(len(word) + most_edits, LONGEST_WORD)
        if shortest > longest:
            return []
        first, last = index.starts[shortest], index.starts[longest + 1]
        # An edit takes at most one letter out of a word's set of letters, and puts at most one in.
        own = np.uint32(sum({self._bits.get(letter, 1 << 31) for letter in word}))
        close = (
            np.flatnonzero(np.bitwise_count(index.letter_sets[first:last] ^ own) <= 2 * most_edits) + first
        )
        sets = index.letter_sets[close]
        close = close[np.maximum(np.bitwise_count(sets & ~own), np.bitwise_count(own & ~sets)) <= most_edits]
        edits = process.cdist(
            [word], index.words[close].tolist(), scorer=OSA.distance, score_cutoff=most_edits, dtype=np.int32
        )[0]
        numbers, edits = index.numbers[close[edits <= most_edits]], edits[edits <= most_edits]
        best = np.argsort(-self.log_frequencies[numbers] - _LOG_AN_EDIT * edits, kind="stable")[:count]
        return [self.words[number] for number in numbers[best]]


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def _by_length(words: Sequence[str], bits: dict[str, int]) -> _ByLength:
    # Accents are taken off all words at once, and only the letters that have one are looked at.
    text = "\n".join(words) + "\n"
    for letter in map(chr, np.flatnonzero(np.bincount(code_points(text)))):
        if bare(letter) != letter:
            text = text.replace(letter, bare(letter))
    codes = code_points(text)
    ends = np.flatnonzero(codes == ord("\n"))
    starts = np.concatenate([[0], ends[:-1] + 1])
    table = np.full(int(codes.max()) + 1, 1 << 31, np.uint32)
    table[[ord("\n"), *map(ord, bits)]] = [0, *bits.values()]
    order = np.argsort((ends - starts).astype(np.uint16), kind="stable").astype(np.int32)
    # A word without accents is kept once.
    plain = [word if word == own else own for word, own in zip(words, text.split("\n"), strict=False)]
    return _ByLength(
        np.array(plain, object)[order],
        order,
        np.bitwise_or.reduceat(table[codes], starts)[order],
        np.searchsorted((ends - starts)[order], range(LONGEST_WORD + 2)).tolist(),
    )
