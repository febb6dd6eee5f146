"""Texts as the n-gram engine reads them: a symbol for each Han character and each Latin word that touches one."""

from collections.abc import Sequence

import numpy as np

from spellbayes_lexicon.chinese.alphabet import OTHER, RARE, alphabet, code_points
from spellbayes_lexicon.discovery.ngrams import EDGE, Integers

_IS_LATIN = np.array([chr(point).isalnum() or chr(point) == "_" for point in range(128)])


class Corpus:
    """`symbols` starts and ends with an edge. `plain` is parallel to it, in the symbols of the alphabet."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.text = "\n" + "".join(text + "\n" for text in texts)
        points = code_points(self.text)
        encoded = alphabet().encode(self.text)
        is_han = encoded.symbols >= RARE
        symbols = np.full(len(points), EDGE, np.int32)
        symbols[encoded.offsets[is_han]] = encoded.symbols[is_han]

        starts, ends = (
            np.flatnonzero(np.diff(_IS_LATIN.take(points, mode="clip"), prepend=False)).reshape(-1, 2).T
        )
        touches = ((symbols[starts - 1] != EDGE) | (symbols[ends] != EDGE)) & (points[starts] > ord("9"))
        rare = np.flatnonzero(symbols == RARE)
        numbers: dict[str, int] = {}
        kept = np.ones(len(points), np.bool_)
        for start, end in np.hstack([[starts[touches], ends[touches]], [rare, rare + 1]]).T.tolist():
            symbols[start] = numbers.setdefault(self.text[start:end], len(alphabet()) + len(numbers))
            kept[start + 1 : end] = False

        offsets = np.flatnonzero(kept)
        is_edge = symbols[offsets] == EDGE
        self.offsets = offsets[np.append(True, ~(is_edge[1:] & is_edge[:-1]))]
        self.symbols = symbols[self.offsets]
        self.plain = np.where((self.symbols == EDGE) | (self.symbols >= len(alphabet())), OTHER, self.symbols)
        self.plain = self.plain.astype(np.int64)

        self._text_offsets = np.cumsum([1, *(len(text) + 1 for text in texts)])[:-1]
        self.text_starts = np.searchsorted(self.offsets, self._text_offsets)
        self._line_ends = np.flatnonzero(points == ord("\n"))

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
