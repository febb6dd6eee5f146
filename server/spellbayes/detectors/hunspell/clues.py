"""What the place of a rejected word says about it. A clue is the id of a weight, which `reasons` puts in words."""

import re
from collections.abc import Iterator, Sequence, Set

from spellbayes.detectors.hunspell.acceptance import Acceptance
from spellbayes.text.alphabets import plain
from spellbayes.text.tokens import unescaped
from spellbayes_lexicon.lexicon import Lexicon
from spellbayes_lexicon.words import fold

_LONGEST_ACRONYM, _LONGEST_SUFFIX = 6, 5
_QUOTES = "'\"‘’“”„«»*_"
_MARKUP = r"(?:[*_]{1,2}|</?(?:[biu]|em|strong)>)"
# A stressed letter, as in **D**atei, and a word that the end of the line above has broken.
_CUT_BEFORE = re.compile(rf"[^\W\d_](?:{_MARKUP}|[-\u00ad]\s+)$")
_CUT_AFTER = re.compile(rf"{_MARKUP}[^\W\d_]|-(?![^\W_])")
# As in `fichier(s)`, `Leser*innen` and `utilisateur·rice`.
_BEFORE_A_SUFFIX = re.compile(r"[^\W\d][(·*:)\]]$")


def is_fragment(written: str, before: str, after: str, acceptance: Acceptance) -> bool:
    """Whether it is only a part of a word, or of a hyphenated one that is right as a whole."""
    if _CUT_BEFORE.search(before) or _CUT_AFTER.match(after):
        return True
    if written.islower() and len(written) <= _LONGEST_SUFFIX and _BEFORE_A_SUFFIX.search(before):
        return True
    if after[:1] in ("'", "’") and before[-1:] not in ("'", "‘"):  # It is elided before a name in markup.
        return True
    if before[-2:-1] == "\\" and acceptance.rejected_part(before[-1] + written) is None:  # C:\neu
        return True
    found = re.search(r"(?:\w+-)*+$", before), re.match(r"(?:-\w+)*+", after)
    left, right = (plain(unescaped(parts[0])) if parts else "" for parts in found)
    if not (left or right):
        return False
    whole = left + written + right
    readings = filter(None, (whole, left + written, written + right, written.capitalize() * bool(left)))
    return any(map(acceptance.is_native, readings)) or Lexicon.shipped().knows(fold(whole).replace("-", ""))


def mark_clues(before: str, after: str) -> Iterator[str]:
    opening, closing = before[-1:] or " ", after[:1] or " "
    if opening in _QUOTES and closing in _QUOTES:
        yield "quoted"
    elif opening == "-" or closing == "-":
        yield "hyphenated"
    elif opening in "=<>{}|\\/:&#%+^~." or closing in "=<>{}[(|\\/+^~":
        yield "touches-symbols"
    elif opening in "([" and closing in ")]":
        yield "bracketed"


def case_clues(written: str, starts_sentence: bool, sides: Sequence[str]) -> Iterator[str]:
    if written.isupper():
        yield "acronym" if len(written) <= _LONGEST_ACRONYM else "in-capitals"
    elif written[0].isupper():
        if not starts_sentence:
            yield "capitalised"
        if any(side[0].isupper() for side in sides):
            yield "beside-capital"


def company_clues(sides: Sequence[str], nearby: Set[str], acceptance: Acceptance) -> Iterator[str]:
    """Names, jargon and foreign words come in groups."""
    if len(nearby) < 3:
        yield "label"
    if foreign := sum(not acceptance.is_native(side) for side in sides):
        yield "among-foreign" if foreign == len(sides) else "beside-foreign"
    if unknown := sum(acceptance.rejected_part(other) is not None for other in nearby):
        yield "among-unknown" if unknown > 1 and 4 * unknown > len(nearby) else "near-unknown"
