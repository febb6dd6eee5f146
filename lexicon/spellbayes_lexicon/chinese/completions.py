"""Makes corrections of the user's words: the edits that turn a slipped word into the word."""

from functools import lru_cache

import numpy as np

from spellbayes_lexicon.chinese.alphabet import alphabet
from spellbayes_lexicon.chinese.dictionary import Match
from spellbayes_lexicon.chinese.edits import Edits
from spellbayes_lexicon.chinese.grammar import has_glue
from spellbayes_lexicon.chinese.grams import key_of
from spellbayes_lexicon.chinese.language import word_log_probability
from spellbayes_lexicon.chinese.sounds import sounds
from spellbayes_lexicon.chinese.usage import Usage
from spellbayes_lexicon.discovery.ngrams import Integers

_SAME_SOUND, _NEAR_SOUND = -3.0, -6.0  # the channel, for each character
_WORD_LOG_PROBABILITY = -8.0  # what the user's word deserves at least
_MOST_SUPPORT = 13.0
_OUTNUMBERED = 5  # times
_AGAINST_HABIT = 6.0


class Completions:
    def __init__(self, usage: Usage) -> None:
        self._usage = usage
        self._support = lru_cache(maxsize=4096)(self._find_support)

    def edits(self, text: str, matches: list[Match], symbols: Integers, offsets: Integers) -> Edits:
        """For the matches with one slip, or two side by side."""
        rows = []
        for start, word, slips in matches:
            if slips and slips[-1] - slips[0] < 2:
                end, at = start + len(word), np.searchsorted(offsets, start + slips[0], "right") - 1
                meant = alphabet().symbols(word)[slips]
                is_same = sounds().syllable[meant] == sounds().syllable[symbols[at : at + len(slips)]]
                channel = np.where(is_same, _SAME_SOUND, _NEAR_SOUND).sum()
                rows.append((at, key_of(meant), start, end, channel, self._support(text[start:end], word)))
        table = np.array(rows, np.float64).reshape(-1, len(Edits._fields)).T
        places, keys, starts, ends = table[:4].astype(np.int64)
        return Edits(places, keys, starts, ends, channel=table[4], support=table[5])

    def _find_support(self, written: str, word: str) -> float:
        """What the character model fails to give the word, or wrongly gives a slip for being repeated."""
        missing = _WORD_LOG_PROBABILITY - word_log_probability(word, self._usage)
        is_repeated_slip = 1 < self._usage.uses(written) <= self._usage.uses(word) / _OUTNUMBERED
        is_repeated_slip &= not has_glue(written[0] + written[-1])  # 卷积和 is two words, not 卷积核
        return min(max(missing, _AGAINST_HABIT * is_repeated_slip), _MOST_SUPPORT)
