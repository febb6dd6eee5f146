"""How often each listed character or word gets written for another, from the pairs of `zh-mix-ups.tsv`.

An input method offers the commoner of two homophones first, so

    P(written | meant) = the rate of their row · (frequency(written) / frequency(meant)) ^ 0.5
"""

from functools import cache
from pathlib import Path

import numpy as np

from spellbayes_lexicon.chinese.alphabet import Alphabet
from spellbayes_lexicon.chinese.grams import BITS, Keys, key_of
from spellbayes_lexicon.chinese.index import ChineseArrays, shipped
from spellbayes_lexicon.discovery.ngrams import Floats, Integers
from spellbayes_lexicon.tables import DATA

PAIR_BITS = 2 * BITS
"""A pair's key is that of what is written, moved left by this, and then that of what was meant."""
_RATES = {"often": 0.005, "sometimes": 0.001}  # estimates, for two words that are equally common
_LEAST_RATE, _MOST_RATE = 2e-5, 0.05
_UNLISTED_WORD_COST = 14.0


class MixUps:
    """The listed pairs. `lift` is the log of a pair's rate over the least, and 0 for all other pairs."""

    def __init__(self) -> None:
        self.keys, self.lift = Keys(shipped("mix_ups.keys")), shipped("mix_ups.lift")

    def lifts(self, written: Integers, meant: Integers) -> Floats:
        lifts: Floats = self.lift[self.keys.rows(written << PAIR_BITS | meant)]
        return lifts


@cache
def mix_ups() -> MixUps:
    return MixUps()


def mix_up_arrays(alphabet: Alphabet, words: Keys, cost: Floats) -> ChineseArrays:
    """For the index. `cost` is −log P, by the rows of `words`."""
    rates: dict[int, float] = {}
    for line in Path(DATA, "zh-mix-ups.tsv").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            how_often, *columns = line.split("\t")
            group, others = ([key_of(alphabet.symbols(w)) for w in c.strip("-").split()] for c in columns)
            pairs = (slip << PAIR_BITS | word for word in group for slip in group + others if slip != word)
            rates |= {pair: _RATES[how_often] for pair in pairs if pair not in rates}
    keys = Keys.of(np.array(sorted(rates), np.int64))
    written, meant = (
        np.minimum(cost[words.rows(part)], _UNLISTED_WORD_COST)
        for part in np.divmod(keys.sorted[1:], 1 << PAIR_BITS)
    )
    rate = np.array([rates[key] for key in sorted(rates)]) * np.exp((meant - written) / 2)
    lift = np.log(np.clip(rate, _LEAST_RATE, _MOST_RATE) / _LEAST_RATE)
    return {"mix_ups.keys": keys.sorted, "mix_ups.lift": np.append(0, lift)}
