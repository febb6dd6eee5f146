"""Reads source code with tree-sitter. The spans of a line come from what a query captures on that line."""

import re
from collections.abc import Iterator, Sequence

from tree_sitter import Node, Tree

from spellbayes.syntax.comments import Comments
from spellbayes.syntax.escaping import escape
from spellbayes.syntax.filetype import FileType, part
from spellbayes.syntax.grammar import checking_query, scope_query
from spellbayes.syntax.holes import Interval, fields, skipped, subtract, unphrased
from spellbayes.syntax.lexical import scan
from spellbayes.syntax.markup.inline import HTML, SPLIT_WORD, TEMPLATE_TAG
from spellbayes.syntax.markup.remarks import remark
from spellbayes.syntax.parsing import Captures, matches, parse
from spellbayes.syntax.scopes.request import Obstacle, RenameRequest, Rewrite
from spellbayes.text.extents import Extents
from spellbayes.text.spans import Mention, MentionKind, Role, Span

_NOT_ASCII = re.compile(r"[^\x01-\x7f]")
_QUOTE = re.compile(r"""\$?(?:"{3}|'{3}|["'])|[|>][-+\d]*+|""")
_TAGS = r"<[^<>]*+(?:>|$) | ^[^<>]*+>"
_NOT_TEXT = {"text": f"{TEMPLATE_TAG} | {SPLIT_WORD}", "html": f"{HTML} | {SPLIT_WORD} | {_TAGS}"}
_SIGILS = "@$#:?!=-'"
"""These mark the kind of a name in some language, and are not part of it."""
_ROLES = {"string": Role.STRING, "text": Role.PROSE, "html": Role.PROSE}
_MENTION_KINDS = {"key": MentionKind.KEY, "symbol": MentionKind.SYMBOL}
_NAME = re.compile(r"[^\W\d]\w*+")
_NAME_TYPE = re.compile(
    r"identifier|^(?:constant|name|variable(?:_name)?|(?:instance|class|global)_variable)$"
)
_ITEM = re.compile(r"\s*+(?:pub(?:\(\w++\))? |async |const |unsafe )*+(?:fn|struct|enum|trait) (\w++)")
_SENTENCE = re.compile(r"[\s*]*+((?:[^\W_]++[,.:']?+ ?){4,}+)")
_Surroundings = set[tuple[str, int, int]]


def _encode(lines: Sequence[str]) -> bytes:
    """One byte for each code point, so that the parser's columns are ours. A letter fits anywhere."""
    text = "\n".join([*lines, ""])
    return (text if text.isascii() and "\0" not in text else _NOT_ASCII.sub("z", text)).encode()


