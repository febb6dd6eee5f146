"""Finds the places that change with a name: each identifier that is spelled so, unless it is another's.

The patterns after `; Renaming` in a language's query add to that rule and take from it:

    @name        a node that is an identifier although its type does not say so
    @mention     text in which the name counts as a word, such as a quoted annotation or a macro's body
    @format      a string in which it counts within braces
    @foreign     nothing within this node is ours, such as the imported side of an alias
    @import      a name that stands for something imported
    @member      is not ours if the @owner of the same match starts with such a name
    @use.<kind>  is ours only if the file has a @declaration.<kind> of the name: a variable `size` and the
                 field in `stat.size` are not the same thing
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator

from tree_sitter import Node, QueryCursor

from spellbayes.syntax.grammar import grammar, renaming_query
from spellbayes.syntax.languages import Language
from spellbayes.syntax.lexical import scan

SIGILS = "@$#:?!=-'"
"""These mark the kind of a name in some language, and are not part of it."""

# Reserved words that grammars treat as identifiers, or know under another name.
_LITERALS = {"true", "false", "True", "False", "None", "null", "nil", "this", "self", "super", "undefined"}
_ROOT = re.compile(rb"[\w$]*")
_FIELD_START = re.compile(r"(?<!\{)(?:\{\{)*\{$|\{\w*:[^{}]*$")


class Names:
    def __init__(self, language: Language, lines: list[str], root: Node) -> None:
        self._language = language
        self._lines = lines
        self._root = root
        self._cursor = QueryCursor(renaming_query(language))

    def is_taken(self, name: str) -> bool:
        is_keyword = name in _LITERALS or bool(grammar(self._language).id_for_node_kind(name, False))
        return is_keyword or any(self._occurrences(name))

    def uses(self, name: str) -> list[tuple[int, int]]:
        self._cursor.set_point_range((0, 0), self._root.end_point)
        imports = self._cursor.captures(self._root).get("import", ())
        imported = {(node.text or b"").rpartition(b"/")[2] for node in imports}
        ours = [
            (place, tags)
            for place, tags, owner in self._occurrences(name)
            if "foreign" not in tags and owner not in imported
        ]
        declared = {
            tag.replace("declaration.", "use.") for _, tags in ours for tag in tags if "declaration." in tag
        }
        return [
            place for place, tags in ours if all(tag in declared for tag in tags if tag.startswith("use."))
        ]

    def _occurrences(self, name: str) -> Iterator[tuple[tuple[int, int], set[str], bytes]]:
        """Each place, with the tags of the captures around it and the name that it is a member of."""
        word = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)")
        for row, line in enumerate(self._lines):
            if name not in line:
                continue
            columns = [match.start() for match in word.finditer(line)]
            tags, owners = self._context(row, columns)
            for column in columns:
                if self._is_name(name, row, column, tags[column]):
                    yield (row, column), tags[column], owners.get(column, b"")

    def _context(self, row: int, columns: list[int]) -> tuple[dict[int, set[str]], dict[int, bytes]]:
        tags: dict[int, set[str]] = defaultdict(set)
        owners: dict[int, bytes] = {}
        places = [(row, column + 1) for column in columns]
        self._cursor.set_point_range((row, 0), (row + 1, 0))
        for _, captures in self._cursor.matches(self._root):
            for tag, (node, *_) in captures.items():
                for column in columns[
                    bisect_right(places, node.start_point) : bisect_right(places, node.end_point)
                ]:
                    if tag != "mention" or not self._is_quoted(node, row, column):
                        tags[column].add(tag)
                    if tag == "member" and (root := _ROOT.match(captures["owner"][0].text or b"")):
                        owners[column] = root[0]
        return tags, owners

    def _is_quoted(self, node: Node, row: int, column: int) -> bool:
        """Whether the place is in a string or a comment within the node."""
        start = node.start_point.column if node.start_point.row == row else 0
        line = self._lines[row][: column + 1]
        return any(span.start <= column < span.end for span in scan(self._language.lexis, line, start))

    def _is_name(self, name: str, row: int, column: int, tags: set[str]) -> bool:
        line = self._lines[row]
        if "mention" in tags or ("format" in tags and _FIELD_START.search(line, max(column - 40, 0), column)):
            return True
        node = self._root.descendant_for_point_range((row, column), (row, column + len(name)))
        if not node or not ("identifier" in node.type or "name" in tags) or node.end_point.row != row:
            return False
        return line[node.start_point.column : node.end_point.column].strip(SIGILS) == name
