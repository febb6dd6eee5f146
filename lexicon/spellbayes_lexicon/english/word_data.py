"""A vocabulary as plain values, before it is indexed, and the files in which it is kept.

Each file is xz-compressed UTF-8 with one sorted, tab-separated record a line:

    english-words         word as written, marks (see `marks`), -10 ln P(word)
    english-pairs         left word, then "right count" for each word that follows it
    english-terms         a word that is not known, the number of packages that use it
    english-web           a word that is not known, -10 ln of its frequency on the web
    english-misspellings  a misspelling, then its fixes
"""

import lzma
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from math import exp, log
from pathlib import Path
from typing import NamedTuple

from spellbayes_lexicon.english.marks import EVERY_DIALECT
from spellbayes_lexicon.packing import replace_file
from spellbayes_lexicon.tables import DATA, STEPS_PER_NAT
from spellbayes_lexicon.words import LONGEST_WORD, fold

_WORD_OR_STOP = re.compile(r"([^\W\d_]+(?:'[^\W\d_]+)*)|[^\s\w-]")


class WordRecord(NamedTuple):
    """What the data says of one word."""

    written: str
    marks: int
    frequency: float


class WordData(NamedTuple):
    """All that an index of words is derived from."""

    entries: Mapping[str, WordRecord]  # by folded word
    pairs: Mapping[tuple[str, str], int]
    terms: Mapping[str, int]
    web: Mapping[str, int] = {}

    @staticmethod
    def from_text(text: str) -> "WordData":
        # Punctuation yields an empty token, so that no pair reaches across it.
        tokens = [token if len(token) <= LONGEST_WORD else "" for token in _WORD_OR_STOP.findall(fold(text))]
        counts = Counter(filter(None, tokens))
        total = counts.total()
        entries = {word: WordRecord(word, EVERY_DIALECT, count / total) for word, count in counts.items()}
        return WordData(entries, Counter(filter(all, pairwise(tokens))), {})

    @staticmethod
    def read() -> "WordData":
        entries = {
            fold(written): WordRecord(written, int(marks), exp(-int(cost) / STEPS_PER_NAT))
            for written, marks, cost in read_records("words")
        }
        pairs = {
            (left, right): int(count)
            for left, *followers in read_records("pairs")
            for right, count in map(str.split, followers)
        }
        terms, web = ({word: int(number) for word, number in read_records(name)} for name in ("terms", "web"))
        return WordData(entries, pairs, terms, web)

    def write(self) -> None:
        words = (
            (written, marks, round(-STEPS_PER_NAT * log(frequency)))
            for _, (written, marks, frequency) in sorted(self.entries.items())
        )
        followers = defaultdict(list)
        for (left, right), count in sorted(self.pairs.items()):
            followers[left].append(f"{right} {count}")
        write_records("words", words)
        write_records("pairs", ((left, *rights) for left, rights in followers.items()))
        write_records("terms", sorted(self.terms.items()))


def read_records(name: str) -> list[list[str]]:
    return [line.split("\t") for line in lzma.decompress(_path(name).read_bytes()).decode().splitlines()]


def write_records(name: str, records: Iterable[Sequence[object]]) -> None:
    text = "".join("\t".join(map(str, record)) + "\n" for record in records)
    replace_file(_path(name), lzma.compress(text.encode()))


def _path(name: str) -> Path:
    return Path(DATA, f"english-{name}.tsv.xz")
