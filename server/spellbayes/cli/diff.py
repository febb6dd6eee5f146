"""Prints a correction as a patch."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from itertools import accumulate

from spellbayes.cli.console import GREEN, RED, printable, styled
from spellbayes.workspace.fixing import Draft

_LINE = re.compile(rb"[^\n]*\n|[^\n]+")
_NEEDS_QUOTES = re.compile(rb'[\0-\x1f"\\\x7f]')
_CONTEXT = 3


def print_diff(path: str, draft: Draft) -> None:
    if not sys.stdout.isatty():  # A patch needs the file's very bytes, whatever its encoding.
        sys.stdout.flush()
        sys.stdout.buffer.writelines(_patch(path, draft.original, draft.data))
        return
    old, new = (data.decode(draft.decoded.encoding).encode() for data in (draft.original, draft.data))
    for line in _patch(path, old, new):
        shown = printable(line.decode(errors="replace").rstrip("\t\r\n").expandtabs())
        print(styled(shown, GREEN if shown[0] == "+" else RED) if shown.startswith(("+", "-")) else shown)


def _patch(path: str, old_data: bytes, new_data: bytes) -> Iterator[bytes]:
    yield b"--- %s\n" % _name(f"a/{path}")
    yield b"+++ %s\n" % _name(f"b/{path}")
    rows = list(_aligned(_LINE.findall(old_data), _LINE.findall(new_data)))
    old_at, new_at = ([0, *accumulate(bool(row[side]) for row in rows)] for side in (0, 1))
    for hunk in _hunks([at for at, (old, new) in enumerate(rows) if old != new], len(rows)):
        yield b"@@ -%s +%s @@\n" % (_extent(old_at, hunk), _extent(new_at, hunk))
        for old, new in rows[hunk.start : hunk.stop]:
            yield from _marked(b" ", old) if old == new else (*_marked(b"-", old), *_marked(b"+", new))


def _aligned(old: Sequence[bytes], new: Sequence[bytes]) -> Iterator[tuple[bytes, bytes]]:
    """Each old line with what it became. A correction changes or removes a line, so one pass finds them all."""
    at = 0
    for number, line in enumerate(old):
        has_spare = len(old) - number > len(new) - at
        if at == len(new) or (has_spare and line != new[at] and old[number + 1] == new[at]):
            yield line, b""
        else:
            yield line, new[at]
            at += 1
    yield from ((b"", line) for line in new[at:])  # In UTF-16, a letter can hold the byte of a line feed.


def _hunks(changed: Sequence[int], size: int) -> list[range]:
    hunks: list[range] = []
    for at in changed:
        start = hunks.pop().start if hunks and hunks[-1].stop >= at - _CONTEXT else max(at - _CONTEXT, 0)
        hunks.append(range(start, min(at + _CONTEXT + 1, size)))
    return hunks


def _extent(lines_before: Sequence[int], hunk: range) -> bytes:
    start, size = lines_before[hunk.start], lines_before[hunk.stop] - lines_before[hunk.start]
    return b"%d,%d" % (start + bool(size), size)


def _marked(mark: bytes, line: bytes) -> tuple[bytes, ...]:
    if not line or line.endswith(b"\n"):
        return (mark + line,) if line else ()
    return mark + line + b"\n", b"\\ No newline at end of file\n"


def _name(path: str) -> bytes:
    """As git writes it: a tab ends a name that has a space, and one with odd characters is a C string."""
    name = os.fsencode(path)
    if _NEEDS_QUOTES.search(name) or name.endswith(b" "):
        return b'"%s"' % _NEEDS_QUOTES.sub(lambda odd: b"\\%03o" % odd[0][0], name)
    return name + b"\t" * (b" " in name)
