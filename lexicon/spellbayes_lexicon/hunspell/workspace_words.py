"""What a workspace's own text shows of a language: its words, and which endings go together."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from math import log
from typing import NamedTuple

from spellbayes_lexicon.corrector import Usage

_ENDING = 2
_SMALL_WORD = 3
"""Articles and prepositions are up to this long, and count whole."""


class WorkspaceWords(NamedTuple):
    """Folded words by how many files hold them, and pairs of neighbouring endings by how often they occur."""

    usage: Usage = Usage({}, 0)
    in_order: Sequence[str] = ()
    pairs: Mapping[tuple[str, str], int] = {}
    endings: Mapping[str, int] = {}
    pair_count: int = 0

    @staticmethod
    def of(files: Mapping[str, int], pairs: Mapping[tuple[str, str], int]) -> "WorkspaceWords":
        endings: Counter[str] = Counter()
        for (left, right), count in pairs.items():
            endings[left] += count
            endings[right] += count
        usage = Usage(dict(files), sum(files.values()))
        return WorkspaceWords(usage, sorted(files), dict(pairs), dict(endings), sum(pairs.values()))

    def log_agreement(self, left: str, right: str) -> float:
        """How much more often than by chance words with these endings are neighbours, as in `las casas`.

        That is most of what gender, number and case ask for, with no knowledge of any grammar.
        """
        if not (left and right and self.pair_count):
            return 0.0
        left, right = _ending(left), _ending(right)
        expected = self.endings.get(left, 0) * self.endings.get(right, 0) / (4 * self.pair_count)
        return log((self.pairs.get((left, right), 0) + 1) / (expected + 1))


def ending_pairs(lines: Iterable[Sequence[str]]) -> Counter[tuple[str, str]]:
    """Of the folded words of each line."""
    return Counter(pair for words in lines for pair in pairwise(map(_ending, words)))


def _ending(word: str) -> str:
    return word if len(word) <= _SMALL_WORD else f"-{word[-_ENDING:]}"
