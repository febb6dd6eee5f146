"""Places where a listed word may be meant: one of the user's words, or the fix of a usual slip.

The models may know nothing of such a word, so being listed adds to its odds, up to a ceiling.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from spellbayes_lexicon.chinese.alphabet import alphabet
from spellbayes_lexicon.chinese.character_model import word_log_probability
from spellbayes_lexicon.chinese.general_words import general_words
from spellbayes_lexicon.chinese.grammar import has_glue
from spellbayes_lexicon.chinese.grams import key_of
from spellbayes_lexicon.chinese.index import shipped
from spellbayes_lexicon.chinese.replacements import SlipKind
from spellbayes_lexicon.chinese.sound_index import SoundMatch, slips
from spellbayes_lexicon.chinese.usage import Usage
from spellbayes_lexicon.chinese.usual_slips import find_usual_slips
from spellbayes_lexicon.discovery.ngrams import Integers

DOUBTFUL = 0.65
"""The most that a probability can be when the text may well be as its writer wants it. It does not fail `check`."""
_SURE = 0.95
_SAME_SOUND, _NEAR_SOUND = -3.0, -6.0  # the channel, for each character
_WORD_LOG_PROBABILITY = -8.0  # what the user's word deserves at least
_MOST_SUPPORT = 13.0
_LEAST_SUPPORT = 2.5  # of a longer word, whose slip the signs take for general words: `卷基层` holds 基层
_OUTNUMBERED = 5  # times
_A_FEW = 4  # uses
_UNMISTAKABLE = 4  # characters
_AGAINST_HABIT = 7.5
_COMMON_WORD_COST, _ANY_WORD_COST = 12.0, 20.0
# The support and the ceiling of a usual slip, by how often it is one.
_ALWAYS_WRONG, _MOSTLY_WRONG = (50.0, _SURE), (5.5, DOUBTFUL)


class Hunch(NamedTuple):
    """A listed word that the text may mean. Offsets are into the text."""

    start: int
    end: int
    at: int  # of the first wrong character
    size: int
    meant: int  # the key of the right ones
    kind: SlipKind
    channel: float
    support: float  # what being listed adds to the log odds
    ceiling: float  # the probability beyond which it adds nothing

    @property
    def is_sure(self) -> bool:
        return self.ceiling > DOUBTFUL


def listed_slips(text: str, symbols: Integers, offsets: Integers) -> Iterator[Hunch]:
    """The usual slips, unless a neighbour claims one of their characters: `自己经常` holds no `己经`."""
    for first, row in find_usual_slips(symbols):
        start = int(offsets[first])
        end = start + len(row.slip)
        most_cost = _ANY_WORD_COST if row.is_always_wrong else _COMMON_WORD_COST
        sides = (start, row.before), (end, row.after)
        if not any(_joins(text, edge, most_cost) for edge, side in sides if not side.wanted):
            wrong = slips(row.slip, row.word)
            place = start, end, start + wrong[0], len(wrong)
            kind = row.kind if len(wrong) == 1 else SlipKind.WORD
            support = _ALWAYS_WRONG if row.is_always_wrong else _MOSTLY_WRONG
            yield Hunch(*place, key_of(alphabet().symbols(row.word)[wrong]), kind, 0.0, *support)


class SlippedWords:
    """Makes corrections of the user's words, where a text has one with a slip in it."""

    def __init__(self, usage: Usage) -> None:
        self._usage = usage
        self._support = lru_cache(maxsize=4096)(self._find_support)

    def hunches(self, text: str, matches: Iterable[SoundMatch]) -> Iterator[Hunch]:
        """For the matches with one slip, or two side by side."""
        for start, word, wrong in matches:
            if wrong and wrong[-1] - wrong[0] < 2:
                end = start + len(word)
                meant, written = (alphabet().symbols(each)[wrong] for each in (word, text[start:end]))
                is_same = shipped("syllable")[meant] == shipped("syllable")[written]
                channel = float(np.where(is_same, _SAME_SOUND, _NEAR_SOUND).sum())
                is_shared = wrong[0] == 0 and _joins(text, start, _COMMON_WORD_COST)
                is_shared |= start + wrong[-1] == end - 1 and _joins(text, end, _COMMON_WORD_COST)
                support = 0.0 if is_shared else self._support(text[start:end], word)
                place = start, end, start + wrong[0], len(wrong)
                yield Hunch(*place, key_of(meant), SlipKind.SOUND, channel, support, DOUBTFUL)

    def _find_support(self, written: str, word: str) -> float:
        """What the character model fails to give the word, or wrongly gives a slip for being repeated."""
        missing = max(_WORD_LOG_PROBABILITY - word_log_probability(word, self._usage), 0)
        if len(word) < _UNMISTAKABLE and has_glue(written[0] + written[-1]):
            return min(missing, _MOST_SUPPORT)  # 卷积和 is two words, not 卷积核
        uses, right_uses = self._usage.uses(written), self._usage.uses(word)
        is_few = uses <= _A_FEW and len(word) > 2 and not general_words().row(alphabet().symbols(written))
        if uses > 1 and (is_few or uses * _OUTNUMBERED <= right_uses):
            missing += _AGAINST_HABIT
        return min(max(missing, _LEAST_SUPPORT * is_few), _MOST_SUPPORT)


def _joins(text: str, edge: int, most_cost: float) -> bool:
    """Whether a word lies across this edge, and explains the character: 输入直接 holds no slip for 输入值."""
    pair, words = text[max(edge - 1, 0) : edge + 1], general_words()
    return len(pair) == 2 and bool(words.cost[words.row(alphabet().symbols(pair))] < most_cost)
