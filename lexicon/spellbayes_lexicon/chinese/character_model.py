"""The prior: how likely a character is after the three symbols before it.

The shipped model knows everyday and technical Chinese:

    G(c | h) = share(hc) + rest(h) · G(c | h without its first symbol)

The workspace's counts refine it one history after another, from the shortest, by absolute discounting:

    P(c | h) = (count(hc) − D + (D · followers(h) + A) · P(c | shorter h)) / (count(h) + A)

The text under judgement is left out of those counts, or every typo would vouch for itself.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from spellbayes_lexicon.chinese.alphabet import LINE_END, alphabet
from spellbayes_lexicon.chinese.grams import BITS, LAST, ORDER, Keys, keys_by_length
from spellbayes_lexicon.chinese.index import shipped
from spellbayes_lexicon.chinese.usage import Usage
from spellbayes_lexicon.discovery.ngrams import Floats, Integers

MODEL_STEPS_PER_NAT = 3
NEVER = 255  # steps
HISTORY = ORDER - 1

_DISCOUNT = 0.85
_CONFIDENCE = 3.0
_SHORT_TEXT = 2000  # symbols
_FROM_STEPS: Floats = np.exp(-np.arange(NEVER + 1) / MODEL_STEPS_PER_NAT)


class GeneralModel:
    """The shipped 4-gram model of characters."""

    def __init__(self) -> None:
        self.keys = Keys(shipped("model.keys"))
        self._share, self._rest = shipped("model.share"), shipped("model.rest")

    def share(self, rows: Integers) -> Floats:
        return _FROM_STEPS.take(self._share[rows])

    def probabilities(self, keys: list[Integers]) -> Floats:
        """G for each symbol but the first three of some windows, given as `keys_by_length`."""
        rows = [self.keys.rows(level) for level in keys]
        probability = self.share(rows[0][:, HISTORY:]) + 1e-8
        for n in range(1, ORDER):
            rest = _FROM_STEPS[self._rest[rows[n - 1][:, HISTORY - n : -1]]]
            probability = self.share(rows[n][:, HISTORY - n :]) + rest * probability
        return probability


@cache
def general_model() -> GeneralModel:
    return GeneralModel()


class WindowFluency(NamedTuple):
    """The log probability of each symbol of some windows but the first three. From a line's end on, it is 0."""

    general: Floats
    local: Floats  # with the workspace's counts


def fluency(windows: Integers, written: Integers, usage: Usage) -> WindowFluency:
    """`written` holds what the text has in the place of each window."""
    keys = keys_by_length(windows)
    rows = [usage.keys.rows(level) for level in keys]
    own = [
        (a[:, :, None] == b[:, None]).sum(axis=2) for a, b in zip(keys, keys_by_length(written), strict=True)
    ]
    counts = [np.maximum(usage.count[row] - times, 0) for row, times in zip(rows, own, strict=True)]

    # The shipped model knows the history, so it always keeps half against the workspace's single characters.
    trust = usage.total + 2 * _SHORT_TEXT
    general = general_model().probabilities(keys)
    probability = (counts[0][:, HISTORY:] + trust * general) / (usage.total + trust)
    for n in range(1, ORDER):
        history = counts[n - 1][:, HISTORY - n : -1]
        followers = np.minimum(usage.followers[rows[n - 1][:, HISTORY - n : -1]], history)
        seen = np.maximum(counts[n][:, HISTORY - n :] - _DISCOUNT, 0)
        probability = (seen + (_DISCOUNT * followers + _CONFIDENCE) * probability) / (history + _CONFIDENCE)

    in_line = np.logical_and.accumulate(windows[:, HISTORY:] != LINE_END, axis=1)
    return WindowFluency(np.log(general) * in_line, np.log(probability) * in_line)


def word_log_probability(word: str, usage: Usage) -> float:
    """Of its characters, with nothing known of what comes before."""
    window = np.concatenate([[LINE_END] * HISTORY, alphabet().symbols(word)])[None]
    return float(fluency(window, np.zeros_like(window), usage).local.sum())


def log_probabilities_after(context: str, words: Integers) -> Floats:
    """In general, of the words with these keys, after up to three characters."""
    symbols = words[:, None] >> BITS * np.arange(ORDER - 1, -1, -1) & LAST
    symbols = np.take_along_axis(symbols, np.argsort(symbols == 0, axis=1, kind="stable"), axis=1)
    history = np.tile(alphabet().symbols(context.rjust(HISTORY, "\n")), (len(words), 1))
    probabilities = general_model().probabilities(keys_by_length(np.hstack([history, symbols])))
    total: Floats = np.log(probabilities).sum(axis=1, where=symbols > 0)
    return total
