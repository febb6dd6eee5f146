"""What the corrector needs to know of a natural language."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol, runtime_checkable


class Speller(Protocol):
    """A language's words: which exist, which a misspelling may stand for, and how likely each is.

    Every method takes folded words (see `words.fold`), and logarithms are natural.
    """

    def knows(self, word: str) -> bool: ...

    def candidates(self, word: str, thorough: bool, also: Iterable[str] = ()) -> Mapping[str, float]:
        """Each word c that may have been meant, with ln P(word | c). Those in `also` are among them.

        Unless `thorough`, far ones may be skipped.
        """

    def log_frequency(self, word: str) -> float:
        """The prior, ln P(word)."""

    def log_affinity(self, left: str, right: str) -> float:
        """What a neighbour adds to the prior: ln P(right | left) / P(right), or 0 where that is not known."""

    def written(self, word: str) -> str:
        """The word with the capitals that it usually has."""


@runtime_checkable
class Reranker(Protocol):
    """A speller that can take a closer look at a word's few best corrections."""

    def rerank(
        self, word: str, weighed: Sequence[tuple[str, float]], left: str, right: str
    ) -> list[tuple[str, float]]:
        """Corrections with their log weights, best first, given any text on each side of the word."""
