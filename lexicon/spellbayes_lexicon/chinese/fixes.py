"""Gives each promising correction of a text its odds."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from spellbayes_lexicon.chinese.alphabet import FIRST_CHARACTER, LINE_END, RARE, alphabet
from spellbayes_lexicon.chinese.candidates import screen_for
from spellbayes_lexicon.chinese.hunches import DOUBTFUL, Hunch
from spellbayes_lexicon.chinese.regression import sum_signs
from spellbayes_lexicon.chinese.replacements import MARGIN, Replacements, SlipKind
from spellbayes_lexicon.chinese.typo_signs import Examined, examine
from spellbayes_lexicon.chinese.usage import Usage
from spellbayes_lexicon.discovery.ngrams import Flags, Floats, Integers
from spellbayes_lexicon.weights import logistic, shipped_weights

TYPO_MODEL = "zh-typos"
TRUST = "trust"
"""The id of the weight that scales log odds, which are overconfident on text that is mostly right."""
_WORTH_SUGGESTING = -6.0  # log odds
_BATCH = 5000  # characters scored at once, which bounds the memory


class ScoredFix(NamedTuple):
    """A correction with its log odds. Offsets are into the text."""

    log_odds: float
    at: int
    size: int
    characters: str
    kind: SlipKind
    start: int  # with `end`, the word that it makes
    end: int

    @property
    def probability(self) -> float:
        return logistic(self.log_odds * shipped_weights(TYPO_MODEL)[TRUST])

    def applied(self, text: str, start: int, end: int) -> str:
        return text[start : self.at] + self.characters + text[self.at + self.size : end]

    def lies_in(self, start: int, end: int) -> bool:
        return start <= self.at and self.at + self.size <= end


class OpenText(NamedTuple):
    """A text's symbols between margins, their offsets in the text, and which of them may be corrected."""

    symbols: Integers
    offsets: Integers
    is_open: Flags

    @classmethod
    def of(cls, text: str, open_offsets: Flags) -> "OpenText":
        """`open_offsets` has a flag for each offset of the text, and a false one for its end."""
        symbols, offsets = alphabet().encode(text + "\n")
        symbols = np.concatenate([[LINE_END] * MARGIN, symbols, [LINE_END] * MARGIN])
        offsets = np.concatenate([[-1] * MARGIN, offsets, [len(text)] * MARGIN])
        is_open = open_offsets[offsets] & (symbols >= FIRST_CHARACTER)
        # Nothing is known of what goes with a rare character.
        is_open[1:-1] &= (symbols[:-2] != RARE) & (symbols[2:] != RARE)
        return cls(symbols, offsets, is_open)

    def allows(self, proposed: Replacements) -> Flags:
        allowed: Flags = self.is_open[proposed.at] & self.is_open[proposed.at + proposed.size - 1]
        return allowed

    def examined(self, usage: Usage, leniency: float) -> Iterator[tuple[Replacements, Examined]]:
        """The replacements that the models propose, with their signs, a batch at a time."""
        places = np.flatnonzero(self.is_open)
        for first in range(0, len(places), _BATCH):
            proposed = screen_for(usage).promising(self.symbols, places[first : first + _BATCH], leniency)
            proposed = proposed.where(self.allows(proposed))
            if len(proposed.at) and (found := examine(proposed, self.symbols, usage, leniency)):
                yield proposed.where(found.kept), found


def scored_fixes(text: OpenText, hunches: Sequence[Hunch], usage: Usage, leniency: float) -> list[ScoredFix]:
    """Those worth suggesting, by a standard that is lower by `leniency` nats, best first."""
    fixes = []
    for proposed, found in text.examined(usage, leniency):
        words = text.offsets[found.start], text.offsets[found.end - 1] + 1
        fixes += _listed(text, proposed, _log_odds(found), *words, leniency)
    for first in range(0, len(hunches), _BATCH):
        fixes += _followed(text, hunches[first : first + _BATCH], usage, leniency)
    return sorted(fixes, key=lambda fix: (-round(fix.log_odds, 4), fix[1:]))


def _followed(text: OpenText, hunches: Sequence[Hunch], usage: Usage, leniency: float) -> list[ScoredFix]:
    start, end, at, size, meant, kind, channel, support, ceiling = map(np.array, zip(*hunches, strict=True))
    proposed = Replacements(np.searchsorted(text.offsets, at, "right") - 1, size, meant, kind, channel)
    found = examine(
        proposed, text.symbols, usage, np.where(text.allows(proposed), leniency + support, -np.inf)
    )
    if not found:
        return []
    log_odds, kept = _log_odds(found), found.kept
    log_odds += np.clip([*map(_log_odds_of, ceiling[kept])] - log_odds, 0, support[kept])
    return _listed(text, proposed.where(kept), log_odds, start[kept], end[kept], leniency)


def _log_odds(found: Examined) -> Floats:
    log_odds = sum_signs(found.signs, shipped_weights(TYPO_MODEL))
    # A real word that looks out of place is too often a term, a name or a choice of words to be sure of.
    most = _log_odds_of(DOUBTFUL)
    return np.where(found.is_plain | (log_odds < 0), log_odds, most * np.tanh(log_odds / most))


def _log_odds_of(probability: float) -> float:
    return math.log(probability / (1 - probability)) / shipped_weights(TYPO_MODEL)[TRUST]


def _listed(
    text: OpenText, proposed: Replacements, log_odds: Floats, start: Integers, end: Integers, leniency: float
) -> list[ScoredFix]:
    wanted = np.flatnonzero(log_odds > _WORTH_SUGGESTING - leniency)
    if not len(wanted):
        return []
    at, size, meant, kind, _ = proposed.where(wanted)
    place = (column.tolist() for column in (log_odds[wanted], text.offsets[at], size))
    word = start[wanted].tolist(), end[wanted].tolist()
    return list(map(ScoredFix, *place, alphabet().spell(meant), map(SlipKind, kind.tolist()), *word))
