"""Instructions to the checker that stand in a text, in our own words or those of cspell and codespell."""

import re
from enum import Enum, auto
from typing import NamedTuple

MARK = "spell"
"""Every prefix holds this, so a text without it holds no directive."""


class Scope(Enum):
    FILE = auto()
    LINE = auto()
    NEXT_LINE = auto()
    FROM_HERE = auto()
    UNTIL_HERE = auto()
    NOTHING = auto()


class Directive(NamedTuple):
    start: int
    end: int
    scope: Scope
    words: tuple[str, ...]
    """The words that it accepts; where there are none, a line's directive accepts everything."""


_SCOPES = {
    **dict.fromkeys(("ignore", "ignoreword", "ignorewords", "ignore-word", "ignore-words"), Scope.FILE),
    **dict.fromkeys(("word", "words"), Scope.FILE),
    **dict.fromkeys(("disable-line", "ignore-line"), Scope.LINE),
    **dict.fromkeys(("disable-next-line", "disable-next", "ignore-next-line"), Scope.NEXT_LINE),
    **dict.fromkeys(("disable", "off"), Scope.FROM_HERE),
    **dict.fromkeys(("enable", "on"), Scope.UNTIL_HERE),
}
_DIRECTIVE = re.compile(r"\b(spellbayes|c?spell|spell-?checker|codespell)::?( ?)([a-z][a-z-]*)", re.I | re.A)
_COMMENT_END = re.compile(r"-->|\*/|\Z")
_ENTRY = re.compile(r"""[^\s,;"()\[\]]+""")


def directives(line: str) -> list[Directive]:
    found = []
    matches = list(_DIRECTIVE.finditer(line))
    for match, limit in zip(matches, [*(later.start() for later in matches[1:]), len(line)], strict=False):
        prefix, action = match[1].lower(), match[3].lower()
        scope = _SCOPES.get(action, Scope.NOTHING)
        if match[2] and action in ("on", "off", "word"):  # "the spell: on a good day" is a sentence
            continue
        if prefix == "codespell" and scope is Scope.FILE:
            scope = Scope.LINE
        end, words = match.end(), []
        if action.startswith(("ignore", "word")):
            closing = _COMMENT_END.search(line, end, limit)
            end = closing.start() if closing else limit
            words = _ENTRY.findall(line, match.end(), end)
        if scope is not Scope.NOTHING or not match[2]:
            found.append(Directive(match.start(), end, scope, tuple(words)))
    return found
