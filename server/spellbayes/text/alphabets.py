"""Splits running text into words, in any script that puts spaces between them."""

import re
import unicodedata
from functools import lru_cache
from itertools import chain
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
_APOSTROPHE = re.compile(f"['\u2019\u02bc]{_FILLER}*")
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
    words = []
    for run in _RUN.finditer(_resolved(text)):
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


def parts_of(line: str, word: Word) -> list[tuple[int, int]]:
    """The extent of each of a word's parts between apostrophes."""
    marks = list(_APOSTROPHE.finditer(_resolved(line[word.start : word.end])))
    starts = [word.start, *(word.start + mark.end() for mark in marks)]
    return list(zip(starts, [*(word.start + mark.start() for mark in marks), word.end], strict=True))


def written_words(text: str) -> list[str]:
    """The same words without their places. That is far quicker, since each distinct chunk is split once."""
    return list(chain.from_iterable(map(_written_in_chunk, text.split())))


@lru_cache(maxsize=1 << 14)
def _written_in_chunk(chunk: str) -> tuple[str, ...]:
    return tuple([word.written for word in words_in_any_script(chunk)])


def plain(written: str) -> str:
    return written if written.isascii() else unicodedata.normalize("NFC", written.translate(_PLAIN))


def _resolved(text: str) -> str:
    """With each escape's character in its place, filled up so that columns stay true."""
    return ESCAPE.sub(_filled, text) if "\\" in text or "&" in text or "''" in text else text


def _filled(found: re.Match[str]) -> str:
    escape = found[0]
    character = "'" if escape == "''" else unescaped(escape)
    is_in_word = len(character) == 1 and (character.isalpha() or character in "'\u2019\u00ad")
    return character.ljust(len(escape), _FILLER) if is_in_word else " " * len(escape)
