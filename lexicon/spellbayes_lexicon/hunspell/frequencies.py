"""Reads wordfreq's lists of words by frequency.

The package is not imported, and only as much of a list is unpacked as is needed: that is far quicker. A list is
gzipped MessagePack: a header, then the words of frequency 10^(-i/100) for each i from 0.
"""

import gzip
import os
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from math import log

import msgpack

from spellbayes_lexicon.hunspell.letters import main_script

_NATS_A_STEP = log(10) / 100
_SHARED_LISTS = {"no": "nb", "bs": "sh", "hr": "sh", "sr": "sh", "tl": "fil"}


def list_of(language: str) -> str:
    """The name of a language's list, whether or not there is one."""
    return _SHARED_LISTS.get(language, language)


@cache
def list_paths() -> dict[str, str]:
    """By name, the path of each language's longest list."""
    package = find_spec("wordfreq")
    if package is None or package.origin is None:
        raise ModuleNotFoundError('other languages need the extra: pip install "spellbayes[languages]"')
    folder = os.path.join(os.path.dirname(package.origin), "data")
    return {
        name.partition(".")[0].removeprefix(size): os.path.join(folder, name)
        for size in ("small_", "large_")
        for name in sorted(os.listdir(folder))
        if name.startswith(size)
    }


def commonest(language: str, count: int) -> Iterator[tuple[list[str], float]]:
    """About `count` words, in groups that each have one ln P(word). None at all for a language without a list.

    They are case-folded, so that ß is ss and ς is σ. Many are names, foreign words or misspellings.
    """
    if (path := list_paths().get(list_of(language))) is None:
        return
    with gzip.open(path) as file:
        unpacker = msgpack.Unpacker(file, read_size=1 << 13)
        groups = unpacker.read_array_header() - 1
        unpacker.skip()
        for step in range(groups):
            if words := list(filter(str.isalpha, unpacker.unpack())):
                yield words, -step * _NATS_A_STEP
            if (count := count - len(words)) <= 0:
                return


@cache
def script_of_list(language: str) -> str:
    """Empty for a language without a list. Serbian has one only in Latin letters."""
    letters = "".join(word for words, _ in commonest(language, 5) for word in words)
    return letters and main_script(letters)


def log_frequency_by_length(letters: int) -> float:
    """A guess at ln P(word), for a language without a list."""
    return max(-3.5 - 1.5 * letters, -11.5 - 0.25 * letters)
