from collections import Counter, defaultdict
from math import log10, prod

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spellbayes_lexicon.discovery.ngrams import EDGE, count_ngrams

SYMBOLS = 5
texts = st.lists(st.lists(st.sampled_from([EDGE, 1, 1, 1, 2, 2, 3, 4]), max_size=40), max_size=4)


def entropy(neighbours):
    counts = [*Counter(n for n in neighbours if n != EDGE).values(), *[1] * neighbours.count(EDGE)]
    return -sum(count / len(neighbours) * log10(count / len(neighbours)) for count in counts)


def brute_force(texts, length):
    """Each n-gram's count, files, PMI and entropies, straight from the formulas."""
    seen = defaultdict(list)
    for number, text in enumerate(texts):
        padded = [EDGE, *text, EDGE]
        for at in range(1, len(padded) - length):
            if EDGE not in (gram := tuple(padded[at : at + length])):
                seen[gram].append((number, padded[at - 1], padded[at + length]))
    singles = Counter(symbol for text in texts for symbol in text if symbol != EDGE)
    total = sum(map(len, seen.values()))
    result = {}
    for gram, uses in seen.items():
        files, left, right = zip(*uses, strict=True)
        by_chance = prod(singles[symbol] / singles.total() for symbol in gram)
        pmi = log10(len(uses) / total / by_chance) / length
        if length == 1 or len(uses) > 1:
            result[gram] = (len(uses), len(set(files)), pmi, entropy(left), entropy(right))
    return result


def joined(texts):
    symbols = np.array([symbol for text in texts for symbol in (*text, EDGE)][:-1], np.int32)
    return symbols, np.cumsum([0] + [len(text) + 1 for text in texts[:-1]])


@settings(derandomize=True, max_examples=300, deadline=None)
@given(texts, st.none() | st.lists(st.booleans(), min_size=SYMBOLS, max_size=SYMBOLS))
def test_statistics_match_the_formulas(texts, focus):
    symbols, starts = joined(texts)
    levels = count_ngrams(symbols, starts, 5, None if focus is None else np.array(focus))
    assert len(levels) == 5
    for length, level in enumerate(levels, 1):
        expected = {
            gram: figures
            for gram, figures in brute_force(texts, length).items()
            if focus is None or any(focus[symbol] for symbol in gram)
        }
        grams = [tuple(symbols[at : at + length].tolist()) for at in level.first]
        assert sorted(grams) == sorted(expected)
        columns = level.count, level.files, level.pmi, level.left_entropy, level.right_entropy
        for gram, *figures in zip(grams, *columns, strict=True):
            assert figures == pytest.approx(expected[gram], abs=1e-9)


@settings(derandomize=True, deadline=None)
@given(texts)
def test_offsets_list_every_occurrence_in_order(texts):
    symbols, starts = joined(texts)
    for length, level in enumerate(count_ngrams(symbols, starts, 3), 1):
        windows = [symbols[at : at + length].tolist() for at in range(len(symbols))]
        uses = [[at for at, window in enumerate(windows) if window == windows[f]] for f in level.first]
        assert level.offsets.tolist() == [at for offsets in uses for at in offsets]
        assert level.first.tolist() == [offsets[0] for offsets in uses]
        assert level.total(level.offsets.astype(float)).tolist() == [sum(offsets) for offsets in uses]
