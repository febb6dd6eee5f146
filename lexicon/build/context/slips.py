"""Lists what each filler may be a slip for, with rates that are learned from the changes between releases.

A slip's rate starts from that of its sort (a dropped -s, a homophone, an extra word), and moves toward the
number of projects that made just this slip.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from math import exp, log
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA

from lexicon.build.context import confusables
from lexicon.build.context.inflections import inflections
from lexicon.build.context.labels import labelled_slips
from lexicon.build.context.revisions import Change
from lexicon.build.sources import SPEECH_MODEL
from spellbayes_lexicon.english.channel import Channel
from spellbayes_lexicon.english.context.fillers import Fillers
from spellbayes_lexicon.english.context.slips import (
    EXTRA,
    FORM,
    JOINED,
    MISSING,
    MOST_FIXES,
    NEAR_WORD,
    OTHER_WORD,
    SPLIT,
)
from spellbayes_lexicon.english.context.symbols import FIRST_WORD, GAP
from spellbayes_lexicon.english.marks import REGIONAL, UNWELCOME
from spellbayes_lexicon.english.search import deletions, sound
from spellbayes_lexicon.lexicon import Lexicon
from spellbayes_lexicon.tables import STEPS_PER_NAT, Arrays

# Mistakes in a million words. The changes cannot show these: most that add or drop a word are matters of taste.
_MISTAKES_BY_KIND = {
    NEAR_WORD: 300,
    FORM: 600,
    OTHER_WORD: 30,
    EXTRA: 150,
    MISSING: 300,
    JOINED: 60,
    SPLIT: 60,
}
_TRUST_IN_SORT = 0.4  # as a number of projects
_FIXES_AMONG = 12_000  # the commonest words
_RAREST_RATE = 1e-7
# The changes are too few to show the rates of these sorts. Known words that are usually slips must outnumber
# their right uses, so their rate follows from their frequency.
_CONFUSIONS_A_WORD = 1.5e-6  # for each pair: the commoner a word, the less often it is mistaken
_HIGHEST_RATE = 0.1
_MOST_TEMPTING = 0.05
_SHARE_OF_SLIPS = 0.8
_NEARLY_NEVER = 0.01
_COMMON = 5e-6
_PARTICLES = "up out in down back off over around".split()
_HYPHENATED_PREFIXES = "non pre post sub re co multi auto anti".split()


class _Slip(NamedTuple):
    kind: int
    sort: str
    weight: float  # its rate, relative to others of its sort


def learn_slips(fillers: Fillers, projects: list[list[Change]]) -> Arrays:
    """The arrays of `Slips`."""
    numbers = {fillers.texts.at(number): number for number in range(FIRST_WORD, len(fillers.symbols))} | {
        "": GAP
    }
    frequencies = {text: exp(fillers.log_frequencies[number]) for text, number in numbers.items()}
    made = Counter(
        pair for changes in projects for pair in {(change.written, change.fix) for change in changes}
    )
    slips = dict(_possible_slips(numbers, frequencies, made))
    # A possessive may stand without its noun, as in `the choice is the caller's`, which the model cannot tell.
    for pair in (*confusables.matters_of_taste(), *((f"{word}'s", word) for word in numbers)):
        slips.pop(pair, None)
    least_shares = dict.fromkeys(confusables.often_confused(), _CONFUSIONS_A_WORD)
    least_shares |= {
        pair: _SHARE_OF_SLIPS * min(frequencies.get(pair[0], 0), _CONFUSIONS_A_WORD)
        for pair in confusables.usually_slips()
    }
    times = Counter((change.written, change.fix) for changes in projects for change in changes)
    # A project that makes a slip many times has a habit, or copied a sentence.
    seen = {pair: (made[pair] * times[pair]) ** 0.5 for pair in made if pair in slips}
    for pair, count in labelled_slips().items():
        made[pair] += count
        seen[pair] = seen.get(pair, 0) + count
    by_kind: defaultdict[int, float] = defaultdict(lambda: 0.5)
    chances: defaultdict[str, float] = defaultdict(float)
    cases: defaultdict[str, float] = defaultdict(lambda: 0.5)
    for pair, slip in slips.items():
        chances[slip.sort] += slip.weight * frequencies[pair[1]]
        cases[slip.sort] += seen.get(pair, 0)
        by_kind[slip.kind] += seen.get(pair, 0)
    rows = defaultdict(list)
    for (written, fix), slip in slips.items():
        expected = slip.weight * frequencies[fix] * cases[slip.sort] / chances[slip.sort]
        # One project is left out, so that the combiner cannot recognise the changes that it is fitted on.
        others = seen.get((written, fix), 0) * (1 - 1 / max(made[written, fix], 1))
        count = expected * (others + _TRUST_IN_SORT) / (expected + _TRUST_IN_SORT)
        share = max(
            count / by_kind[slip.kind] * _MISTAKES_BY_KIND[slip.kind] / 1e6,
            least_shares.get((written, fix), 0),
        )
        if (rate := min(share / frequencies[fix], _HIGHEST_RATE)) > _RAREST_RATE:
            rows[numbers[written]].append((share, numbers[fix], slip.kind, round(-STEPS_PER_NAT * log(rate))))
    kept = [sorted(rows[number], reverse=True)[:MOST_FIXES] for number in range(len(fillers.symbols))]
    _, fixes, kinds, costs = zip((0, 0, 0, 255), *(slip for row in kept for slip in row), strict=True)
    sizes = np.array([len(row) for row in kept], np.uint8)
    return {
        "slip_starts": (np.cumsum(sizes) - sizes + 1).astype(np.int32).data,
        "slip_counts": sizes.data,
        "slip_fixes": np.array(fixes, np.uint16).data,
        "slip_kinds": np.array(kinds, np.uint8).data,
        "slip_costs": np.array(costs, np.uint8).data,
    }


def _possible_slips(
    numbers: Mapping[str, int], frequencies: Mapping[str, float], made: Counter[tuple[str, str]]
) -> Iterator[tuple[tuple[str, str], _Slip]]:
    """What is written and what was meant. Where a pair comes twice, the later account of it holds."""
    lexicon = Lexicon.shipped()
    words = [text for text in numbers if text and " " not in text and (len(text) > 1 or text in "ai")]
    words = [word for word in words if len(word) < 3 or lexicon.knows(word)]  # the others are misspellings
    fixes = {
        word
        for word in words[:_FIXES_AMONG]
        if lexicon.knows(word) and not lexicon.marks_of(word) & UNWELCOME
    }
    fixes -= {word for word in fixes if lexicon.is_name(word) or (len(word) < 3 and numbers[word] > 600)}
    small = confusables.SMALL_WORDS.split()
    for (written, fix), projects in made.items():
        is_near = OSA.distance(written, fix) <= max(2, len(fix) // 2) or {written, fix} <= {*small}
        if projects > 2 and is_near and written in numbers and fix in fixes and lexicon.knows(written):
            yield (written, fix), _Slip(OTHER_WORD, "other", 1)
    channel = Channel(lexicon.errors)
    homophones = set(_homophones(words, fixes))
    for written, fix in sorted({*_one_edit_apart(words, fixes), *homophones}):
        is_regional = lexicon.marks_of(written) & lexicon.marks_of(fix) & REGIONAL
        if not (is_regional and sound(written.replace("s", "z")) == sound(fix.replace("s", "z"))):
            if (written, fix) in homophones:
                yield (written, fix), _Slip(NEAR_WORD, "homophone", 1)
            else:
                yield (
                    (written, fix),
                    _Slip(NEAR_WORD, "edit", exp(0.7 * channel.log_probability(fix, written))),
                )
    # WordNet's `be` is mostly irregular, and `bed` is not its past.
    for family in (family for stem, family in inflections(words).items() if stem != "be"):
        for written, ending in family.items():
            for fix, fix_ending in family.items():
                if (
                    fix != written
                    and lexicon.knows(fix)
                    and not (ending == fix_ending and lexicon.knows(written))
                ):
                    yield (written, fix), _Slip(FORM, f"{ending}>{fix_ending}", 1)
    yield from ((pair, _Slip(FORM, "irregular", 1)) for pair in confusables.forms_of_one_word())
    for written, fix in (*confusables.often_confused(), *confusables.usually_slips()):
        if written in numbers and fix in numbers:
            yield (written, fix), _Slip(NEAR_WORD, "confused", exp(-lexicon.log_frequency(fix)))
    for word in small:
        yield (word, ""), _Slip(EXTRA, "extra", exp(lexicon.log_frequency(word)))
        yield ("", word), _Slip(MISSING, "missing", 1)
    yield from _wrong_spaces(frequencies, fixes)


def _wrong_spaces(
    frequencies: Mapping[str, float], fixes: set[str]
) -> Iterator[tuple[tuple[str, str], _Slip]]:
    """Whether two nouns are joined (`test suite`, `water mark`) is left to taste, unless nearly all agree."""
    small = {*confusables.SMALL_WORDS.split(), *"some any every no may".split()}
    for pair in (text for text in frequencies if " " in text):
        word, (first, last) = pair.replace(" ", ""), pair.split()
        # The corpus has these slips too, so how often it has the wrong spelling says how tempting that is.
        ratio = frequencies[pair] / frequencies[word]
        has_small_word = first in small or last in small
        if word in fixes and first not in _HYPHENATED_PREFIXES and (has_small_word or ratio < _NEARLY_NEVER):
            yield (pair, word), _Slip(SPLIT, "split", min(ratio, _MOST_TEMPTING))
        if (has_small_word or last in _PARTICLES) and all(
            part in fixes and frequencies[part] > _COMMON for part in (first, last)
        ):
            sort = "phrasal" if last in _PARTICLES else "joined"
            yield (word, pair), _Slip(JOINED, sort, min(1 / ratio, _MOST_TEMPTING))


def _one_edit_apart(words: list[str], fixes: set[str]) -> Iterator[tuple[str, str]]:
    by_deletion = defaultdict(list)
    for fix in fixes:
        for key in deletions(fix):
            by_deletion[key].append(fix)
    for word in words:
        for key in deletions(word):
            yield from ((word, fix) for fix in by_deletion.get(key, ()) if OSA.distance(word, fix) == 1)


def _homophones(words: list[str], fixes: set[str]) -> Iterator[tuple[str, str]]:
    path = SPEECH_MODEL.unpacked() / "usr/share/pocketsphinx/model/en-us/cmudict-en-us.dict"
    present, by_sound = set(words), defaultdict(list)
    for line in path.read_text("utf-8").splitlines():
        entry, _, phones = line.partition(" ")
        if (word := entry.partition("(")[0]) in present:
            by_sound[phones].append(word)
    for group in by_sound.values():
        yield from ((word, fix) for word in group for fix in group if fix != word and fix in fixes)
