"""BibTeX: titles, abstracts and notes. The other fields hold names, keys and abbreviations."""

import re
from collections.abc import Iterator

from spellbayes.syntax.filetypes import latex
from spellbayes.syntax.lexical import Piece
from spellbayes.syntax.markup.inline import prose
from spellbayes.text.spans import Role

_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"
_TOKEN = re.compile(
    rf"""(?m)(?<!\S)%++(?P<comment>.*)
      | (?<![\w-])(?P<field>[\w-]++)\s*+=\s*+(?P<value>\{{(?:[^{{}}]|{_GROUP})*+\}}|"(?:[^"{{}}\\]|\\.|{_GROUP})*+")""",
    re.VERBOSE,
)
_WORDED = {"title", "subtitle", "shorttitle", "abstract", "note", "annote", "annotation", "comment"}
# Braces that keep a capital cut their word in two.
_PROTECTED = re.compile(r"(?<![A-Za-z])[A-Za-z]*+\{[A-Za-z]{1,3}\}[A-Za-z]++")


def tokenize(text: str) -> Iterator[Piece]:
    for token in _TOKEN.finditer(text):
        if token["comment"]:
            yield *token.span("comment"), Role.COMMENT
        elif (token["field"] or "").lower() in _WORDED:
            value = _PROTECTED.sub(lambda word: "$" + "x" * (len(word[0]) - 2) + "$", token["value"])
            offset = token.start("value")
            # It is somebody else's wording, so it counts as a string, which `--fix` leaves.
            for start, end, _ in prose(
                latex.MARKUP.inline, value.replace("%", " "), Role.STRING, 1, len(value) - 1
            ):
                yield offset + start, offset + end, Role.STRING
        else:
            yield *token.span(), None


def escape(before: str, text: str) -> str:
    return text


# spellbayes:ignore annote
