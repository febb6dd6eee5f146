"""The small learned function that the screen and the combiner each are."""

import numpy as np

from spellbayes_lexicon.tables import Arrays


class Perceptron:
    """Layers of weights with a rectifier between them. They are stored as `name0`, `name0_bias`, `name1`, ..."""

    def __init__(self, arrays: Arrays, name: str) -> None:
        self._layers: list[tuple[np.ndarray, np.ndarray]] = []
        while (layer := f"{name}{len(self._layers)}") in arrays:
            bias = np.asarray(arrays[f"{layer}_bias"])
            self._layers.append((np.asarray(arrays[layer]).reshape(-1, len(bias)), bias))

    def __call__(self, values: np.ndarray) -> np.ndarray:
        for depth, (weights, bias) in enumerate(self._layers):
            values = (np.maximum(values, 0, out=values) if depth else values) @ weights
            values += bias
        return values
