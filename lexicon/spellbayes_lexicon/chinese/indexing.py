"""Derives the arrays that are read at run time from the compressed data files."""

import re
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spellbayes_lexicon.chinese import language, vocabulary
from spellbayes_lexicon.chinese.alphabet import FIRST_CHARACTER
from spellbayes_lexicon.chinese.grams import BITS, LAST, ORDER, Keys, ranges, sums
from spellbayes_lexicon.chinese.index import INDEX, load
from spellbayes_lexicon.chinese.sounds import COMMON
from spellbayes_lexicon.discovery.ngrams import Floats, Integers
from spellbayes_lexicon.packing import replace_file, serialise
from spellbayes_lexicon.tables import DATA

Arrays = dict[str, NDArray[Any]]

_POPULARITY = 0.5
_NEAR_SOUND = 0.02
_NON_HAN_SHARE = 0.08
_RAREST_WORD_COST = 13.0
# Many speakers merge z/zh, c/ch, s/sh, n/l and the endings n/ng.
_MERGERS = re.compile("(?<=[zcs])h|(?<=[aei]n)g$|^[nl]")
_COMPOUND_NOUN_TAGS = ("l", "n", "nz", "vn")


def write_index() -> None:
    arrays = _characters(load("characters")) | _words(load("words")) | _model(load("ngrams"))
    arrays |= _word_confusions(arrays["words.keys"], arrays["words.cost"], arrays["syllable"])
    # The letter that stands for 64-bit integers is the same on every platform only if it is "q".
    portable = {name: a.astype("q") if a.dtype == np.int64 else a for name, a in arrays.items()}
    replace_file(Path(DATA, INDEX), serialise({name: array.data for name, array in portable.items()}))


def _characters(data: Arrays) -> Arrays:
    frequency = np.append(np.full(FIRST_CHARACTER, _NON_HAN_SHARE), data["counts"] / data["counts"].sum())
    symbols, shares = data["reading_symbols"].astype(np.int64), data["reading_shares"].astype(np.float64)
    spellings, syllables = np.unique(data["reading_syllables"].astype(str), return_inverse=True)
    merged = [_MERGERS.sub(lambda m: "l" if m[0] in "nl" else "", spelling) for spelling in spellings]
    families = np.unique(merged, return_inverse=True)[1][syllables]
    commonest = np.unique(symbols, return_index=True)[1]

    a, b = _pairs(families)
    a, b = a[symbols[b] < COMMON], b[symbols[b] < COMMON]
    likeness = np.where(syllables[a] == syllables[b], 1, _NEAR_SOUND)
    weight = likeness * shares[b] * (shares[a] * frequency[symbols[a]]) ** _POPULARITY
    pairs, index = np.unique(symbols[a] << BITS | symbols[b], return_inverse=True)
    return {
        "code_points": data["code_points"],
        "log_frequency": np.log(frequency).astype(np.float32),
        "syllable": np.append(np.full(FIRST_CHARACTER, -1), syllables[commonest]),
        "family": np.append(np.full(FIRST_CHARACTER, -1), families[commonest]),
        **_confusions("character_slips", pairs >> BITS, pairs & LAST, sums(index, weight)),
    }


def _word_confusions(keys: Integers, cost: NDArray[np.float32], syllable: Integers) -> Arrays:
    """Common two-character words that sound the same and share no character."""
    rows = np.flatnonzero((keys > LAST) & (keys < 1 << 2 * BITS) & (cost < _RAREST_WORD_COST))
    first, second = keys[rows] >> BITS, keys[rows] & LAST
    a, b = _pairs(syllable[first] << BITS | syllable[second])
    wanted = (first[a] == first[b]) == (second[a] == second[b])
    written, meant = rows[a[wanted]], rows[b[wanted]]
    weight = np.exp(-_POPULARITY * cost[written].astype(np.float64))
    return _confusions("word_slips", keys[written], keys[meant], weight)


def _confusions(name: str, written: Integers, meant: Integers, weight: Floats) -> Arrays:
    """The weights are shared out among all that is written for one `meant`, itself included."""
    _, source = np.unique(meant, return_inverse=True)
    order = np.argsort(written << 2 * BITS | meant)
    order = order[written[order] != meant[order]]
    keys, starts, sizes = np.unique(written[order], return_index=True, return_counts=True)
    return {
        f"{name}.keys": np.append(0, keys),
        f"{name}.starts": np.append(0, starts),
        f"{name}.sizes": np.append(0, sizes),
        f"{name}.meant": meant[order],
        f"{name}.log_probability": np.log(weight / sums(source, weight)[source])[order].astype(np.float32),
    }


def _pairs(groups: Integers) -> tuple[Integers, Integers]:
    """All pairs of indexes whose groups are equal."""
    order = np.argsort(groups, kind="stable")
    starts, ends = np.searchsorted(groups[order], groups), np.searchsorted(groups[order], groups, "right")
    left, right = ranges(starts, ends - starts)
    return left, order[right]


def _words(data: Arrays) -> Arrays:
    keys = Keys.of(np.cumsum(data["steps"].T.copy().view("<i8")))
    is_noun = np.isin(data["tag_names"], _COMPOUND_NOUN_TAGS)[data["tags"]]
    nouns = keys.sorted[1:][is_noun]
    heads = []
    for size in (1, 2):
        longer = nouns[nouns >> BITS * (size + 1) > 0]
        modifier, head = longer >> BITS * size, longer & (1 << BITS * size) - 1
        heads.append(keys.rows(head[(keys.rows(modifier) > 0) & (modifier >> 2 * BITS == 0)]))
    compounds = np.bincount(np.concatenate(heads), minlength=len(keys.sorted))
    compounds[0] = 0
    return {
        "words.keys": keys.sorted,
        "words.cost": np.concatenate([[np.inf], data["costs"] / vocabulary.STEPS_PER_NAT], dtype=np.float32),
        "words.tag": np.pad(data["tags"] + 1, (1, 0)),
        "words.tag_names": np.frombuffer(" ".join(["", *data["tag_names"]]).encode(), np.uint8),
        "words.compounds": compounds.astype(np.uint16),
    }


def _model(data: Arrays) -> Arrays:
    lengths = range(1, ORDER + 1)
    levels = [np.zeros(1, np.int64)]
    for length in lengths:
        levels.append(_extend(levels[-1], data[f"children{length}"], data[f"steps{length}"]))
    return {
        "model.keys": np.concatenate(levels),
        "model.share": np.concatenate([[np.uint8(language.NEVER)], *(data[f"share{n}"] for n in lengths)]),
        "model.rest": np.concatenate([[np.uint8(0)], *(data[f"rest{n}"] for n in lengths[1:])]),
    }


def _extend(histories: Integers, children: NDArray[np.uint8], steps: NDArray[np.uint8]) -> Integers:
    """The next level of a tree, from each history's number of children and the steps between their symbols."""
    sizes = _numbers(children)
    parents = np.flatnonzero(sizes)
    keys = np.cumsum(_numbers(steps), dtype=np.int64)
    # The steps start afresh under each history.
    starts = np.cumsum(sizes[parents], dtype=np.int64) - sizes[parents]
    keys += np.repeat((histories[parents] << BITS) - keys[starts - 1] * (starts > 0), sizes[parents])
    return keys


def _numbers(planes: NDArray[np.uint8]) -> NDArray[np.int16]:
    """From their high bytes and their low bytes."""
    numbers: NDArray[np.int16] = planes[0].astype(np.int16) << 8 | planes[1]
    return numbers
