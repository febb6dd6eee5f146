"""Chooses the fillers: the words with a symbol of their own, the rarer ones, and the pairs that make a word."""

import string
from collections import Counter
from itertools import pairwise
from math import log

import numpy as np

from lexicon.build.context.corpus import batches, source_texts
from spellbayes_lexicon.english.context.symbols import (
    CAPITALISED,
    FIRST_WORD,
    GAP,
    LOWER,
    PIECE,
    RARE,
    classify,
    shared_symbol,
)
from spellbayes_lexicon.lexicon import Lexicon
from spellbayes_lexicon.packing import hash_table, strings
from spellbayes_lexicon.tables import Arrays

_WORD_SYMBOLS = 20_000
_PAIR_SYMBOLS = 600
_RARE_WORDS = 33_000
_FILLERS = 0xFFFF
_JOINED_WORDS = 10_000  # the commonest words, which may be wrongly split
_DAMPING = 0.7  # of a source's counts, so that wide use weighs more than heavy use in one place
_UNSEEN = 0.3  # the count of what the corpus lacks


def choose_fillers() -> Arrays:
    """The arrays of `Fillers`."""
    lexicon = Lexicon.shipped()
    counts, spread, sources = _count_words()
    total = counts.total()
    widest = sorted(spread, key=lambda word: (-spread[word], word))
    own = [word for word in widest if sources[word] >= (3 if lexicon.knows(word) else 12)][:_WORD_SYMBOLS]
    rare = _rare_words(lexicon, counts, own)
    # A part that is rare is more often a fragment than a word.
    parts = {*own, *(word for word in rare if len(word) > 2 and counts[word] > 20)}
    splits = [
        f"{word[:at]} {word[at:]}"
        for word in own[:_JOINED_WORDS]
        for at in range(1, len(word))
        if word[:at] in parts and word[at:] in parts and lexicon.knows(word) and word.isalpha()
    ]
    counts.update(_count_pairs(set(splits)))
    splits.sort(key=lambda pair: -counts[pair])
    texts = [*[""] * FIRST_WORD, *own, *splits[:_PAIR_SYMBOLS]]
    symbols = list(range(len(texts)))
    texts += [*rare, *splits[_PAIR_SYMBOLS:]][: _FILLERS - len(texts)]
    numbers = {text: number for number, text in enumerate(texts) if text}
    shared: Counter[int] = Counter()
    for word in counts.keys() - {*texts[: len(symbols)]}:
        shared[shared_symbol(word)] += counts[word]
    log_shares = [0.0] * len(symbols)
    for text in texts[len(symbols) :]:
        symbols.append(RARE if " " in text else shared_symbol(text))
        log_shares.append(log((counts[text] + _UNSEEN) / shared[symbols[-1]]))
    parts_of = [[numbers[word] for word in text.split()] or [at] for at, text in enumerate(texts)]
    pairs = sorted((part[0] << 16 | part[1], at) for at, part in enumerate(parts_of) if len(part) == 2)
    log_frequencies = [log((counts[text] + _UNSEEN) / total) if text else 0 for text in texts]
    return {
        **strings("texts", texts),
        **hash_table("numbers", numbers.items()),
        "symbols": np.array(symbols, np.uint16).data,
        "log_shares": _coarse(log_shares),
        "log_frequencies": _coarse(log_frequencies),
        "ends": np.array([(symbols[part[0]], symbols[part[-1]]) for part in parts_of], np.uint16)
        .ravel()
        .data,
        "lengths": np.array([len(part) * (at != GAP) for at, part in enumerate(parts_of)], np.uint8).data,
        "pair_keys": np.array([key for key, _ in pairs], np.uint32).data,
        "pairs": np.array([number for _, number in pairs], np.uint16).data,
    }


def _coarse(values: list[float]) -> memoryview:
    """Rounded, so that the file compresses."""
    return (np.round(np.array(values, np.float32) * 8) / 8).data


def _count_words() -> tuple[Counter[str], Counter[str], Counter[str]]:
    """For each word, its count, its damped count, and its number of sources."""
    counts: Counter[str] = Counter()
    spread: Counter[str] = Counter()
    sources: Counter[str] = Counter()
    for texts in source_texts():
        pieces: Counter[str] = Counter()
        for text in batches(texts):
            pieces.update(PIECE.findall(text))
        words: Counter[str] = Counter()
        for piece, count in pieces.items():
            word, shape = classify(piece)
            if isinstance(word, str):
                words[word] += count
                counts[word] += count * (shape in (LOWER, CAPITALISED))
        spread.update({word: round(count**_DAMPING) for word, count in words.items()})
        sources.update(words.keys())
    return counts, spread, sources


def _count_pairs(wanted: set[str]) -> Counter[str]:
    counts: Counter[str] = Counter()
    pairs = {tuple(pair.split()) for pair in wanted}
    for texts in source_texts():
        for text in batches(texts):
            counts.update(map(" ".join, filter(pairs.__contains__, pairwise(text.lower().split()))))
    return counts


def _rare_words(lexicon: Lexicon, counts: Counter[str], own: list[str]) -> list[str]:
    """The dictionary's other words that could be a slip for a common one, or that the corpus uses most."""
    common = {word for word in own[:_JOINED_WORDS] if lexicon.knows(word)}
    near = {word[:at] + word[at + 1 :] for word in common for at in range(len(word) + 1)}
    known = lexicon.words.between(1, len(lexicon.marks))
    possessives = [
        word for word in counts if word.endswith("'s") and counts[word] > 2 and lexicon.knows(word)
    ]
    short = [first + last for first in string.ascii_lowercase for last in string.ascii_lowercase]
    words = {word for word in (*known, *possessives, *short) if classify(word) == (word, LOWER)} - set(own)

    def worth(word: str) -> tuple[float, str]:
        is_near = any(word[:at] + word[at + 1 :] in near for at in range(len(word) + 1))
        bonus = 1000 if len(word) == 2 else 10 * is_near * (not lexicon.is_name(word))
        return -counts[word] - bonus - lexicon.log_frequency(word) / 10, word

    return sorted(words, key=worth)[:_RARE_WORDS]
