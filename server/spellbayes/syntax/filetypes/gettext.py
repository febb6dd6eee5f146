"""Catalogues of gettext: only the source strings are checked. The rest is in other languages, or is the code's."""

import re
from collections.abc import Iterator

from spellbayes.syntax.lexical import Piece
from spellbayes.text.spans import Role

# A comment is kept only if it may be a directive.
_KEPT = re.compile(r'\n(msgid(?:_plural)? .*(?:\n".*)*+|# .*(?:[sS]pell|LocalWords).*)')
_TOKEN = re.compile(
    r'(?m)^(?:msgid(?:_plural)? (?P<source>.*(?:\n".*)*+)|# (?P<comment>.*)|msgstr.*(?:\n".*)*+)'
)


def source_strings(text: str) -> str:
    parts = _KEPT.split("\n" + text)
    parts[::2] = ["\n" * (bulk.count("\n") + 1) for bulk in parts[::2]]
    return "".join(parts).replace("\nmsgid_plural", "\n" + " " * 12).replace("\nmsgid", "\n     ")[1:-1]


def tokenize(text: str) -> Iterator[Piece]:
    for token in _TOKEN.finditer(text):
        if token["source"]:
            yield token.start("source") + 1, token.end() - 1, Role.STRING
        else:
            yield *token.span(token.lastindex or 0), Role.COMMENT if token["comment"] else None
