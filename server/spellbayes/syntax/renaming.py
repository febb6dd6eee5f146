"""Finds the places that change with a name: each identifier that is spelled so, unless it is another's.

The patterns after `; Renaming` in a language's query add to that rule:

    @name        an identifier, although its type does not say so
    @mention     text in which the name counts as a word, such as a quoted annotation or a macro's body
    @format      a string in which it counts within braces
    @foreign     never an identifier of the workspace, such as a module's path

In the file that defines the name, they also tell it from others that are spelled the same:

    @imported    another file's name, such as the imported side of an alias
    @import      a name that stands for something imported
    @member      another file's, if the @owner of the same match starts with an @import
    @use.<kind>  another file's, unless the name has a @declaration.<kind> here: the variable `size` is not
                 the field in `stat.size`
    @both        a variable that is also a field or an export, as in `{size}`; if that one is another file's,
                 nothing can be renamed safely
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from tree_sitter import Node

from spellbayes.syntax.filetype import FileType
from spellbayes.syntax.grammar import grammar, renaming_query
from spellbayes.syntax.lexical import scan
from spellbayes.syntax.parsing import matches

SIGILS = "@$#:?!=-'"
"""These mark the kind of a name in some language, and are not part of it."""

# Reserved words that grammars treat as identifiers, or know under another name.
_LITERALS = {"true", "false", "True", "False", "None", "null", "nil", "this", "self", "super", "undefined"}
_ROOT = re.compile(rb"[\w$]*")
_FIELD_START = re.compile(r"(?<!\{)(?:\{\{)*\{$|\{\w*:[^{}]*$")


class _Occurrence(NamedTuple):
    place: tuple[int, int]
    tags: set[str]
    """Those of the captures around it."""
    owner: bytes | None
    """The first name of what it is a member of."""


class Names:
    def __init__(self, file_type: FileType, lines: list[str], root: Node) -> None:
        self._file_type = file_type
        self._lines = lines
        self._root = root
        self._query = renaming_query(file_type)

    def is_taken(self, name: str) -> bool:
        is_keyword = name in _LITERALS or bool(grammar(self._file_type).id_for_node_kind(name, False))
        return is_keyword or any(self._occurrences(name))

    def uses(self, name: str, is_definition: Callable[[int, int], bool]) -> list[tuple[int, int]]:
        """In a file that does not define the name, these are its uses of another file's."""
        found = [occurrence for occurrence in self._occurrences(name) if "foreign" not in occurrence.tags]
        if not any(is_definition(*occurrence.place) for occurrence in found):
            return [occurrence.place for occurrence in found]
        everywhere = matches(self._query, self._root, range(len(self._lines)))
        imports = (node for captures in everywhere for node in captures.get("import", ()))
        modules = {(node.text or b"").rpartition(b"/")[2]: node.start_point for node in imports}
        if (imported := modules.get(name.encode())) and not is_definition(*imported):
            return []  # Only their scopes tell the uses of the import from those of the definition.
        tags = {tag for occurrence in found for tag in occurrence.tags}
        undeclared = {tag for tag in tags if tag.replace("use.", "declaration.") not in tags}
        places = []
        for occurrence in found:
            if occurrence.owner not in modules and occurrence.tags.isdisjoint({"imported", *undeclared}):
                places.append(occurrence.place)
            elif "both" in occurrence.tags:
                return []
        return places

    def _occurrences(self, name: str) -> Iterator[_Occurrence]:
        word = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)")
        for row, line in enumerate(self._lines):
            if name not in line:
                continue
            columns = [match.start() for match in word.finditer(line)]
            tags, owners = self._context(row, columns)
            for column in columns:
                if self._is_name(name, row, column, tags[column]):
                    yield _Occurrence((row, column), tags[column], owners.get(column))

    def _context(self, row: int, columns: list[int]) -> tuple[dict[int, set[str]], dict[int, bytes]]:
        tags: dict[int, set[str]] = defaultdict(set)
        owners: dict[int, bytes] = {}
        places = [(row, column + 1) for column in columns]
        for captures in matches(self._query, self._root, range(row, row + 1)):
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
        return any(span.start <= column < span.end for span in scan(self._file_type.lexis, line, start))

    def _is_name(self, name: str, row: int, column: int, tags: set[str]) -> bool:
        line = self._lines[row]
        if "mention" in tags or ("format" in tags and _FIELD_START.search(line, max(column - 40, 0), column)):
            return True
        node = self._root.descendant_for_point_range((row, column), (row, column + len(name)))
        if not node or not ("identifier" in node.type or "name" in tags) or node.end_point.row != row:
            return False
        return line[node.start_point.column : node.end_point.column].strip(SIGILS) == name
