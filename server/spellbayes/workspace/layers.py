"""The form that every source of settings is read into: layers, which stack up to the rules of a file."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from spellbayes.checker.rules import Rules
from spellbayes.syntax.spans import Role
from spellbayes.workspace.globs import Globs
from spellbayes_lexicon.english.marks import Dialect

Forbidden = tuple[str, tuple[str, ...]]


class Layer(NamedTuple):
    """A change to `Rules`: a value replaces the one beneath it, and a list adds to it."""

    files: Globs | None = None
    """Where it applies; everywhere if None."""
    excluded: bool = False
    dialect: Dialect | None = None
    chinese: bool | None = None
    roles: frozenset[Role] | None = None
    words: Sequence[str] = ()
    ignored: Sequence[str] = ()
    forbidden: Sequence[Forbidden] = ()
    ignored_text: Sequence[str] = ()
    ignored_names: Sequence[str] = ()

    def changes_anything(self) -> bool:
        return any(self[1:]) or self.chinese is not None or self.roles is not None


def stack(layers: Iterable[Layer]) -> Rules | None:
    """The rules that these layers give, lowest first; None if one of them excludes the file."""
    rules = Rules()
    for layer in layers:
        if layer.excluded:
            return None
        rules = Rules(
            dialect=layer.dialect or rules.dialect,
            chinese=rules.chinese if layer.chinese is None else layer.chinese,
            roles=rules.roles if layer.roles is None else layer.roles,
            words=rules.words.union(layer.words) if layer.words else rules.words,
            ignored=rules.ignored.union(layer.ignored),
            forbidden=frozenset((dict(rules.forbidden) | dict(layer.forbidden)).items()),
            ignored_text=tuple(dict.fromkeys((*rules.ignored_text, *layer.ignored_text))),
            ignored_names=tuple(dict.fromkeys((*rules.ignored_names, *layer.ignored_names))),
        )
    return rules


def parse_forbidden(entry: str) -> Forbidden:
    """Reads `word`, `word: fix` and `word -> fix, other fix`."""
    word, _, fixes = entry.partition("->" if "->" in entry else ":")
    return word.strip(), tuple(filter(None, map(str.strip, fixes.split(","))))
