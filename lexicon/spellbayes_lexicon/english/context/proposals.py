"""Proposes fixes for holes, and gathers the evidence for each: the noisy channel, and what tempers it."""

from typing import NamedTuple

import numpy as np

from spellbayes_lexicon.english.context.fillers import Fillers
from spellbayes_lexicon.english.context.network import OFFSETS, Network, windows
from spellbayes_lexicon.english.context.ngram_counts import NO_SYMBOL, NgramCounts, triple_keys
from spellbayes_lexicon.english.context.reading import TokenizedText
from spellbayes_lexicon.english.context.screen import Holes
from spellbayes_lexicon.english.context.slips import SLIP_KINDS, Slips
from spellbayes_lexicon.english.context.symbols import EDGE, FIRST_WORD, LOWER, STOP

PLAIN_EVIDENCE = 5 + len(SLIP_KINDS)
"""How many columns of the evidence hold the terms of the channel and the kind of slip."""

_LEAST_LOG_ODDS = -7.0  # by the network and the error model alone; no other evidence makes up for less
_SMALL_WORDS = FIRST_WORD + 60
_KINDS = np.eye(len(SLIP_KINDS), dtype=np.float32)
# Symbols are told apart as an edge, a placeholder, a mark, a small word or another word.
_CLASS_STARTS = np.array([EDGE + 1, STOP, FIRST_WORD, _SMALL_WORDS])
_CLASSES = np.eye(len(_CLASS_STARTS) + 1, dtype=np.float32)

# A filler in its place is a row: two symbols before it, two after it, its first, its last, and none.
_FAR_LEFT, _LEFT, _RIGHT, _FAR_RIGHT, _FIRST, _LAST, _NONE = range(7)
_CONTEXT_PAIRS = [(_NONE, _FAR_LEFT, _LEFT), (_NONE, _RIGHT, _FAR_RIGHT)]
_NGRAMS_BY_LENGTH = np.array(
    [
        [
            (_NONE, _LEFT, first),
            (_NONE, last, _RIGHT),
            (_FAR_LEFT, _LEFT, first),
            (last, _RIGHT, _FAR_RIGHT),
            middle,
            *_CONTEXT_PAIRS,
        ]
        for first, last, middle in (
            (_RIGHT, _LEFT, (_NONE, _LEFT, _RIGHT)),
            (_FIRST, _LAST, (_LEFT, _FIRST, _RIGHT)),
            (_FIRST, _LAST, (_NONE, _FIRST, _LAST)),
        )
    ]
)


class Proposals(NamedTuple):
    """Fixes that are worth weighing. A hole may have several, or none."""

    holes: np.ndarray  # the number of the hole
    slips: np.ndarray
    log_ratios: np.ndarray  # ln P(fix | context) / P(written | context)
    leans_left: np.ndarray  # whether the word before says more for the fix than the word after
    evidence: np.ndarray  # a row of numbers for the combiner
    symbols: np.ndarray  # of the tokens before and after, of what is written, and of the fix


class Proposer:
    """Asks the network about every fix of a hole, and the counts about the likely ones."""

    def __init__(self, fillers: Fillers, slips: Slips, network: Network, counts: NgramCounts) -> None:
        self._fillers = fillers
        self._slips = slips
        self._network = network
        self._counts = counts

    def log_probabilities(self, reading: TokenizedText, holes: Holes, options: np.ndarray) -> np.ndarray:
        """ln P(filler | context), for a row of fillers a hole."""
        return self._scores(*_surroundings(reading, holes), options)

    def propose(self, reading: TokenizedText, holes: Holes) -> Proposals | None:
        fillers = self._fillers
        around, shapes = _surroundings(reading, holes)
        slips = self._slips.of(holes.written)
        options = np.concatenate([holes.written[:, None], self._slips.fixes.take(slips)], 1)
        scores = self._scores(around, shapes, options)
        # Doubled words have a rule of their own.
        slips[(holes.written == around[:, _LEFT]) | (holes.written == around[:, _RIGHT])] = 0
        ratios, rates = scores[:, 1:] - scores[:, :1], self._slips.log_rates(slips)
        joint = np.where(slips > 0, ratios + rates, -np.inf)
        rows, columns = (joint > _LEAST_LOG_ODDS).nonzero()
        if not len(rows):
            return None
        slips, around = slips[rows, columns], around[rows]
        both = np.stack([holes.written[rows], options[rows, columns + 1]], 1)
        levels = self._levels(around, both)
        gains = levels[:, 1, :5] - levels[:, 0, :5]
        classes = _CLASSES.take(_CLASS_STARTS.searchsorted(around, "right"), 0)
        channel = (
            ratios[rows, columns],
            rates[rows, columns],
            np.minimum(joint[rows, columns], 0),
            joint[rows, columns] - joint.max(1)[rows],  # how far it is behind the hole's best fix
            scores[rows, 0],
        )
        evidence = (
            np.stack(channel, 1),
            _KINDS.take(self._slips.kinds.take(slips), 0),
            fillers.log_frequencies.take(both),
            fillers.log_shares.take(both),
            levels[:, 0],
            gains,
            levels[:, 0, :5] == 0,
            classes[:, :4].reshape(len(rows), -1),
            classes.sum(1) / len(OFFSETS),
            shapes[rows, :4] != LOWER,
        )
        return Proposals(
            rows,
            slips,
            channel[0],
            gains[:, 0] >= gains[:, 1],
            np.concatenate(evidence, 1, dtype=np.float32),
            np.concatenate([around[:, _LEFT : _RIGHT + 1], fillers.symbols.take(both)], 1),
        )

    def _scores(self, around: np.ndarray, shapes: np.ndarray, options: np.ndarray) -> np.ndarray:
        expectations = self._network.expectations(around, shapes)
        scores = self._network.log_probabilities(expectations, self._fillers.symbols.take(options))
        scores += self._fillers.log_shares.take(options)
        return scores

    def _levels(self, around: np.ndarray, both: np.ndarray) -> np.ndarray:
        """For what is written and for the fix, the levels of the n-grams that it makes with its context."""
        rows = np.full((*both.shape, _NONE + 1), NO_SYMBOL, np.uint16)
        rows[:, :, :_FIRST] = around[:, None, :_FIRST]
        rows[:, :, _FIRST:_NONE] = self._fillers.ends.take(both, 0)
        row_starts = np.arange(0, rows.size, _NONE + 1).reshape(*both.shape, 1, 1)
        ngrams = rows.take(_NGRAMS_BY_LENGTH.take(self._fillers.lengths.take(both), 0) + row_starts)
        return self._counts.levels(triple_keys(ngrams[..., 0], ngrams[..., 1], ngrams[..., 2])).astype(
            np.float32
        )


def _surroundings(reading: TokenizedText, holes: Holes) -> tuple[np.ndarray, np.ndarray]:
    places = windows((reading.symbols == EDGE).nonzero()[0], holes.starts, holes.ends)
    return reading.symbols.take(places), reading.shapes.take(places)
