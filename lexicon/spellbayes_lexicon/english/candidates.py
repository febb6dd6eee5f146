"""The words that a misspelling may stand for, each with ln P(misspelling | word)."""

from collections.abc import Iterable, Iterator

from rapidfuzz.distance import OSA

from spellbayes_lexicon.english.channel import Channel
from spellbayes_lexicon.english.marks import REGIONAL, UNWELCOME
from spellbayes_lexicon.english.search import Search, sound
from spellbayes_lexicon.english.word_index import WordIndex
from spellbayes_lexicon.tables import STEPS_PER_NAT

# The error model is asked about this many near words, and no more than this far behind the best rough score.
_SCREEN = 5, 7.0
_THOROUGH = 18, 11.0
_FEWEST_SCORED = 5

_LOG_ONE_EDIT = -6.0
_LOG_SAME_SOUND = 1.0
_LOG_UNLISTED = -2.0
_LOG_LISTED_BONUS = 1.0
_LOG_LISTED_FLOOR = -5.0
_LOG_LISTED_CEILING = -1.0
_LOG_MISSING_SPACE = -7.0
_LOG_COMMON = -8.0
_LOG_FAMILIAR = -14.0


class CandidateFinder:
    """Gathers corrections from the lexicon, the list of misspellings, and splits."""

    def __init__(self, lexicon: WordIndex) -> None:
        self._lexicon = lexicon
        self.search = Search(lexicon)
        self._channel = Channel(lexicon.errors)

    def find(self, word: str, thorough: bool, also: Iterable[str]) -> dict[str, float]:
        near = sorted(self.search.near(word, thorough), reverse=True)
        most, margin = _THOROUGH if thorough else _SCREEN
        chosen = [
            other
            for rank, (rough, other) in enumerate(near[:most])
            if rough > near[0][0] - margin or (thorough and rank < _FEWEST_SCORED)
        ]
        found = {other: self._log_channel(other, word) for other in (*chosen, *also)}
        found.update((split, _LOG_MISSING_SPACE) for split in self._splits(word))
        if listed := [
            fix for fix in self._lexicon.listed_fixes(word) if all(map(self._may_suggest, fix.split()))
        ]:
            found = {other: log_channel + _LOG_UNLISTED for other, log_channel in found.items()}
            for fix in listed:
                log_channel = self._log_channel(fix, word) + _LOG_LISTED_BONUS
                found[fix] = min(max(log_channel, _LOG_LISTED_FLOOR), _LOG_LISTED_CEILING)
        if self._lexicon.marks_of(word) and not self._lexicon.knows(word):
            found.update(self._in_this_dialect(word, [other for _, other in near]))
        found.pop(word, None)
        return found

    def _log_channel(self, intended: str, typed: str) -> float:
        log_channel = self._channel.log_probability(intended, typed)
        # Those who spell by ear make several edits at once, so these are not independent.
        if log_channel < _LOG_ONE_EDIT and sound(intended) == sound(typed):
            return log_channel + _LOG_SAME_SOUND
        return log_channel

    def _in_this_dialect(self, word: str, near: list[str]) -> dict[str, float]:
        """Another dialect's spelling surely stands for the closest word that sounds the same."""

        lexicon = self._lexicon

        def closeness(other: str) -> tuple[bool, float]:
            edits = OSA.distance(other, word) - (2 if lexicon.marks_of(other) & REGIONAL else 0)
            return sound(other) == sound(word), lexicon.log_frequency(other) - 2 * edits

        return {max(near, key=closeness): 0.0} if near else {}

    def _may_suggest(self, word: str) -> bool:
        return self._lexicon.knows(word) and not self._lexicon.marks_of(word) & UNWELCOME

    def _splits(self, word: str) -> Iterator[str]:
        for at in range(1, len(word) - 1):
            if self._stands_alone(word[:at]) and self._stands_alone(word[at:]):
                yield f"{word[:at]} {word[at:]}"

    def _stands_alone(self, part: str) -> bool:
        """Nearly every short string is some abbreviation, so a short part must be a common word."""
        if len(part) == 1 and part not in "ai":
            return False
        number = self._lexicon.number(part)
        least = _LOG_COMMON if len(part) < 4 else _LOG_FAMILIAR
        return -self._lexicon.costs[number] / STEPS_PER_NAT > least and self._may_suggest(part)
