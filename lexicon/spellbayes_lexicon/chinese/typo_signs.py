"""The signs that a replacement restores what the writer meant.

The core is the noisy channel, log P(fixed text) − log P(text) + log P(written | meant). A character model is
overconfident and blind to words, so those terms are only signs, among others, for a logistic regression.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spellbayes_lexicon.chinese.alphabet import FIRST_CHARACTER, LINE_END, alphabet
from spellbayes_lexicon.chinese.character_model import HISTORY, fluency
from spellbayes_lexicon.chinese.general_words import general_words
from spellbayes_lexicon.chinese.grammar import TermPart, term_parts
from spellbayes_lexicon.chinese.grams import BITS
from spellbayes_lexicon.chinese.index import shipped
from spellbayes_lexicon.chinese.mix_ups import mix_ups
from spellbayes_lexicon.chinese.network import Gaps, gap_network
from spellbayes_lexicon.chinese.regression import SignColumns
from spellbayes_lexicon.chinese.replacements import WINDOW, Replacements, SlipKind
from spellbayes_lexicon.chinese.usage import Usage
from spellbayes_lexicon.discovery.ngrams import Flags, Floats, Integers

STYLE = "matter_of_style"
# Writers disagree about these, or only the wider context decides.
_MATTERS_OF_STYLE = "的地得 他它她 做作 须需 象像 那哪 账帐 结节接 收受 链连联 版板"
_HOPELESS = -3.0  # by the noisy channel alone
_TYPICAL_WORD_COST = 10.0
_TYPICAL_LOG_PROBABILITY = -20.0
_SMALL_WORKSPACE = 20_000  # symbols


class Examined(NamedTuple):
    """The replacements that are not hopeless, with their signs and the symbols of the word that each makes."""

    kept: Integers  # their indexes
    signs: SignColumns
    is_plain: Flags  # what is written is no word, and the workspace has it nowhere else
    start: Integers
    end: Integers


class _Reading(NamedTuple):
    """Windows divided into words: the cost of all, and the word at the replacement."""

    cost: Floats
    word_cost: Floats
    row: Integers
    size: Integers
    before: Integers  # characters of that word before the replacement


def examine(
    proposed: Replacements, symbols: Integers, usage: Usage, leniency: Floats | float
) -> Examined | None:
    """The standard is lower by `leniency` nats. None if no replacement meets it."""
    written, fixed = proposed.windows(symbols)
    _, first, place = np.unique(proposed.at, return_index=True, return_inverse=True)
    general, local = fluency(np.vstack([fixed, written[first]]), np.vstack([written, written[first]]), usage)
    total, old = local.sum(axis=1), len(fixed) + place
    kept = np.flatnonzero(total[: len(fixed)] - total[old] + proposed.channel + leniency > _HOPELESS)
    if not len(kept):
        return None
    at, size, meant, kind, channel = proposed.where(kept)
    written, fixed, old = written[kept], fixed[kept], old[kept]

    deletes, by_choice = kind == SlipKind.DOUBLED, kind < SlipKind.DOUBLED
    before, after = _readings(written, fixed, deletes)
    in_word, by_sound = before.size > 1, kind == SlipKind.SOUND
    is_broken = by_sound & ~in_word & (after.size > 1)
    gain, general_gain = total[kept] - total[old], (general[kept] - general[old]).sum(axis=1)
    key = np.where(size == 1, symbols[at], symbols[at] << BITS | symbols[at + 1])
    network_gain = gap_network().gains(Gaps.of(symbols, at, size), key, meant) * by_choice
    # The PMI of each written symbol with those before it.
    pmi = (local[old] - shipped("log_frequency")[written[:, HISTORY:]]) * (local[old] < 0)
    styles = _style_groups()
    mix_up = _mix_up_lifts(written, fixed, size == 1, in_word)

    replaced: SignColumns = {
        "lone_character": by_sound & ~in_word & (after.size == 1),
        "broken_word": is_broken,
        "character_of_word": by_sound & in_word,
        "whole_word": kind == SlipKind.WORD,
        "shape": kind == SlipKind.SHAPE,
        "swapped": kind == SlipKind.SWAPPED,
        "gain": gain,
        "swapped_gain": gain * (kind == SlipKind.SWAPPED),
        "general_gain": general_gain,
        "network_gain": network_gain,
        "commoner_word": gap_network().prior_gains(key, meant) * (by_choice & ~is_broken),
        "uses_of_character": np.log1p(usage.count[usage.keys.rows(symbols[at])], dtype=np.float64),
        "channel": channel * (mix_up == 0),
        "mix_up": mix_up > 0,
        "mix_up.lift": mix_up,
        "fluency": total[kept] - _TYPICAL_LOG_PROBABILITY,
        "worst_join": np.minimum(pmi[:, 0], pmi[np.arange(len(at)), size]),
        "word_gain": ~in_word * (before.cost - after.cost),
        "rarity_of_word": in_word * (before.word_cost - _TYPICAL_WORD_COST),
        "small_workspace": np.full(len(at), _SMALL_WORKSPACE / (_SMALL_WORKSPACE + usage.total)),
        STYLE: styles[written[:, HISTORY]] == styles[fixed[:, HISTORY]],
    }
    signs: SignColumns = {name: column * ~deletes for name, column in replaced.items()}
    signs["bias"] = np.ones(len(at))
    if deletes.any():
        doubled = _doubling_signs(before, after, key, size) | {
            "doubled.gain": gain,
            "doubled.general_gain": general_gain,
        }
        signs |= {name: column * deletes for name, column in doubled.items()}

    start, removed = at - deletes - after.before, size * deletes
    end = np.maximum(start + after.size + removed, at + size)
    inner = at - (after.before + deletes > 0)  # of two characters as written, within the word that is meant
    pair = symbols[inner] << BITS | symbols[inner + 1]
    is_plain = ~in_word & (deletes | (after.size > 1)) & (usage.count[usage.keys.rows(pair)] <= 1)
    is_plain &= ~(deletes & (size > 1)) & (signs[STYLE] == 0)
    return Examined(kept, signs, is_plain, np.minimum(start, at - removed), end)


def _mix_up_lifts(written: Integers, fixed: Integers, is_single: Flags, in_word: Flags) -> Floats:
    """Of the listed pair that explains each replacement best: the character alone, or with either neighbour."""
    near = np.stack([written, fixed])[..., HISTORY - 1 : HISTORY + 2]
    keys = np.concatenate([near[..., 1:2], near[..., :-1] << BITS | near[..., 1:]], axis=2)
    alone, with_last, with_next = mix_ups().lifts(*keys).T
    lifts: Floats = np.maximum(with_next, is_single * np.maximum(with_last, alone * ~in_word))
    return lifts


def _doubling_signs(before: _Reading, after: _Reading, key: Integers, size: Integers) -> SignColumns:
    """What the words say of a repeat. `before` is the word of the second copy, and `after` that of the first."""
    ends_a_word, starts_a_word = after.before >= size, (before.before == 0) & (before.size > size)
    is_apart = (before.size == size) & (after.size == size)
    is_glue = term_parts()[general_words().keys.rows(key)] == TermPart.GLUE
    is_left_over = (size == 1) & ~is_glue & (after.size > 1) & ~(ends_a_word & starts_a_word)
    return {
        "doubled": np.ones(len(size)),
        "doubled.pair": size > 1,
        "doubled.word_gain": before.cost - after.cost,
        "doubled.is_a_word": before.before >= size,  # 慢慢
        "doubled.between_words": ends_a_word & starts_a_word,  # 参数数量
        "doubled.ends_a_word": ends_a_word,  # 可以以
        "doubled.rarity": ends_a_word * (before.word_cost - _TYPICAL_WORD_COST),
        "doubled.left_over": is_left_over,  # 文件件
        "doubled.glue": is_apart & is_glue,  # 的的
        "doubled.verb": term_parts()[after.row] == TermPart.VERB,  # 试试
    }


def _readings(written: Integers, fixed: Integers, deletes: Flags) -> tuple[_Reading, _Reading]:
    """After a deletion, the word is that of the copy that stays."""
    count, width = len(written), len(WINDOW) + 1
    windows = np.full((2 * count, width), LINE_END)
    windows[:count, :-1], windows[count:, :-1] = written, fixed
    symbols, starts = windows.ravel(), np.arange(0, windows.size, width)
    words = general_words().segment(symbols)
    place = starts + HISTORY
    place[count:] -= deletes
    word = words.at[place]
    cost = np.add.reduceat(words.cost * (symbols[words.start] >= FIRST_CHARACTER), words.at[starts])
    both = cost, words.cost[word], words.row[word], words.size[word], place - words.start[word]
    return _Reading._make(each[:count] for each in both), _Reading._make(each[count:] for each in both)


@cache
def _style_groups() -> NDArray[np.int16]:
    """By symbol, a number that only those of one group share."""
    groups = np.arange(len(alphabet()), dtype=np.int16)
    for characters in _MATTERS_OF_STYLE.split():
        symbols = alphabet().symbols(characters)
        groups[symbols] = symbols[0]
    return groups
