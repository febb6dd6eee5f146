"""Pools the packages' counts, so that wide use weighs more than heavy use in one place."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from .corpus import Counts

_CODE_WEIGHT = 0.15  # beside a word of prose
_DAMPING = 0.7  # the power of a package's count that enters the pool


class TechnicalUse:
    def __init__(self, corpus: Iterable[Counts]) -> None:
        self.packages: Counter[str] = Counter()
        self.packages_in_lower_case: Counter[str] = Counter()
        self.pair_packages: Counter[str] = Counter()
        self.pairs: dict[str, float] = defaultdict(float)
        self._casings: dict[str, Counter[str]] = defaultdict(Counter)
        damped: dict[str, float] = defaultdict(float)
        for counts in corpus:
            weighted = defaultdict(float, {word: _CODE_WEIGHT * n for word, n in counts.code.items()})
            for written, count in counts.prose.items():
                weighted[written.lower()] += count
                self._casings[written.lower()][written] += count
            for word, weight in weighted.items():
                damped[word] += weight**_DAMPING
            for pair, count in counts.pairs.items():
                self.pairs[pair] += count**_DAMPING
            self.packages.update(weighted.keys())
            self.packages_in_lower_case.update(filter(str.islower, counts.prose))
            self.pair_packages.update(counts.pairs.keys())
        total = sum(weight ** (1 / _DAMPING) for weight in damped.values())
        self.frequencies: dict[str, float] = {
            word: weight ** (1 / _DAMPING) / total for word, weight in damped.items()
        }

    def rivals(self, spelling: str, others: Iterable[str]) -> bool:
        """Whether a spelling is so common beside the others that it is a variant, like `unparseable`."""
        theirs = sum(self.frequencies.get(other, 1) for other in others)
        return self.packages[spelling] >= 8 and self.frequencies[spelling] > theirs / 4

    def usual_casing(self, word: str) -> str | None:
        """The form that nearly all of the word's uses in prose have, if there is one."""
        casings = self._casings.get(word, Counter())
        return next(
            (form for form, count in casings.items() if count >= max(5, 0.75 * casings.total())), None
        )
