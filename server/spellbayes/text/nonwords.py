"""Recognises runs of letters that are not words: addresses, hashes, encoded data and the like.

Every pattern starts at the edge of a run and never gives back what it has taken, so scanning is linear.
"""

import re
from functools import cache

RECOGNISERS = {
    "url": r"""(?: \b[A-Za-z][\w+]*+:// | \b(?:mailto|data|urn):(?=\w) | \bwww\. ) [!#-;=?-_a-z{|~\xc0-\u024f]*+""",
    "address or handle": r"(?<![\w.+-]) [\w.+-]*+ @ [\w.-]++",
    "uuid": r"\b [0-9a-fA-F]{8} (?:-[0-9a-fA-F]{4}){3} -[0-9a-fA-F]{12}",
    "network address": r"(?<![\w:]) (?:[0-9a-fA-F]{0,4}:){3,}+ [0-9a-fA-F]{0,4} \b",
    "dotted name": r"(?<![\w/~-]) [\w/~-]++ (?: (?:\.|::) [A-Za-z_][\w/~-]*+ )++",
    "extension": r"(?<![\w.)\]\x22'`*]) \.[a-z][\w-]*+",
    "path": r"(?<![\w/<*)\]`]) /[\w.~-][\w.~/-]*+ | \b[A-Z]:\\[\w.\\-]*+",
    "terminal colour": r"(?:\\x1[bB]|\\033|\\e|\\u001[bB]|\x1b) \[ [0-9;?]*+ [A-Za-z]",
    "escaped bytes": r"(?<![A-Za-z]) [A-Za-z]*+ (?: \\{1,2} (?:x[0-9a-fA-F]{2}|[0-7]{3}) [A-Za-z]*+ | \\\\u\w++ )++",
    "format field": r"%[-+\#]?[0-9.]*+[A-Za-z]",
    "variable": r"\$\w++",
    "short options": r"(?<![^\s\x22'(\[|]) -[A-Za-z]\w*+",
    "letter class": r"(?<![A-Za-z]) [A-Za-z]*+ (?: \[[A-Za-z]{1,3}\] [a-z]*+ )++",
}
_ENCODED = re.compile(r"(?<![\w+/-])[\w+/-]{16,}+=*", re.ASCII)
_HEXADECIMAL = re.compile(r"#(?:[0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})|0x\w+|(?=[a-f]*\d)[0-9a-f]+", re.I)
_PIECE = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|(\d+)")


def nonwords(line: str) -> list[tuple[int, int]]:
    """The extents of a line that hold no words to check, in no order."""
    found = [match.span() for match in _recogniser().finditer(line)]
    return found + [match.span() for match in _ENCODED.finditer(line) if _is_random(match[0])]


def is_opaque(run: str) -> bool:
    """Whether a run of letters and digits is a number, a colour, a hash or encoded data."""
    return bool(_HEXADECIMAL.fullmatch(run)) or (len(run) >= 10 and _is_random(run))


def _is_random(run: str) -> bool:
    """Encoded data changes case, or turns to digits, every two or three characters; names far less often."""
    pieces = _PIECE.findall(run)
    numbers = len(pieces) - pieces.count("")
    if not numbers and (run.islower() or run.isupper()):
        return False
    if numbers >= 3 or run.endswith("=") or len(run) >= 60:
        return len(run) < 3.5 * len(pieces)
    return len(run) < (2.8 if numbers and len(run) >= 16 else 2.3) * len(pieces)


@cache
def _recogniser() -> re.Pattern[str]:
    return re.compile("|".join(RECOGNISERS.values()), re.ASCII | re.VERBOSE)
