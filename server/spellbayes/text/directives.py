"""Instructions to the checker that stand in a text, in our own words or those of cspell, codespell and Emacs."""

import re
from enum import Enum, auto
from typing import NamedTuple

from spellbayes.text.tokens import split_lines
from spellbayes_lexicon.words import fold

ARROW = "->"
"""Stands between a flagged word and its fix."""


class Scope(Enum):
    FILE = auto()
    LINE = auto()
    NEXT_LINE = auto()
    FROM_HERE = auto()
    UNTIL_HERE = auto()
    PATTERN = auto()
    FLAG = auto()
    NOTHING = auto()


class Directive(NamedTuple):
    start: int
    end: int
    scope: Scope
    words: tuple[str, ...]
    """The words that it accepts; where there are none, a line's directive accepts everything.

    Under `PATTERN` this is one regular expression in JavaScript's syntax, and under `FLAG` the words are forbidden.
    """


_SCOPES = {
    **dict.fromkeys(("ignore", "ignoreword", "ignorewords", "ignore-word", "ignore-words"), Scope.FILE),
    **dict.fromkeys(("word", "words"), Scope.FILE),
    **dict.fromkeys(("disable-line", "ignore-line"), Scope.LINE),
    **dict.fromkeys(("disable-next-line", "disable-next", "ignore-next-line"), Scope.NEXT_LINE),
    **dict.fromkeys(("disable", "off"), Scope.FROM_HERE),
    **dict.fromkeys(("enable", "on"), Scope.UNTIL_HERE),
    **dict.fromkeys(("ignoreregexp", "ignore_regexp", "ignore_reg_exp", "ignorereg_exp"), Scope.PATTERN),
    **{
        verb + noun: Scope.FLAG
        for verb in ("flag", "forbid")
        for noun in ("", "word", "words", "-word", "-words")
    },
}
_DIRECTIVE = re.compile(
    r"\b(?:(spellbayes|c?spell|spell-?checker|codespell)::?([ \t]*+)([a-z][a-z_-]*)|(?-i:LocalWords:))",
    re.I | re.A,
)
PREFIX_WORDS = frozenset({"spellbayes", "cspell", "spell", "spellchecker", "codespell"})
"""A text with a directive that can forbid has one of these among its words."""
_PATTERN = re.compile(r"[ \t]++(/.*/[a-z]*+|(?:\\ |\S)++)")
_COMMENT_END = re.compile(r"-->|\*/|\Z")
_ENTRY = re.compile(r"""[^\s,;"()\[\]]+""")


def may_hold_directive(text: str) -> bool:
    return "pell" in text or "PELL" in text or "LocalWords:" in text


def flagged_in(text: str) -> frozenset[str]:
    """The words that a text's directives forbid, folded; one that has a fix as `word->fix`."""
    if not may_hold_directive(text) or not re.search(r":[ \t]*+f(?:lag|orbid)", text.lower()):
        return frozenset()
    found = (own for line in split_lines(text) if may_hold_directive(line) for own in directives(line))
    entries = (entry for own in found if own.scope is Scope.FLAG for entry in own.words)
    return frozenset(fold(entry.replace(":", ARROW)) for entry in entries)


def directives(line: str) -> list[Directive]:
    found = []
    matches = list(_DIRECTIVE.finditer(line))
    for match, limit in zip(matches, [*(later.start() for later in matches[1:]), len(line)], strict=False):
        prefix, action = (match[1] or "").lower(), (match[3] or "words").lower()
        scope = _SCOPES.get(action, Scope.NOTHING)
        # "the spell: on a good day" is a sentence
        if match[2] and (action in ("on", "off", "word") or (prefix == "spell" and scope is Scope.FLAG)):
            continue
        if prefix == "codespell" and scope is Scope.FILE:
            scope = Scope.LINE
        end = match.end()
        words: list[str] = []
        closing = _COMMENT_END.search(line, end, limit)
        assert closing
        if scope is Scope.PATTERN:
            # A pattern may itself end in "*/", so only a comment's end that follows a space counts.
            pattern = _PATTERN.match(re.sub(r" (?:-->|\*/).*", "", line[:limit]), end)
            end, words = (pattern.end(), [pattern[1]]) if pattern else (end, [])
        elif scope is Scope.FLAG or action.startswith(("ignore", "word")):
            end = closing.start()
            words = _ENTRY.findall(line, match.end(), end)
        if scope is not Scope.NOTHING or not match[2]:
            found.append(Directive(match.start(), end, scope, tuple(words)))
    return found
