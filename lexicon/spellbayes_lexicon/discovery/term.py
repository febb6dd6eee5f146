"""What discovery reports about a candidate, in any language."""

from enum import StrEnum
from typing import NamedTuple


class Status(StrEnum):
    OFFERED = "offered"
    WEAK = "weak"
    NEAR_MISS = "near-miss"
    KNOWN = "known"


class Term(NamedTuple):
    term: str
    length: int  # in symbols
    score: float
    count: int  # type: ignore[assignment]  # hides tuple.count
    files: int
    pmi: float
    left_entropy: float
    right_entropy: float
    status: Status
    example: tuple[int, int]  # the index of a text, and a line of it counted from 0
    fix: str = ""  # for a near miss, the word that it misses
