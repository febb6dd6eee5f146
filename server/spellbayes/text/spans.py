"""What every file type yields: the spans of each line that are checked. All the rest is code."""

from enum import StrEnum
from typing import NamedTuple


class Role(StrEnum):
    """What a checked span is part of. The values are the names that settings use."""

    COMMENT = "comments"
    STRING = "strings"
    IDENTIFIER = "identifiers"
    PROSE = "prose"
    MENTION = "mentions"
    """Only a finding has this role: see `Mention`. In settings, "identifiers" covers it."""


class Span(NamedTuple):
    """A checked stretch of a line, in code points. An identifier's is exactly the name that is defined there."""

    start: int
    end: int
    role: Role


class MentionKind(StrEnum):
    """What a mention is."""

    KEY = "key"
    """Of a mapping, an object or an array, where it is written or looked up."""
    SYMBOL = "symbol"
    """Such as Ruby's `:name`, or a string that is a name rather than a phrase."""
    CODE_SPAN = "code span"
    USE = "use"
    """Of a name that the file does not import."""


class Mention(NamedTuple):
    """A stretch of a line that is in no span, and yet holds its author's own words."""

    start: int
    end: int
    kind: MentionKind
