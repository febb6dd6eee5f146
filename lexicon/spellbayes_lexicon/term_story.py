"""P(word | it is a name or a term): the story that competes with "it is a typo".

A term may be any string of plausible letters, a compound of known words, or a known word with regular
affixes. Each model is a distribution over strings of its own, and the caller mixes them.
"""

from math import inf, log
from typing import NamedTuple

from spellbayes_lexicon.derivation import derivations
from spellbayes_lexicon.lexicon import Lexicon
from spellbayes_lexicon.tables import STEPS_PER_NAT
from spellbayes_lexicon.words import LONGEST_WORD

LETTER_ORDER = 4
SYMBOLS = 28  # the word's edge, a to z, and anything else
NEVER = 255  # the cost of a word that cannot be that part of a compound

_SYMBOL_OF_BYTE = bytes(byte - 96 if 97 <= byte <= 122 else SYMBOLS - 1 for byte in range(256))
_HISTORIES = SYMBOLS ** (LETTER_ORDER - 1)
_THIRD_PART_COST = -log(0.15) * STEPS_PER_NAT


class Story(NamedTuple):
    """Natural logarithms, -inf where a story does not apply."""

    letters: float
    compound: float
    derivation: float
    parts: tuple[str, ...]  # of the best compound
    stem: str  # of the best derivation


def symbols(word: str) -> bytes:
    """The word and its end, as the letter model numbers them."""
    return word.encode("ascii", "replace").translate(_SYMBOL_OF_BYTE) + b"\0"


class TermStory:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._letter_costs = lexicon.arrays["letter_costs"]
        self._head_costs = lexicon.arrays["head_costs"]
        self._tail_costs = lexicon.arrays["tail_costs"]

    def explain(self, word: str) -> Story:
        word = word.removesuffix("'s")
        if len(word) > LONGEST_WORD:
            return Story(self._letters(word), -inf, -inf, (), "")
        cost, parts = self._cheapest_split(word, may_split_again=True)
        derivation, stem = self._derivation(word)
        return Story(self._letters(word), -cost / STEPS_PER_NAT, derivation, parts, stem)

    def _letters(self, word: str) -> float:
        cost = gram = 0
        for symbol in symbols(word):
            gram = gram % _HISTORIES * SYMBOLS + symbol
            cost += self._letter_costs[gram]
        return -cost / STEPS_PER_NAT

    def _cheapest_split(self, word: str, may_split_again: bool) -> tuple[float, tuple[str, ...]]:
        number = self._lexicon.number
        best: tuple[float, tuple[str, ...]] = inf, ()
        for at in range(len(word) - 1, 0, -1):
            head, tail = word[:at], word[at:]
            head_cost = self._head_costs[number(head)]
            if head_cost == NEVER:
                continue
            tail_cost = self._tail_costs[number(tail)]
            if tail_cost != NEVER:
                best = min(best, (head_cost + tail_cost, (head, tail)))
            elif may_split_again and len(tail) > 4 and not best[1]:
                cost, parts = self._cheapest_split(tail, may_split_again=False)
                if parts:
                    best = min(best, (head_cost + _THIRD_PART_COST + cost, (head, *parts)))
        return best

    def _derivation(self, word: str) -> tuple[float, str]:
        # The words that end compounds, mostly nouns and verbs, are also those that take affixes.
        readings = (
            (log_affixes - self._tail_costs[stem] / STEPS_PER_NAT, self._lexicon.words.at(stem))
            for stem, log_affixes in derivations(word, self._lexicon)
        )
        return max(readings, default=(-inf, ""))
