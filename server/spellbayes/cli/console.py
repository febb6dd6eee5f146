"""Writing to a terminal, a pipe or a log."""

import os
import sys
from collections.abc import Iterable
from functools import cache

CLEAN, FINDINGS, FAILED, INTERRUPTED, PIPE_CLOSED = 0, 1, 2, 130, 141
BOLD, DIM, RED, GREEN, YELLOW, BLUE = "1", "2", "1;31", "32", "1;33", "1;34"

_BAR_WIDTH = 24
_SIGNAL_CHECK_SECONDS = 0.2
# JSON allows these in a string, but many readers of lines break at them.
_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def printable(text: str) -> str:
    """Text from a file cannot move the cursor, set colours or start a line of its own."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else " " if char.isspace() else "?" for char in text)


def styled(text: str, style: str) -> str:
    return f"\x1b[{style}m{text}\x1b[0m" if _has_colour() else text


def width(text: str) -> int:
    """In terminal cells."""
    if text.isascii():
        return len(text)
    from unicodedata import combining, east_asian_width

    return sum(0 if combining(char) else 1 + (east_asian_width(char) in "WF") for char in text)


def print_json(records: Iterable[object]) -> None:
    import json

    encode = json.JSONEncoder(ensure_ascii=False).encode
    for line in map(encode, records):
        print(line if line.isascii() else line.translate(_LINE_BREAKS))


def answer_to(prompt: str) -> str:
    """As `input`, which alone sleeps through a Ctrl-C that comes between its prompt and its read."""
    from select import select

    print(prompt, end="", flush=True)
    if os.name == "posix" and sys.stdin.isatty():
        while not select([sys.stdin], [], [], _SIGNAL_CHECK_SECONDS)[0]:
            pass
    return input()


def tell(message: str) -> None:
    sys.stdout.flush()
    print(printable(message), file=sys.stderr)


def complain(message: str) -> None:
    tell(f"error: {message}")


def show_progress(step: str, done: int, total: int) -> None:
    if sys.stderr.isatty():
        filled = _BAR_WIDTH * done // total
        bar = f"{step} [{'=' * filled}{' ' * (_BAR_WIDTH - filled)}] {done:,}/{total:,}"
        print(f"\r{bar if done < total else ' ' * len(bar)}\r", end="", file=sys.stderr, flush=True)


@cache
def _has_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
