"""Counts the pairs and triples of symbols, and packs those that several sources use."""

from itertools import pairwise

import numpy as np

from lexicon.build.context.corpus import SymbolCorpus
from spellbayes_lexicon.english.context.ngram_counts import (
    LEVELS_PER_NAT,
    NO_SYMBOL,
    SLOTS,
    locate,
    triple_keys,
)
from spellbayes_lexicon.tables import Arrays

_BUCKETS = 560_000
_DAMPING = 0.7  # of a source's counts, so that one author's habit does not pass for English
_PAIR_PREFERENCE = (
    2.0  # where a bucket is full, a pair is kept before a triple that is up to this much commoner
)


def count_ngrams(corpus: SymbolCorpus) -> Arrays:
    """The arrays of `NgramCounts`."""
    all_keys, all_counts = [], []
    for start, end in pairwise([0, *corpus.source_ends]):
        symbols, fresh = corpus.symbols[start:end], corpus.is_fresh[start:end][1:-1]
        firsts, seconds, thirds = symbols[:-2][fresh], symbols[1:-1][fresh], symbols[2:][fresh]
        both = np.concatenate([triple_keys(firsts, seconds, thirds), triple_keys(NO_SYMBOL, seconds, thirds)])
        keys, counts = np.unique(both, return_counts=True)
        all_keys.append(keys)
        all_counts.append(counts.astype(np.float32) ** _DAMPING)
    keys, which, sources = np.unique(np.concatenate(all_keys), return_inverse=True, return_counts=True)
    shared = sources > 1
    keys, totals = keys[shared], np.bincount(which, np.concatenate(all_counts))[shared]
    buckets, checks = locate(keys, _BUCKETS)
    order = np.lexsort((-totals * np.where(keys >> 32 == NO_SYMBOL, _PAIR_PREFERENCE, 1), buckets))
    buckets, checks, totals = buckets[order], checks[order], totals[order]
    ranks = np.arange(len(buckets)) - buckets.searchsorted(buckets)
    kept = ranks < SLOTS
    levels = np.round(LEVELS_PER_NAT * np.log(totals)).clip(1, 15).astype(np.uint16)
    slots = np.full((_BUCKETS, SLOTS), 0xFFF0, np.uint16)
    slots[buckets[kept], ranks[kept]] = (checks | levels)[kept]
    for level in range(1, 7):
        print(
            f"n-grams of level {level}: {(levels == level).sum():,}, kept {kept[levels == level].mean():.0%}"
        )
    return {"slots": slots.ravel().data}
