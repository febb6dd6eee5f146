"""Finds homophone typos: places that a same-sounding word explains far better than what is written.

`candidates` and the user's words propose edits, `edits` gives each its odds, and this module keeps the
best of those that compete for one place.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from heapq import nlargest
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from spellbayes_lexicon.chinese.alphabet import FIRST_CHARACTER, LINE_END, RARE, alphabet
from spellbayes_lexicon.chinese.candidates import candidates_for
from spellbayes_lexicon.chinese.completions import Completions
from spellbayes_lexicon.chinese.dictionary import Match, SoundIndex
from spellbayes_lexicon.chinese.edits import MARGIN, score
from spellbayes_lexicon.chinese.language import general_model
from spellbayes_lexicon.chinese.names import names_and_numbers
from spellbayes_lexicon.chinese.usage import Usage, no_usage
from spellbayes_lexicon.chinese.vocabulary import vocabulary
from spellbayes_lexicon.discovery.ngrams import Flags
from spellbayes_lexicon.words import Suggestion, fold

__all__ = ["NEAR_CERTAIN", "ChineseChecker", "Typo", "Usage"]

NEAR_CERTAIN = 0.99
_WORTH_SHOWING = -1.1  # log odds: a probability of one in four
_WORTH_SUGGESTING = -7.0
_WHEN_ASKED = 6.0  # nats of leniency: whoever asks for suggestions already doubts the word
_MOST_SUGGESTIONS = 10
_REACH = 2  # a typo makes its neighbours look wrong too
_BATCH = 5000  # characters scored at once, which bounds the memory


class Typo(NamedTuple):
    start: int
    end: int
    probability: float
    suggestions: tuple[Suggestion, ...]


class _Fix(NamedTuple):
    """Offsets are into the text."""

    log_odds: float
    at: int
    characters: str
    start: int  # with `end`, the word that it makes
    end: int

    def applied(self, text: str, start: int, end: int) -> str:
        return text[start : self.at] + self.characters + text[self.at + len(self.characters) : end]

    def lies_in(self, start: int, end: int) -> bool:
        return start <= self.at and self.at + len(self.characters) <= end


class ChineseChecker:
    """`words` protect their span and become corrections; `ignored` only protect."""

    def __init__(
        self, words: Collection[str] = (), ignored: Collection[str] = (), usage: Usage | None = None
    ) -> None:
        general_model().keys.begin_job()
        self._usage = usage or no_usage()
        self._candidates = candidates_for(self._usage)
        self._completions = Completions(self._usage)
        self._words = frozenset(words)
        self._accepted = frozenset(map(fold, (*words, *ignored)))
        self._index = SoundIndex((*words, *ignored))

    def check(self, lines: Sequence[str]) -> list[list[Typo]]:
        """The typos of each line, in order."""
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
        symbols = alphabet().symbols(word)
        if fold(word) in self._accepted or vocabulary().row(symbols):
            return True
        return bool(word) and bool((vocabulary().segment(symbols).size > 1).all())

    def suggest(self, word: str, left: str = "", right: str = "") -> list[Suggestion]:
        """What may have been meant, between the text to the left and to the right, best first."""
        text, start, end = left + word + right, len(left), len(left) + len(word)
        fixes = self._fixes(text, start, end, _WHEN_ASKED)
        plausible = [fix for fix in fixes if fix.end - fix.start > 1 or fix.log_odds > _WORTH_SHOWING]
        return list(_suggestions(text, start, end, plausible)[1])

    def _fixes(self, text: str, start: int, end: int, leniency: float = 0) -> list[_Fix]:
        """The edits worth suggesting that lie between two offsets, best first."""
        symbols, offsets = alphabet().encode(text + "\n")
        symbols = np.concatenate([[LINE_END] * MARGIN, symbols, [LINE_END] * MARGIN])
        offsets = np.concatenate([[-1] * MARGIN, offsets, [len(text)] * MARGIN])
        matches = list(self._index.matches(text))
        is_open = _open_offsets(text, start, end, matches)[offsets] & (symbols >= FIRST_CHARACTER)
        # Nothing is known of what goes with a rare character.
        is_open &= (np.roll(symbols, 1) != RARE) & (np.roll(symbols, -1) != RARE)

        completions = self._completions.edits(
            text, [m for m in matches if m.word in self._words], symbols, offsets
        )
        places = np.flatnonzero(is_open)
        fixes: list[_Fix] = []
        for first in range(0, len(places), _BATCH):
            at = places[first : first + _BATCH]
            edits = self._candidates.promising(symbols, at, leniency)
            edits = edits.joined(completions.where((completions.at >= at[0]) & (completions.at <= at[-1])))
            edits = edits.where(is_open[edits.at] & is_open[edits.at + edits.size - 1])
            edits, log_odds, starts, ends = score(edits, symbols, self._usage, leniency)
            starts = np.where(edits.is_term, edits.word_start, offsets[starts])
            ends = np.where(edits.is_term, edits.word_end, offsets[ends - 1] + 1)
            kept = log_odds > _WORTH_SUGGESTING - leniency
            fixes += map(
                _Fix,
                log_odds[kept].tolist(),
                offsets[edits.at[kept]].tolist(),
                alphabet().spell(edits.meant[kept]),
                starts[kept].tolist(),
                ends[kept].tolist(),
            )
        return sorted(fixes, key=lambda fix: (-round(fix.log_odds, 6), fix[1:]))


def _open_offsets(text: str, start: int, end: int, matches: list[Match]) -> Flags:
    is_open = np.zeros(len(text) + 1, np.bool_)
    is_open[start:end] = True
    accepted = [(match.start, match.start + len(match.word)) for match in matches if not match.slips]
    for first, last in (*accepted, *names_and_numbers(text)):
        is_open[first:last] = False
    return is_open


def _typos(text: str, fixes: list[_Fix]) -> Iterator[Typo]:
    by_offset = defaultdict(list)
    for fix in fixes:
        by_offset[fix.at].append(fix)
    spans: set[int] = set()
    reached: set[int] = set()
    for fix in fixes:
        if fix.log_odds < _WORTH_SHOWING:
            break
        span = range(fix.start, fix.end)
        if fix.at not in reached and spans.isdisjoint(span):
            spans.update(span)
            reached.update(_neighbourhood(text, fix.at))
            odds, suggestions = _suggestions(
                text, fix.start, fix.end, [f for at in span for f in by_offset[at]]
            )
            yield Typo(fix.start, fix.end, odds / (1 + odds), suggestions)


def _neighbourhood(text: str, at: int) -> range:
    first = max(at - _REACH, text.rfind("\n", max(at - _REACH, 0), at) + 1)
    return range(first, at + len(text[at : at + _REACH + 1].partition("\n")[0]))


def _suggestions(text: str, start: int, end: int, fixes: list[_Fix]) -> tuple[float, tuple[Suggestion, ...]]:
    """The odds that a span is wrong, and each replacement with its share of them."""
    odds: dict[str, float] = {}
    for fix in fixes:
        if fix.lies_in(start, end):
            word = fix.applied(text, start, end)
            odds[word] = max(odds.get(word, 0), math.exp(min(fix.log_odds, 50)))
    best = dict(nlargest(_MOST_SUGGESTIONS, odds.items(), key=lambda item: item[1]))
    total = sum(best.values())
    return total, tuple(Suggestion(word, value / total) for word, value in best.items())
