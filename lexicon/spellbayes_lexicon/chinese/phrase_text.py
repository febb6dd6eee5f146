"""Texts as the n-gram engine reads them: a symbol for each Han character and each Latin word that touches one."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spellbayes_lexicon.chinese.alphabet import OTHER, RARE, alphabet, code_points, pieces
from spellbayes_lexicon.chinese.general_words import general_words
from spellbayes_lexicon.discovery.ngrams import EDGE, Flags, Integers

_IS_LATIN = np.array([chr(point).isalnum() or chr(point) == "_" for point in range(128)])


class _Piece(NamedTuple):
    symbols: NDArray[np.int32]
    offsets: NDArray[np.uint32]
    word: NDArray[np.int32]
    is_start: Flags
    line_ends: Integers


class PhraseText(NamedTuple):
    """Some texts as one sequence of symbols, which starts and ends with an edge."""

    text: str
    symbols: NDArray[np.int32]
    offsets: NDArray[np.uint32]  # of each symbol in `text`
    word: NDArray[np.int32]  # the row of the general word that holds each symbol
    is_start: Flags  # of a word, for each symbol
    line_ends: Integers
    text_offsets: Integers  # where each of the texts starts in `text`

    @classmethod
    def of(cls, texts: Sequence[str]) -> "PhraseText":
        joined = "\n".join(["", *texts, ""])
        numbers: dict[str, int] = {}
        parts, start = [], 0
        for piece in pieces(joined):
            parts.append(_read(piece, start, numbers))
            start += len(piece)
        whole = _Piece._make(map(np.concatenate, zip(*parts, strict=True)))
        return cls(joined, *whole, np.cumsum([1, *(len(text) + 1 for text in texts)])[:-1])

    @property
    def size(self) -> int:
        """In symbols, edges aside."""
        return int(np.count_nonzero(self.symbols))

    @property
    def text_starts(self) -> Integers:
        return np.searchsorted(self.offsets, self.text_offsets.astype(np.uint32))

    def spell(self, first: Integers, length: Integers) -> list[str]:
        spans = zip(self.offsets[first].tolist(), self.offsets[first + length].tolist(), strict=True)
        return [self.text[start:end] for start, end in spans]

    def locate(self, first: Integers) -> list[tuple[int, int]]:
        """The index of the text and of the line of each symbol."""
        offsets = self.offsets[first]
        text = np.searchsorted(self.text_offsets, offsets, "right") - 1
        line = np.searchsorted(self.line_ends, offsets) - np.searchsorted(
            self.line_ends, self.text_offsets[text]
        )
        return list(zip(text.tolist(), line.tolist(), strict=True))


def _read(text: str, start: int, numbers: dict[str, int]) -> _Piece:
    """`numbers` collects the symbols that are not in the alphabet."""
    points = code_points(text)
    encoded = alphabet().encode(text)
    is_han = encoded.symbols >= RARE
    symbols = np.full(len(points), EDGE, np.int32)
    symbols[encoded.offsets[is_han]] = encoded.symbols[is_han]

    is_latin = _IS_LATIN.take(points, mode="clip")
    starts, ends = np.flatnonzero(np.diff(is_latin, prepend=False)).reshape(-1, 2).T
    touches = ((symbols[starts - 1] != EDGE) | (symbols[ends] != EDGE)) & (points[starts] > ord("9"))
    rare = np.flatnonzero(symbols == RARE)
    kept, size = np.ones(len(points), np.bool_), len(alphabet())
    for first, end in np.hstack([[starts[touches], ends[touches]], [rare, rare + 1]]).T.tolist():
        symbols[first] = numbers.setdefault(text[first:end], size + len(numbers))
        kept[first + 1 : end] = False

    offsets = np.flatnonzero(kept)
    is_edge = symbols[offsets] == EDGE
    offsets = offsets[np.append(True, ~(is_edge[1:] & is_edge[:-1]))]
    symbols = symbols[offsets]
    words = general_words().segment(_plain(symbols))
    return _Piece(
        symbols,
        (start + offsets).astype(np.uint32),
        words.row.astype(np.int32)[words.at],
        np.diff(words.at, prepend=-1) > 0,
        start + np.flatnonzero(points == ord("\n")),
    )


def _plain(symbols: NDArray[np.int32]) -> Integers:
    """In the symbols of the alphabet."""
    return np.where((symbols == EDGE) | (symbols >= len(alphabet())), OTHER, symbols).astype(np.int64)
