"""Boosted decision trees, evaluated in plain Python: one row takes less time than a call into numpy."""

from collections.abc import Sequence
from typing import Any

Tree = Any
"""A leaf is its value. A branch is [clue, threshold, tree up to it, tree above it, the mean value beneath]."""


def log_odds(trees: Sequence[Tree], clues: Sequence[float]) -> float:
    total, clues = (
        0.0,
        [*map(float, clues)],
    )  # Python compares two floats far quicker than a float and a flag.
    for node in trees:
        while type(node) is list:
            node = node[2] if clues[node[0]] <= node[1] else node[3]
        total += node
    return total


def shares(trees: Sequence[Tree], clues: Sequence[float]) -> tuple[float, list[float]]:
    """The log odds before any clue, and what each clue adds: the steps of the mean at the branches that ask it."""
    base, added = 0.0, [0.0] * len(clues)
    for node in trees:
        base += _mean(node)
        while type(node) is list:
            below = node[2] if clues[node[0]] <= node[1] else node[3]
            added[node[0]] += _mean(below) - node[4]
            node = below
    return base, added


def _mean(node: Tree) -> float:
    return float(node[4] if type(node) is list else node)
