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
from spellbayes_lexicon.words import HAN_RANGE

_HAN = re.compile(f"[{HAN_RANGE}]")
_PRIVATE_USE = 0xF0000
_CODE_POINT_BITS = 21


class SoundMatch(NamedTuple):
    """A place where a text sounds like a word."""

    start: int
    word: str
    slips: list[int]  # where in the word the text has another character


class SoundIndex(NamedTuple):
    """Words by their sound. Only those that hold Han characters count, and their Latin letters match in any case."""

    words: dict[str, list[str]]
    openings: Keys  # the sounds of their first two characters
    lengths: list[list[int]]  # by row of `openings`

    @classmethod
    def of(cls, words: Iterable[str]) -> "SoundIndex":
        chinese = sorted({word for word in words if len(word) > 1 and _HAN.search(word)})
        by_sound: defaultdict[str, list[str]] = defaultdict(list)
        lengths: defaultdict[int, set[int]] = defaultdict(set)
        for word, sound in zip(chinese, pronounce(chinese), strict=True):
            by_sound[sound].append(word)
            lengths[ord(sound[0]) << _CODE_POINT_BITS | ord(sound[1])].add(len(word))
        openings = sorted(lengths)
        return cls(
            by_sound, Keys.of(np.array(openings, np.int64)), [[], *(sorted(lengths[o]) for o in openings)]
        )

    def matches(self, text: str) -> Iterator[SoundMatch]:
        if not self.words:
            return
        heard = _sounds(text)
        spelled, rows = _as_text(heard), self.openings.rows(heard[:-1] << _CODE_POINT_BITS | heard[1:])
        starts = np.flatnonzero(rows)
        for start, row in zip(starts.tolist(), rows[starts].tolist(), strict=True):
            for end in (start + length for length in self.lengths[row] if start + length <= len(text)):
                for word in self.words.get(spelled[start:end], ()):
                    yield SoundMatch(start, word, slips(text[start:end], word))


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
