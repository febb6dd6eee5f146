"""Turns text into symbols: one for each simplified character, and a few for everything else.

Characters are numbered from the most frequent down. Other text matters only as context, so a stretch
of it becomes one symbol. Lines in Traditional Chinese or Japanese hold no character symbols at all.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spellbayes_lexicon.chinese.grams import BITS, LAST, ORDER
from spellbayes_lexicon.chinese.index import shipped
from spellbayes_lexicon.discovery.ngrams import Integers

LINE_END = 1  # says nothing of what follows: a wrapped line can end in mid-word
PAUSE = 2  # punctuation between clauses
OTHER = 3  # Latin text, numbers, code, quotes and brackets
RARE = 4  # kana, or a Han character outside the alphabet
FIRST_CHARACTER = 5

_PAUSES = "，。；？！：、…,;?!"
_RARE_RANGES = ((0x3041, 0x30FA), (0x3400, 0x9FFF), (0xF900, 0xFAFF), (0xFF66, 0xFF9D), (0x20000, 0x323AF))
_BLANK = 0
_PIECE = 50_000  # characters
# Traditional text has about one character in three outside the alphabet, and Japanese has more.
_FOREIGN_SHARE = 0.06


class Encoded(NamedTuple):
    """A text as symbols."""

    symbols: Integers
    offsets: Integers  # of each symbol in the text


class Alphabet:
    """The numbering of some characters, given from the most frequent down."""

    def __init__(self, characters: str) -> None:
        self._code_points = code_points(" \n，x□" + characters)
        self._symbols = np.full(_RARE_RANGES[-1][1] + 2, OTHER, np.int16)  # the last is for all above
        for first, last in _RARE_RANGES:
            self._symbols[first : last + 1] = RARE
        self._symbols[code_points(" \t")] = _BLANK
        self._symbols[code_points(_PAUSES)] = PAUSE
        self._symbols[ord("\n")] = LINE_END
        self._symbols[code_points(characters)] = np.arange(FIRST_CHARACTER, len(self))

    def __len__(self) -> int:
        return len(self._code_points)

    def symbols(self, text: str) -> Integers:
        """One symbol for each code point, whatever its line."""
        symbols = self._symbols.take(code_points(text), mode="clip").astype(np.int64)
        symbols[symbols == _BLANK] = OTHER
        return symbols

    def spell(self, keys: Integers) -> list[str]:
        """The words that these keys of characters stand for. That of 0 is empty."""
        symbols = keys[:, None] >> BITS * np.arange(ORDER, -1, -1) & LAST
        symbols[:, 0] = LINE_END
        return self.outline(symbols).replace(" ", "").split("\n")[1:]

    def outline(self, symbols: Integers) -> str:
        """A code point for each symbol: ， for a pause, x for other text and □ for a rare character."""
        return str(self._code_points[symbols].tobytes(), "utf-32-le")

    def encode(self, text: str) -> Encoded:
        """The symbols of running text, which must end with a line end."""
        symbols = self._symbols.take(code_points(text), mode="clip")
        offsets = np.flatnonzero(_differs_or_is_han(symbols))
        symbols = symbols[offsets]
        if (symbols == RARE).any():
            symbols[_in_foreign_line(symbols) & (symbols >= RARE)] = OTHER
        # A blank between two characters is a break or masked code; elsewhere it is only layout.
        between = (np.roll(symbols, 1) >= RARE) & (np.roll(symbols, -1) >= RARE)
        symbols[(symbols == _BLANK) & between] = OTHER
        offsets, symbols = offsets[symbols != _BLANK], symbols[symbols != _BLANK]
        kept = _differs_or_is_han(symbols)
        return Encoded(symbols[kept].astype(np.int64), offsets[kept])


@cache
def alphabet() -> Alphabet:
    return Alphabet(str(shipped("code_points").data, "utf-32-le"))


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")


def pieces(text: str) -> Iterator[str]:
    """Whole lines, a limited amount at a time, so that the arrays made of them stay small."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + _PIECE) + 1 or len(text)
        yield text[start:end]
        start = end


def _differs_or_is_han(symbols: NDArray[np.int16]) -> NDArray[np.bool_]:
    kept = symbols >= RARE
    kept[:1] = True
    kept[1:] |= symbols[1:] != symbols[:-1]
    return kept


def _in_foreign_line(symbols: NDArray[np.int16]) -> NDArray[np.bool_]:
    line = np.cumsum(symbols == LINE_END)
    foreign: NDArray[np.bool_] = np.bincount(line, symbols == RARE) > _FOREIGN_SHARE * np.bincount(
        line, symbols >= RARE
    )
    return foreign.take(line)