class Code:
    """A text and its syntax tree. It raises `UnparsableError` wherever the parser or a query has to give up."""

    def __init__(self, file_type: FileType, lines: Sequence[str]) -> None:
        self._file_type = file_type
        self._lines = list(lines)
        self._source = _encode(lines)
        self._landmark = (0, 0)  # The line of the last edit, and its offset in the source.
        self._last_edit: tuple[Interval, _Surroundings] = (-1, -1), set()
        self._parse(None)

    def _parse(self, old_tree: Tree | None) -> None:
        self._tree = parse(self._file_type, self._source, old_tree)
        self._captures = Captures(checking_query(self._file_type), self._tree)
        self._comments = Comments(self._file_type, self._lines)

    @property
    def has_error(self) -> bool:
        return self._tree.root_node.has_error

    def spans(self, line: int) -> Sequence[Span]:
        spans = self._spans(line)
        holes = unphrased(self._file_type, self._lines[line], spans)
        return list(subtract(spans, holes)) if holes else spans

    def _spans(self, line: int) -> Sequence[Span]:
        text = self._lines[line]
        captures = self._captures.on(line)
        comments: list[Span] = []
        pieces: list[Span] = []
        holes: list[Interval] = []
        # At an error, YAML's tree simply ends.
        unparsed = [0] if self.has_error and line >= self._tree.root_node.end_point.row else []
        for tag, nodes in captures.items():
            for node in nodes:
                start, end = self._columns(node, line)
                if start >= end:
                    continue
                if tag == "definition":
                    pieces += _name(text, start, end)
                elif tag in _ROLES:
                    pieces.append(Span(start, end, _ROLES[tag]))
                elif tag == "quoted":
                    pieces.append(self._unquote(node, line))
                elif tag == "skip" or (tag in _MENTION_KINDS and node not in captures.get("definition", ())):
                    holes.append((start, end))
                elif tag == "comment":
                    comments += self._comments.in_comment(node, line)
                    holes.append((start, end))
                elif tag in ("raw", "error"):
                    unparsed.append(start)
        if "items" in captures and (item := _ITEM.match(text)):
            pieces.append(Span(*item.span(1), Role.IDENTIFIER))
        if unparsed:
            pieces += subtract(self._scan(line, min(unparsed)), [piece[:2] for piece in pieces])
        if comments and self._file_type.skips:
            comments = list(subtract(_merge(comments), skipped(self._file_type, self._lines, line)))
        if not pieces:
            return _merge(comments)
        pieces = _merge(pieces)
        holes += fields(text, pieces)
        for tag in _NOT_TEXT.keys() & captures.keys():
            holes += [match.span() for match in re.finditer(_NOT_TEXT[tag], text, re.VERBOSE)]
        return sorted([*_merge(comments), *subtract(pieces, holes)])

    def joins(self, line: int) -> tuple[bool, bool]:
        captures = self._captures.on(line)
        joined = [self._comments.joins(node, line) for node in captures.get("comment", ())]
        joined += [
            (node.start_point.row < line, line < node.end_point.row)
            for tag in (*_ROLES, "quoted")
            for node in captures.get(tag, ())
        ]
        return any(above for above, _ in joined), any(below for _, below in joined)

    def mentions(self, line: int) -> list[Mention]:
        text, captures = self._lines[line], self._captures.on(line)
        found = [
            mention for node in captures.get("comment", ()) for mention in self._comments.mentions(node, line)
        ]
        spans = self._spans(line)
        found += (Mention(*own, MentionKind.SYMBOL) for own in unphrased(self._file_type, text, spans))
        taken = [span[:2] for span in spans]
        taken += [self._columns(node, line) for tag in ("skip", "comment") for node in captures.get(tag, ())]
        tagged = {
            self._columns(node, line): kind
            for tag, kind in _MENTION_KINDS.items()
            for node in captures.get(tag, ())
        }
        others, done = Extents(taken), 0
        for (start, end), kind in sorted(tagged.items()):
            if done <= start < end and not others.overlap(start, end):
                found.append(Mention(start, done := end, kind))
        others = Extents([*taken, *tagged])
        for name in _NAME.finditer(text):
            if not others.overlap(*name.span()):
                node = self._tree.root_node.descendant_for_point_range(
                    (line, name.start()), (line, name.end())
                )
                if node and node.is_named and _NAME_TYPE.search(node.type):
                    found.append(Mention(*name.span(), MentionKind.USE))
        return sorted(found)

    def is_foreign(self, line: int, column: int) -> bool:
        """Whether a place is in an import, an override or the like."""
        extents = (self._columns(node, line) for node in self._captures.on(line).get("skip", ()))
        return any(start <= column < end for start, end in extents)

    def is_listing(self, line: int, column: int) -> bool:
        return any(
            self._comments.is_listing(node, line) for node in self._captures.on(line).get("comment", ())
        )

    def _columns(self, node: Node, line: int) -> Interval:
        """The part of a line that a node covers."""
        (first_row, start), (last_row, end) = node.start_point, node.end_point
        return start if first_row == line else 0, end if last_row == line else len(self._lines[line])

    def _unquote(self, node: Node, line: int) -> Span:
        start, end = self._columns(node, line)
        row, column = node.start_point
        opener = _QUOTE.match(self._lines[row], column)
        assert opener
        if row == line:
            start = opener.end()
        closer = opener[0].lstrip("$")
        if node.end_point.row == line and self._lines[line].endswith(closer, start, end):
            end -= len(closer)
        return Span(start, end, Role.STRING)

    def _scan(self, line: int, start: int) -> list[Span]:
        """The comments and strings that the parser may miss, in a macro's body or a half-typed line."""
        text = self._lines[line]
        found: list[Span] = []
        for first, last, role in scan(self._file_type.lexis, text, start):
            found += remark(text, first, last) if role is Role.COMMENT else [Span(first, last, role)]
        if not found and (sentence := _SENTENCE.fullmatch(text)):
            return [Span(*sentence.span(1), Role.STRING)]  # Within a string or comment that is not closed.
        return found

    def replace(self, start: int, end: int, lines: Sequence[str]) -> range:
        stop = start + len(lines)
        rows, before = self._last_edit
        if rows != (start, end):  # Most keys are in the line of the one before.
            before = self._surroundings(start, end)
        offset = self._offset(start)
        old_end = offset + _size(self._lines[start:end])
        inserted = _encode(lines)
        self._source = b"".join((self._source[:offset], inserted, self._source[old_end:]))
        self._lines[start:end] = lines
        old_tree = self._tree
        old_tree.edit(offset, old_end, offset + len(inserted), (start, 0), (end, 0), (stop, 0))
        self._parse(old_tree)

        first, last = start, stop
        for changed in old_tree.changed_ranges(self._tree):
            first, last = min(first, changed.start_point.row), max(last, changed.end_point.row + 1)
        after = self._surroundings(start, stop)
        self._last_edit = (start, stop), after
        # A comment is read as a whole, so any edit may change all of it.
        comments = {capture for capture in before & after if capture[0] == "comment"}
        for _, above, below in (before ^ after) | comments:
            first, last = min(first, start - above), max(last, stop + below)
        return self._comments.widen(first, min(last, len(self._lines)))

    def _surroundings(self, start: int, stop: int) -> _Surroundings:
        """The captures that these lines have a say in, each with how far it reaches above and below them.

        The parser reports only nodes that changed shape, but an `@Override` changes what the next line means.
        """
        rows = range(max(start - 1, 0), stop + 1)
        return {
            (tag, start - node.start_point.row, node.end_point.row + 1 - stop)
            for captures in matches(checking_query(self._file_type), self._tree.root_node, rows)
            for tag, nodes in captures.items()
            for node in nodes
        }

    def _offset(self, line: int) -> int:
        known, offset = self._landmark
        offset += _size(self._lines[known:line]) - _size(self._lines[line:known])
        self._landmark = (line, offset)
        return offset

    def escape(self, line: int, column: int, text: str) -> str:
        span = self._span_at(line, column)
        if span and span.role is Role.IDENTIFIER:
            return "" if re.search(r"[^\w-]", text) else text
        before = self._lines[line][: span.start] if span and span.role is Role.STRING else ""
        return escape(self._file_type, self._lines, self._nodes_at(line, column), before, text)

    def _nodes_at(self, line: int, column: int) -> Iterator[Node]:
        """From the outside in: finding a node's parent takes as long as the tree is deep."""
        cursor = self._tree.walk()
        while cursor.goto_first_child_for_point((line, column)) is not None and cursor.node:
            if cursor.node.start_point <= (line, column):
                yield cursor.node

    def rename(self, request: RenameRequest) -> Sequence[Rewrite] | Obstacle:
        if not self._file_type.scoping:
            return Obstacle.UNPROVEN
        from spellbayes.syntax.scopes.renaming import Renamer

        query, scoping = scope_query(self._file_type), part(self._file_type.scoping)
        return Renamer(query, scoping, self._tree.root_node, self._lines).rename(request)

    def _span_at(self, line: int, column: int) -> Span | None:
        return next((span for span in self.spans(line) if span.start <= column < span.end), None)


def _name(text: str, start: int, end: int) -> list[Span]:
    """A defined name without its sigils, unless it is one that the language chose, such as __init__."""
    name = text[start:end]
    if name.startswith("__") and name.endswith("__"):
        return []
    start += len(name) - len(name.lstrip(_SIGILS))
    return [Span(start, start + len(name.strip(_SIGILS + " ")), Role.IDENTIFIER)]


def _size(lines: Sequence[str]) -> int:
    return sum(map(len, lines)) + len(lines)


def _merge(pieces: list[Span]) -> list[Span]:
    """Joins the pieces that touch, as a string's do around an escape. Otherwise the earlier one wins."""
    merged: list[Span] = []
    for piece in sorted(pieces):
        if not merged or piece.start > merged[-1].end:
            merged.append(piece)
        elif piece.role is merged[-1].role:
            merged[-1] = merged[-1]._replace(end=max(piece.end, merged[-1].end))
        elif piece.start == merged[-1].end:
            merged.append(piece)
    return merged
