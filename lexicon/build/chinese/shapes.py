"""Finds the characters that look alike, from two of Unihan's descriptions of their shapes.

A Cangjie code spells a character's parts in writing order: 阀 is LSOI and 阈 is LSIRM. A four-corner code gives
the stroke at each corner: 3725 and 3715. Likeness is the mean of how far each pair of codes agrees.
"""

import bz2
from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from spellbayes_lexicon.chinese.alphabet import FIRST_CHARACTER
from spellbayes_lexicon.chinese.confusions import COMMON
from spellbayes_lexicon.chinese.index import ChineseArrays

from .sources import UNIHAN

_LEAST_LIKENESS = 0.58  # two corners and two thirds of the parts, as 懒 and 赖 share
_MOST_ALIKE = 10  # for each character


def look_alikes(characters: Sequence[str]) -> ChineseArrays:
    """Pairs of the symbol written and the symbol meant, with their likeness."""
    parts, corners = (
        [codes.get(character, "") for character in characters]
        for codes in map(_unihan, ("kCangjie", "kFourCornerCode"))
    )
    digits = np.array([[ord(digit) for digit in code[:4].ljust(4)] for code in corners], np.uint8)
    same_corners = ((digits[:, None] == digits) & (digits != ord(" "))).mean(axis=2, dtype=np.float32)
    likeness = (cdist(parts, parts, scorer=Indel.normalized_similarity) + same_corners) / 2
    likeness = likeness[:, : COMMON - FIRST_CHARACTER]
    np.fill_diagonal(likeness, 0)
    rank = np.argsort(np.argsort(-likeness, axis=1, kind="stable"), axis=1)
    written, meant = np.nonzero((likeness >= _LEAST_LIKENESS) & (rank < _MOST_ALIKE))
    return {
        "shape_pairs": (np.array([written, meant]) + FIRST_CHARACTER).astype(np.int16),
        "shape_likeness": likeness[written, meant].astype(np.float16),
    }


def _unihan(field: str) -> dict[str, str]:
    (path,) = UNIHAN.unpacked().rglob("Unihan_DictionaryLikeData.txt.bz2")
    rows = (line.split("\t") for line in bz2.decompress(path.read_bytes()).decode().splitlines())
    return {chr(int(row[0].removeprefix("U+"), 16)): row[2] for row in rows if row[1:-1] == [field]}
