"""Writes a correction so that it does not end the string which it goes into."""

import re
from collections.abc import Iterable

from tree_sitter import Node

from spellbayes.syntax.filetype import FileType

_OPENER = re.compile(r"""(?P<prefix>[a-zA-Z$@]{0,3})#*+(?P<quote>"{3}|'{3}|["'`])""")
_STRING_TYPE = re.compile(r"(?<!concatenated_)string(?:_literal|_expression|_value)?$|quote_scalar|^quoted_")
_ENTITIES = {"'": "&#39;", '"': "&quot;"}


def escape(file_type: FileType, lines: list[str], nodes: Iterable[Node], before: str, text: str) -> str:
    """Empty if `text` cannot be written within `nodes`, which go from the outside in.

    `before` leads up to the contents of a string, in case the tree has no node for it.
    """
    openers = []
    parent = ""
    is_attribute = False
    for node in nodes:
        row, column = node.start_point
        if _STRING_TYPE.search(node.type) and (opener := _OPENER.match(lines[row], column)):
            openers.append(opener)
            is_attribute = parent == "jsx_attribute" or node.type == "quoted_attribute_value"
        elif "comment" in node.type:
            return text
        parent = node.type
    if parent == "word":  # A shell's argument, without quotes.
        return text.replace("'", "\\'")
    if not openers:
        return _within(file_type, "", before[-1], text) if before.endswith(("'", '"')) else text
    prefix, quote = openers.pop().groups()
    if is_attribute:
        return text.replace(quote, _ENTITIES[quote])
    escaped = _within(file_type, prefix.lower(), quote, text)
    if not file_type.nests_quotes and any("\\" in escaped or outer["quote"] in escaped for outer in openers):
        return ""
    return escaped


def escape_unparsed(file_type: FileType, before: str, text: str) -> str:
    """Likewise without a tree. Only a double quote shows that an apostrophe can stand as it is."""
    if before.endswith(("'", '"')):
        return _within(file_type, "", before[-1], text)
    return "" if "'" in text and not file_type.grammar else text


def _within(file_type: FileType, prefix: str, quote: str, text: str) -> str:
    if "b" in prefix and not text.isascii():
        return ""
    if quote not in text:
        return text
    written = file_type.apostrophe if quote == "'" and not prefix else "\\" + quote
    is_raw = "r" in prefix or "@" in prefix or not written
    return "" if is_raw else text.replace(quote, written)
