"""The three models of an English term, which `term_story` describes."""

from math import inf, log

from spellbayes_lexicon.english.derivation import derivations
from spellbayes_lexicon.english.word_index import WordIndex
from spellbayes_lexicon.tables import STEPS_PER_NAT

LETTER_ORDER = 4
SYMBOLS = 28  # the word's edge, a to z, and anything else
NEVER = 255  # the cost of a word that cannot be that part of a compound

_SYMBOL_OF_BYTE = bytes(byte - 96 if 97 <= byte <= 122 else SYMBOLS - 1 for byte in range(256))
_HISTORIES = SYMBOLS ** (LETTER_ORDER - 1)
_THIRD_PART_COST = -log(0.15) * STEPS_PER_NAT


def symbols(word: str) -> bytes:
    """The word and its end, as the letter model numbers them."""
    return word.encode("ascii", "replace").translate(_SYMBOL_OF_BYTE) + b"\0"


class TermModels:
    """Each method gives ln P(word) under one model."""

    def __init__(self, lexicon: WordIndex) -> None:
        self._lexicon = lexicon
        self._letter_costs = lexicon.arrays["letter_costs"]
        self._head_costs = lexicon.arrays["head_costs"]
        self._tail_costs = lexicon.arrays["tail_costs"]

    def letters(self, word: str) -> float:
        cost = gram = 0
        for symbol in symbols(word):
            gram = gram % _HISTORIES * SYMBOLS + symbol
            cost += self._letter_costs[gram]
        return -cost / STEPS_PER_NAT

    def compound(self, word: str) -> tuple[float, tuple[str, ...]]:
        """Also the parts."""
        cost, parts = self._cheapest_split(word, may_split_again=True)
        return -cost / STEPS_PER_NAT, parts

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

    def derivation(self, word: str) -> tuple[float, str]:
        """Also the stem."""
        # The words that end compounds, mostly nouns and verbs, are also those that take affixes.
        readings = (
            (log_affixes - self._tail_costs[stem] / STEPS_PER_NAT, self._lexicon.words.at(stem))
            for stem, log_affixes in derivations(word, self._lexicon)
        )
        return max(readings, default=(-inf, ""))
