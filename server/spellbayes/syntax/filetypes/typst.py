"""Typst, whose markup and code nest in each other. Maths, raw text, labels and references are not checked."""

import re
from collections.abc import Iterator

from spellbayes.syntax.lexical import Piece
from spellbayes.text.spans import MentionKind, Role

_SHARED = r"""(?<!:)//(?P<comment>.*) | /\*(?P<comment_2>(?s:.*?))(?:\*/|\Z)
  | (?P<ticks>`{3,}+)(?s:.*?)(?:(?P=ticks)|\Z) | `(?P<raw>[^`]*+)` | \$(?:[^$\\]|\\.)*+\$
  | <[\w:.-]++> | (?P<open>\[) | (?P<close>\])"""
_IN_MARKUP = re.compile(
    rf"""{_SHARED} | \\u\{{\w++\}} | \\. | (?<!\w)@[\w:.-]++ | \n
      | \#(?P<statement>let|set|show|import|include|if|for|while|context)\b | \#(?P<call>[\w-]*+(?:\.[\w-]++)*+)""",
    re.VERBOSE,
)
_IN_CODE = re.compile(
    rf"""{_SHARED} | "(?P<string>(?:[^"\\\n]|\\.)*+)" | (?P<enter>[({{]) | (?P<leave>[)}}]) | (?P<end>[\n;])""",
    re.VERBOSE,
)
_CHAIN = re.compile(r"(?:\.[\w-]++)*+(?=[(\[{])")
_KINDS: dict[str | None, Role | MentionKind] = {
    "comment": Role.COMMENT,
    "comment_2": Role.COMMENT,
    "string": Role.STRING,
    "raw": MentionKind.CODE_SPAN,
}
# The modes. A statement lasts to the end of its line, and a call for as long as brackets follow at once.
_MARKUP, _STATEMENT, _CALL, _BRACKETS = range(4)


def tokenize(text: str) -> Iterator[Piece]:
    modes, at = [_MARKUP], 0
    while True:
        if modes[-1] == _CALL and not _CHAIN.match(text, at):
            modes.pop()
        in_markup = modes[-1] == _MARKUP
        token = (_IN_MARKUP if in_markup else _IN_CODE).search(text, at)
        yield at, token.start() if token else len(text), Role.PROSE if in_markup else None
        if not token:
            return
        group, at = token.lastgroup, token.end()
        if group in _KINDS:
            yield *token.span(group or 0), _KINDS[group]
        elif token[0] != "\n" or len(modes) > 1:
            yield *token.span(), None
        if group in ("open", "enter", "statement", "call"):
            modes.append({"open": _MARKUP, "enter": _BRACKETS, "statement": _STATEMENT, "call": _CALL}[group])
        elif group == "close" and modes[-1] == _STATEMENT:
            modes.pop()
            at = token.start()
        elif len(modes) > 1 and (group in ("close", "leave") or (group == "end" and modes[-1] == _STATEMENT)):
            modes.pop()
