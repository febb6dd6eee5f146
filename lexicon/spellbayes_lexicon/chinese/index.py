"""The shipped arrays, mapped from the file that `indexing` derives: only the pages in use take memory."""

import os
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spellbayes_lexicon.tables import DATA, map_arrays

INDEX = "chinese.index"

ChineseArrays = dict[str, NDArray[Any]]


def shipped(name: str) -> NDArray[Any]:
    return index_arrays()[name]


def load(name: str) -> ChineseArrays:
    """The arrays of a compressed data file."""
    with np.load(os.path.join(DATA, f"zh-{name}.npz")) as arrays:
        return dict(arrays)


@cache
def index_arrays() -> ChineseArrays:
    return {name: np.asarray(array) for name, array in map_arrays(INDEX).items()}
