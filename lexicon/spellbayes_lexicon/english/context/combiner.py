"""Turns the evidence for a fix into the log odds that the fix is needed."""

import numpy as np

from spellbayes_lexicon.english.context.perceptron import Perceptron
from spellbayes_lexicon.english.context.proposals import PLAIN_EVIDENCE, Proposals
from spellbayes_lexicon.tables import Arrays


def combiner_input(proposals: Proposals, traits: np.ndarray) -> np.ndarray:
    of_symbols = traits.take(proposals.symbols, 0).reshape(len(proposals.holes), -1)
    return np.concatenate([proposals.evidence, of_symbols], 1)


class Combiner:
    """A weighted sum of the channel's terms, and a perceptron for all that tempers them."""

    def __init__(self, arrays: Arrays, traits: np.ndarray) -> None:
        self._perceptron = Perceptron(arrays, "combiner")
        self._plain_weights = np.asarray(arrays["plain_weights"])
        self._traits = traits

    def log_odds(self, proposals: Proposals) -> np.ndarray:
        plain = proposals.evidence[:, :PLAIN_EVIDENCE] @ self._plain_weights
        log_odds: np.ndarray = plain + self._perceptron(combiner_input(proposals, self._traits))[:, 0]
        return log_odds
