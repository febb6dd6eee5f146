"""What discovery reports about a candidate, in any language."""

from enum import StrEnum
from typing import NamedTuple


class Status(StrEnum):
    """Whether a candidate is offered for the word list, or why not."""

    OFFERED = "offered"
    WEAK = "weak"
    NEAR_MISS = "near-miss"
    KNOWN = "known"


class Group(StrEnum):
    """Under which heading a term is listed."""

    TERMS = "terms"
    PEOPLE = "people"
    OTHER = "other"


class Term(NamedTuple):
    """A word or phrase that a set of texts uses as a unit, with its figures."""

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
    removes: int = 0  # how many findings accepting it would remove
    group: Group = Group.TERMS
