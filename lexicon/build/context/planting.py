"""Plants mistakes in a text at the rates of the error model."""

import numpy as np

from lexicon.build.context.unseen import Mended
from spellbayes_lexicon.english.context.fillers import Fillers
from spellbayes_lexicon.english.context.reading import TokenizedText
from spellbayes_lexicon.english.context.screen import Holes
from spellbayes_lexicon.english.context.slips import Slips
from spellbayes_lexicon.english.context.symbols import GAP

_SPACING = 12  # tokens between mistakes, so that each has a sound context
_PLANTED_SHARE = 0.08  # of the tokens, before those that are too close are dropped


def plant(reading: TokenizedText, fillers: Fillers, slips: Slips, random: np.random.Generator) -> Mended:
    """The `pieces` of the result are still those of the sound text."""
    all_written = np.r_[0, np.arange(len(slips.counts)).repeat(slips.counts)]
    by_fix = np.argsort(slips.fixes, kind="stable")
    running = np.r_[0, np.exp(slips.log_rates(by_fix).astype(float)).cumsum()]
    bounds = running[slips.fixes[by_fix].searchsorted(np.arange(len(slips.counts) + 1))]

    judged = reading.judged()
    words = np.flatnonzero(judged & (reading.fillers > 0))
    pairs = fillers.pairs_of(reading.fillers[words], reading.fillers[words + 1])
    starts = np.r_[words, words, words[pairs > 0]]
    fixes = np.r_[reading.fillers[words], np.full(len(words), GAP), pairs[pairs > 0]].astype(np.int64)
    chances = bounds[fixes + 1] - bounds[fixes]
    chosen = np.flatnonzero(
        random.random(len(starts)) < chances * (_PLANTED_SHARE * len(judged) / chances.sum())
    )
    chosen = chosen[np.argsort(starts[chosen])]
    chosen = chosen[np.diff(starts[chosen], prepend=-_SPACING) >= _SPACING]
    starts, fixes = starts[chosen], fixes[chosen]
    drawn = running.searchsorted(bounds[fixes] + random.random(len(fixes)) * chances[chosen], "right") - 1
    written = all_written[by_fix[drawn]]

    lengths, old_lengths = fillers.lengths[written].astype(int), fillers.lengths[fixes].astype(int)
    repeats = np.ones(len(judged), int)
    repeats[starts] = lengths + (old_lengths == 0)
    repeats[starts[old_lengths == 2] + 1] = 0
    symbols, numbers, shapes, is_word, origins = (np.repeat(column, repeats) for column in reading[:5])
    starts = (repeats.cumsum() - repeats)[starts]
    keys = np.zeros(len(fillers.symbols), np.int64)
    keys[fillers.pairs] = fillers.pair_keys
    is_pair = lengths == 2
    for places, words in (
        (starts[lengths == 1], written[lengths == 1]),
        (starts[is_pair], keys[written[is_pair]] >> 16),
        (starts[is_pair] + 1, keys[written[is_pair]] & 0xFFFF),
    ):
        numbers[places], symbols[places] = words, fillers.symbols[words]
    shapes[starts[lengths + (old_lengths == 0) == 2] + 1] = 0
    planted = TokenizedText(symbols, numbers, shapes, is_word, origins, reading.pieces, reading.line_starts)
    return Mended(planted, Holes(starts, starts + lengths, written), fixes)
