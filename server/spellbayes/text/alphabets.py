"""Splits running text into words, in any script that puts spaces between them."""

import unicodedata
from typing import NamedTuple

import regex

from spellbayes.text.tokens import ESCAPE, unescaped
from spellbayes_lexicon.words import LONGEST_WORD

_FILLER = "\u2060"
_PLAIN = str.maketrans("\u2019\u02bc", "''", f"\u00ad\u200c\u200d{_FILLER}")
_LETTER = r"[[\p{L}\p{M}]--[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\u30fcªº]]"
_PIECE = rf"[{_LETTER}\d_][{_LETTER}\d_&\u00ad\u200c\u200d{_FILLER}]*+"
_RUN = regex.compile(rf"{_PIECE}(?:(?:['\u2019]{_FILLER}*+|(?<=[lL])·(?=[lL])){_PIECE})*+", regex.V1)
_NOT_A_WORD = regex.compile(r"[\d&]|_")
# LaTeX and roff write accents as commands, such as \"u and \'e, which leave fragments of words.
_ACCENT_COMMAND = regex.compile(r"""\\(?:["`^~(]|(?:ss|oe|ae|[cvuH])\b|'(?<!\b\w{1,2}\\'))""")
_UNSPACED = regex.compile(r"\S++")


class Word(NamedTuple):
    """A run of letters, with the apostrophes within it. A hyphen ends it."""

    start: int
    end: int
    written: str
    """With escapes resolved, accents composed and apostrophes straight."""


def words_in_any_script(text: str, offset: int = 0) -> list[Word]:
    """Runs with a digit or an underscore within are names or data, and are left out."""
    if "\\" in text:
        text = _UNSPACED.sub(
            lambda run: " " * len(run[0]) if _ACCENT_COMMAND.search(run[0]) else run[0], text
        )
    if "\\" in text or "&" in text or "''" in text:
        text = ESCAPE.sub(lambda escape: _resolved(escape[0]), text)
    words = []
    for run in _RUN.finditer(text):
        written, (start, end) = run[0], run.span()
        if not written.isalpha():
            # Markdown stresses a word with underscores around it.
            start, written = end - len(written.lstrip("_")), written.strip("_")
            end = start + len(written)
            if not written or _NOT_A_WORD.search(written):
                continue
        if len(written := plain(written)) <= LONGEST_WORD:
            words.append(Word(offset + start, offset + end, written))
    return words


def plain(written: str) -> str:
    return written if written.isascii() else unicodedata.normalize("NFC", written.translate(_PLAIN))


def _resolved(escape: str) -> str:
    """As long as the escape, so that columns stay true."""
    character = unescaped(escape)
    is_in_word = len(character) == 1 and (character.isalpha() or character in "'\u2019\u00ad")
    return character.ljust(len(escape), _FILLER) if is_in_word else " " * len(escape)
