"""Plants typos of every kind in clean text, as often as each kind turns up in text that is being written."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from spellbayes_lexicon.chinese.alphabet import FIRST_CHARACTER, alphabet
from spellbayes_lexicon.chinese.confusions import Confusions, confusions
from spellbayes_lexicon.chinese.general_words import Division, general_words
from spellbayes_lexicon.chinese.grams import BITS, LAST, ranges
from spellbayes_lexicon.chinese.mix_ups import PAIR_BITS, mix_ups
from spellbayes_lexicon.chinese.replacements import SlipKind
from spellbayes_lexicon.discovery.ngrams import Floats, Integers

TYPOS_PER_10_000 = {
    "a word is broken": 2.0,
    "a listed mix-up": 2.5,
    "a word for a word": 0.3,
    "a lone character": 0.2,
    "shape": 0.2,
    "doubled": 0.5,
    "swapped": 0.1,
}
"""The prior, for each 10,000 characters. Its proportions are roughly those of the fixes in books' histories."""

_CHARACTERS_PER_TYPO = 400  # denser than the prior, which the examples' weights make up for
_APART = 8  # characters
_DRAWS = 4  # of a slip, for each character


class PlantedSlip(NamedTuple):
    """A typo in a text: `written` stands at `at` in the place of `meant`."""

    at: int
    written: str
    meant: str
    sort: str  # a key of `TYPOS_PER_10_000`


class _Choices(NamedTuple):
    """Slips that could be made, with the relative chance of each."""

    at: Integers
    size: Integers
    written: Integers
    chance: Floats


def planted_copies(text: str, random: np.random.Generator) -> Iterator[tuple[str, list[PlantedSlip]]]:
    """Without end: the text with typos in it, and those typos by their offsets in the new text."""
    symbols = alphabet().symbols(text + "\n")
    choices = dict(_choices(symbols, random))
    count = np.count_nonzero(symbols >= FIRST_CHARACTER) // _CHARACTERS_PER_TYPO // len(choices)
    while True:
        slips = []
        for sort, (at, size, written, chance) in choices.items():
            drawn = random.choice(len(at), count, p=chance / chance.sum())
            spans = zip(at[drawn].tolist(), (at + size)[drawn].tolist(), strict=True)
            for (start, end), slip in zip(spans, alphabet().spell(written[drawn]), strict=True):
                slips.append(PlantedSlip(start, slip, text[start:end], sort))
        yield _made(text, slips)


def _made(text: str, slips: list[PlantedSlip]) -> tuple[str, list[PlantedSlip]]:
    parts, planted, done, growth = [], [], 0, 0
    for slip in sorted(slips):
        if slip.at >= done + _APART:
            parts += [text[done : slip.at], slip.written]
            planted.append(slip._replace(at=slip.at + growth))
            done = slip.at + len(slip.meant)
            growth += len(slip.written) - len(slip.meant)
    return "".join([*parts, text[done:]]), planted


def _choices(symbols: Integers, random: np.random.Generator) -> Iterator[tuple[str, _Choices]]:
    words = general_words()
    division = words.segment(symbols)
    pairs = np.append(symbols[:-1] << BITS | symbols[1:], 0)
    characters, homophones = confusions()

    at = np.tile(np.flatnonzero(symbols >= FIRST_CHARACTER), _DRAWS)
    at, written, kind = _draw(characters, at, symbols[at], random)
    start, size = division.start[division.at[at]], division.size[division.at[at]]
    shift = BITS * (start + size - 1 - at)
    key = words.keys.sorted[division.row[division.at[at]]] & ~(LAST << shift) | written << shift
    # An input method offers words, the common ones first.
    popularity = np.exp(-words.cost[words.keys.rows(key)].astype(np.float64) / 2)
    by_sound, ones = kind == SlipKind.SOUND, np.ones_like(at)
    yield "a word is broken", _Choices(at, ones, written, 1.0 * by_sound * (size > 1) * (popularity == 0))
    yield "a lone character", _Choices(at, ones, written, by_sound * (size == 1) * popularity)
    yield "shape", _Choices(at, ones, written, 1.0 * ~by_sound)

    starts = np.tile(division.start[division.size == 2], _DRAWS)
    starts, wrong, _ = _draw(homophones, starts, pairs[starts], random)
    shares_one = by_sound * (size > 1) * np.sqrt(popularity)
    shares_none = np.exp(-words.cost[words.keys.rows(wrong)].astype(np.float64) / 4)
    columns = (at, starts), (ones, np.full_like(starts, 2)), (written, wrong)
    chance = np.append(2 * shares_one / shares_one.sum(), shares_none / shares_none.sum())
    yield "a word for a word", _Choices._make([*map(np.concatenate, columns), chance])

    yield "a listed mix-up", _mix_ups(symbols, pairs, division)

    # A whole word is typed twice, or one of its characters.
    short = (division.size <= 2) & (division.row > 0)
    starts = np.append(division.start[short], at[:: 4 * _DRAWS])
    sizes = np.append(division.size[short], ones[:: 4 * _DRAWS])
    once = np.where(sizes == 1, symbols[starts], pairs[starts])
    yield "doubled", _Choices(starts, sizes, once << BITS * sizes | once, 1 / sizes)

    left, right = symbols[:-1], symbols[1:]
    starts = np.flatnonzero((np.minimum(left, right) >= FIRST_CHARACTER) & (left != right))
    swapped = symbols[starts + 1] << BITS | symbols[starts]
    yield "swapped", _Choices(starts, np.full_like(starts, 2), swapped, np.ones(len(starts)))


def _mix_ups(symbols: Integers, pairs: Integers, division: Division) -> _Choices:
    """For each character that stands alone, and each pair that starts a word."""
    written, meant = np.divmod(mix_ups().keys.sorted, 1 << PAIR_BITS)
    order = np.argsort(meant, kind="stable")
    alone = division.start[division.size == 1]
    keys = np.append(symbols[alone], pairs[division.start[:-1]])
    first, end = (np.searchsorted(meant[order], keys, side) for side in ("left", "right"))
    place, index = ranges(first, end - first)
    at, rows = np.append(alone, division.start[:-1])[place], order[index]
    return _Choices(at, 1 + (meant[rows] > LAST), written[rows], np.exp(mix_ups().lift[rows]))


def _draw(
    table: Confusions, at: Integers, meant: Integers, random: np.random.Generator
) -> tuple[Integers, Integers, Integers]:
    """Runs the channel forwards: the places where a slip came out, what is written there, and its kind."""
    written = table.written.sorted[table.of(table.written.sorted)[0]]
    order = np.argsort(table.meant, kind="stable")
    cumulative = np.append(0, np.cumsum(np.exp(table.log_probability[order].astype(np.float64))))
    first, end = (np.searchsorted(table.meant[order], meant, side) for side in ("left", "right"))
    drawn = cumulative[first] + random.random(len(at))
    slipped = drawn < cumulative[end]
    rows = order[np.searchsorted(cumulative, drawn[slipped], "right") - 1]
    return at[slipped], written[rows], table.kind[rows].astype(np.int64)
