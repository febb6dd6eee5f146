"""Counts the repeated n-grams of a sequence of symbols, with their cohesion and freedom.

    pmi(W)  = (1/n) · log10( p(W) / (p(s1) · … · p(sn)) ),  p = count / all n-grams of that length
    H(side) = − Σ p(neighbour) · log10 p(neighbour),  each edge being a neighbour never seen before

The work goes level by level. The occurrences of all n-grams lie in one array, those of each n-gram
together. A stable sort by the next symbol splits each group by its neighbour, which gives both the
entropy on that side and the (n+1)-grams. Those seen once are dropped, so the levels shrink quickly.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

EDGE = 0
_PART = 150_000  # symbols
_MOST_PARTS = 32

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class Level:
    """The n-grams of one length, in no particular order. All arrays but `offsets` are parallel."""

    first: Integers  # the offset of the first occurrence
    count: Integers
    files: Integers
    pmi: Floats
    left_entropy: Floats
    right_entropy: Floats
    offsets: Integers  # every occurrence: `count[0]` ascending offsets of the first n-gram, and so on

    def total(self, values: Flags | Floats) -> Floats:
        """For each n-gram, the sum over its occurrences of `values`, which is parallel to `offsets`."""
        return np.add.reduceat(values, _starts(self.count), dtype=np.float64)


class _Groups(NamedTuple):
    """Occurrences, with those of each n-gram together and in ascending order."""

    offsets: Integers
    sizes: Integers

    def where(self, wanted: Flags) -> "_Groups":
        return _Groups(self.offsets[np.repeat(wanted, self.sizes)], self.sizes[wanted])


class _Split(NamedTuple):
    """Groups split by a neighbouring symbol."""

    groups: _Groups
    neighbour: Integers  # of each new group
    parent: Integers  # of each new group
    entropy: Floats  # of each old group

    def repeated(self) -> Flags:
        repeated: Flags = (self.groups.sizes > 1) & (self.neighbour != EDGE)
        return repeated


def count_ngrams(
    symbols: NDArray[np.int32], text_starts: Integers, max_length: int, focus: Flags | None = None
) -> list[Level]:
    """The levels from 1 to `max_length`: every symbol, and the longer n-grams that occur twice or more.

    `EDGE` parts the runs of symbols, and must part the texts, which begin at `text_starts`.
    With `focus`, a flag for each symbol, only n-grams that hold a flagged symbol are counted.
    """
    sequence = _Sequence(symbols, text_starts, max_length)
    groups = sequence.singles(symbols != EDGE if focus is None else focus[symbols] & (symbols != EDGE))
    # An n-gram grows leftwards only while its last symbol is its sole focus, so each is reached once.
    grows_left = np.ones(len(groups.sizes), np.bool_)

    levels = []
    for length in range(1, max_length + 1):
        left, right = _split(groups, symbols, -1), _split(groups, symbols, length)
        levels.append(sequence.level(groups, length, left, right))
        groups = right.groups.where(right.repeated())
        if focus is not None:
            more = left.groups.where(left.repeated() & grows_left[left.parent] & ~focus[left.neighbour])
            grows_left = np.repeat([False, True], [len(groups.sizes), len(more.sizes)])
            groups = _Groups(np.append(groups.offsets, more.offsets - 1), np.append(groups.sizes, more.sizes))
    return levels


def count_in_parts(
    symbols: NDArray[np.int32], text_starts: Integers, reach: NDArray[np.uint8]
) -> Iterator[tuple[int, Level]]:
    """Lengths from 2 with their levels, for a few first symbols at a time, which needs little memory.

    `reach` is the length of the longest n-gram of interest at each offset. An n-gram is counted, in all its
    occurrences, if one of them is within reach.
    """
    max_length = int(reach.max(initial=2))
    sequence = _Sequence(symbols, text_starts, max_length)
    size = max(_PART, len(symbols) // _MOST_PARTS)
    part_of = (np.cumsum(sequence.frequency) // size).astype(np.int8)
    part_of[EDGE] = -1
    parts = part_of[symbols]
    for part in sorted({0, *part_of[1:].tolist()}):
        right = _split(sequence.singles(parts == part), symbols, 1)
        for length in range(2, max_length + 1):
            groups = right.groups.where(right.repeated())
            groups = groups.where(np.maximum.reduceat(reach[groups.offsets], _starts(groups.sizes)) >= length)
            right = _split(groups, symbols, length)
            yield length, sequence.level(groups, length, _split(groups, symbols, -1), right)


class _Sequence:
    def __init__(self, symbols: NDArray[np.int32], text_starts: Integers, max_length: int) -> None:
        self._symbols, self._text_starts = symbols, text_starts
        self.frequency = np.zeros(int(symbols.max(initial=EDGE)) + 1, np.int64)
        np.add.at(self.frequency, symbols, 1)
        self.frequency[EDGE] = 0
        self._totals = {}
        in_run = symbols != EDGE
        for length in range(1, max_length + 1):
            self._totals[length] = int(np.count_nonzero(in_run)) or 1
            in_run = in_run[:-1] & in_run[1:]
        self._log_share = np.log10(np.maximum(self.frequency, 1) / self._totals[1])

    def singles(self, wanted: Flags) -> _Groups:
        offsets = np.flatnonzero(wanted)
        everything = _Groups(offsets, np.array([len(offsets)] if len(offsets) else [], np.int64))
        return _split(everything, self._symbols, 0).groups

    def level(self, groups: _Groups, length: int, left: _Split, right: _Split) -> Level:
        first = groups.offsets[_starts(groups.sizes)]
        by_chance = sum(self._log_share[self._symbols[first + i]] for i in range(length))
        pmi = (np.log10(groups.sizes / self._totals[length]) - by_chance) / length
        files = _count_texts(groups, self._text_starts)
        return Level(first, groups.sizes, files, pmi, left.entropy, right.entropy, groups.offsets)


def _split(groups: _Groups, symbols: NDArray[np.int32], distance: int) -> _Split:
    at = groups.offsets + distance
    neighbours = symbols.take(at, mode="clip").astype(np.int64)
    neighbours[(at < 0) | (at >= len(symbols))] = EDGE
    # Sorting the symbol and its index as one number is stable, and several times faster than argsort.
    packed = np.sort(neighbours << 32 | np.arange(len(at)))
    neighbours, order = packed >> 32, packed & 0xFFFFFFFF
    parents = np.repeat(np.arange(len(groups.sizes)), groups.sizes)[order]

    starts = np.flatnonzero(changes(neighbours) | changes(parents))
    sizes = np.diff(starts, append=len(at))
    neighbour, parent = neighbours[starts], parents[starts]
    # H = log N − Σ c·log c / N, to which a neighbour seen once, and so every edge, adds nothing.
    often = np.flatnonzero((sizes > 1) & (neighbour != EDGE))
    share = sizes[often] / groups.sizes[parent[often]]
    predictability = np.bincount(parent[often], share * np.log10(sizes[often]), len(groups.sizes))
    entropy = np.subtract(np.log10(groups.sizes), predictability, dtype=np.float64)
    return _Split(_Groups(groups.offsets[order], sizes), neighbour, parent, entropy)


def _count_texts(groups: _Groups, text_starts: Integers) -> Integers:
    is_new = changes(np.searchsorted(text_starts, groups.offsets, side="right"))
    starts = _starts(groups.sizes)
    is_new[starts] = True
    return np.add.reduceat(is_new, starts, dtype=np.int64)


def changes(values: Integers) -> Flags:
    """Where each run of equal values starts."""
    changed = np.ones(len(values), np.bool_)
    np.not_equal(values[1:], values[:-1], out=changed[1:])
    return changed


def _starts(sizes: Integers) -> Integers:
    return np.cumsum(sizes) - sizes
