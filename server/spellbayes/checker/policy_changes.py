"""Which lines of a text may read differently under another policy."""

import re
from collections.abc import Sequence

from spellbayes.detectors.policy import Policy

_MOST_ENTRIES = 20
"""With more, searching for each takes as long as reading the text afresh."""
_LETTERS = re.compile("[a-z]+")
# A word may be written with an accent, a soft hyphen or an escape, and then a search for its letters fails.
_DISGUISE = re.compile(r"[^\x00-\x7f\u2010-\u2bff]|&#?\w+;|\\u|\w(?:\\'|'')\w")


def lines_affected(lines: Sequence[str], old: Policy, new: Policy) -> list[int] | None:
    """None if any may. A change of the accepted words matters only where one is written, perhaps inflected."""
    entries = (old.words ^ new.words) | (old.ignored ^ new.ignored)
    if len(entries) > _MOST_ENTRIES or old._replace(words=new.words, ignored=new.ignored) != new:
        return None
    runs = [max(_LETTERS.findall(entry.lower()), key=len, default="") for entry in entries]
    stems = re.compile("|".join(run[: max(len(run) - 2, 3)] for run in runs))
    plain = "\n".join(lines).lower().replace("-", "").split("\n")
    return [
        number
        for number, (line, letters) in enumerate(zip(lines, plain, strict=True))
        if stems.search(letters) or _DISGUISE.search(line)
    ]
