"""Recognises texts that must not reach a grammar, because no allowance of time can save the process from them.

Some scanners overrun the kilobyte in which they keep their state, and crash. TypeScript's parser resolves a long
run of type assertions in one step, which takes quadratic time and cannot be interrupted.
"""

import re

# A level of YAML takes four bytes of state, and two levels may start at one column.
_MOST_COLUMNS = 120
_DEEP_LINE = re.compile(rb"\n[ \t?:-]{%d}" % _MOST_COLUMNS)
_MARGIN = re.compile(rb"(?m)^(?:[ \t]*+[?:-](?=\s))*+[ \t]*+")
_PATTERNS = {"ruby": rb"""<<[-~\w"'`].{400}""", "typescript": rb"<\w++>(?:\s*+<\w++>){200}"}


def is_hazardous(language: str, source: bytes) -> bool:
    if language in ("python", "yaml"):
        return _is_deeply_indented(source)
    return language in _PATTERNS and bool(re.search(_PATTERNS[language], source))


def _is_deeply_indented(source: bytes) -> bool:
    if not _DEEP_LINE.search(b"\n" + source):
        return False
    margins = set(_MARGIN.findall(source))
    columns = {mark.start() for margin in margins for mark in re.finditer(rb"\S|\Z", margin)}
    return len(columns) > _MOST_COLUMNS
