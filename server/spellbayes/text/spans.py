"""What every file type yields: the spans of each line that are checked. All the rest is code."""

from enum import StrEnum
from typing import NamedTuple


class Role(StrEnum):
    """What a checked span is part of. The values are the names that settings use."""

    COMMENT = "comments"
    STRING = "strings"
    IDENTIFIER = "identifiers"
    PROSE = "prose"


class Span(NamedTuple):
    """A checked stretch of a line, in code points. An identifier's is exactly the name that is defined there."""

    start: int
    end: int
    role: Role
