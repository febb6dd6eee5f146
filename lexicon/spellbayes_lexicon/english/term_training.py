"""Learns the letter and compound models of `term_models` from a vocabulary's terms."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from spellbayes_lexicon.english.marks import NAME
from spellbayes_lexicon.english.term_models import LETTER_ORDER, SYMBOLS, symbols
from spellbayes_lexicon.english.word_data import WordRecord
from spellbayes_lexicon.packing import costs
from spellbayes_lexicon.tables import Arrays

_DISCOUNT = 0.85
_ROUNDS = 4
_UNSEEN_PART_SHARE = 0.2
_LEAST_PART_FREQUENCY = 2e-8
# As the end of a compound, these would excuse `commited` and `reasonible`.
_SUFFIXES = frozenset(
    "s es d ed ing ly er ers able ible ion ions ment ness al ful ity ies ent ant ance".split()
)


def letter_model(examples: Sequence[str]) -> Arrays:
    """P(symbol | those before it) for every n-gram, interpolated with absolute discounting."""
    padding = bytes(LETTER_ORDER - 1)
    text = np.frombuffer(padding + b"".join(padding + symbols(word) for word in examples) + b"\0", np.uint8)
    grams = np.lib.stride_tricks.sliding_window_view(text, LETTER_ORDER)
    counts = np.zeros((SYMBOLS,) * LETTER_ORDER)
    np.add.at(counts, tuple(grams[grams[:, -2:].any(axis=1) | ~grams.any(axis=1)].T), 1)
    counts[(0,) * LETTER_ORDER] = 0  # padding, not an empty word
    return {"letter_costs": costs(_interpolated(counts))}


def _interpolated(counts: NDArray[np.float64]) -> NDArray[np.float64]:
    # Kneser and Ney: a shorter history counts in how many longer ones it was seen.
    shorter = _interpolated(np.minimum(counts, 1).sum(axis=0)) if counts.ndim > 1 else 1 / SYMBOLS
    kept = np.maximum(counts - _DISCOUNT, 0)
    totals = counts.sum(axis=-1, keepdims=True) + 1
    probabilities: NDArray[np.float64] = (
        kept + (totals - kept.sum(axis=-1, keepdims=True)) * shorter
    ) / totals
    return probabilities


def compound_model(words: Sequence[str], entries: Sequence[WordRecord], terms: Sequence[str]) -> Arrays:
    """P(word | it starts a compound) and P(word | it ends one), by expectation maximisation."""
    numbers = {word: number for number, word in enumerate(words)}
    splits = [
        (example, numbers[term[:at]], numbers[term[at:]])
        for example, term in enumerate(terms)
        if len(term) > 4
        for at in range(1, len(term))
        if term[:at] in numbers and term[at:] in numbers
    ]
    examples, heads, tails = np.array(splits, np.intp).reshape(-1, 3).T
    # Before any evidence, common words are likelier parts, though "the" is no likelier than "buffer".
    frequencies = np.array([entry.frequency / (10 if entry.marks & NAME else 1) for entry in entries])
    head_base = np.minimum(frequencies, 1e-4) ** 0.7 * (frequencies > _LEAST_PART_FREQUENCY)
    head_base /= head_base.sum() or 1
    tail_base = head_base * [word not in _SUFFIXES for word in words]
    # A term that splits no better than random letters would is no compound.
    by_chance = np.array([14.0 ** -(len(term) + 1) for term in terms])
    head, tail = head_base, tail_base
    for _ in range(_ROUNDS):
        joint = head[heads] * tail[tails]
        shares = joint / (np.bincount(examples, joint, len(terms)) + by_chance)[examples]
        head, tail = _reestimated(heads, shares, head_base), _reestimated(tails, shares, tail_base)
    return {"head_costs": costs(head), "tail_costs": costs(tail)}


def _reestimated(
    parts: NDArray[np.intp], shares: NDArray[np.float64], base: NDArray[np.float64]
) -> NDArray[np.float64]:
    counts = np.maximum(np.bincount(parts, shares, len(base)) - _DISCOUNT, 0)
    unseen = _UNSEEN_PART_SHARE * counts.sum() + 1
    probabilities: NDArray[np.float64] = (counts + unseen * base) / (counts.sum() + unseen)
    return probabilities
