"""The repeated n-grams that have the shape of a term, and what the text says about each.

The engine finds what repeats. Dividing the same text into general words then rules out fragments, whose
edges fall inside words, and phrases, which hold a word of grammar such as 的 or 和.
"""

from typing import NamedTuple

import numpy as np

from spellbayes_lexicon.chinese.alphabet import alphabet
from spellbayes_lexicon.chinese.corpus import Corpus
from spellbayes_lexicon.chinese.grammar import Role, roles
from spellbayes_lexicon.chinese.vocabulary import vocabulary
from spellbayes_lexicon.discovery.ngrams import EDGE, Flags, Floats, Integers, Level, count_ngrams

_LONGEST = 8
_LEAST_AGREEMENT = 0.2
_DETERMINERS = "的个些种该此"


class Phrases(NamedTuple):
    """Parallel arrays."""

    first: Integers
    length: Integers
    uses: Integers
    files: Integers
    pmi: Floats
    left_entropy: Floats
    right_entropy: Floats
    agreement: Floats  # the share of its uses that start and end between words
    alone: Floats  # its uses with grammar or an edge on both sides
    split_pmi: Floats  # in nats, where it holds together least
    loyalty: Floats  # log of the least share that it has of the uses of the rarer part, over its splits
    word_cost: Floats  # −log P if it is one general word, else infinite
    words: Integers
    first_role: Integers
    last_role: Integers
    last_size: Integers
    has_marginal: Flags
    starts_nouns: Floats  # how often its first word follows a determiner, anywhere
    ends_open: Floats  # how often its last word starts a phrase, anywhere

    @property
    def freedom(self) -> Floats:
        return np.minimum(self.left_entropy, self.right_entropy)


def find_phrases(corpus: Corpus) -> Phrases:
    levels = count_ngrams(corpus.symbols, corpus.text_starts, _LONGEST)
    reader = _Reader(corpus, levels)
    parts = [reader.describe(level, length) for length, level in enumerate(levels[1:], 2)]
    return Phrases._make(np.concatenate(column) for column in zip(*parts, strict=True))


class _Reader:
    def __init__(self, corpus: Corpus, levels: list[Level]) -> None:
        self._words = words = vocabulary().segment(corpus.plain)
        self._total = int(levels[0].count.sum())
        self._role = roles()[words.row].astype(np.int64)
        self._is_start = np.diff(words.at, prepend=-1) > 0
        is_break = (self._role >= Role.MARGINAL) | (corpus.symbols[words.start] == EDGE)
        self._is_break = is_break[words.at]
        self._glue_before = np.append(0, np.cumsum(self._role == Role.GLUE))
        self._marginal_before = np.append(0, np.cumsum(self._role == Role.MARGINAL))
        is_determiner = np.isin(corpus.plain[words.start - 1], alphabet().symbols(_DETERMINERS), kind="table")
        self._after_determiner = self._share_by_word(is_determiner)
        self._after_break = self._share_by_word(np.roll(is_break, 1))
        # For each length, the count of the n-gram that starts at each place.
        self._counts = np.ones((_LONGEST - 1, len(corpus.symbols)), np.int32)
        for counts, level in zip(self._counts, levels[:-1], strict=True):
            counts[level.offsets] = np.repeat(level.count, level.count)

    def describe(self, level: Level, length: int) -> Phrases:
        words, role = self._words, self._role
        agrees = self._is_start[level.offsets] & self._is_start[level.offsets + length]
        agreement = level.total(agrees) / level.count
        # Its words are those of its last use that agrees with them.
        at = np.maximum.reduceat(level.offsets * agrees, np.cumsum(level.count) - level.count)
        first, last = words.at[at], words.at[at + length - 1]
        kept = np.flatnonzero(
            (agreement >= _LEAST_AGREEMENT)
            & (self._glue_before[first] == self._glue_before[last + 1])
            & (role[first] != Role.ENDING)
            & (role[last] != Role.PREFIX)
        )
        at, first, last, uses = at[kept], first[kept], last[kept], level.count[kept]

        left = np.array([self._counts[size - 1, at] for size in range(1, length)], np.float64)
        right = np.array(
            [self._counts[length - size - 1, at + size] for size in range(1, length)], np.float64
        )
        return Phrases(
            first=level.first[kept],
            length=np.full(len(kept), length),
            uses=uses,
            files=level.files[kept],
            pmi=level.pmi[kept],
            left_entropy=level.left_entropy[kept],
            right_entropy=level.right_entropy[kept],
            agreement=agreement[kept],
            alone=level.total(self._is_break[level.offsets - 1] & self._is_break[level.offsets + length])[
                kept
            ],
            split_pmi=np.log(uses * self._total / (left * right).max(axis=0)),
            loyalty=np.log(uses / np.minimum(left, right).max(axis=0)),
            word_cost=np.where(first == last, words.cost[first], np.inf),
            words=last - first + 1,
            first_role=role[first],
            last_role=role[last],
            last_size=words.size[last],
            has_marginal=self._marginal_before[first] < self._marginal_before[last + 1],
            starts_nouns=self._after_determiner[words.row[first]],
            ends_open=self._after_break[words.row[last]],
        )

    def _share_by_word(self, happens: Flags) -> Floats:
        """By row of the vocabulary, drawn towards the mean for a word with few uses."""
        rows = self._words.row
        return (np.bincount(rows, happens) + float(happens.mean())) / (np.bincount(rows) + 1)
