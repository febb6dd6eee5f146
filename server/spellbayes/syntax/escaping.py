"""Writes a correction so that it does not end the string which it goes into."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from spellbayes.syntax.languages import Language

_OPENER = re.compile(r"""(?P<prefix>[a-zA-Z$@]{0,3})#*+(?P<quote>"{3}|'{3}|["'`])""")
_STRING_TYPE = re.compile(r"(?:string|string_literal|string_expression|string_value|quote_scalar)$|^quoted_")
_ENTITIES = {"'": "&#39;", '"': "&quot;"}


def escape(language: Language, lines: list[str], node: Node | None, before: str, text: str) -> str:
    """Empty if it cannot be written in `node`. `before` leads up to a string that the tree may lack."""
    strings = list(_enclosing_strings(lines, node))
    if not strings:
        return _within(language, "", before[-1], text) if before.endswith(("'", '"')) else text
    (string, prefix, quote), *outer = strings
    if string.parent and string.parent.type in ("jsx_attribute", "attribute") and language.name != "rust":
        return text.replace(quote, _ENTITIES.get(quote, quote))
    escaped = _within(language, prefix, quote, text)
    # Before Python 3.12, a field of an f-string can hold neither a backslash nor the quote around it.
    if language.name == "python" and any("\\" in escaped or around in escaped for _, _, around in outer):
        return ""
    return escaped


def _within(language: Language, prefix: str, quote: str, text: str) -> str:
    if "b" in prefix and not text.isascii():
        return ""
    if quote not in text:
        return text
    written = language.apostrophe if quote == "'" and not prefix else "\\" + quote
    is_raw = "r" in prefix or "@" in prefix or not written
    return "" if is_raw else text.replace(quote, written)


def _enclosing_strings(lines: list[str], node: Node | None) -> Iterator[tuple[Node, str, str]]:
    """Each with its prefix and its quote, from the inside out."""
    while node and node.type != "comment":
        row, column = node.start_point
        is_string = _STRING_TYPE.search(node.type) and node.type != "concatenated_string"
        if is_string and (opener := _OPENER.match(lines[row], column)):
            yield node, opener["prefix"].lower(), opener["quote"]
        node = node.parent
