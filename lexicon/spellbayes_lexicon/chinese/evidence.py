"""Adds up named pieces of evidence by their weights, as a logistic regression does."""

from collections.abc import Mapping

import numpy as np

from spellbayes_lexicon.discovery.ngrams import Flags, Floats, Integers

Evidence = dict[str, float | Flags | Floats | Integers]


def weigh(evidence: Evidence, weights: Mapping[str, float]) -> Floats:
    """The log odds."""
    return np.asarray(sum(weight * evidence[name] for name, weight in weights.items()), np.float64)
