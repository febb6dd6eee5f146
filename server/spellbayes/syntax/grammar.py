"""Loads a language's tree-sitter grammar and its queries, each on first need.

`queries/<language>.scm` tags nodes with these captures. A first line of `; inherits: a b` puts the
patterns of those files before its own.

    @comment     a comment or a docstring, with its delimiters
    @string      a piece of a string's contents; @quoted is a whole string, with its delimiters
    @text        prose, such as that of HTML; @html is prose with its tags still in it
    @definition  a name, where it is defined
    @items       loose tokens, among which a line may start by defining a function or a type
    @skip        nothing within this node is checked, but for comments
    @raw         code that the grammar does not look into; @raw.<language> if it is in another language

The patterns after the line `; Renaming` are compiled apart, and are described in `renaming`. A capture whose
name starts with an underscore serves only a predicate.
"""

from functools import cache
from importlib import import_module
from pathlib import Path

import tree_sitter

from spellbayes.syntax.languages import Language

_QUERIES = Path(__file__).with_name("queries")
_INHERITS = "; inherits:"


@cache
def grammar(language: Language) -> tree_sitter.Language:
    package, _, function = language.grammar.partition(":")
    return tree_sitter.Language(getattr(import_module(package), function or "language")())


@cache
def checking_query(language: Language) -> tree_sitter.Query:
    patterns = [source.partition("; Renaming")[0] for source in _sources(language.name)]
    return tree_sitter.Query(grammar(language), "".join(patterns) + "(ERROR) @error")


@cache
def renaming_query(language: Language) -> tree_sitter.Query:
    patterns = [source.partition("; Renaming")[2] for source in _sources(language.name)]
    return tree_sitter.Query(grammar(language), "".join(patterns))


def _sources(name: str) -> list[str]:
    source = (_QUERIES / f"{name}.scm").read_text(encoding="utf-8")
    first_line = source.partition("\n")[0]
    parents = first_line.removeprefix(_INHERITS).split() if first_line.startswith(_INHERITS) else []
    return [inherited for parent in parents for inherited in _sources(parent)] + [source]
