"""Proposed corrections, as arrays: each replaces or deletes one or two characters."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spellbayes_lexicon.chinese.alphabet import LINE_END
from spellbayes_lexicon.chinese.character_model import HISTORY
from spellbayes_lexicon.chinese.grams import BITS, LAST
from spellbayes_lexicon.discovery.ngrams import Flags, Floats, Integers

WINDOW = np.arange(-HISTORY, HISTORY + 2)
MARGIN = HISTORY + 1  # the line ends that a text needs on each side


class SlipKind(IntEnum):
    """How a typo came about. Each kind has weights of its own."""

    SOUND = 0  # a character for one of the same sound
    WORD = 1  # a word of two characters for one of the same sound
    SHAPE = 2
    DOUBLED = 3
    SWAPPED = 4


class Replacements(NamedTuple):
    """Proposed corrections of a text's symbols, in parallel arrays."""

    at: Integers
    size: Integers  # of what is replaced
    meant: Integers  # the key of what goes there: as long as that, or 0 to delete it
    kind: Integers | NDArray[np.uint8]  # a `SlipKind`
    channel: Floats | NDArray[np.float32]  # log P(written | meant, a slip)

    def where(self, wanted: Flags | Integers) -> "Replacements":
        return Replacements._make(column[wanted] for column in self)

    def joined(self, *others: "Replacements") -> "Replacements":
        return Replacements._make(map(np.concatenate, zip(self, *others, strict=True)))

    def windows(self, symbols: Integers) -> tuple[Integers, Integers]:
        """The same stretch of text around each, before and after it is made."""
        written = symbols[self.at[:, None] + WINDOW]
        fixed, is_pair = written.copy(), self.meant > LAST
        fixed[:, HISTORY] = np.where(is_pair, self.meant >> BITS, self.meant)
        fixed[is_pair, HISTORY + 1] = self.meant[is_pair] & LAST
        if not self.meant.all():
            for size in (1, 2):
                deleted = (self.meant == 0) & (self.size == size)
                fixed[deleted, HISTORY:-size] = written[deleted, HISTORY + size :]
                fixed[deleted, -size:] = LINE_END
        return written, fixed
