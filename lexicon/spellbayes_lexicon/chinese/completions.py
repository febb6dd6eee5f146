"""Makes corrections of the user's words: the edits that turn a slipped word into the word."""

from functools import lru_cache

import numpy as np

from spellbayes_lexicon.chinese.alphabet import alphabet
from spellbayes_lexicon.chinese.dictionary import Match
from spellbayes_lexicon.chinese.edits import Edits
from spellbayes_lexicon.chinese.grammar import has_glue
from spellbayes_lexicon.chinese.grams import key_of
from spellbayes_lexicon.chinese.index import shipped
from spellbayes_lexicon.chinese.language import word_log_probability
from spellbayes_lexicon.chinese.usage import Usage
from spellbayes_lexicon.chinese.vocabulary import vocabulary
from spellbayes_lexicon.discovery.ngrams import Integers

_SAME_SOUND, _NEAR_SOUND = -3.0, -6.0  # the channel, for each character
_WORD_LOG_PROBABILITY = -8.0  # what the user's word deserves at least
_MOST_SUPPORT = 13.0
_OUTNUMBERED = 5  # times
_A_FEW = 4  # uses
_UNMISTAKABLE = 4  # characters
_AGAINST_HABIT = 6.0
_COMMON_WORD_COST = 12.0


class Completions:
    def __init__(self, usage: Usage) -> None:
        self._usage = usage
        self._support = lru_cache(maxsize=4096)(self._find_support)

    def edits(self, text: str, matches: list[Match], symbols: Integers, offsets: Integers) -> Edits:
        """For the matches with one slip, or two side by side."""
        rows, syllable = [], shipped("syllable")
        for start, word, slips in matches:
            if slips and slips[-1] - slips[0] < 2:
                end, at = start + len(word), np.searchsorted(offsets, start + slips[0], "right") - 1
                meant = alphabet().symbols(word)[slips]
                is_same = syllable[meant] == syllable[symbols[at : at + len(slips)]]
                channel = np.where(is_same, _SAME_SOUND, _NEAR_SOUND).sum()
                is_shared = slips[0] == 0 and _is_common_word(text[max(start - 1, 0) : start + 1])
                is_shared |= start + slips[-1] == end - 1 and _is_common_word(text[end - 1 : end + 1])
                support = 0.0 if is_shared else self._support(text[start:end], word)
                rows.append((at, key_of(meant), start, end, channel, support))
        table = np.array(rows, np.float64).reshape(-1, len(Edits._fields)).T
        places, keys, starts, ends = table[:4].astype(np.int64)
        return Edits(places, keys, starts, ends, channel=table[4], support=table[5])

    def _find_support(self, written: str, word: str) -> float:
        """What the character model fails to give the word, or wrongly gives a slip for being repeated."""
        missing = _WORD_LOG_PROBABILITY - word_log_probability(word, self._usage)
        if self._is_repeated_slip(written, word):
            return min(max(missing, 0) + _AGAINST_HABIT, _MOST_SUPPORT)
        return min(max(missing, 0), _MOST_SUPPORT)

    def _is_repeated_slip(self, written: str, word: str) -> bool:
        if len(word) < _UNMISTAKABLE and has_glue(written[0] + written[-1]):
            return False  # 卷积和 is two words, not 卷积核
        uses, right_uses = self._usage.uses(written), self._usage.uses(word)
        is_few = uses <= _A_FEW and len(word) > 2 and not vocabulary().row(alphabet().symbols(written))
        return uses > 1 and (is_few or uses * _OUTNUMBERED <= right_uses)


def _is_common_word(pair: str) -> bool:
    """Across the edge of a match, it explains the character: 输入直接 holds no slip for 输入值."""
    words = vocabulary()
    return len(pair) == 2 and bool(words.cost[words.row(alphabet().symbols(pair))] < _COMMON_WORD_COST)
