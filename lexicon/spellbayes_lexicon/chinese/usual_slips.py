"""Finds the slips of `zh-usual-slips.tsv`, whose first lines explain its columns.

The index files each row under the few symbols that any match of it must hold, so a text meets only the rows that
nearly match it, and only those are parsed.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np

from spellbayes_lexicon.chinese.alphabet import Alphabet, alphabet
from spellbayes_lexicon.chinese.grams import BITS, Keys, key_of, ranges
from spellbayes_lexicon.chinese.index import ChineseArrays, shipped
from spellbayes_lexicon.chinese.replacements import SlipKind
from spellbayes_lexicon.discovery.ngrams import Integers
from spellbayes_lexicon.tables import DATA

_ANCHOR = 3  # symbols at most
_SIGHT = 32  # symbols that a pattern sees on either side


class Neighbours(NamedTuple):
    """The texts of which one must stand on one side of a slip, if there are any, and those that must not."""

    wanted: tuple[str, ...]
    barred: tuple[str, ...]

    @classmethod
    def of(cls, column: str, classes: Mapping[str, str]) -> "Neighbours":
        texts = [text for entry in column.split("|") for text in classes.get(entry, entry).split("|")]
        texts = [text.replace("^", start) for text in texts for start in ("，\n" if "^" in text else "^")]
        wanted = (text for text in texts if text[0] not in "!-")
        return cls(tuple(wanted), tuple(text[1:] for text in texts if text[0] == "!"))


class UsualSlip(NamedTuple):
    """A row of the list."""

    slip: str
    word: str
    kind: SlipKind
    is_always_wrong: bool
    before: Neighbours
    after: Neighbours
    pattern: str

    def is_at(self, outline: str, start: int) -> bool:
        end, before, after = start + len(self.slip), self.before, self.after
        if not (
            outline.startswith(self.slip, start)
            and outline.endswith(before.wanted or "", 0, start)
            and outline.startswith(after.wanted or "", end)
        ):
            return False
        if outline.endswith(before.barred, 0, start) or outline.startswith(after.barred, end):
            return False
        if self.pattern == "-":
            return True
        left, right = outline[max(start - _SIGHT, 0) : start], outline[end : end + _SIGHT]
        return bool(
            re.search(self.pattern, "".join([*left.rpartition("\n")[1:], "_", *right.partition("\n")[:2]]))
        )

    def anchors(self) -> Iterator[tuple[str, int]]:
        """Texts of which every match holds one, each with the number of its symbols that precede the slip."""
        room = max(_ANCHOR - len(self.slip), 0)
        for left, right in product(self.before.wanted or [""], self.after.wanted or [""]):
            lead = min(len(left), max(room - bool(right), 0))
            yield (left[len(left) - lead :] + self.slip + right)[:_ANCHOR], lead


class UsualSlipList:
    """The list's rows, from its text."""

    def __init__(self, text: str) -> None:
        lines = text.splitlines()
        self._classes = dict(line.split("\t") for line in lines if line[0] == "@")
        self._lines = [line for line in lines if line[0] not in "#@"]
        self.row = cache(self._parse)

    def __iter__(self) -> Iterator[UsualSlip]:
        return map(self.row, range(len(self._lines)))

    def _parse(self, number: int) -> UsualSlip:
        slip, word, kind, how_often, before, after, pattern = self._lines[number].split("\t")
        sides = Neighbours.of(before, self._classes), Neighbours.of(after, self._classes)
        return UsualSlip(slip, word, SlipKind[kind.upper()], how_often == "always", *sides, pattern)


@cache
def usual_slip_list() -> UsualSlipList:
    return UsualSlipList(shipped("usual_slips.text").tobytes().decode())


def find_usual_slips(symbols: Integers) -> Iterator[tuple[int, UsualSlip]]:
    """Each match, with the index of its first symbol. The symbols must end with a line end."""
    pairs = symbols[:-1] << BITS | symbols[1:]
    anchors = _anchors().rows(np.concatenate([symbols, pairs, [0], pairs[:-1] << BITS | symbols[2:]]))
    places = np.flatnonzero(anchors)
    if not len(places):
        return
    bounds, found = shipped("usual_slips.bounds"), anchors[places]
    place, entry = ranges(bounds[found - 1], bounds[found] - bounds[found - 1])
    starts = places[place] % len(symbols) + shipped("usual_slips.leads")[entry]
    outline, row = alphabet().outline(symbols), usual_slip_list().row
    for start, number in set(zip(starts.tolist(), shipped("usual_slips.rows")[entry].tolist(), strict=True)):
        if row(number).is_at(outline, start):
            yield start, row(number)


@cache
def _anchors() -> Keys:
    return Keys(shipped("usual_slips.anchors"))


def usual_slip_arrays(characters: Alphabet) -> ChineseArrays:
    """For the index."""
    text = Path(DATA, "zh-usual-slips.tsv").read_text("utf-8")
    entries = {
        (key_of(characters.symbols(anchor)), number, lead)
        for number, row in enumerate(UsualSlipList(text))
        for anchor, lead in set(row.anchors())
    }
    keys, rows, leads = np.array(sorted(entries), np.int64).T
    anchors, sizes = np.unique(keys, return_counts=True)
    return {
        "usual_slips.text": np.frombuffer(text.encode(), np.uint8),
        "usual_slips.anchors": np.append(0, anchors),
        "usual_slips.bounds": np.append(0, np.cumsum(sizes)),
        "usual_slips.rows": rows.astype(np.uint16),
        "usual_slips.leads": leads.astype(np.uint8),
    }
