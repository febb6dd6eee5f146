"""The signs that tell a term from a frequent phrase, beside the plain score of PMI times boundary entropy."""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spellbayes_lexicon.chinese.general_words import general_words
from spellbayes_lexicon.chinese.grammar import TermPart
from spellbayes_lexicon.chinese.index import ChineseArrays, load
from spellbayes_lexicon.chinese.phrases import Phrases
from spellbayes_lexicon.chinese.regression import SignColumns
from spellbayes_lexicon.discovery.ngrams import Flags, Floats, Integers

TERM_MODEL = "zh-terms"
LOOSE = "not_seen_alone"
TENTHS = 10
_BOOK = 250_000  # characters
_LEAST_USES = 3
# A neighbour that goes with most uses is part of the term, unless it is grammar. Two of three may be chance.
_LEAST_FREEDOM, _LEAST_FREEDOM_OF_THREE = 0.3, 0.27


class ManualTerms(NamedTuple):
    """The terms of some technical manuals. Row 0 stands for every other phrase."""

    row_of: dict[str, int]
    manuals: NDArray[np.uint8]  # how many use it
    plain_score: NDArray[np.int8]  # there, in tenths

    @classmethod
    def of(cls, data: ChineseArrays) -> "ManualTerms":
        terms = data["terms"].tobytes().decode().split()
        columns = (np.pad(data[name], (1, 0)) for name in ("manuals", "plain_score"))
        return cls(dict(zip(terms, range(1, len(terms) + 1), strict=True)), *columns)

    def rows(self, spellings: Sequence[str]) -> Integers:
        return np.array([self.row_of.get(spelling, 0) for spelling in spellings], np.int64)


@cache
def manual_terms() -> ManualTerms:
    return ManualTerms.of(load("terms"))


def plain_scores(phrases: Phrases) -> Floats:
    """The logarithm of PMI times boundary entropy, kept finite."""
    return np.log(np.maximum(phrases.pmi * phrases.freedom, 0) + 0.2)


def term_signs(phrases: Phrases, size: int, known: ManualTerms, rows: Integers) -> SignColumns:
    """`size` is that of the texts in characters, and `rows` are those of the phrases in `known`."""
    is_compound, ones = phrases.words > 1, np.ones(len(rows))
    compounds = general_words().compounds[phrases.last_word] * (phrases.last_size > 1)
    first, last = phrases.first_part, phrases.last_part
    return {
        "bias": ones,
        "plain_score": plain_scores(phrases),
        "pmi": phrases.pmi,
        "right_entropy": phrases.right_entropy,
        "agreement": phrases.agreement,
        "manuals": np.log1p(known.manuals[rows], dtype=np.float64),
        "plain_score_in_manuals": known.plain_score[rows] / TENTHS,
        LOOSE: ~_stands_alone(phrases, known.manuals[rows]),
        "glossed": phrases.glossed > 0,
        "as_noun": phrases.as_noun > 0,
        "words": np.maximum(phrases.words, 2),
        "usual_head": np.log1p(compounds, dtype=np.float64),
        "starts_with_verb": phrases.starts_with_verb,
        "starts_with_prefix": is_compound & (first == TermPart.PREFIX),
        "starts_with_modifier": is_compound & (first == TermPart.MODIFIER),
        "ends_with_suffix": is_compound & ((last == TermPart.SUFFIX) | (last == TermPart.ENDING)),
        "ends_with_modifier": is_compound & ((last == TermPart.MODIFIER) | (last == TermPart.MARGINAL)),
        "ends_open": is_compound * phrases.ends_open,
        "has_marginal": phrases.has_marginal,
        # A few uses mean more in a short text.
        "shortness": ones * math.log(_BOOK / size),
    }


def _stands_alone(phrases: Phrases, manuals: NDArray[np.uint8]) -> Flags:
    is_free = phrases.freedom >= np.where(phrases.uses == 3, _LEAST_FREEDOM_OF_THREE, _LEAST_FREEDOM)
    is_free |= 3 * phrases.alone >= 2 * phrases.uses
    is_free &= phrases.alone + phrases.as_noun > 0
    is_free |= (manuals > 1) & (phrases.freedom > 0)  # it stands alone there
    stands_alone: Flags = is_free & (phrases.uses >= _LEAST_USES)
    return stands_alone
