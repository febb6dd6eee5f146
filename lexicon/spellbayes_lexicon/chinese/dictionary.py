"""Finds given words in a text by their sound: spelled right, or with one or two characters slipped."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from spellbayes_lexicon.chinese.alphabet import FIRST_CHARACTER, alphabet, code_points
from spellbayes_lexicon.chinese.grams import Keys
from spellbayes_lexicon.chinese.index import shipped
from spellbayes_lexicon.discovery.ngrams import Integers

HAN = re.compile("[\u3400-\u9fff]")
_PRIVATE_USE = 0xF0000
_CODE_POINT_BITS = 21


class Match(NamedTuple):
    start: int
    word: str
    slips: list[int]  # where in the word the text has another character


class SoundIndex:
    """Only the words that hold Han characters count. Their Latin letters match in any case."""

    def __init__(self, words: Iterable[str]) -> None:
        chinese = sorted({word for word in words if len(word) > 1 and HAN.search(word)})
        self._words: defaultdict[str, list[str]] = defaultdict(list)
        lengths: defaultdict[int, set[int]] = defaultdict(set)
        for word, sound in zip(chinese, pronounce(chinese), strict=True):
            self._words[sound].append(word)
            lengths[ord(sound[0]) << _CODE_POINT_BITS | ord(sound[1])].add(len(word))
        self._openings = Keys.of(np.array(sorted(lengths), np.int64))
        self._lengths = [[], *(sorted(lengths[opening]) for opening in sorted(lengths))]

    def matches(self, text: str) -> Iterator[Match]:
        if not self._words:
            return
        heard = _sounds(text)
        spelled, rows = _as_text(heard), self._openings.rows(heard[:-1] << _CODE_POINT_BITS | heard[1:])
        starts = np.flatnonzero(rows)
        for start, row in zip(starts.tolist(), rows[starts].tolist(), strict=True):
            for end in (start + length for length in self._lengths[row] if start + length <= len(text)):
                for word in self._words.get(spelled[start:end], ()):
                    yield Match(start, word, slips(text[start:end], word))


def slips(written: str, word: str) -> list[int]:
    """Where two words of one length differ."""
    pairs = () if written == word else zip(written, word, strict=True)
    return [at for at, (a, b) in enumerate(pairs) if a.lower() != b.lower()]


def pronounce(words: Sequence[str]) -> list[str]:
    """For each word, a string that is equal for words that sound alike."""
    spelled = _as_text(_sounds("".join(words)))
    return [spelled[start:end] for start, end in pairwise([0, *accumulate(map(len, words))])]


def _sounds(text: str) -> Integers:
    """A code point for each of the text's, the same for characters that sound alike."""
    symbols, points = alphabet().symbols(text), code_points(text).astype(np.int64)
    points[(points >= ord("A")) & (points <= ord("Z"))] += ord("a") - ord("A")
    points[points >= _PRIVATE_USE] = 0xFFFD
    return np.where(symbols >= FIRST_CHARACTER, _PRIVATE_USE + shipped("family")[symbols], points)


def _as_text(heard: Integers) -> str:
    return heard.astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")
