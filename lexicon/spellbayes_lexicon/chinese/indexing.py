"""Derives the arrays that are read at run time from the compressed data files."""

import re
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spellbayes_lexicon.chinese import character_model, general_words
from spellbayes_lexicon.chinese.alphabet import FIRST_CHARACTER, Alphabet
from spellbayes_lexicon.chinese.confusions import COMMON
from spellbayes_lexicon.chinese.grams import BITS, LAST, ORDER, Keys, ranges, sums
from spellbayes_lexicon.chinese.index import INDEX, ChineseArrays, load
from spellbayes_lexicon.chinese.mix_ups import mix_up_arrays
from spellbayes_lexicon.chinese.replacements import SlipKind
from spellbayes_lexicon.chinese.usual_slips import usual_slip_arrays
from spellbayes_lexicon.discovery.ngrams import Floats, Integers, changes
from spellbayes_lexicon.packing import replace_file, serialise
from spellbayes_lexicon.tables import DATA

_POPULARITY = 0.5
_NEAR_SOUND = 0.01
_BY_SHAPE = 0.1  # slips for each by sound; the fitted weights make up for any error here
_NATS_PER_LIKENESS = 8.0
_POPULARITY_BY_SHAPE = 0.25
_NON_HAN_SHARE = 0.08
_RAREST_WORD_COST = 13.0
# Many speakers merge z/zh, c/ch, s/sh, n/l and the endings n/ng.
_MERGERS = re.compile("(?<=[zcs])h|(?<=[aei]n)g$|^[nl]")
_COMPOUND_NOUN_TAGS = ("l", "n", "nz", "vn")


class _Slips(NamedTuple):
    """Parallel arrays."""

    written: Integers
    meant: Integers
    probability: Floats  # P(written | meant, a slip)
    kind: Integers

    @classmethod
    def of(cls, written: Integers, meant: Integers, weight: Floats, kind: SlipKind) -> "_Slips":
        """The weights are shared out among all that is written for one `meant`, itself included."""
        _, source = np.unique(meant, return_inverse=True)
        return cls(written, meant, weight / sums(source, weight)[source], np.full(len(meant), kind))


def write_index() -> None:
    words = load("words")
    arrays = _characters(load("characters")) | word_arrays(words) | _model(load("ngrams"))
    technical_cost = _word_costs(words["costs"] + words["technical_steps"])
    alphabet = Alphabet(str(arrays["code_points"].data, "utf-32-le"))
    arrays |= _word_confusions(arrays, technical_cost) | usual_slip_arrays(alphabet)
    arrays |= mix_up_arrays(alphabet, Keys(arrays["words.keys"]), technical_cost.astype(np.float64))
    # The letter that stands for 64-bit integers is the same on every platform only if it is "q".
    portable = {name: a.astype("q") if a.dtype == np.int64 else a for name, a in arrays.items()}
    replace_file(Path(DATA, INDEX), serialise({name: array.data for name, array in portable.items()}))


def _characters(data: ChineseArrays) -> ChineseArrays:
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
    by_sound = _Slips.of(pairs >> BITS, pairs & LAST, sums(index, weight), SlipKind.SOUND)
    both = _Slips._make(map(np.concatenate, zip(by_sound, _by_shape(data, frequency), strict=True)))
    return {
        "code_points": data["code_points"],
        "log_frequency": np.log(frequency).astype(np.float32),
        "syllable": np.append(np.full(FIRST_CHARACTER, -1), syllables[commonest]),
        "family": np.append(np.full(FIRST_CHARACTER, -1), families[commonest]),
        **_confusions("character_slips", both),
    }


def _by_shape(data: ChineseArrays, frequency: Floats) -> _Slips:
    written, meant = data["shape_pairs"].astype(np.int64)
    likeness = data["shape_likeness"].astype(np.float64)
    weight = np.exp(_NATS_PER_LIKENESS * likeness) * frequency[written] ** _POPULARITY_BY_SHAPE
    slips = _Slips.of(written, meant, weight, SlipKind.SHAPE)
    return slips._replace(probability=slips.probability * _BY_SHAPE)


def _word_confusions(arrays: ChineseArrays, technical_cost: NDArray[np.float32]) -> ChineseArrays:
    """Two-character words that sound the same, share no character, and are common in general or in manuals."""
    keys, cost, syllable = arrays["words.keys"], arrays["words.cost"], arrays["syllable"]
    rows = np.flatnonzero((keys > LAST) & (keys < 1 << 2 * BITS) & (technical_cost < _RAREST_WORD_COST))
    first, second = keys[rows] >> BITS, keys[rows] & LAST
    a, b = _pairs(syllable[first] << BITS | syllable[second])
    wanted = (first[a] == first[b]) == (second[a] == second[b])
    written, meant = rows[a[wanted]], rows[b[wanted]]
    weight = np.exp(-_POPULARITY * cost[written].astype(np.float64))
    return _confusions("word_slips", _Slips.of(keys[written], keys[meant], weight, SlipKind.WORD))


def _confusions(name: str, slips: _Slips) -> ChineseArrays:
    """A pair that can come about in two ways goes by the likelier."""
    pairs = slips.written << 2 * BITS | slips.meant
    order = np.lexsort((-slips.probability, pairs))
    order = order[changes(pairs[order]) & (slips.written != slips.meant)[order]]
    keys, starts, sizes = np.unique(slips.written[order], return_index=True, return_counts=True)
    return {
        f"{name}.keys": np.append(0, keys),
        f"{name}.starts": np.append(0, starts),
        f"{name}.sizes": np.append(0, sizes),
        f"{name}.meant": slips.meant[order],
        f"{name}.kind": slips.kind[order].astype(np.uint8),
        # Rounded, they compress to a third.
        f"{name}.log_probability": (np.rint(8 * np.log(slips.probability[order])) / 8).astype(np.float32),
    }


def _pairs(groups: Integers) -> tuple[Integers, Integers]:
    """All pairs of indexes whose groups are equal."""
    order = np.argsort(groups, kind="stable")
    starts, ends = np.searchsorted(groups[order], groups), np.searchsorted(groups[order], groups, "right")
    left, right = ranges(starts, ends - starts)
    return left, order[right]


def word_arrays(data: ChineseArrays) -> ChineseArrays:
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
        "words.cost": _word_costs(data["costs"]),
        "words.tag": np.pad(data["tags"] + 1, (1, 0)),
        "words.tag_names": np.frombuffer(" ".join(["", *data["tag_names"]]).encode(), np.uint8),
        "words.compounds": compounds.astype(np.uint16),
    }


def _word_costs(steps: NDArray[np.int16]) -> NDArray[np.float32]:
    return np.concatenate([[np.inf], steps / general_words.WORD_STEPS_PER_NAT], dtype=np.float32)


def _model(data: ChineseArrays) -> ChineseArrays:
    lengths = range(1, ORDER + 1)
    levels = [np.zeros(1, np.int64)]
    for length in lengths:
        levels.append(_extend(levels[-1], data[f"children{length}"], data[f"steps{length}"]))
    return {
        "model.keys": np.concatenate(levels),
        "model.share": np.concatenate(
            [[np.uint8(character_model.NEVER)], *(data[f"share{n}"] for n in lengths)]
        ),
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
