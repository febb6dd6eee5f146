"""Texts as the n-gram engine reads them: a symbol for each Han character and each Latin word that touches one."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spellbayes_lexicon.chinese.alphabet import OTHER, RARE, alphabet, code_points, pieces
from spellbayes_lexicon.chinese.vocabulary import vocabulary
from spellbayes_lexicon.discovery.ngrams import EDGE, Flags, Integers

_IS_LATIN = np.array([chr(point).isalnum() or chr(point) == "_" for point in range(128)])


class _Piece(NamedTuple):
    symbols: NDArray[np.int32]
    offsets: NDArray[np.uint32]
    word: NDArray[np.int32]
    is_start: Flags
    line_ends: Integers


class Corpus:
    """`symbols` starts and ends with an edge, and these arrays are parallel to it:

    `offsets` into `text`, the vocabulary's row for the `word` that holds each symbol, and `is_start` of a word.
    """

    def __init__(self, texts: Sequence[str]) -> None:
        self.text = "\n".join(["", *texts, ""])
        self._numbers: dict[str, int] = {}  # the symbols that are not in the alphabet
        parts, start = [], 0
        for piece in pieces(self.text):
            parts.append(self._read(piece, start))
            start += len(piece)
        self.symbols, self.offsets, self.word, self.is_start, self._line_ends = _Piece._make(
            map(np.concatenate, zip(*parts, strict=True))
        )
        self._text_offsets = np.cumsum([1, *(len(text) + 1 for text in texts)])[:-1]
        self.text_starts = np.searchsorted(self.offsets, self._text_offsets.astype(np.uint32))

    def _read(self, text: str, start: int) -> _Piece:
        points = code_points(text)
        encoded = alphabet().encode(text)
        is_han = encoded.symbols >= RARE
        symbols = np.full(len(points), EDGE, np.int32)
        symbols[encoded.offsets[is_han]] = encoded.symbols[is_han]

        is_latin = _IS_LATIN.take(points, mode="clip")
        starts, ends = np.flatnonzero(np.diff(is_latin, prepend=False)).reshape(-1, 2).T
        touches = ((symbols[starts - 1] != EDGE) | (symbols[ends] != EDGE)) & (points[starts] > ord("9"))
        rare = np.flatnonzero(symbols == RARE)
        kept, numbers, size = np.ones(len(points), np.bool_), self._numbers, len(alphabet())
        for first, end in np.hstack([[starts[touches], ends[touches]], [rare, rare + 1]]).T.tolist():
            symbols[first] = numbers.setdefault(text[first:end], size + len(numbers))
            kept[first + 1 : end] = False

        offsets = np.flatnonzero(kept)
        is_edge = symbols[offsets] == EDGE
        offsets = offsets[np.append(True, ~(is_edge[1:] & is_edge[:-1]))]
        symbols = symbols[offsets]
        words = vocabulary().segment(plain(symbols))
        return _Piece(
            symbols,
            (start + offsets).astype(np.uint32),
            words.row.astype(np.int32)[words.at],
            np.diff(words.at, prepend=-1) > 0,
            start + np.flatnonzero(points == ord("\n")),
        )

    def spell(self, first: Integers, length: Integers) -> list[str]:
        spans = zip(self.offsets[first].tolist(), self.offsets[first + length].tolist(), strict=True)
        return [self.text[start:end] for start, end in spans]

    def locate(self, first: Integers) -> list[tuple[int, int]]:
        """The index of the text and of the line of each symbol."""
        offsets = self.offsets[first]
        text = np.searchsorted(self._text_offsets, offsets, "right") - 1
        line = np.searchsorted(self._line_ends, offsets) - np.searchsorted(
            self._line_ends, self._text_offsets[text]
        )
        return list(zip(text.tolist(), line.tolist(), strict=True))


def plain(symbols: NDArray[np.int32]) -> Integers:
    """In the symbols of the alphabet."""
    return np.where((symbols == EDGE) | (symbols >= len(alphabet())), OTHER, symbols).astype(np.int64)
