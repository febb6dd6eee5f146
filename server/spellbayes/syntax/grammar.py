"""Loads a file type's tree-sitter grammar and its queries, each on first need.

`filetypes/queries/<name>.scm` tags nodes with these captures. A first line of `; inherits: a b` puts the
patterns of those files before its own.

    @comment     a comment or a docstring, with its delimiters
    @string      a piece of a string's contents; @quoted is a whole string, with its delimiters
    @text        prose, such as that of HTML; @html is prose with its tags still in it
    @definition  a name, where it is defined
    @items       loose tokens, among which a line may start by defining a function or a type
    @key         a key, where it is written or looked up; it is not checked, but is a mention
    @symbol      likewise, a symbol
    @skip        somebody else's, such as an import: nothing in it is checked or mentioned, but for comments
    @raw         code that the grammar does not look into

A capture whose name starts with an underscore serves only a predicate. `filetypes/scopes/<name>.scm` inherits in the
same way, and `scopes.marks` lists its captures.
"""

from functools import cache
from importlib import import_module
from pathlib import Path

import tree_sitter

from spellbayes.syntax.filetype import FileType

_FILE_TYPES = Path(__file__).with_name("filetypes")
_INHERITS = "; inherits:"


@cache
def grammar(file_type: FileType) -> tree_sitter.Language:
    package, _, function = file_type.grammar.partition(":")
    return tree_sitter.Language(getattr(import_module(package), function or "language")())


@cache
def checking_query(file_type: FileType) -> tree_sitter.Query:
    return tree_sitter.Query(grammar(file_type), _patterns("queries", file_type.name) + "(ERROR) @error")


@cache
def scope_query(file_type: FileType) -> tree_sitter.Query:
    return tree_sitter.Query(grammar(file_type), _patterns("scopes", file_type.name))


def _patterns(folder: str, name: str) -> str:
    source = (_FILE_TYPES / folder / f"{name}.scm").read_text(encoding="utf-8")
    first_line = source.partition("\n")[0]
    parents = first_line.removeprefix(_INHERITS).split() if first_line.startswith(_INHERITS) else []
    return "".join(_patterns(folder, parent) for parent in parents) + source
