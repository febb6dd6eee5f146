"""Draws everyday Chinese text from open-gram's word trigram model, so that its characters can be counted.

The model file is a header, tables of probabilities and back-off weights, and a tree stored level by level.
The text is many chains side by side, each choosing its next word from the longest history that offers one.
"""

from typing import NamedTuple

import numpy as np

from spellbayes_lexicon.chinese.alphabet import LINE_END, OTHER, Alphabet
from spellbayes_lexicon.chinese.grams import Keys, ranges
from spellbayes_lexicon.discovery.ngrams import Floats, Integers

from .sources import OPEN_GRAM

_CHAINS = 100_000
_STEPS = 500
# The model is so pruned that most draws would ignore their history. Scaling their chance by this gives text with
# fewer accidental pairs, and a character model that tells typos better.
_BACK_OFF = 0.3
_WORD_BITS = 18
_PROBABILITIES, _BACK_OFFS = 1 << 16, 1 << 14


class _Level(NamedTuple):
    word: Integers
    probability: Floats
    cumulative: Floats  # of the probabilities before each node
    first_child: Integers  # the last node only ends the children of the one before


def _read(name: str) -> bytes:
    (path,) = OPEN_GRAM.unpacked().rglob(name)
    return path.read_bytes()


def _words() -> list[str]:
    content = _read("pydict_sc.bin")
    strings = int(np.frombuffer(content, "<u4", 3)[2])
    return content[strings:].decode("utf-32-le").split("\0")


def _levels() -> list[_Level]:
    fields = np.frombuffer(_read("lm_sc.t3g"), "<u4")
    probabilities = fields[6 : 6 + _PROBABILITIES].view("<f4").astype(np.float64)
    at = 6 + _PROBABILITIES + _BACK_OFFS
    levels = []
    for size, width in zip(fields[2:6].tolist(), (3, 3, 3, 2), strict=True):
        nodes = fields[at : at + size * width].reshape(size, width).astype(np.int64).T
        at += size * width
        is_leaf = width == 2
        index = nodes[0] >> _WORD_BITS | nodes[1] >> 25 << 14 & 0xC000 if is_leaf else nodes[1] & 0xFFFF
        probability = probabilities[index]
        first_child = nodes[1] >> 16 | nodes[-1] >> 25 << 16
        word = nodes[0] & (1 << _WORD_BITS) - 1
        levels.append(_Level(word, probability, np.cumsum(probability) - probability, first_child))
    return levels


def sample(alphabet: Alphabet) -> Integers:
    """The symbols of `_CHAINS` lines of `_STEPS` words."""
    root, unigrams, bigrams, trigrams = _levels()
    histories = np.repeat(unigrams.word[:-1], np.diff(unigrams.first_child))
    pairs = Keys.of((histories << _WORD_BITS | bigrams.word[:-1]) + 1)
    singles = Keys.of(unigrams.word[:-1] + 1)
    random = np.random.default_rng(0)

    text = np.zeros((_STEPS + 2, _CHAINS), np.int64)
    for step in range(2, len(text)):
        chosen = np.full(_CHAINS, -1)
        for parents, children, nodes in (
            (bigrams, trigrams, pairs.rows((text[step - 2] << _WORD_BITS | text[step - 1]) + 1) - 1),
            (unigrams, bigrams, singles.rows(text[step - 1] + 1) - 1),
            (root, unigrams, np.zeros(_CHAINS, np.int64)),
        ):
            waiting = np.flatnonzero((chosen < 0) & (nodes >= 0))
            start, end = parents.first_child[nodes[waiting]], parents.first_child[nodes[waiting] + 1]
            mass = children.cumulative[end] - children.cumulative[start]
            drawn = children.cumulative[start] + random.random(len(waiting)) * (mass + _BACK_OFF * (1 - mass))
            hit = drawn < children.cumulative[end]
            chosen[waiting[hit]] = children.word[
                np.searchsorted(children.cumulative, drawn[hit], "right") - 1
            ]
        text[step] = np.maximum(chosen, 0)

    # Words without a spelling stand for numbers, Latin text and the like.
    spellings = [alphabet.symbols(word) if word else np.array([OTHER]) for word in _words()]
    text[0] = len(spellings)
    spellings.append(np.array([LINE_END]))
    sizes = np.array([len(spelling) for spelling in spellings])
    words = text.T.ravel()
    symbols: Integers = np.concatenate(spellings)[ranges((np.cumsum(sizes) - sizes)[words], sizes[words])[1]]
    return symbols.compress((symbols > OTHER) | (symbols != np.roll(symbols, 1)))
