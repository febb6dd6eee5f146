"""Keeps tree-sitter's work in proportion to the text.

Its parser and its queries both take quadratic time on some texts: long runs of comments, syntax errors that go on
for thousands of tokens. Work is given up when it outlasts its allowance, and queries are shared among lines.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from time import perf_counter, thread_time

from tree_sitter import Node, Parser, Query, QueryCursor, Tree

from spellbayes.syntax.filetype import FileType, part
from spellbayes.syntax.grammar import grammar

# The allowance is in CPU time, since the parser's steps grow dearer rather than more numerous. Ordinary code
# needs a small part of it.
_SECONDS = 0.5
_SECONDS_PER_BYTE = 1.5e-6
_CHUNK = 4096
_MOST_LOOSE_TOKENS = 5000
_QUERY_SECONDS_PER_LINE = 1e-4


class UnparsableError(Exception):
    """No usable tree can be had at a reasonable cost."""


class OutOfTimeError(UnparsableError):
    """The allowance is spent. On a quicker or less busy machine it might not be."""


def parse(file_type: FileType, source: bytes, old_tree: Tree | None = None) -> Tree:
    if file_type.hazard and part(file_type.hazard)(source):
        raise UnparsableError
    run = partial(
        Parser(grammar(file_type)).parse,
        # Progress is reported only for a source that is read through a function.
        lambda offset, _: source[offset : offset + _CHUNK],
        progress_callback=_allowance(len(source)),
    )
    try:
        tree = run(old_tree=old_tree) if old_tree else run()
    except ValueError as error:
        raise OutOfTimeError from error
    if _has_vast_error(tree.root_node):
        raise UnparsableError
    return tree


def matches(query: Query, root: Node, rows: range) -> list[dict[str, list[Node]]]:
    """The captures of each match that touches these rows."""
    cursor = QueryCursor(query)
    cursor.set_point_range((rows.start, 0), (rows.stop, 0))
    is_spent = _allowance(root.end_byte)
    found = cursor.matches(root, progress_callback=is_spent)
    if is_spent():
        raise OutOfTimeError
    return [captures for _, captures in found]


def _allowance(size: int) -> Callable[..., bool]:
    """Tells whether the time for work on `size` bytes, counted from now, is spent."""
    seconds = _SECONDS + _SECONDS_PER_BYTE * size
    earliest, deadline = perf_counter() + seconds, thread_time() + seconds
    return lambda *_: perf_counter() > earliest and thread_time() > deadline  # The wall clock is far cheaper.


def _has_vast_error(root: Node) -> bool:
    """A query takes quadratic time over the loose tokens of a syntax error."""
    pending = [root]
    while pending:
        node = pending.pop()
        if node.has_error and node.descendant_count > _MOST_LOOSE_TOKENS:
            if node.is_error and node.child_count > _MOST_LOOSE_TOKENS:
                return True
            pending += node.children
    return False


class Captures:
    """What a query captures on each line of one tree.

    Reaching a line costs as much as the nodes above it are deep or wide. Where that was slow, the next query
    covers enough lines to be worth it.
    """

    def __init__(self, query: Query, tree: Tree) -> None:
        self._query = query
        self._root = tree.root_node
        self._rows = range(0)
        self._reach = 1
        self._by_row: dict[int, dict[str, list[Node]]] = {}

    def on(self, line: int) -> dict[str, list[Node]]:
        if line not in self._rows:
            self._read(range(line, line + self._reach))
        return self._by_row.get(line, {})

    def _read(self, rows: range) -> None:
        started = perf_counter()
        found = matches(self._query, self._root, rows)
        self._reach = 1 + int((perf_counter() - started) / _QUERY_SECONDS_PER_LINE)
        self._rows, self._by_row = rows, defaultdict(lambda: defaultdict(list))
        for tag, nodes in (capture for captures in found for capture in captures.items()):
            for node in nodes:
                for row in range(
                    max(node.start_point.row, rows.start), min(node.end_point.row + 1, rows.stop)
                ):
                    self._by_row[row][tag].append(node)
