"""Whether a word, an acronym, a number or a name in code is spoken with a vowel first, and so takes *an*."""

import re
from typing import Literal

from spellbayes_lexicon.english.word_index import WordIndex

Article = Literal["a", "an", "either"]

_MARKUP = re.compile(r"(?::[\w:]+:)?(?:`+|<tt>|<code>|[\"'“‘]|\+(?=\w+\+))?")
_HEAD = re.compile(r"[A-Z]{2,}(?![a-z])|[A-Z]{2,}(?=s\b)|[A-Z]+(?=[A-Z][a-z])|[A-Z]?[a-z]+|[A-Z]|\d+")
_VOWEL_LETTERS = "aefhilmnorsx"  # whose names start with a vowel
_SILENT_H = re.compile(r"hour|honest|honou?r|heir")
_EITHER_WORD = re.compile(r"herb|histori|hotel|homage|heroic|habitual|x")
_VOWEL_AS_CONSONANT = re.compile(
    r"e[uw](?!ler|id)|one(?!r)|once|ouija|uk|unanim|unary|uni(?![mnd])|unid[i]|u[bflrstvg][aeiou]"
)
_U_AS_IN_UP = re.compile(r"u(?:[np]|gl|lt|mb|r[bgn]|sh|t[mt])")
_SYLLABLE = re.compile(r"(?:[fhlmnrs]|f[lr]|s[chklmnptw]|s(?:c[hr]|p[hlr]|tr|hr|qu)|rh)[aeiouy]")


def spoken_head(piece: str) -> str:
    """What is said first of a piece of text: `HTTP` of `HTTPError`. It is empty after a sign, which may be spoken."""
    markup = _MARKUP.match(piece)
    head = _HEAD.match(piece, markup.end() if markup else 0)
    return head[0] if head else ""


def article_by_rule(head: str, lexicon: WordIndex) -> Article:
    """The article that a head takes, as far as its letters tell."""
    word = head.lower()
    if head.isdigit():
        if head[0] == "0" or (head[:2] in ("11", "18") and len(head) > 2):
            return "either"
        return "an" if head[0] == "8" or head in ("11", "18") else "a"
    spelled: Article = "an" if word[0] in _VOWEL_LETTERS else "a"
    if len(word) == 1:
        return spelled
    if _EITHER_WORD.match(word) and not (word[0] == "x" and head.isupper()):
        return "either"
    has_vowel_first = word[0] in "aeiou" and not _VOWEL_AS_CONSONANT.match(word)
    said: Article = "an" if has_vowel_first or _SILENT_H.match(word) else "a"
    if said == spelled:
        return said
    if word[0] == "u" and said == "an" and not _U_AS_IN_UP.match(word):
        return "either"  # `udev` starts with its letter's name
    can_be_said = word[0] in "aeiou" or _SYLLABLE.match(word)
    if not can_be_said:
        # `str` and `msg` are read as the words that they stand for, where `ssh` and `mtime` are spelled out.
        return "an" if head.isupper() or re.match(r"h[^m]|[flmnr][^aeiouy]+[aeiou]", word) else "either"
    is_word = (
        lexicon.knows(word)
        and lexicon.written(word)[1:].islower()
        and len(word) > (3 if head.isupper() else 2)
    )
    return said if is_word or (len(word) > 4 and word[0] != "u" and not head.isupper()) else "either"
