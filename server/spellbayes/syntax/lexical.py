"""Finds comments and strings by their delimiters alone, in code for which there is no tree.

That is code in a fence, the body of a C macro, lines or files that do not parse, and types with little syntax.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from spellbayes.text.spans import MentionKind, Role, Span

Piece = tuple[int, int, Role | MentionKind | None]
"""A stretch of a text, by its offsets. One of no kind is not checked, and no line within it is a safe start."""


class Lexis(NamedTuple):
    """The marks that open and close a file type's comments and strings."""

    line_comments: tuple[str, ...] = ()
    block_comments: tuple[tuple[str, str], ...] = ()
    long_quotes: tuple[str, ...] = ()
    """These delimit strings that may span lines."""
    quotes: str = "\"'"
    unquoted: tuple[tuple[str, Role], ...] = ()
    """Patterns, each with one group, of text that has no delimiters."""


def scan(lexis: Lexis, text: str, start: int = 0) -> Iterator[Span]:
    """The contents of comments and strings. One that is not closed runs as far as it could."""
    pattern, roles = _scanner(lexis)
    for match in pattern.finditer(text, start):
        group = match.lastindex or 0
        yield Span(*match.span(group), roles[group - 1])


@cache
def _scanner(lexis: Lexis) -> tuple[re.Pattern[str], list[Role]]:
    comments = [
        rf"{re.escape(opener)}((?s:.*?))(?:{re.escape(closer)}|\Z)" for opener, closer in lexis.block_comments
    ]
    # A marker that touches a word is part of it: http://host, $#, page#anchor.
    comments += [rf"(?<![^\s;,)]){re.escape(marker)}(.*)" for marker in lexis.line_comments]
    strings = [rf"{quote}((?s:\\.|.)*?)(?:{quote}|\Z)" for quote in lexis.long_quotes]
    strings += [rf"{quote}((?:[^{quote}\\\n]|\\.)*+){quote}?" for quote in lexis.quotes]
    roles = [Role.COMMENT] * len(comments) + [Role.STRING] * len(strings)
    patterns = comments + strings + [pattern for pattern, _ in lexis.unquoted]
    return re.compile("|".join(patterns) or "(?!)"), roles + [role for _, role in lexis.unquoted]
