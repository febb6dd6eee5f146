"""Counts how often each kind of slip happens, for each chance that it has, in real misspellings."""

import lzma
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import log

from rapidfuzz.distance import OSA

from lexicon.build.hunspell.sources import DICTIONARIES, dictionary_of, real_misspellings
from lexicon.build.packages import DATA
from spellbayes_lexicon.hunspell.letters import bare
from spellbayes_lexicon.hunspell.slips import AT_END, AT_START, FURTHER, HunspellSlips
from spellbayes_lexicon.hunspell.speller import speller_of

_MOST_PAIRS = 300
"""Of one language, so that none decides the rates alone."""
_ENGLISH_PAIRS = 900
"""Autocorrection lists what people cannot spell. These, from commits, add what their fingers do."""


def fit() -> dict[str, float]:
    made: dict[tuple[str, str], float] = defaultdict(float)
    chances: dict[tuple[str, str], float] = defaultdict(float)
    words = further = 0
    for slips, alphabet, confusions, pairs in _languages():
        for typed, meant in pairs:
            edits = slips.edits(meant, typed)
            words, further = words + 1, further + (len(edits) > 1)
            for edit in edits:
                made[edit] += 1 / len(edits)
            for other in single_slips(meant, alphabet, confusions):
                if len(possible := slips.edits(meant, other)) == 1:
                    chances[possible[0]] += 1
            for kind in ("space-lost", "mark-lost"):  # Every word ends, and about one in ten is elided.
                chances[kind, ""] += 1 if kind == "space-lost" else 0.1
    kinds = sorted({kind for kind, _ in chances})
    rates = {kind: (made[kind, ""] + 1) / (chances[kind, ""] + 2) for kind in kinds}
    for place in (AT_START, AT_END):
        expected = sum(rates[kind] * chances[kind, place] for kind in kinds)
        rates[place] = sum(made[kind, place] for kind in kinds) / expected
    return {name: log(rate) for name, rate in (rates | {FURTHER: 2 * further / words}).items()}


def single_slips(word: str, alphabet: str, confusions: Sequence[tuple[str, str]] = ()) -> list[str]:
    """Every string that one slip makes of the word."""
    slipped = set()
    for at in range(len(word) + 1):
        head, tail = word[:at], word[at:]
        slipped |= {head + tail[1:], head + bare(tail[:1]) + tail[1:]}
        slipped |= {
            head + tail[far] + tail[1:far] + tail[0] + tail[far + 1 :] for far in (1, 2, 3)[: len(tail[1:])]
        }
        slipped |= {head + letter + rest for letter in alphabet for rest in (tail, tail[1:])}
        slipped |= {
            head + typed + tail[len(meant) :] for typed, meant in confusions if tail.startswith(meant)
        }
    return sorted(slipped - {word, ""})


def _languages() -> Iterator[tuple[HunspellSlips, str, list[tuple[str, str]], list[tuple[str, str]]]]:
    rng = random.Random(0)
    for tag in DICTIONARIES:
        if pairs := [pair for pair in real_misspellings(tag) if _is_slip(*pair)]:
            speller = speller_of(dictionary_of(tag))
            pairs = [pair for pair in pairs if not speller.knows(pair[0])]
            chosen = rng.sample(pairs, min(len(pairs), _MOST_PAIRS))
            yield speller.slips, speller.letters.alphabet, speller.lookups.confusions(), chosen
    rows = lzma.decompress((DATA / "english-misspellings.tsv.xz").read_bytes()).decode().splitlines()
    english = [(row.split("\t")[0], row.split("\t")[1]) for row in rows]
    chosen = rng.sample([pair for pair in english if pair[0].isalpha() and _is_slip(*pair)], _ENGLISH_PAIRS)
    yield HunspellSlips(), "abcdefghijklmnopqrstuvwxyz", [], chosen


def _is_slip(typed: str, meant: str) -> bool:
    """The lists also expand abbreviations, and replace foreign words."""
    return typed != meant and OSA.distance(bare(typed), bare(meant)) <= 2
