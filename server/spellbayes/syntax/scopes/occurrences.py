"""Reads what a name is at one place, from the marks on the nodes around it."""

import re
from collections.abc import Sequence, Set
from typing import NamedTuple

from tree_sitter import Node

from spellbayes.syntax.scopes.marks import Marks, Shorthand
from spellbayes.syntax.scopes.request import LineColumn

_FIELD_START = re.compile(r"(?<!\{)(?:\{\{)*\{$")
_IN_SPECIFIER = re.compile(r"\{[^{}]*:[^{}]*$")
_REACH = 80
_ROOT = frozenset({"scope.function", "scope.shared"})
_BINDINGS = ("binding.hoisted", "binding.implicit", "binding")


class LexicalScope(NamedTuple):
    """A node that holds names, and its marks."""

    node: Node
    tags: Set[str]


class Binding(NamedTuple):
    """What makes a variable: a declaration, a parameter, or in some languages an assignment."""

    scope: LexicalScope
    visible_from: LineColumn
    is_implicit: bool


class NameUse(NamedTuple):
    """A place where a name is, or may be, a variable."""

    place: LineColumn
    scopes: Sequence[LexicalScope]
    """Those that it can see, from the inside out."""
    tags: Set[str]
    """Those of its token and of the pattern that it is a part of, and "unsure" if anything around it is."""
    binding: Binding | None
    shorthand: Shorthand | None


def occurrence(root: Node, marks: Marks, line: str, place: LineColumn, name: str) -> NameUse | None:
    """None where the name is surely no variable."""
    path = _path(root, place, len(name))
    token, tags = path[-1], set(marks.of(path[-1]))
    if any("unsure" in marks.of(node) for node in path[:-1]):
        tags.add("unsure")
    elif "format" in tags:
        if not _is_field(line, place[1], len(name)):
            return None
    elif "unsure" not in tags:
        if "other" in tags or "text" in tags:
            return None
        if "variable" not in tags or token.end_byte - token.start_byte != len(name):
            tags.add("unsure")
    top = len(path) - 1
    while "part" in marks.of(path[top]) and marks.of(path[top]).isdisjoint(_BINDINGS):
        top -= 1
        tags |= marks.of(path[top])
    scopes = _scopes(path, marks)
    binding = _binding(path, path[top], scopes, marks)
    return NameUse(place, scopes, tags, binding, marks.shorthands.get(token.id))


def _path(root: Node, place: LineColumn, length: int) -> list[Node]:
    """From the outside in: finding a node's parent takes as long as the tree is deep."""
    token = root.named_descendant_for_point_range(place, (place[0], place[1] + length)) or root
    path = [root]
    while path[-1] != token and (child := path[-1].child_with_descendant(token)):
        path.append(child)
    return path


def _is_field(line: str, start: int, length: int) -> bool:
    before, after = line[max(start - _REACH, 0) : start], line[start + length :]
    if _FIELD_START.search(before):
        return after.lstrip().startswith(("}", ":"))
    return after.startswith("$") and bool(_IN_SPECIFIER.search(before))


def _scopes(path: Sequence[Node], marks: Marks) -> list[LexicalScope]:
    scopes = [LexicalScope(path[0], marks.of(path[0]) or _ROOT)]
    for node in path[1:]:
        tags = marks.of(node)
        if "outside" in tags and len(scopes) > 1:
            scopes.pop()
        if any(tag.startswith("scope") for tag in tags):
            scopes.append(LexicalScope(node, tags))
    return scopes[::-1]


def _binding(
    path: Sequence[Node], pattern: Node, scopes: Sequence[LexicalScope], marks: Marks
) -> Binding | None:
    tags = marks.of(pattern)
    if "binding.hoisted" in tags:
        scope = next(scope for scope in scopes if "scope.function" in scope.tags)
        # What a body binds, the parameters' defaults do not see.
        holder = scope.node if scope.node == path[0] else path[path.index(scope.node) + 1]
        return Binding(scope, holder.start_point, False)
    if "binding.implicit" in tags:
        return Binding(scopes[0], path[-1].start_point, True)
    if "binding" in tags:
        return Binding(scopes[0], marks.visible_from.get(pattern.id, (0, 0)), False)
    return None
