"""A small network that predicts what fills a hole in a text, from the tokens on each side of it."""

import numpy as np

from spellbayes_lexicon.tables import Arrays

EMBEDDING = 96
FAR_EMBEDDING = 32  # of a token that is not near, only this much of the embedding is read
WIDTH = 256
GATES = 224
BLOCKS = 2
NEAR = 4
OFFSETS = np.array([-2, -1, 0, 1, -3, -4, -5, -6, -7, -8, 2, 3, 4])
"""The tokens that are read, the near ones first: from the hole's start if negative, else from its end."""


def windows(edges: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """The places of the tokens around each hole. Beyond its paragraph, the paragraph's edge is repeated."""
    after = edges.searchsorted(starts)
    places: np.ndarray = np.where(OFFSETS < 0, starts[:, None], ends[:, None]) + OFFSETS
    np.maximum(places, edges[after - 1, None], out=places)
    np.minimum(places, edges[after, None], out=places)
    return places


class Network:
    """Embeddings of one byte a number, which also score the fillers, and a stack of gated layers between."""

    def __init__(self, arrays: Arrays) -> None:
        def matrix(name: str, columns: int) -> np.ndarray:
            return np.asarray(arrays[name]).reshape(-1, columns)

        self._embeddings = matrix("embeddings", EMBEDDING)
        self._scales = matrix("scales", 1)
        self._biases = np.asarray(arrays["biases"])
        self._shapes = matrix("shapes", EMBEDDING)
        self._entry = matrix("entry", WIDTH)
        self._entry_bias = np.asarray(arrays["entry_bias"])
        self._blocks = [(matrix(f"up{at}", 2 * GATES), matrix(f"down{at}", WIDTH)) for at in range(BLOCKS)]
        self._exit = matrix("exit", EMBEDDING)

    def expectations(self, around: np.ndarray, shapes: np.ndarray) -> np.ndarray:
        """From the symbols and shapes in each hole's window, a vector for `log_probabilities`."""
        scales = self._scales.take(around, 0)
        parts = []
        for tokens, size in ((slice(NEAR), EMBEDDING), (slice(NEAR, None), FAR_EMBEDDING)):
            part = self._embeddings[around[:, tokens], :size] * scales[:, tokens]
            part += self._shapes[shapes[:, tokens], :size]
            parts.append(part.reshape(len(around), -1))
        state = np.concatenate(parts, 1) @ self._entry + self._entry_bias
        for up, down in self._blocks:
            both = _normalised(state) @ up
            state += (np.maximum(both[:, :GATES], 0) * both[:, GATES:]) @ down
        expected: np.ndarray = _normalised(state) @ self._exit
        return expected

    def log_probabilities(self, expectations: np.ndarray, symbols: np.ndarray) -> np.ndarray:
        """ln P(symbol | the hole's context), for a row of symbols a hole. Training keeps these near normalised."""
        products = self._embeddings.take(symbols, 0).astype(np.float32) @ expectations[:, :, None]
        scores: np.ndarray = (products * self._scales.take(symbols, 0))[:, :, 0] + self._biases.take(symbols)
        return scores


def _normalised(state: np.ndarray) -> np.ndarray:
    scaled: np.ndarray = state / np.sqrt(np.vecdot(state, state) / WIDTH + 1e-6)[:, None]
    return scaled
