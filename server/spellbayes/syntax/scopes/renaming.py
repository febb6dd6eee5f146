"""Renames a variable only where the syntax proves that nothing else changes with it.

That takes three things. No other code can see the name. Every place in its scope that spells it is understood. And
the new name appears nowhere that it could capture, or be captured.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tree_sitter import Node, Query

from spellbayes.syntax.parsing import matches
from spellbayes.syntax.scopes.marks import Marks, Scoping
from spellbayes.syntax.scopes.occurrences import LexicalScope, NameUse, occurrence
from spellbayes.syntax.scopes.request import HeaderReader, LineColumn, Obstacle, RenameRequest, Rewrite
from spellbayes.syntax.scopes.resolution import Variables

_GAP = 40
"""Lines this near to each other share a query, since reaching a line costs about as much as reading so many."""
_ABOVE_A_FUNCTION = re.compile(r"\s*+(?:/[/*]|\*|#|--|@)")
_DOCUMENTED = r"[@\\]param(?:\[[\w, ]*+\])?\s++(?:\{{.*\}}\s++|\[\S*\]\s++)?\[?({})\b"


class Renamer(NamedTuple):
    """Renames the variables of one tree. Raises `UnparsableError` if a query has to give up."""

    query: Query
    scoping: Scoping
    root: Node
    lines: Sequence[str]

    def rename(self, request: RenameRequest) -> list[Rewrite] | Obstacle:
        place, old, new, read_header = request
        if self.root.has_error:
            return Obstacle.UNPROVEN
        ours, theirs = self._variables(old, new)
        chosen = next((seen for seen in ours.occurrences if seen.place == place), None)
        if chosen and new in self.scoping.reserved.split():
            return Obstacle.TAKEN
        if not chosen or not (scope := ours.scope_of(chosen)):
            return Obstacle.UNPROVEN
        uses = [seen for seen in ours.occurrences if ours.scope_of(seen) == scope]
        if _collides(scope, uses, theirs):
            return Obstacle.TAKEN
        if not (
            _is_private(scope, uses)
            and _is_understood(scope, uses, ours)
            and _is_free(scope, uses, theirs)
            and new not in self.scoping.contextual.split()
            and not self._is_observed(scope, {old, new}, read_header)
        ):
            return Obstacle.UNPROVEN
        return sorted([*(self._edit(seen, old, new) for seen in uses), *self._documented(scope, old, new)])

    def _variables(self, *names: str) -> list[Variables]:
        places = [list(self._places(name)) for name in names]
        rows = _clusters(sorted({row for own in places for row, _ in own}))
        marks = Marks(found for cluster in rows for found in matches(self.query, self.root, cluster))
        return [
            Variables(
                [seen for at in own if (seen := occurrence(self.root, marks, self.lines[at[0]], at, name))]
            )
            for name, own in zip(names, places, strict=True)
        ]

    def _places(self, name: str) -> Iterator[LineColumn]:
        word = re.compile(
            rf"(?<![^\W\d])(?<!\w\d){re.escape(name)}(?!\w)"
        )  # A digit may precede it: {:0width$}
        for row, line in enumerate(self.lines):
            if name in line:
                yield from ((row, match.start()) for match in word.finditer(line))

    def _is_observed(self, scope: LexicalScope, names: set[str], read_header: HeaderReader) -> bool:
        """Whether code may reach the variable without spelling its name."""
        scoping, text = self.scoping, "\n".join(self.lines)
        rows = range(scope.node.start_point.row, scope.node.end_point.row + 1)
        found = matches(self.query, self.root, rows)
        marks = Marks(found)
        if any(
            _holds(scope, node.start_point) and "other" not in marks.of(node)
            for captures in found
            for node in captures.get("reflection", ())
        ):
            return True
        if scoping.reads_frames and re.search(scoping.reads_frames, text):
            return True
        own = text[scope.node.start_byte : scope.node.end_byte]
        return bool(scoping.may_hide and scoping.may_hide(text, own, names, read_header))

    def _edit(self, seen: NameUse, old: str, new: str) -> Rewrite:
        row, column = seen.place
        if seen.shorthand is None:
            return row, column, column + len(old), new
        kind, (_, start), (_, end) = seen.shorthand
        before = self.lines[row][start:column]
        return row, start, end, self.scoping.shorthands[kind].format(old=old, new=new, before=before)

    def _documented(self, scope: LexicalScope, old: str, new: str) -> Iterator[Rewrite]:
        """A parameter's `@param` above its function, which compilers and linters check."""
        row = scope.node.start_point.row - 1 if "scope.function" in scope.tags else -1
        while row >= 0 and _ABOVE_A_FUNCTION.match(self.lines[row]):
            if tag := re.search(_DOCUMENTED.format(re.escape(old)), self.lines[row]):
                node = self.root.descendant_for_point_range((row, tag.start()), (row, tag.end()))
                if node and "comment" in node.type:
                    yield row, tag.start(1), tag.end(1), new
            row -= 1


def _clusters(rows: Sequence[int]) -> list[range]:
    clusters: list[range] = []
    for row in rows:
        first = clusters.pop().start if clusters and row < clusters[-1].stop + _GAP else row
        clusters.append(range(first, row + 1))
    return clusters


def _holds(scope: LexicalScope, place: LineColumn) -> bool:
    return scope.node.start_point <= place < scope.node.end_point


def _collides(scope: LexicalScope, uses: Sequence[NameUse], theirs: Variables) -> bool:
    """Whether the new name would surely capture another variable's use, or one of these be captured."""
    for seen in theirs.occurrences:
        if scope in seen.scopes and theirs.is_sure(seen):
            inner = seen.scopes[: seen.scopes.index(scope)]
            is_hidden = bool(inner) and "scope.shallow" in scope.tags
            if not is_hidden and theirs.scope_of(seen) not in inner:
                return True
    return any(
        theirs.in_sight(seen.scopes[: seen.scopes.index(scope)], seen.place)
        for seen in uses
        if scope in seen.scopes
    )


def _is_private(scope: LexicalScope, uses: Sequence[NameUse]) -> bool:
    if "scope.shared" in scope.tags or any("exposed" in seen.tags for seen in uses):
        return False
    is_named = any("named" in seen.tags for seen in uses)
    return not is_named or all(seen.binding or not seen.tags.isdisjoint(("call", "named")) for seen in uses)


def _is_understood(scope: LexicalScope, uses: Sequence[NameUse], ours: Variables) -> bool:
    if any(seen.shorthand and seen.shorthand.start[0] != seen.shorthand.end[0] for seen in uses):
        return False
    return all(
        "claimed" not in seen.tags and (not _holds(scope, seen.place) or ours.is_sure(seen))
        for seen in ours.occurrences
    )


def _is_free(scope: LexicalScope, uses: Sequence[NameUse], theirs: Variables) -> bool:
    """Whether the new name neither is in the scope nor shadows a local, which some languages forbid."""
    if any("claimed" in seen.tags or _holds(scope, seen.place) for seen in theirs.occurrences):
        return False
    around = uses[0].scopes[uses[0].scopes.index(scope) :]
    shadowed = theirs.in_sight(around, around[-1].node.end_point)
    is_implicit = any(seen.binding and seen.binding.is_implicit for seen in uses)
    return not shadowed or ("scope.shared" in shadowed.tags and not is_implicit)
