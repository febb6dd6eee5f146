"""What a file type's scope query, `filetypes/scopes/<name>.scm`, says of the nodes of a tree.

The token in which a name is written needs one of these. Without one, the name is not renamed.

    @variable         a variable, whether it is used or bound there
    @other            no variable, whatever else it is marked as: an attribute, a key, a label
    @text             a comment, or the contents of a string
    @format           the contents of a string in which `{name}` and `{:name$}` are variables

Scopes. The root is one, and unless the query marks it, it is shared.

    @scope            holds the names that are bound in it
    @scope.function   also those that are hoisted
    @scope.shared     other code can reach its names, as a class's
    @scope.shallow    the scopes within it do not see its names
    @scope.closed     it does not see the names around it
    @scope.derived    it may have names that are not written in it, as a subclass does
    @outside          a part of a scope's node that belongs to the scope around it, such as a default value

Bindings. A mark on a pattern reaches the variables in it through each @part.

    @binding          in the nearest scope: throughout, or from the end of the same match's @after
    @binding.hoisted  in the nearest function
    @binding.implicit in the nearest scope and from here on, unless a variable of that name is in sight
    @inherited        the nearest scope takes this name from those around it, even if it binds it
    @exposed          other code can see the name, as it does a parameter that can be passed by name
    @named            the value knows its name, as a function does. That is harmless if each use is a @call
    @claimed          a name that may take the place of a variable anywhere in the text

What stands in the way, and what needs more than a new name.

    @unsure           the syntax does not tell what a name in this node stands for
    @proven           takes back the same node's @unsure or @exposed
    @reflection       this node may reach any variable of the scopes around it
    @shorthand.<kind> the variable is also a key. `Scoping.shorthands` spells out the text of these nodes

A node keeps at most three captures from one pattern. An anchor passes over keywords and punctuation, so a match
with a token marked @just_before counts only if the very next node is its @other.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from typing import NamedTuple

from tree_sitter import Node

from spellbayes.syntax.scopes.request import HeaderReader, LineColumn


class Scoping(NamedTuple):
    """What a file type's scope query cannot say."""

    reserved: str
    """The words that a variable cannot be called, or that the language gives to variables of its own."""
    shorthands: Mapping[str, str] = {}
    """By kind, a format with `old`, `new`, and what comes `before` the name."""
    reads_frames: str = ""
    """Matches code that can read the variables of its callers."""
    contextual: str = ""
    """Words that are reserved only in some places, so that the language's own rename must judge."""
    may_hide: Callable[[str, str, Set[str], HeaderReader], bool] | None = None
    """Given a file, a scope's text and some names: whether macros may make more of the names than is written."""


class Shorthand(NamedTuple):
    """A node in which a variable is also a key, as in `{ name }`."""

    kind: str
    start: LineColumn
    end: LineColumn


class Marks:
    """The captures of some matches, by node."""

    def __init__(self, found: Iterable[Mapping[str, Sequence[Node]]]) -> None:
        self._tags: dict[int, set[str]] = defaultdict(set)
        self.visible_from: dict[int, LineColumn] = {}
        """For a binding with an @after."""
        self.shorthands: dict[int, Shorthand] = {}
        """By the variable."""
        for captures in found:
            if "just_before" in captures and captures["just_before"][0].next_sibling not in captures["other"]:
                continue
            for tag, nodes in captures.items():
                for node in nodes:
                    self._tags[node.id].add(tag)
                if tag == "after":
                    self.visible_from[captures["binding"][0].id] = nodes[0].end_point
                elif tag.startswith("shorthand."):
                    extent = min(n.start_point for n in nodes), max(n.end_point for n in nodes)
                    self.shorthands[captures["variable"][0].id] = Shorthand(tag.partition(".")[2], *extent)
        for tags in self._tags.values():
            if "proven" in tags:
                tags -= {"unsure", "exposed"}

    def of(self, node: Node) -> Set[str]:
        return self._tags.get(node.id, frozenset())
