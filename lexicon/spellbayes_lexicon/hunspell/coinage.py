"""How likely a word is that the frequency list lacks: it may be a compound, or another form of a listed word."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import takewhile
from math import inf
from typing import NamedTuple

from rapidfuzz.distance import Prefix

from spellbayes_lexicon.hunspell.frequent_words import FrequentWords
from spellbayes_lexicon.hunspell.letter_model import LetterModel

LONGEST_ENDING = 3
SHORTEST_STEM = 4
_SHORTEST_PART = 3
_LOG_A_LINK = -2.0
"""For a letter between two parts, as in Arbeit-s-speicher."""
_LOG_AN_ENDING_LETTER = -1.0
_MOST_RELATIVES = 200


class Coinage(NamedTuple):
    """ln P(word) under each way to make one up; -inf where a way does not apply."""

    letters: float
    compound: float
    inflection: float


def coinage_of(word: str, frequent: FrequentWords, letters: LetterModel) -> Coinage:
    word = word.casefold()
    return Coinage(
        letters.log_probability(word), _compound(word, frequent), _inflection(word, frequent, letters)
    )


def forms_of(word: str, in_order: Sequence[str]) -> list[str]:
    """The other words of a sorted list that may be forms of this one: the same but for a short ending."""
    stem = word[: max(len(word) - LONGEST_ENDING, SHORTEST_STEM - (len(word) <= SHORTEST_STEM + 1))]
    first = bisect_left(in_order, stem)
    alike = takewhile(lambda other: other.startswith(stem), in_order[first : first + _MOST_RELATIVES])
    return [
        other
        for other in alike
        if other != word and len(other) <= Prefix.similarity(word, other) + LONGEST_ENDING
    ]


def _compound(word: str, frequent: FrequentWords) -> float:
    """Its likeliest reading as two or more listed words."""
    best = {0: 0.0}
    for start in range(len(word) - _SHORTEST_PART + 1):
        linked = (
            best.get(start - 1, -inf) + _LOG_A_LINK if start > 1 and word[start - 1] in "sneоеο" else -inf
        )
        if (before := max(best.get(start, -inf), linked)) == -inf:
            continue
        for end, log_frequency in frequent.beginnings(word, start, _SHORTEST_PART):
            if (start, end) != (0, len(word)):
                best[end] = max(best.get(end, -inf), before + log_frequency)
    return best.get(len(word), -inf) if word else -inf


def _inflection(word: str, frequent: FrequentWords, letters: LetterModel) -> float:
    """The frequency of the commonest other word with the same stem, times the probability of this one's ending."""
    best = -inf
    for cut in range(len(word) - 1, max(len(word) - LONGEST_ENDING - 2, SHORTEST_STEM - 1), -1):
        numbers = frequent.starting_with(word[:cut])[:_MOST_RELATIVES]
        longest = cut + LONGEST_ENDING + 1
        if forms := [
            at for at in numbers if len(frequent.words[at]) <= longest and frequent.words[at] != word
        ]:
            ending = letters.log_probability(word, cut) + _LOG_AN_ENDING_LETTER * (len(word) - cut)
            best = max(best, float(frequent.log_frequencies[forms].max()) + ending)
    return best
