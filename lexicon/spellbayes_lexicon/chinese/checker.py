"""Finds Chinese typos: places that a small correction explains far better than what is written.

`candidates` and `hunches` propose corrections, `fixes` gives each its odds, and this module keeps the best of
those that compete for one place.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from enum import StrEnum
from functools import cached_property
from heapq import nlargest
from itertools import accumulate
from typing import NamedTuple

from spellbayes_lexicon.chinese.alphabet import alphabet
from spellbayes_lexicon.chinese.character_model import general_model
from spellbayes_lexicon.chinese.fixes import OpenText, ScoredFix, scored_fixes
from spellbayes_lexicon.chinese.general_words import general_words
from spellbayes_lexicon.chinese.hunches import SlippedWords, listed_slips
from spellbayes_lexicon.chinese.names import open_offsets
from spellbayes_lexicon.chinese.replacements import SlipKind
from spellbayes_lexicon.chinese.sound_index import SoundIndex
from spellbayes_lexicon.chinese.usage import Usage, no_usage
from spellbayes_lexicon.words import Suggestion, fold

__all__ = ["ChineseChecker", "Typo", "TypoReason", "Usage"]

_WHEN_ASKED = 6.0  # nats of leniency: whoever asks for suggestions already doubts the word
_MOST_SUGGESTIONS = 10
_REACH = 2  # a typo makes its neighbours look wrong too


class TypoReason(StrEnum):
    """How what is written is related to its first suggestion."""

    SOUNDS_LIKE = "sounds like"
    LOOKS_LIKE = "looks like"
    DOUBLED = "doubled"
    SWAPPED = "swapped"


_REASONS = {
    SlipKind.SOUND: TypoReason.SOUNDS_LIKE,
    SlipKind.WORD: TypoReason.SOUNDS_LIKE,
    SlipKind.SHAPE: TypoReason.LOOKS_LIKE,
    SlipKind.DOUBLED: TypoReason.DOUBLED,
    SlipKind.SWAPPED: TypoReason.SWAPPED,
}


class Typo(NamedTuple):
    """A stretch of a line that is likelier wrong than right, with what should replace it, best first."""

    start: int
    end: int
    probability: float
    suggestions: tuple[Suggestion, ...]
    reason: TypoReason


class ChineseChecker:
    """Finds and corrects Chinese typos. `words` protect their span and become corrections; `ignored` only protect."""

    def __init__(
        self, words: Collection[str] = (), ignored: Collection[str] = (), usage: Usage | None = None
    ) -> None:
        self._words, self._ignored, self._given_usage = frozenset(words), frozenset(ignored), usage

    def check(self, lines: Sequence[str]) -> list[list[Typo]]:
        """The typos of each line, in order."""
        general_model().keys.begin_job()
        text = "\n".join(lines)
        line_starts = [0, *accumulate(len(line) + 1 for line in lines)]
        typos: list[list[Typo]] = [[] for _ in lines]
        line = 0
        for typo in sorted(_typos(text, self._fixes(text, 0, len(text)))):
            while line_starts[line + 1] <= typo.start:
                line += 1
            start = line_starts[line]
            typos[line].append(typo._replace(start=typo.start - start, end=typo.end - start))
        return typos

    def knows(self, word: str) -> bool:
        """Whether it is one of the user's words, a general word, or several that are no single characters."""
        if fold(word) in self._accepted:
            return True
        if any(hunch.is_sure for hunch in listed_slips(word, *alphabet().encode(word + "\n"))):
            return False
        symbols = alphabet().symbols(word)
        if general_words().row(symbols):
            return True
        return bool(word) and bool((general_words().segment(symbols).size > 1).all())

    def suggest(self, word: str, left: str = "", right: str = "") -> list[Suggestion]:
        """What may have been meant, between the text to the left and to the right, best first."""
        text, start, end = left + word + right, len(left), len(left) + len(word)
        fixes = self._fixes(text, start, end, _WHEN_ASKED)
        plausible = [fix for fix in fixes if fix.end - fix.start > 1 or fix.log_odds > 0]
        return list(_suggestions(text, start, end, plausible))

    def _fixes(self, text: str, start: int, end: int, leniency: float = 0) -> list[ScoredFix]:
        """The corrections worth suggesting that lie between two offsets, best first."""
        matches = list(self._index.matches(text))
        is_open = open_offsets(text)
        is_open[:start] = is_open[end:] = False
        for match in matches:
            if not match.slips:
                is_open[match.start : match.start + len(match.word)] = False
        slipped = self._slipped_words.hunches(text, (match for match in matches if match.word in self._words))
        readable = OpenText.of(text, is_open)
        hunches = [*slipped, *listed_slips(text, readable.symbols, readable.offsets)]
        return scored_fixes(readable, hunches, self._usage, leniency)

    @property
    def _usage(self) -> Usage:
        return self._given_usage or no_usage()

    @cached_property
    def _accepted(self) -> frozenset[str]:
        return frozenset(map(fold, self._words | self._ignored))

    @cached_property
    def _index(self) -> SoundIndex:
        return SoundIndex.of(self._words | self._ignored)

    @cached_property
    def _slipped_words(self) -> SlippedWords:
        return SlippedWords(self._usage)


def _typos(text: str, fixes: list[ScoredFix]) -> Iterator[Typo]:
    by_offset = defaultdict(list)
    for fix in fixes:
        by_offset[fix.at].append(fix)
    spans: set[int] = set()
    reached: set[int] = set()
    for fix in fixes:
        if fix.log_odds < 0:
            break
        span = range(fix.start, fix.end)
        if fix.at not in reached and spans.isdisjoint(span):
            spans.update(span)
            reached.update(_neighbourhood(text, fix.at))
            rivals = [rival for at in span for rival in by_offset[at]]
            suggestions = _suggestions(text, fix.start, fix.end, [fix, *rivals])
            yield Typo(fix.start, fix.end, fix.probability, suggestions, _REASONS[fix.kind])


def _neighbourhood(text: str, at: int) -> range:
    first = max(at - _REACH, text.rfind("\n", max(at - _REACH, 0), at) + 1)
    return range(first, at + len(text[at : at + _REACH + 1].partition("\n")[0]))


def _suggestions(text: str, start: int, end: int, fixes: list[ScoredFix]) -> tuple[Suggestion, ...]:
    """Each replacement of a span, with its share of the odds that the span is wrong."""
    odds: dict[str, float] = {}
    for fix in fixes:
        if fix.lies_in(start, end):
            word = fix.applied(text, start, end)
            odds[word] = max(odds.get(word, 0), math.exp(min(fix.log_odds, 50)))
    best = dict(nlargest(_MOST_SUGGESTIONS, odds.items(), key=lambda item: item[1]))
    total = sum(best.values())
    return tuple(Suggestion(word, value / total) for word, value in best.items())
