"""Replacements of one or two characters, and the odds that each restores what the writer meant.

The core is the noisy channel, log P(fixed text) − log P(text) + log P(written | meant). A character model
is overconfident and blind to words, so the odds are a logistic regression on those terms and a few more.
"""

from typing import NamedTuple

import numpy as np

from spellbayes_lexicon.chinese.alphabet import LINE_END, alphabet
from spellbayes_lexicon.chinese.evidence import Evidence, weigh
from spellbayes_lexicon.chinese.grams import BITS, LAST
from spellbayes_lexicon.chinese.language import HISTORY, log_probabilities
from spellbayes_lexicon.chinese.usage import Usage
from spellbayes_lexicon.chinese.vocabulary import vocabulary
from spellbayes_lexicon.discovery.ngrams import Flags, Floats, Integers

_WINDOW = np.arange(-HISTORY, HISTORY + 2)
MARGIN = HISTORY + 1  # the line ends that a text needs on each side

# Writers disagree about these, or only the wider context decides.
_MATTERS_OF_STYLE = ("的地得", "他它她", "做作", "须需", "象像", "那哪", "账帐", "结节接", "收受")
_HOPELESS = -3.0  # by the noisy channel alone
_MOST_BY_SUPPORT = 2.0  # log odds: sounding like a user's word never makes a typo near-certain
_TYPICAL_WORD_COST = 12.0
_TYPICAL_LOG_PROBABILITY = -20.0
_SMALL_WORKSPACE = 20_000  # symbols

_WEIGHTS = {
    "bias": -4.86,
    "gain": 0.52,
    "channel": 1.02,
    "fluency": 0.05,
    "word_gain": 0.43,
    "breaks_word": -0.32,
    "rarity_of_word": -0.25,
    "makes_word": 0.99,
    "whole_word": -2.12,
    "style": -1.96,
    "small_workspace": -0.83,
}


class Edits(NamedTuple):
    """Parallel arrays."""

    at: Integers
    meant: Integers  # the key of what goes there
    word_start: Integers  # with `word_end`, the offsets in the text of the user's word that it completes
    word_end: Integers
    channel: Floats  # log P(written | meant, a slip)
    support: Floats  # what being the user's word adds to the log odds

    @classmethod
    def of(cls, at: Integers, meant: Integers, channel: Floats) -> "Edits":
        return cls(at, meant, at, at, channel, np.zeros(len(at)))

    @property
    def size(self) -> Integers:
        return 1 + (self.meant > LAST)

    @property
    def is_term(self) -> Flags:
        return self.word_end > self.word_start

    def where(self, wanted: Flags | Integers) -> "Edits":
        return Edits._make(column[wanted] for column in self)

    def joined(self, other: "Edits") -> "Edits":
        return Edits._make(np.concatenate(pair) for pair in zip(self, other, strict=True))

    def windows(self, symbols: Integers) -> tuple[Integers, Integers]:
        """The symbols around each edit, before and after it is made."""
        written = symbols[self.at[:, None] + _WINDOW]
        fixed, is_pair = written.copy(), self.meant > LAST
        fixed[:, HISTORY] = np.where(is_pair, self.meant >> BITS, self.meant)
        fixed[is_pair, HISTORY + 1] = self.meant[is_pair] & LAST
        return written, fixed


class Scored(NamedTuple):
    """Edits with their log odds, and the symbols of the general word that each makes."""

    edits: Edits
    log_odds: Floats
    start: Integers
    end: Integers


def score(edits: Edits, symbols: Integers, usage: Usage, leniency: float) -> Scored:
    """Leaves out the hopeless edits, by a standard that is lower by `leniency` nats."""
    written, fixed = edits.windows(symbols)
    _, first, place = np.unique(edits.at, return_index=True, return_inverse=True)
    both = log_probabilities(np.vstack([fixed, written[first]]), np.vstack([written, written[first]]), usage)
    fluency = both[: len(fixed)]
    gain = fluency - both[len(fixed) :][place]

    kept = gain + edits.channel + edits.support > _HOPELESS - leniency
    edits, written, fixed = edits.where(kept), written[kept], fixed[kept]
    before, after = _Reading.of(written), _Reading.of(fixed)
    evidence: Evidence = {
        "bias": 1.0,
        "gain": gain[kept],
        "channel": edits.channel,
        "fluency": fluency[kept] - _TYPICAL_LOG_PROBABILITY,
        "word_gain": (before.size == 1) * (before.cost - after.cost),
        "breaks_word": before.size > 1,
        "rarity_of_word": (before.size > 1) * (before.word_cost - _TYPICAL_WORD_COST),
        "makes_word": (after.size > 1) | edits.is_term,
        "whole_word": edits.size > 1,
        "style": _is_style(written[:, HISTORY], fixed[:, HISTORY]),
        "small_workspace": _SMALL_WORKSPACE / (_SMALL_WORKSPACE + usage.total),
    }
    log_odds = weigh(evidence, _WEIGHTS)
    log_odds += np.clip(_MOST_BY_SUPPORT - log_odds, 0, edits.support)
    start = edits.at - after.before
    return Scored(edits, log_odds, start, np.maximum(start + after.size, edits.at + edits.size))


class _Reading(NamedTuple):
    """Windows divided into words: the cost of all, and the word at the edit."""

    cost: Floats
    word_cost: Floats
    size: Integers
    before: Integers  # characters of that word before the edit

    @classmethod
    def of(cls, windows: Integers) -> "_Reading":
        width = len(_WINDOW) + 1
        words = vocabulary().segment(np.column_stack([windows, np.full(len(windows), LINE_END)]).ravel())
        place = np.arange(len(windows)) * width + HISTORY
        word = words.at[place]
        cost = np.add.reduceat(words.cost, words.at[place - HISTORY])
        return cls(cost, words.cost[word], words.size[word], place - words.start[word])


def _is_style(written: Integers, meant: Integers) -> Flags:
    group = np.zeros(len(alphabet()), np.int8)
    for number, characters in enumerate(_MATTERS_OF_STYLE, 1):
        group[alphabet().symbols(characters)] = number
    is_style: Flags = (group[written] > 0) & (group[written] == group[meant])
    return is_style
