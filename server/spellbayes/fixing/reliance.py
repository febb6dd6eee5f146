"""Tells the text that only people read from the text that a program may rely on."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import takewhile

from spellbayes.fixing.spot import REACH, Spot
from spellbayes.text.spans import Role, Span

_WORD_STARTS = re.compile(r"""(?:\A|\s|\\[nrt])[("'“‘]*+(?:[^\W\d_]++-)*+\Z""")
_WORD_ENDS = re.compile(r"""(?:[-'’][^\W\d_]++)*+[)"'”’.,;:!?…]*+(?:\Z|\s|\\[nrt])""")
_QUOTES = ("'", '"', "`")
_SENTENCE_END = re.compile(r"[.!?…]++(?:\\n)?\Z")
_KEY_BEFORE = re.compile(
    r"""(?:[=!]=|[\w)\]]\[|\b(?:case|when|is)|(?i:\b(?:get|has|pop|equals?|includes|contains|index_?of|find|split
    |replace|match(?:es)?|(?:starts?|ends?)_?with\??|has(?:prefix|suffix)))\()\s*+[a-zA-Z]{0,2}["'`][^"'`]*+\Z""",
    re.VERBOSE,
)
_KEY_AFTER = re.compile(r"""[^"'`]*+["'`](?::|\s*+(?:[=!]=|=>|\.equals|(?:not )?in\b))""")
SQL = re.compile(
    r"\b(?:SELECT|FROM|WHERE|JOIN|VALUES|(?:ORDER|GROUP) BY)\b|^\W*+(?i:select (?!the |an? ).* from \w"
    r"|insert into|delete from|update \S++ set|(?:create|alter|drop) (?:table|index|view))"
)
COMMAND = re.compile(
    r"""\W*+(?:\$\ | (?:echo|printf|sudo|cd|ls|rm|rmdir|mkdir|cp|mv|ln|cat|chmod|chown|grep|sed|awk|tar|curl|wget|ssh
      | scp|rsync|apt|apt-get|brew|yum|dnf|pip3?|npm|npx|yarn|kubectl|systemctl|RUN|COPY|CMD|ENV|WORKDIR|EXPOSE)\ )""",
    re.VERBOSE,
)
_SHOWN = re.compile(r"""\b(?:print\w*+|puts|console\.\w++|log\w*+\.\w++|\w*(?:Error|Exception))[( ]["']\Z""")
_USAGE = re.compile(r"(?i)\W*+usage:(?:\s*+$|\s++[^\s]++ .*[<\[|-])")
_MOST_LINES = 200
_MOST_REPEATS = 200
"""A word that a file repeats more often is data, and a quick fix should not wait to read every place."""


def is_message(spot: Spot) -> bool:
    """Whether a word of a string is in running text, and nothing in its file may use it as a name or a key."""
    written = spot.line[spot.start : spot.end]
    word = re.compile(rf"(?:(?<![a-zA-Z0-9_])|(?<=\\[nrt])){re.escape(written)}(?![a-zA-Z0-9_])")
    others = [
        Spot(spot.structure, row, *match.span())
        for row, line in enumerate(spot.rows)
        for match in (word.finditer(line) if written in line else ())
    ]
    spans = cache(spot.structure.spans)
    return len(others) <= _MOST_REPEATS and all(
        _is_text(other, spans(other.row)) for other in (spot, *others)
    )


def is_run(spot: Spot) -> bool:
    """Whether a comment's word is read by a program: as a test's expected output, or as a command's grammar."""
    above = spot.rows[max(spot.row - _MOST_LINES, 0) : spot.row + 1][::-1]
    block = list(takewhile(lambda line: line.strip(" \t#*"), above))
    if output := spot.structure.file_type.expected_output:
        return any(map(re.compile(output).match, takewhile(lambda line: "//" in line, block)))
    # A usage's other patterns are indented below it.
    return any(
        _USAGE.match(line[:REACH]) and (not number or _indent(line) < _indent(block[0]))
        for number, line in enumerate(block)
    )


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" \t#*/"))


def _is_text(spot: Spot, spans: Sequence[Span]) -> bool:
    span = spot.span_among(spans)
    if span is None or span.role is not Role.STRING:
        return span is not None and span.role is not Role.IDENTIFIER
    before, after = spot.sides(span)
    outer_before, outer_after = spot.sides()
    word = spot.line[spot.start : spot.end]
    if _KEY_BEFORE.search(outer_before) or _KEY_AFTER.match(outer_after) or SQL.search(before + word + after):
        return False
    if COMMAND.match(before):
        return False
    if not word.isascii() and not (before[-1:] + after[:1]).isascii():  # Chinese has no spaces.
        return True
    is_quoted = before.endswith(_QUOTES) and after.lstrip("\\").startswith(_QUOTES)
    if is_quoted or not (_WORD_STARTS.search(before) and _WORD_ENDS.match(after)):
        return False
    # A shell's `echo` has a string for each word.
    edges = {edge for other in spans if other.role is Role.STRING for edge in other[:2]}
    return (
        " " in before + word + after
        or (outer_before.endswith(" ") and spot.start - 1 in edges)
        or (outer_after.startswith(" ") and spot.end + 1 in edges)
        or bool(_SHOWN.search(outer_before))
        or any(spot.structure.joins(spot.row))
        or (word[0].isupper() and bool(_SENTENCE_END.match(after)))
    )
