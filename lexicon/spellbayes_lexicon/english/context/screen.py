"""A quick look at every word, which picks the few places that are worth the network's time."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from spellbayes_lexicon.english.context.fillers import Fillers
from spellbayes_lexicon.english.context.ngram_counts import NO_SYMBOL, NgramCounts, triple_keys
from spellbayes_lexicon.english.context.perceptron import Perceptron
from spellbayes_lexicon.english.context.reading import TokenizedText
from spellbayes_lexicon.english.context.slips import Slips
from spellbayes_lexicon.english.context.symbols import BREAK, CODE, GAP, LOWER
from spellbayes_lexicon.tables import Arrays

TRAITS = 12
AROUND = np.arange(-2, 3)

_TOKENS_AT_ONCE = 2048  # what fits the processor's cache
_LOG_RARE_PAIR = -13.0
_LOG_NEVER = -12.0
_FAR_LEFT, _LEFT, _TOKEN, _RIGHT, _FAR_RIGHT, _FIX_FIRST, _FIX_LAST, _NONE = range(8)
_NGRAMS = np.array(
    [
        (_NONE, _LEFT, _TOKEN),
        (_NONE, _TOKEN, _RIGHT),
        (_FAR_LEFT, _LEFT, _TOKEN),
        (_LEFT, _TOKEN, _RIGHT),
        (_NONE, _LEFT, _FIX_FIRST),
        (_NONE, _FIX_LAST, _RIGHT),
        (_NONE, _FAR_LEFT, _LEFT),
    ]
).T


class Holes(NamedTuple):
    """Stretches of up to two tokens that may be wrong. An empty one may lack a word."""

    starts: np.ndarray
    ends: np.ndarray
    written: np.ndarray  # the filler that is there


def screened_tokens(reading: TokenizedText) -> np.ndarray:
    """The tokens that may be wrong or may follow a missing word."""
    tokens: np.ndarray = (reading.is_word | (reading.symbols == CODE)).nonzero()[0]
    return tokens


class Glance:
    """What the screen sees of a token: the counts around it, and those that its likeliest fix would have."""

    def __init__(self, fillers: Fillers, slips: Slips, counts: NgramCounts) -> None:
        self._fillers = fillers
        self._slips = slips
        self._counts = counts

    def at(self, reading: TokenizedText, tokens: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each of some tokens in order, five symbols and a row of numbers."""
        written = reading.fillers.take(tokens)
        around = reading.symbols.take(tokens + AROUND[:, None])
        fix_ends = self._fix_ends.take(written, 0).T
        rows = np.concatenate([around, fix_ends, np.full_like(around[:1], NO_SYMBOL)]).astype(np.uint64)
        levels = self._counts.levels(triple_keys(*rows.take(_NGRAMS, 0)))
        return around.T, np.concatenate([levels.T, self._priors.take(written, 0)], 1, dtype=np.float32)

    @cached_property
    def _fix_ends(self) -> np.ndarray:
        ends: np.ndarray = self._fillers.ends.take(self._slips.fixes.take(self._slips.likeliest), 0)
        return ends

    @cached_property
    def _priors(self) -> np.ndarray:
        """For each filler, its share of its symbol, and how often it is a slip for its likeliest fix."""
        slips, frequencies = self._slips, self._fillers.log_frequencies
        meant = frequencies.take(slips.fixes.take(slips.likeliest)) + slips.log_rates(slips.likeliest)
        return np.stack([self._fillers.log_shares, np.maximum(meant - frequencies, _LOG_NEVER)], 1)


class TokenScreen:
    """Judges a token by a `Glance`, with a few learned traits in the place of each symbol."""

    def __init__(self, arrays: Arrays, fillers: Fillers, glance: Glance) -> None:
        self.traits = np.asarray(arrays["traits"]).reshape(-1, TRAITS)
        self._perceptron = Perceptron(arrays, "screen")
        self._fillers = fillers
        self._glance = glance

    def holes(self, reading: TokenizedText, judged: np.ndarray) -> Holes | None:
        """The suspect words, the gaps before suspect tokens, and the suspect pairs that would make one word."""
        tokens = screened_tokens(reading)
        tokens = tokens[judged[tokens] | judged[tokens - 1]]  # Every hole holds or follows a judged word.
        if not len(tokens):
            return None
        batches = (
            tokens[first : first + _TOKENS_AT_ONCE] for first in range(0, len(tokens), _TOKENS_AT_ONCE)
        )
        passed = np.concatenate([self._scores(reading, batch) for batch in batches]) > 0
        fillers, numbers = self._fillers, reading.fillers.take(tokens)
        firsts = (judged[tokens] & judged[tokens + 1]).nonzero()[0]
        pairs = fillers.pairs_of(numbers[firsts], reading.fillers.take(tokens[firsts] + 1))
        # The screen cannot see that two words would make one, so a pair that is rare always passes.
        is_join = (pairs > 0) & (passed[firsts, 0] | (fillers.log_frequencies.take(pairs) < _LOG_RARE_PAIR))
        if not (passed.any() or is_join.any()):
            return None
        words, gaps = tokens[passed[:, 0] & (numbers > 0)], tokens[passed[:, 1]]
        words = words[judged[words]]
        follows_anything = (reading.shapes[gaps] == LOWER) & (reading.symbols[gaps - 1] > BREAK)
        gaps = gaps[judged[gaps - 1] | (judged[gaps] & follows_anything)]
        joins = tokens[firsts[is_join]]
        holes = Holes(
            np.concatenate([words, gaps, joins]),
            np.concatenate([words + 1, gaps, joins + 2]),
            np.concatenate([reading.fillers[words], np.full(len(gaps), GAP), pairs[is_join]]),
        )
        return holes if len(holes.starts) else None

    def _scores(self, reading: TokenizedText, tokens: np.ndarray) -> np.ndarray:
        around, numbers = self._glance.at(reading, tokens)
        traits = self.traits.take(around, 0).reshape(len(tokens), -1)
        return self._perceptron(np.concatenate([traits, numbers], 1))
