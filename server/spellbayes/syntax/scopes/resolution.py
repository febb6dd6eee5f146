"""Tells which variable each occurrence of one name stands for.

A variable is known by its scope. So two bindings of a name in one scope count as one, and change together.
"""

from collections.abc import Sequence
from functools import cached_property

from spellbayes.syntax.scopes.occurrences import LexicalScope, NameUse
from spellbayes.syntax.scopes.request import LineColumn


class Variables:
    """All the variables of one name in a text."""

    def __init__(self, occurrences: Sequence[NameUse]) -> None:
        self.occurrences = occurrences
        """In the order of the text."""

    def scope_of(self, seen: NameUse) -> LexicalScope | None:
        """The scope of the variable that this name stands for there. None if the text binds none in sight."""
        binding = seen.binding
        if binding and not binding.is_implicit and binding.scope.node.id not in self._inheriting:
            return binding.scope
        return self.in_sight(seen.scopes, seen.place)

    def in_sight(self, scopes: Sequence[LexicalScope], place: LineColumn) -> LexicalScope | None:
        return self._look_up(self._visible_from, scopes, place)

    def is_sure(self, seen: NameUse) -> bool:
        """Whether `scope_of` is what the language would say, whatever other files hold."""
        if "unsure" in seen.tags:
            return False
        own = self.scope_of(seen)
        for scope in seen.scopes:
            if scope == own:
                break
            # A hoisted declaration assigns to any variable that it is hoisted past, such as a caught error.
            if "scope.derived" in scope.tags or (seen.binding and self.in_sight([scope], seen.place)):
                return False
        return True

    @cached_property
    def _inheriting(self) -> set[int]:
        return {seen.scopes[0].node.id for seen in self.occurrences if "inherited" in seen.tags}

    @cached_property
    def _visible_from(self) -> dict[int, LineColumn]:
        """For each scope that has a variable of this name, where it comes into sight."""
        starts: dict[int, LineColumn] = {}
        for seen in self.occurrences:
            binding = seen.binding
            if binding and not (binding.is_implicit and self._look_up(starts, seen.scopes, seen.place)):
                key = binding.scope.node.id
                starts[key] = min(binding.visible_from, starts.get(key, binding.visible_from))
        return starts

    def _look_up(
        self, starts: dict[int, LineColumn], scopes: Sequence[LexicalScope], place: LineColumn
    ) -> LexicalScope | None:
        for depth, scope in enumerate(scopes):
            key = scope.node.id
            if key in self._inheriting or (depth and "scope.shallow" in scope.tags):
                continue
            if key in starts and starts[key] <= place:
                return scope
            if "scope.closed" in scope.tags:
                break
        return None
