"""The error model of real words: which fillers each filler may be a slip for, and how often."""

from functools import cached_property

import numpy as np

from spellbayes_lexicon.tables import STEPS_PER_NAT, Arrays

MOST_FIXES = 20
SLIP_KINDS = NEAR_WORD, FORM, OTHER_WORD, EXTRA, MISSING, JOINED, SPLIT = range(7)
ARTICLE, DOUBLED, MISPLACED_SPACE = range(7, 10)  # the kinds that rules find

_COLUMNS = np.arange(MOST_FIXES)


class Slips:
    """Each filler's fixes, the likeliest first, in one list."""

    def __init__(self, arrays: Arrays) -> None:
        self._starts = np.asarray(arrays["slip_starts"])
        self.counts = np.asarray(arrays["slip_counts"])  # by filler
        self.fixes = np.asarray(arrays["slip_fixes"])
        self.kinds = np.asarray(arrays["slip_kinds"])
        self._costs = np.asarray(arrays["slip_costs"])

    @cached_property
    def likeliest(self) -> np.ndarray:
        """For each filler, its likeliest slip but for being extra, or 0."""
        skipped = self.kinds.take(self._starts, mode="clip") == EXTRA
        slips: np.ndarray = (self._starts + skipped) * (self.counts > skipped)
        return slips

    def of(self, written: np.ndarray) -> np.ndarray:
        """A row of slips for each filler. It is padded with slip 0, which never happens."""
        slips: np.ndarray = (self._starts[written, None] + _COLUMNS) * (self.counts[written, None] > _COLUMNS)
        return slips

    def log_rates(self, slips: np.ndarray) -> np.ndarray:
        """ln P(written | the fix was meant)."""
        rates: np.ndarray = self._costs.take(slips) * np.float32(-1 / STEPS_PER_NAT)
        return rates
