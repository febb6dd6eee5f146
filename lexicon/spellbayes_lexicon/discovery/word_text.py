"""A text as a sequence of words: compact enough to cache, and cheap to make without numpy."""

from array import array
from collections.abc import Iterable
from typing import NamedTuple


class _Fields(NamedTuple):
    words: str
    """Folded, with spaces between them; the first is symbol `FIRST_WORD`. Many texts may share one table."""
    symbols: bytes


class WordText(_Fields):
    EDGE = 0
    LINE_END = 1
    FIRST_WORD = 2

    @staticmethod
    def pack(symbols: Iterable[int]) -> bytes:
        return array("i", symbols).tobytes()
