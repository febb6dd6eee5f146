"""Prints a correction as a patch."""

import re
import sys
from difflib import unified_diff

from spellbayes.cli.console import GREEN, RED, printable, styled

_LINE = re.compile(r"[^\n]*\n|[^\n]+")


def print_diff(path: str, old: str, new: str) -> None:
    name = printable(path)
    for line in unified_diff(_LINE.findall(old), _LINE.findall(new), f"a/{name}", f"b/{name}"):
        if not line.endswith("\n"):
            line += "\n\\ No newline at end of file\n"
        if sys.stdout.isatty():
            shown = printable(line.rstrip("\r\n").expandtabs())
            print(styled(shown, GREEN if line[0] == "+" else RED) if line[0] in "+-" else shown)
        else:  # A patch needs its lines exactly as they are.
            sys.stdout.buffer.write(line.encode(errors="replace"))
