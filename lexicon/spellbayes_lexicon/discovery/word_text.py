"""A text as a sequence of words: compact enough to cache, and cheap to make without numpy."""

from array import array
from collections.abc import Iterable
from typing import NamedTuple


class _Fields(NamedTuple):
    words: str
    """The distinct words, folded, with spaces between them. The first is symbol `FIRST_WORD`."""
    symbols: bytes


class WordText(_Fields):
    EDGE = 0
    LINE_END = 1
    FIRST_WORD = 2

    @staticmethod
    def pack(symbols: Iterable[int]) -> bytes:
        return array("i", symbols).tobytes()
