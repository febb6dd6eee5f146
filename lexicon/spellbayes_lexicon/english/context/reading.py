"""A text as arrays of symbols."""

from typing import NamedTuple

import numpy as np

from spellbayes_lexicon.english.context.fillers import Fillers
from spellbayes_lexicon.english.context.symbols import (
    BREAK,
    CAPITALISED,
    EDGE,
    FIRST_WORD,
    ITEM_START,
    LINE_START,
    LOWER,
    PIECE,
    SHAPES,
    STOP,
)

PADDING = "\n\n"


class TokenizedText(NamedTuple):
    """The tokens of a text. Paragraphs have two `EDGE`s between them, and at either end."""

    symbols: np.ndarray
    fillers: np.ndarray  # 0 for what is not a word that the model knows
    shapes: np.ndarray
    is_word: np.ndarray
    origins: np.ndarray  # the place of each token in `pieces`
    pieces: list[str]
    line_starts: np.ndarray  # the places in `pieces` where lines start

    def lines_of(self, tokens: np.ndarray) -> np.ndarray:
        """The line of each token, from 0."""
        lines: np.ndarray = self.line_starts.searchsorted(self.origins[tokens]) - len(PADDING)
        return lines

    def words_by_line(self) -> np.ndarray:
        before = self.origins[self.is_word].searchsorted(self.line_starts[1:-1])
        counts: np.ndarray = before[1:] - before[:-1]
        return counts

    def piece(self, token: int) -> str:
        return self.pieces[int(self.origins[token])]

    def judged(self) -> np.ndarray:
        """Which tokens are plain words, with no capital that would make them a name."""
        before = self.symbols[:-1]
        starts_sentence = (before == EDGE) | (before == BREAK) | ((before >= STOP) & (before < STOP + 3))
        plain = self.shapes == LOWER
        plain[1:] |= starts_sentence & (self.shapes[1:] == CAPITALISED)
        judged: np.ndarray = plain & self.is_word
        return judged


def read(text: str, fillers: Fillers) -> TokenizedText:
    pieces = PIECE.findall(f"{PADDING}{text}{PADDING}")
    codes = np.fromiter(map(fillers.code, pieces), np.int64, len(pieces))
    fields = codes.view(np.uint16).reshape(-1, 4)
    shapes = fields[:, 2]
    starts = ((shapes == LINE_START) | (shapes == ITEM_START)).nonzero()[0]
    inner = starts[1:-1]
    before, after = fields[inner - 1], fields[inner + 1]
    # A line that starts with a capital, after one with no punctuation, may or may not start a sentence.
    may_break = ((before[:, 0] < STOP) | (before[:, 0] >= FIRST_WORD)) & (before[:, 0] != EDGE)
    breaks = inner[may_break & (after[:, 2] == CAPITALISED) & (after[:, 3] == 0)]
    edges = inner[(after[:, 2] == LINE_START) | (shapes[inner] == ITEM_START)]
    fields[breaks, :3] = BREAK, 0, LOWER
    fields[edges, :3] = EDGE, 0, LOWER
    shapes[0] = shapes[-1] = LOWER
    seen = (shapes < SHAPES).nonzero()[0]
    is_edge = fields[seen, 0] == EDGE
    repeats = is_edge + 1
    repeats[1:][is_edge[1:] & is_edge[:-1]] = 0
    origins = seen.repeat(repeats)
    symbols, numbers, shapes, no_word = np.ascontiguousarray(fields.take(origins, 0).T)
    return TokenizedText(symbols, numbers, shapes, no_word == 0, origins, pieces, starts)
