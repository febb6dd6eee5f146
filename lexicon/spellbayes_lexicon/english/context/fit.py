"""How well words suit a place, for the corrector."""

import numpy as np

from spellbayes_lexicon.english.context.model import ContextModel
from spellbayes_lexicon.english.context.network import windows
from spellbayes_lexicon.english.context.reading import read
from spellbayes_lexicon.english.context.symbols import EDGE, shared_symbol

_HOLE = "\0"


def log_fits(words: list[str], left: str, right: str) -> list[float]:
    """ln P(word | the texts on each side) / P(word) for folded words. It is 0 for a phrase that the model lacks."""
    model = ContextModel.shipped()
    fillers = model.fillers
    reading = read(f"{left.replace(_HOLE, ' ')} {_HOLE} {right}", fillers)
    if _HOLE not in reading.pieces:  # It is inside inline code.
        return [0.0] * len(words)
    hole = reading.origins.searchsorted([reading.pieces.index(_HOLE)])
    places = windows((reading.symbols == EDGE).nonzero()[0], hole, hole + 1)
    expectations = model.network.expectations(reading.symbols[places], reading.shapes[places])
    numbers = list(map(fillers.number, words))
    symbols = np.array(
        [
            fillers.symbols[number] if number else shared_symbol(word)
            for word, number in zip(words, numbers, strict=True)
        ]
    )
    fits = (
        model.network.log_probabilities(expectations, symbols[None])[0]
        - fillers.symbol_log_frequencies[symbols]
    )
    return [
        fit * (" " not in word or number == symbol)
        for word, number, symbol, fit in zip(words, numbers, symbols.tolist(), fits.tolist(), strict=True)
    ]
