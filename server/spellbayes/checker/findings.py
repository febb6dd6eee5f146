"""What the checker reports."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from spellbayes.checker.sightings import Sighting
from spellbayes.syntax.spans import Role
from spellbayes_lexicon.words import Suggestion


class Kind(StrEnum):
    TYPO = "typo"
    UNKNOWN = "unknown"


class Finding(NamedTuple):
    """Lines and columns count from 0, columns in code points."""

    line: int
    start: int
    end: int
    word: str
    """As written."""
    kind: Kind
    probability: float
    """That it is a typo."""
    role: Role
    sighting: Sighting | None
    """None for Chinese."""
    suggestions: Sequence[Suggestion] | None = None
    """None until they have been asked for: see `Checker.suggestions`."""
    is_sure: bool = True
    """False for a Chinese typo that is likely, but not enough so to fail a build."""


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def percent(probability: float) -> str:
    """Never 0% or 100%, which no estimate is."""
    return "<1%" if probability < 0.01 else ">99%" if probability > 0.99 else f"{probability:.0%}"


def message(finding: Finding, suggestions: Sequence[Suggestion]) -> str:
    if finding.kind is Kind.UNKNOWN:
        return f'Unknown word "{finding.word}"'
    if suggestions:
        return f'"{finding.word}" should be "{suggestions[0].word}"'
    return f'"{finding.word}" is not allowed here'
