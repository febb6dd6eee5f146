"""Splits text into Latin words, the same way in every language.

Text is first cut into chunks, at every character that can never be part of a word or of an escape. A chunk's
words depend on the chunk alone, so each distinct chunk is split once, and the vocabulary of a whole file comes
from set operations that agree exactly with the word-by-word reading of its lines.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from functools import lru_cache, partial
from itertools import accumulate, chain, count, pairwise
from operator import itemgetter
from typing import NamedTuple

from stringzilla import Str

from spellbayes.text.nonwords import is_opaque
from spellbayes_lexicon.discovery.word_text import WordText
from spellbayes_lexicon.memo import memoized
from spellbayes_lexicon.words import LONGEST_WORD, fold

_CHUNK = re.compile(r"[^\x00-\x22$%(-/:<-@\[\]-`{-\x7f]+")
_BLANKS = bytes(byte if byte > 127 or byte == 10 or _CHUNK.match(chr(byte)) else 32 for byte in range(256))
_EDGES = bytes(
    10 if byte == 13 else 46 if blank == 32 and byte not in b" _-" else blank
    for byte, blank in enumerate(_BLANKS)
)
# Such wide ranges take milliseconds to compile, so that waits until a text needs them.
_MAYBE_LATIN = "[A-Za-z\u00c0-\u1eff]"
_CHINESE = "[\u3000-\u9fff\uff00-\uffef]+"
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_ALPHANUMERIC = re.compile(r"#?[A-Za-z0-9]{3,}")
_MAYBE_OPAQUE = re.compile(r"[0-9#]|[A-Za-z]{10}")
_ESCAPE_LETTERS = "abdefnrstvw"
_WRITTEN_CHARACTERS = r"&#?\w{2,8};", r"\\(?:u[0-9a-fA-F]{4}|')", r"''(?<=[a-z]'')(?=[a-z])"
ESCAPE = re.compile(rf"({'|'.join(_WRITTEN_CHARACTERS)})|\\[\\{_ESCAPE_LETTERS}]", re.ASCII)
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
_APOSTROPHE = re.compile(r"(?:\\*+['’]|&(?:#39|#x27|apos|rsquo);)(?![a-zA-Z])")
_KEY_LETTER = re.compile(r"""(?<![a-zA-Z])([a-zA-Z]*+)[(\[<'‘"_&]([a-zA-Z]{1,2})[)\]>'’"_]\Z""")
_ELISION = re.compile(r"[a-zA-Z](?:\.\.\.|…)[a-zA-Z]")
_FEW_WORDS = 200
_REMEMBERED_CHUNKS = 1 << 17
# With one of these in it, a word is not written as it is spelled. Each alone is far quicker to look for than all.
_DISGUISES = [re.compile(f"{written}.*".encode()) for written in _WRITTEN_CHARACTERS]
_ENDINGS = frozenset({"able", "ed", "er", "ers", "es", "ified", "ify", "ing", "ish", "ize", "ized", "ness"})


class Token(NamedTuple):
    """A word of a line: all of a plain one, or one part of `camelCase` or `snake_case`."""

    start: int
    end: int
    word: str
    """Folded, with escapes resolved."""


def split_lines(text: str) -> list[str]:
    """Editors know three line ends; `str.splitlines` knows eight more."""
    return (text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text).split("\n")


def tokens(line: str) -> list[Token]:
    return [
        Token(chunk.start() + start, chunk.start() + end, word)
        for chunk in _CHUNK.finditer(line)
        for start, end, word in _remembered_split(chunk[0])
    ]


def words_in(text: str) -> set[str]:
    """The distinct words of a text."""
    return set(chain.from_iterable(map(_chunk_words, set(_blanked(text).split()))))


def lines_holding(lines: Sequence[str], words: Set[str]) -> list[int]:
    """The numbers of the lines that hold one of `words`."""
    return [number for number, own in _words_of_likely_lines(lines, words) if not words.isdisjoint(own)]


def places_of(lines: Sequence[str], words: Set[str]) -> dict[str, list[int]]:
    """For each of `words` that the lines hold, the number of the line of each of its uses."""
    places = defaultdict(list)
    for number, own in _words_of_likely_lines(lines, words):
        for word in own:
            if word in words:
                places[word].append(number)
    return dict(places)


def _words_of_likely_lines(lines: Sequence[str], words: Set[str]) -> Iterator[tuple[int, Iterator[str]]]:
    numbers = _lines_with_letters_of(lines, words) if len(words) <= _FEW_WORDS else range(len(lines))
    blanked = _blanked("\n".join([lines[number] for number in numbers])).split(b"\n")
    flat = chain.from_iterable
    return zip(numbers, (flat(map(_chunk_words, line.split())) for line in blanked), strict=False)


def word_sequences(texts: Iterable[str]) -> list[WordText]:
    """Each text's words in order, with an edge wherever more than spaces or hyphens stand between two."""
    symbols = _Symbols()
    sequences = []
    for text in texts:
        marked = (text.replace("\r\n", "\n") if "\r" in text else text).encode(errors="surrogatepass")
        marked = marked.translate(_EDGES).replace(b"..", b".").replace(b".", b" . ").replace(b"\n", b" : ")
        sequences.append(b"".join(map(symbols.__getitem__, marked.split())))
    words = " ".join(symbols.numbers)
    return [WordText(words, sequence) for sequence in sequences]


class _Symbols(dict[bytes, bytes]):
    """The packed symbols of each chunk."""

    def __init__(self) -> None:
        super().__init__({b".": WordText.pack([WordText.EDGE]), b":": WordText.pack([WordText.LINE_END])})
        self.numbers: dict[str, int] = defaultdict(count(WordText.FIRST_WORD).__next__)

    def __missing__(self, chunk: bytes) -> bytes:
        packed, edge = WordText.pack(map(self.numbers.__getitem__, _chunk_words(chunk))), self[b"."]
        if not (packed and chunk.isalpha()):
            text = chunk.decode(errors="surrogatepass")
            before, after = (b"" if _stand_in(text[at]).isalpha() else edge for at in (0, -1))
            packed = before + packed + after if packed else edge
        self[chunk] = packed
        return packed


@partial(memoized, most=_REMEMBERED_CHUNKS)
def _chunk_words(chunk: bytes) -> tuple[str, ...]:
    if chunk.isdigit():
        return ()
    letters = chunk.strip(b"';")  # Quotes and a statement's end change no word, and spoil the quickest split.
    found = _split((letters if letters.isalpha() else chunk).decode(errors="surrogatepass"))
    return tuple(map(_word_of, found))


_word_of = itemgetter(2)


def unescaped(written: str) -> str:
    """A word with its entities and escapes turned into the characters that they stand for."""
    return ESCAPE.sub(_unescaped, written)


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
    if line[start - 1 : start] == "\\":
        yield (word[1:],)  # \Astart in a pattern, or an escape within an escaped text
    if line[end : end + 1] == "-":
        yield (word + fold(line[end + 1 : name_around(line, end + 1, end + 1)[1]]),)  # anti-alias
    if word.endswith("nt") and name_around(line, start, end, "_-") != (start, end):
        yield (f"{word[:-1]}'t",)  # A name cannot hold the apostrophe of doesnt_exist.
    if word.endswith("in") and _APOSTROPHE.match(line, end):
        yield (f"{word}g",)  # talkin'
    if key := _KEY_LETTER.search(line, max(start - LONGEST_WORD, 0), start):
        yield (fold(key[1] + key[2]) + word,)  # (d)elete
    if _ELISION.search(line, max(start - 4, 0), end + 4):
        yield ()  # Defaul...ault
    first, last = name_around(line, start, end)
    if (first, last) == (start, end):
        return
    name = fold(line[first:last])
    yield (name,)  # PostgreSQL
    yield (name.strip("0123456789").removesuffix("s"),)
    if first < start and line[start - 1].isupper():
        yield () if word[1:] in _ENDINGS else (word[1:],)  # XORing, URLencode
        yield (line[start - 1].lower() + word,)  # LengthMIssing
    if line[start:end].isupper() and end < last:
        yield (word + line[end].lower(),)  # MYSQLdb
        if line[end] == "s" and word[-1] in "aiu":
            yield (word[:-1],)  # URLIsValid
    if line[start:end].isupper() and not line[first:last].isupper():
        yield from ((word[:cut], word[cut:]) for cut in range(2, len(word) - 1))  # parseJSONURL


def _lines_with_letters_of(lines: Sequence[str], words: Set[str]) -> Sequence[int]:
    """More lines than hold the words, but quick to find: a search for bytes runs at the speed of memory."""
    whole = "\n".join(lines)
    text = whole.encode("ascii", "replace").lower()
    offsets = [found.start() for disguise in _DISGUISES for found in disguise.finditer(text)]
    searched = Str(text)  # It finds and counts ten times faster than bytes do.
    find = searched.find
    needles = [word.encode("ascii", "replace") for word in words]
    for needle in needles if whole.isascii() else [*needles, b"?"]:  # It stands for all that is not ASCII.
        at = find(needle)
        while at >= 0:
            offsets.append(at)
            at = find(needle, find(b"\n", at) + 1 or len(text))
    steps = pairwise([0, *sorted(offsets)])
    return list(dict.fromkeys(accumulate(searched.count(b"\n", start, end) for start, end in steps)))


def _continues(character: str, joiners: str) -> bool:
    return character in joiners or _stand_in(character).isalnum()


def _is_escape(line: str, column: int) -> bool:
    return column > 0 and line[column - 1] == "\\" and line[column] in _ESCAPE_LETTERS


def _blanked(text: str) -> bytes:
    """The text with spaces between its chunks. Translating bytes is the quickest scan that Python has."""
    return text.encode(errors="surrogatepass").translate(_BLANKS)


def _split(chunk: str) -> list[tuple[int, int, str]]:
    if chunk.isascii() and chunk.isalpha() and chunk[1:].islower():
        return [(0, len(chunk), chunk.lower())] if len(chunk) <= LONGEST_WORD else []
    if not (chunk.isascii() or re.search(_MAYBE_LATIN, chunk)):
        return []
    escaped = "\\" in chunk or "&" in chunk or "''" in chunk
    shape = ESCAPE.sub(_escape_shape, chunk) if escaped else chunk
    if not shape.isascii():
        shape = _NOT_ASCII.sub(lambda character: _stand_in(character[0]), re.sub(_CHINESE, _spaces, shape))
    if _MAYBE_OPAQUE.search(shape):
        shape = _ALPHANUMERIC.sub(lambda run: _spaces(run) if is_opaque(run[0]) else run[0], shape)
    found = []
    for match in _WORD.finditer(shape):
        start, end = match.span()
        word = fold(unescaped(chunk[start:end]) if escaped else chunk[start:end])
        if len(word) <= LONGEST_WORD:
            found.append((start, end, word))
    return found


_remembered_split = memoized(_split, 1 << 12)  # The lines that are read share most of their chunks.


def _spaces(found: re.Match[str]) -> str:
    return " " * len(found[0])


def _escape_shape(escape: re.Match[str]) -> str:
    """Fills the place of an escape, so that columns stay true."""
    stand_in = _stand_in(_unescaped(escape)[:1] or " ")
    return stand_in.ljust(len(escape[0]), "_") if stand_in.isalpha() or stand_in in "'_" else _spaces(escape)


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
    if character.isalpha() and character < "\u1f00" and unicodedata.name(character, "").startswith("LATIN"):
        return "X" if character.isupper() else "x"
    return " "
