"""Estimates and prunes the character 4-gram model.

    P(c | h) = share(hc) + rest(h) · P(c | h without its first symbol)

`share` is a discounted count over the count of the history, and `rest` is what the shares leave. An
n-gram is kept if its count times the log of what it adds to the shorter history is large enough.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spellbayes_lexicon.chinese.character_model import MODEL_STEPS_PER_NAT
from spellbayes_lexicon.chinese.grams import BITS, LAST, ORDER, Keys, sums
from spellbayes_lexicon.chinese.index import ChineseArrays
from spellbayes_lexicon.chinese.usage import count_grams
from spellbayes_lexicon.discovery.ngrams import Flags, Floats, Integers

_DISCOUNT = 0.8
_LEAST_GAIN = (0.0, 2.0, 9.0, 12.0)  # by length
# As in Kneser-Ney smoothing, a short n-gram matters less where longer ones account for its uses.
_EXPLAINED = 0.8


class _Counts(NamedTuple):
    keys: Integers
    seen: Floats
    discounted: Floats
    prefix: Integers  # an index into the level below
    suffix: Integers


def estimate(corpora: list[tuple[Integers, float]]) -> ChineseArrays:
    """The arrays of the model, from sequences of symbols and the weight of each."""
    levels = _count(corpora)
    kept = _worth_keeping(levels)
    arrays: ChineseArrays = {}
    explained: Floats = np.zeros(len(levels[-1].keys))
    for length in range(ORDER, 0, -1):
        level, keep = levels[length - 1], kept[length - 1]
        parents = kept[length - 2] if length > 1 else np.ones(1, np.bool_)
        left_over = 1 - _EXPLAINED * explained / level.seen
        total = sums(level.prefix, level.seen * left_over, len(parents))
        prefix = level.prefix[keep]
        share = (level.discounted * left_over)[keep] / total[prefix]
        explained = sums(level.suffix[keep], level.discounted[keep], len(parents))

        # Sorted keys are a tree: each history's number of children, and the steps between their symbols.
        symbol = level.keys[keep] & LAST
        step = np.diff(symbol, prepend=0)
        is_first = np.diff(prefix, prepend=-1) > 0
        step[is_first] = symbol[is_first]
        arrays[f"children{length}"] = _planes(np.bincount(prefix, minlength=len(parents))[parents])
        arrays[f"steps{length}"] = _planes(step)
        arrays[f"share{length}"] = _quantise(share)
        arrays[f"rest{length}"] = _quantise(1 - sums(prefix, share, len(parents))[parents])
    return arrays


def _count(corpora: list[tuple[Integers, float]]) -> list[_Counts]:
    levels: list[_Counts] = []
    weights = [weight for _, weight in corpora]
    for length, parts in enumerate(zip(*(count_grams(symbols) for symbols, _ in corpora), strict=True)):
        keys, index = np.unique(np.concatenate([keys for keys, _ in parts]), return_inverse=True)
        counts = np.concatenate([counts for _, counts in parts])
        weight = np.repeat(weights, [len(counts) for _, counts in parts])
        shorter = Keys.of(levels[-1].keys if levels else keys[:0])
        prefix, suffix = (
            np.maximum(shorter.rows(part) - 1, 0) for part in (keys >> BITS, keys & (1 << BITS * length) - 1)
        )
        count, discounted = (sums(index, weight * (counts - less)) for less in (0, _DISCOUNT))
        levels.append(_Counts(keys, count, discounted, prefix, suffix))
    return levels


def _worth_keeping(levels: list[_Counts]) -> list[Flags]:
    kept = [np.ones(len(levels[0].keys), np.bool_)]
    shorter = levels[0].seen / levels[0].seen.sum()
    for level, least_gain in zip(levels[1:], _LEAST_GAIN[1:], strict=True):
        total = sums(level.prefix, level.seen)[level.prefix]
        rest = 1 - sums(level.prefix, level.discounted)[level.prefix] / total
        probability = level.discounted / total + rest * shorter[level.suffix]
        gain = level.discounted * np.log(probability / shorter[level.suffix] + 0.5)
        kept.append(gain > least_gain)
        shorter = probability
    for length in range(ORDER - 1, 0, -1):
        kept[length - 1][levels[length].prefix[kept[length]]] = True
    return kept


def _quantise(probability: Floats) -> NDArray[np.uint8]:
    return np.asarray(np.rint(-MODEL_STEPS_PER_NAT * np.log(np.maximum(probability, 1e-12))), np.uint8)


def _planes(numbers: Integers) -> NDArray[np.uint8]:
    """High and low bytes compress better apart."""
    return np.stack([numbers >> 8, numbers & 0xFF]).astype(np.uint8)
