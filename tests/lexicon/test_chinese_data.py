import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spellbayes_lexicon.chinese import usage
from spellbayes_lexicon.chinese.alphabet import LINE_END, alphabet
from spellbayes_lexicon.chinese.character_model import general_model
from spellbayes_lexicon.chinese.general_words import general_words
from spellbayes_lexicon.chinese.grams import Keys, keys_by_length
from spellbayes_lexicon.chinese.usage import Usage


@pytest.mark.parametrize("size", [0, 1, 300, 120_000])
@pytest.mark.parametrize("queries", [10, 150_000])
def test_keys_are_found_by_bisection_and_by_hash(size, queries):
    random = np.random.default_rng(size)
    present = np.unique(random.integers(1, 1 << 52, size))
    wanted = random.choice(np.append(present, random.integers(1, 1 << 52, size + 1)), queries)
    row_of = {key: row for row, key in enumerate(present.tolist(), 1)}
    assert Keys.of(present).rows(wanted).tolist() == [row_of.get(key, 0) for key in wanted.tolist()]


@pytest.mark.parametrize("history", ["配置文", "我们的", "鸢尾蝶", "，如果"])
def test_the_shipped_model_is_a_distribution(history):
    following = np.arange(LINE_END + 1, len(alphabet()))
    windows = np.column_stack([np.tile(alphabet().symbols(history), (len(following), 1)), following])
    # Its probabilities are rounded to a third of a nat.
    assert general_model().probabilities(keys_by_length(windows)).sum() == pytest.approx(1, abs=0.2)


def least_cost(text):
    words = general_words()
    best = [0.0]
    for end in range(1, len(text) + 1):
        costs = {start: words.cost[words.row(alphabet().symbols(text[start:end]))] for start in range(end)}
        best.append(min(best[start] + cost for start, cost in costs.items()))
    return best[-1]


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.text("研究生命起源的中国人民", min_size=1, max_size=9), min_size=1, max_size=3))
def test_the_division_into_words_is_the_likeliest(runs):
    symbols = alphabet().symbols("，".join(runs))
    words = general_words().segment(symbols)
    assert words.size.sum() == len(symbols)
    assert words.cost[words.row > 0].sum() == pytest.approx(sum(map(least_cost, runs)))


def test_usage_counts_within_lines_and_keeps_the_commonest_past_its_limit(monkeypatch):
    texts = ["卷积层，卷积层。卷积\n层", "甲乙丙丁卷积层"]
    assert [Usage.of(texts).uses(word) for word in ("卷积", "卷积层", "甲乙丙丁卷", "层甲")] == [4, 3, 1, 0]
    monkeypatch.setattr(usage, "_MOST_GRAMS", 4)
    assert [Usage.of(texts).uses(word) for word in ("卷积", "卷积层", "甲乙")] == [4, 3, 0]
