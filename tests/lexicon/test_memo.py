import random

import pytest

from spellbayes_lexicon import memo


@pytest.mark.parametrize(("most", "ceiling"), [(10, 50), (50, 10)])
def test_a_memo_is_right_and_stays_within_the_lower_limit(monkeypatch, most, ceiling):
    monkeypatch.setattr(memo._Memo, "ceiling", memo._Memo.ceiling)  # To put it back afterwards.
    square = memo.memoized(lambda number: number * number, most)
    memo.limit_memos(ceiling)
    sizes = set()
    for number in random.Random(0).choices(range(100), k=1000):
        assert square(number) == number * number
        sizes.add(len(square.__self__))
    assert max(sizes) == 10
