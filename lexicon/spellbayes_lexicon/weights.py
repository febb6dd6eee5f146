"""Fitted weights. Each has a stable id, under which a script in `lexicon/build` writes it to a JSON file."""

import json
import math
import os
from collections.abc import Mapping
from functools import cache

from spellbayes_lexicon.tables import DATA


@cache
def shipped_weights(model: str) -> Mapping[str, float]:
    """Those of `data/<model>.json`. Asking for an id that it lacks raises KeyError: none is silently zero."""
    with open(os.path.join(DATA, f"{model}.json"), "rb") as file:
        weights: dict[str, float] = json.load(file)
    return weights


def logistic(log_odds: float) -> float:
    return 0.5 + 0.5 * math.tanh(log_odds / 2)
