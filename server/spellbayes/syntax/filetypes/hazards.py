"""Recognises texts that must not reach a grammar, because no allowance of time can save the process from them."""

import re

# A level of YAML takes four bytes of state, and two levels may start at one column.
_MOST_COLUMNS = 120
_AS_SPACES = bytes.maketrans(b"\t?:-", b"    ")
_MARGIN = re.compile(rb"(?m)^(?:[ \t]*+[?:-](?=\s))*+[ \t]*+")


def is_deeply_indented(source: bytes) -> bool:
    """The scanner would overrun the kilobyte in which it keeps its state, and crash."""
    if b"\n" + b" " * _MOST_COLUMNS not in b"\n" + source.translate(_AS_SPACES):
        return False
    margins = set(_MARGIN.findall(source))
    columns = {mark.start() for margin in margins for mark in re.finditer(rb"\S|\Z", margin)}
    return len(columns) > _MOST_COLUMNS


def has_long_heredoc_name(source: bytes) -> bool:
    """The scanner keeps the name in that same kilobyte."""
    return bool(re.search(rb"""<<[-~\w"'`].{400}""", source))


def has_run_of_assertions(source: bytes) -> bool:
    """TypeScript's parser resolves it in one step, which takes quadratic time and cannot be interrupted."""
    return bool(re.search(rb"<\w++>(?:\s*+<\w++>){200}", source))
