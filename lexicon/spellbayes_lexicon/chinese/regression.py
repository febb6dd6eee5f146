"""Adds up named signs by their weights, as a logistic regression does."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from spellbayes_lexicon.discovery.ngrams import Flags, Floats, Integers

SignColumns = dict[str, Flags | Floats | Integers | NDArray[np.float32]]
"""For the id of each weight, the value of its sign in each case that is judged."""


def sum_signs(signs: SignColumns, weights: Mapping[str, float]) -> Floats:
    """The log odds."""
    log_odds: Floats = np.array([weights[name] for name in signs]) @ np.array(
        list(signs.values()), np.float64
    )
    return log_odds
