"""Turns the tokens of a Pygments lexer into the pieces that `lexed` reads."""

import re
from collections.abc import Iterator
from functools import cache
from importlib import import_module

from pygments.lexer import Lexer

from spellbayes.syntax.lexical import Piece
from spellbayes.text.spans import MentionKind, Role

_LONG_LINE = re.compile(r"(?m)^.{2000,}")
_OPENER = re.compile(r"""[a-zA-Z@$~]{0,2}(?:"++|'++)""")
_NOT_TEXT = {
    "Affix",
    "Backtick",
    "Char",
    "Delimiter",
    "Interpol",
    "Regex",
    "Hashbang",
    "Preproc",
    "PreprocFile",
}


def tokenize(lexer: str, text: str) -> Iterator[Piece]:
    """`lexer` is "module:class" within `pygments.lexers`."""
    # Such a line is data, and a lexer's patterns may take quadratic time over it.
    text = _LONG_LINE.sub(lambda line: " " * len(line[0]), text)
    start = end = 0
    kind: Role | MentionKind | None = None
    for offset, token_type, value in _lexer(lexer).get_tokens_unprocessed(text):
        if not value or offset < end:
            continue
        own = _kind(token_type)
        if own is not kind or offset > end:
            yield _trimmed(text, start, end, kind)
            start, kind = offset, own
        end = offset + len(value)
        if kind is None and "\n" in value:
            yield end, end, None
    yield _trimmed(text, start, end, kind)


def _trimmed(text: str, start: int, end: int, kind: Role | MentionKind | None) -> Piece:
    """Without a string's quotes, or the line end that some lexers count as part of a comment."""
    if kind is None:
        return end, end, None
    if text[end - 1] == "\n":
        end -= 1
    if kind is Role.STRING:
        opener = _OPENER.match(text, start, end)
        start = opener.end() if opener else start
        end = start + len(text[start:end].rstrip("\"'"))
    return start, end, kind


@cache
def _kind(token_type: tuple[str, ...]) -> Role | MentionKind | None:
    token_type = tuple(token_type)  # Pygments gives `in` another meaning.
    if not _NOT_TEXT.isdisjoint(token_type):
        return None
    if token_type[:1] == ("Comment",) or token_type[:3] == ("Literal", "String", "Doc"):
        return Role.COMMENT
    if token_type[:2] == ("Literal", "String"):
        return MentionKind.SYMBOL if "Symbol" in token_type else Role.STRING
    return None


@cache
def _lexer(reference: str) -> Lexer:
    module, _, name = reference.partition(":")
    lexer: Lexer = getattr(import_module(f"pygments.lexers.{module}"), name)()
    return lexer
