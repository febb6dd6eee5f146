"""Stretches of a line."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate


class Extents:
    """Stretches of one line, which may overlap, each a start and an end."""

    def __init__(self, extents: Iterable[tuple[int, int]]) -> None:
        ordered = sorted(extents)
        self._starts = [start for start, _ in ordered]
        self._reach = list(accumulate((end for _, end in ordered), max, initial=-1))

    def overlap(self, start: int, end: int) -> bool:
        return self._reach[bisect_right(self._starts, end - 1)] > start
