"""Splits text into Latin words, the same way in every language.

Text is first cut into chunks, at every character that can never be part of a word or of an escape. A chunk's
words depend on the chunk alone, so each distinct chunk is split once, and the vocabulary of a whole file comes
from set operations that agree exactly with the word-by-word reading of its lines.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Set
from functools import lru_cache
from itertools import chain, count
from typing import NamedTuple

from spellbayes.syntax.nonwords import is_opaque
from spellbayes_lexicon.discovery.word_text import WordText
from spellbayes_lexicon.words import fold

LONGEST_WORD = 40
HAN = re.compile("[\u4e00-\u9fff]")

_CHUNK = re.compile(r"[^\s\x00-\x22$%(-/:<-@\[\]-`{-\x7f]+")
_BLANKS = bytes(byte if byte > 127 or byte == 10 or _CHUNK.match(chr(byte)) else 32 for byte in range(256))
_EDGES = bytes(
    10 if byte == 13 else 46 if blank == 32 and byte not in b" _-" else blank
    for byte, blank in enumerate(_BLANKS)
)
_ALPHANUMERIC = re.compile(r"#?[A-Za-z0-9]{3,}")
_ESCAPE_LETTERS = "abdefnrstvw"
_WRITTEN_CHARACTER = r"&#?\w{2,8};|\\u[0-9a-fA-F]{4}|\\x[0-9a-fA-F]{2}|\\'|(?<=[a-z])''(?=[a-z])"
_ESCAPE = re.compile(rf"({_WRITTEN_CHARACTER})|\\[\\{_ESCAPE_LETTERS}]", re.ASCII)
# Endings such as 's and 'll follow whole words, so they are split off. Others, as in "isn't", belong to the word.
_CONTRACTION = r"""(?: (?<=[A-Za-z]{2}) (?<!\b(?i:r[bf]|[bfu]r))
                       '_* (?!(?i:s|e?d|ll|ve|re|e?m|n|ing|er|th)\b) (?:[a-z]{1,3}|[A-Z]{1,3}) \b )?"""
# In a chunk's shape, "_" continues the character before it.
_WORD = re.compile(
    rf"""[A-Z]{{2,}} (?=s(?![a-z]))
       | (?:[A-Z]_*)? [a-z][a-z_]* {_CONTRACTION}
       | [A-Z][A-Z_]* (?![a-z_]) {_CONTRACTION}""",
    re.VERBOSE,
)
_ENDINGS = frozenset({"able", "ed", "er", "ers", "es", "ified", "ify", "ing", "ish", "ize", "ized", "ness"})


class Token(NamedTuple):
    start: int
    end: int
    word: str
    """Folded, with escapes resolved."""


def split_lines(text: str) -> list[str]:
    """Editors know three line ends; `str.splitlines` knows eight more."""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def tokens(line: str) -> list[Token]:
    return [
        Token(chunk.start() + start, chunk.start() + end, word)
        for chunk in _CHUNK.finditer(line)
        for start, end, word in _split(chunk[0])
    ]


def words_in(text: str) -> set[str]:
    """The distinct words of a text."""
    return set(chain.from_iterable(map(chunk_words, set(_blanked(text).split()))))


def lines_holding(text: str, words: Set[str]) -> list[int]:
    """The numbers of the lines, which end in "\\n", that hold one of `words`."""
    blanked = _blanked(text)
    chunks = {chunk for chunk in set(blanked.split()) if not words.isdisjoint(chunk_words(chunk))}
    return [number for number, line in enumerate(blanked.split("\n")) if not chunks.isdisjoint(line.split())]


def word_sequence(text: str) -> WordText:
    """A text's words in order, with an edge wherever more than spaces or hyphens stand between two."""
    marked = text.encode(errors="surrogatepass").replace(b"\r\n", b"\n").translate(_EDGES)
    marked = marked.replace(b"..", b".").replace(b".", b" . ").replace(b"\n", b" : ")
    chunks = marked.decode(errors="surrogatepass").split()
    edge, line_end = (WordText.pack([symbol]) for symbol in (WordText.EDGE, WordText.LINE_END))
    symbols: dict[str, int] = defaultdict(count(WordText.FIRST_WORD).__next__)
    packed = {}
    for chunk in set(chunks):
        words = WordText.pack(map(symbols.__getitem__, chunk_words(chunk)))
        is_plain = chunk.isalpha() and chunk.isascii()
        packed[chunk] = (
            words if is_plain else edge * _parts(chunk[0]) + words + edge * _parts(chunk[-1])
        ) or edge
    packed |= {".": edge, ":": line_end}
    return WordText(" ".join(symbols), b"".join(map(packed.__getitem__, chunks)))


@lru_cache(maxsize=1 << 15)
def chunk_words(chunk: str) -> tuple[str, ...]:
    return tuple([word for _, _, word in _split(chunk)])


def unescaped(written: str) -> str:
    """A word with its entities and escapes turned into the characters that they stand for."""
    return _ESCAPE.sub(_unescaped, written)


def name_around(line: str, start: int, end: int, joiners: str = "") -> tuple[int, int]:
    """The extent of the name that a word is part of, up to a bounded distance from it."""
    first, last = max(start - 2 * LONGEST_WORD, 0), min(end + 2 * LONGEST_WORD, len(line))
    while start > first and _continues(line[start - 1], joiners) and not _is_escape(line, start - 1):
        start -= 1
    while end < last and _continues(line[end], joiners):
        end += 1
    return start, end


def other_readings(line: str, token: Token) -> Iterator[tuple[str, ...]]:
    """Where the split was a guess, the words that the same letters could also be."""
    start, end, word = token
    if start and _is_escape(line, start - 1):
        yield (line[start - 1] + word,)  # C:\temp
    if line[end : end + 1] == "-":
        yield (word + fold(line[end + 1 : name_around(line, end + 1, end + 1)[1]]),)  # anti-alias
    if word.endswith("nt") and name_around(line, start, end, "_-") != (start, end):
        yield (f"{word[:-1]}'t",)  # A name cannot hold the apostrophe of doesnt_exist.
    first, last = name_around(line, start, end)
    if (first, last) == (start, end):
        return
    name = fold(line[first:last])
    yield (name,)  # PostgreSQL
    yield (name.strip("0123456789").removesuffix("s"),)
    if first < start and line[start - 1].isupper():
        yield () if word[1:] in _ENDINGS else (word[1:],)  # XORing, URLencode
    if line[start:end].isupper() and end < last:
        yield (word + line[end].lower(),)  # MYSQLdb
        if line[end] == "s" and word[-1] in "aiu":
            yield (word[:-1],)  # URLIsValid
    if line[start:end].isupper() and not line[first:last].isupper():
        yield from ((word[:cut], word[cut:]) for cut in range(2, len(word) - 1))  # parseJSONURL


def _parts(character: str) -> bool:
    return not _stand_in(character).isalpha()


def _continues(character: str, joiners: str) -> bool:
    return character in joiners or _stand_in(character).isalnum()


def _is_escape(line: str, column: int) -> bool:
    return column > 0 and line[column - 1] == "\\" and line[column] in _ESCAPE_LETTERS


def _blanked(text: str) -> str:
    """The text with spaces between its chunks. Translating bytes is the quickest scan that Python has."""
    return text.encode(errors="surrogatepass").translate(_BLANKS).decode(errors="surrogatepass")


def _split(chunk: str) -> list[tuple[int, int, str]]:
    if chunk.isascii() and chunk.isalpha() and chunk[1:].islower():
        return [(0, len(chunk), chunk.lower())] if len(chunk) <= LONGEST_WORD else []
    escaped = "\\" in chunk or "&" in chunk or "''" in chunk
    shape = _ESCAPE.sub(_escape_shape, chunk) if escaped else chunk
    if not shape.isascii():
        shape = "".join(map(_stand_in, shape))
    shape = _ALPHANUMERIC.sub(lambda run: " " * len(run[0]) if is_opaque(run[0]) else run[0], shape)
    found = []
    for match in _WORD.finditer(shape):
        start, end = match.span()
        word = fold(unescaped(chunk[start:end]) if escaped else chunk[start:end])
        if len(word) <= LONGEST_WORD:
            found.append((start, end, word))
    return found


def _escape_shape(escape: re.Match[str]) -> str:
    """Fills the place of an escape, so that columns stay true."""
    stand_in = _stand_in(_unescaped(escape)[:1] or " ")
    return (
        stand_in.ljust(len(escape[0]), "_")
        if stand_in.isalpha() or stand_in in "'_"
        else " " * len(escape[0])
    )


def _unescaped(escape: re.Match[str]) -> str:
    if not (written := escape[1]):
        return " "
    if written.endswith("'"):
        return "'"
    if written.startswith("\\"):
        return chr(int(written[2:], 16))
    import html  # its table of entities takes 2 ms to load

    return html.unescape(written)


@lru_cache(maxsize=1 << 13)
def _stand_in(character: str) -> str:
    """An ASCII character that splits as this one does."""
    if character.isascii():
        return " " if character == "_" else character
    if character in "\u2019\u02bc":
        return "'"
    if character in "\u00ad\u200c\u200d\u2060" or "\u0300" <= character <= "\u036f":
        return "_"
    if character.isalpha() and unicodedata.name(character, "").startswith("LATIN"):
        return "X" if character.isupper() else "x"
    return " "
