"""Haskell's grammar reuses little of a tree after an edit, so each group of declarations is a region."""

import re
from collections.abc import Sequence
from itertools import pairwise

from spellbayes.syntax.filetype import FileType
from spellbayes.syntax.regions import Region, cut_out

# A cut is before a line that starts at the margin after a blank one, outside comments and quasi-quotes.
_CUT = re.compile(
    r"\{-(?s:.*?)(?:-\}|\Z)|\[\w++\|(?:[^|\[]|\|(?!\])|\[(?!\w++\|))*+\|\]|\n(?P<cut>\n)(?=[a-z]|-- )"
)


def regions(file_type: FileType, lines: Sequence[str]) -> list[Region]:
    text, own = "\n".join(lines), file_type._replace(regions="")
    cuts = [-1, *(found.start("cut") for found in _CUT.finditer(text) if found["cut"]), len(text)]
    return list(cut_out(text, ((own, start + 1, end) for start, end in pairwise(cuts))))
