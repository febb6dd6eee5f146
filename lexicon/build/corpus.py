"""Counts the words, and the pairs of words, in a package's documentation and source code.

A line of prose counts once however often the package repeats it, and an identifier once a file, so that
licence headers and generated code do not swamp the counts.
"""

import gzip
import html
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

_CHARACTERS_A_PACKAGE = 20_000_000
_TEXT_FILE = re.compile(
    r"\.(md|rst|txt|html|pyi?|pyx|[cm]?js|tsx?|go|rs|[ch](pp|xx)?|cc|ipp|java|kt|mm?|rb|php|lua|[eh]rl"
    r"|cmake|sh|s?css|ya?ml|toml|proto|\d\w*)(\.gz)?$"
)
# Other people's code, translations, and anything of the projects on which accuracy is measured.
_LEFT_OUT = re.compile(
    r"vendor|third_?party|node_modules|/externa?l?s?/|/deps/|testdata|locale|\.min\.|changelog\.Debian"
    r"|/manual/(?!en/)|/_sources/|\.dist-info|curl|sympy|django|rails|postgres|prometheus|tokio|fastify|/rich/",
    re.IGNORECASE,
)
# Addresses, troff's fonts, and whatever touches an escape or a format: \returns may be `returns` or `eturns`.
_NOT_WORDS = re.compile(r"https?://\S+|\\f[BIRP]|\\\(..|[\\%\]][A-Za-z]\w*|&[A-Za-z]+;|\b0x\w+")
_EMPHASIS = re.compile(r"</?(?:b|i|u|em|strong)>")
_TAG = re.compile(r"<[^<>]*>")
_PROSE = re.compile(r"[a-z] [a-z]+ [a-z]+,? [a-z]")
_IDENTIFIER = re.compile(r"\w{2,60}")
_ENCODED = re.compile(r"^\d|\d[A-Za-z]+\d|[^\0-\x7f]")
_WORD = re.compile(r"[A-Z]{2,}s?(?![a-z])|[A-Z]?[a-z]+(?:'[a-z]+)?|[A-Z]")
_PHRASE = re.compile(r"(?<!\w)[A-Za-z']+(?:[ _-][A-Za-z']+)*(?!\w)")


class Counts(NamedTuple):
    prose: Counter[str]  # words as written
    code: Counter[str]  # parts of identifiers, in lower case
    pairs: Counter[str]  # "left right", in lower case


def count_package(folder: Path) -> Counts:
    prose: set[str] = set()
    identifiers: Counter[str] = Counter()
    for text in _texts(folder):
        code = []
        for line in _NOT_WORDS.sub(" ; ", text).splitlines():
            if len(line) > 1000:
                continue
            if _PROSE.search(line):
                prose.add(line.strip())
            else:
                code.append(line)
        identifiers.update(set(_IDENTIFIER.findall("\n".join(code))))
    counts = count_prose("\n".join(prose))
    for identifier, files in identifiers.items():
        if not _ENCODED.search(identifier):
            parts = [part.lower() for part in _WORD.findall(identifier)]
            for part in parts:
                counts.code[part] += files
            counts.pairs.update(map(" ".join, pairwise(parts)))
    return counts


def count_prose(text: str) -> Counts:
    counts = Counts(Counter(), Counter(), Counter())
    words = _WORD.findall
    tokens = [word for phrase in _PHRASE.findall(text.replace("’", "'")) for word in (*words(phrase), "")]
    counts.prose.update(filter(None, tokens))
    counts.pairs.update(f"{left} {right}".lower() for left, right in pairwise(tokens) if left and right)
    return counts


def _texts(folder: Path) -> Iterator[str]:
    """The package's own text files. Of a huge package, a fixed sample."""
    names = [f"/{path.relative_to(folder).as_posix()}" for path in folder.rglob("*")]
    room = _CHARACTERS_A_PACKAGE
    for name in sorted(names, key=lambda name: (zlib.crc32(name.encode()), name)):
        path = folder / name[1:]
        if not _TEXT_FILE.search(name) or _LEFT_OUT.search(name) or path.is_symlink() or not path.is_file():
            continue
        data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        if b"\0" in data:
            continue
        text = data.decode(errors="replace")
        yield html.unescape(_TAG.sub(" ", _EMPHASIS.sub("", text))) if ".html" in name else text
        room -= len(text)
        if room < 0:
            return
