"""Tells which of the listed languages a passage is in, if any.

English and each listed language explain the words in turn, and the likeliest wins. Each may borrow from the
others, and every language borrows English words far more often than English borrows. The winner must then stand
against the languages that are not listed, since Portuguese is half Spanish to a Spanish dictionary.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence, Set
from functools import cache, cached_property, lru_cache
from math import exp, log
from string import ascii_lowercase
from typing import NamedTuple

from spellbayes_lexicon.hunspell.files import Dictionary
from spellbayes_lexicon.hunspell.frequencies import (
    commonest,
    list_of,
    list_paths,
    log_frequency_by_length,
    script_of_list,
)
from spellbayes_lexicon.hunspell.letters import LATIN, scripts_of
from spellbayes_lexicon.hunspell.lookups import lookups_of
from spellbayes_lexicon.lexicon import Lexicon
from spellbayes_lexicon.words import fold

ENGLISH = "en"
UNLISTED = "und"
_COMMON_WORDS = 2500
_UNCOMMON, _UNKNOWN = 1e-5, 1e-8
"""P(word) of any other word that a dictionary has, and of one in its script that it lacks."""
_FROM_ENGLISH, _FROM_OTHERS = 0.03, 0.002
_LOG_ODDS_OF_USUAL = 3.0
"""That a passage is in its file's language: one plain word of another outweighs it, and a shared word does not."""
_TELLING = 20
"""A word is a sign of a language if it is this many times commoner there than in English."""
_MOST_UNKNOWN, _MOST_UNKNOWN_IF_DOUBTED = 0.6, 0.2
_MOST_UNKNOWN_IN_A_FILE = 0.25
_FEW = 4
_GLOSS, _LABEL = 12, 3
"""How many words a passage that mixes two languages may have: in a file of the other language, and elsewhere."""
_LOG_ODDS_OF_LISTED = 4.0
_STRAY, _SMALL_WORD = 1e-6, 1e-4
"""P(word) of another language's common word as a typo or a loan, and the least of an article or a preposition."""
_LOG_STRANGER, _LOG_NATIVE = 1.5, 1.0
"""What an uncommon word says for a related language if the dictionary lacks it, and against one if it has it."""
_LOG_ALIEN = 7.5
"""The same, if it has a letter that none of the language's common words has."""


class _Votes(NamedTuple):
    """What one word says, with a place for English first and then one for each dictionary."""

    log_probabilities: tuple[float, ...]
    is_sign: tuple[bool, ...]
    is_known: tuple[bool, ...]


class LanguageIdentifier:
    """Takes words as they are written, and answers with a dictionary's tag, `ENGLISH` or `UNLISTED`."""

    def __init__(self, dictionaries: Sequence[Dictionary]) -> None:
        self._dictionaries = dictionaries
        self._votes = lru_cache(1 << 15)(self._votes_of)
        self._rivals = lru_cache(1 << 12)(self._rivals_of)

    def has_sign(self, word: str) -> bool:
        """Without such a word, a passage is in a listed language only if its file is."""
        return any(self._votes(word).is_sign)

    def of_passage(self, words: Sequence[str], usual: str = ENGLISH) -> str:
        """`usual` is the language of its file."""
        winner = self._likeliest(words, usual) or self._beside_english(words, usual)
        if not winner:
            return ENGLISH
        tag, distinct = self._tags[winner], set(words)
        unknown = sum(self._is_unknown(word, winner) for word in distinct)
        if not unknown:
            return tag
        if usual == UNLISTED and unknown > _MOST_UNKNOWN_IF_DOUBTED * len(distinct):
            return UNLISTED
        if unknown >= _FEW and unknown > _MOST_UNKNOWN * len(distinct):
            return UNLISTED
        to_beat = _LOG_ODDS_OF_LISTED + _LOG_ODDS_OF_USUAL * ((usual == tag) - 2 * (usual == UNLISTED))
        return UNLISTED if self._log_odds_of_unlisted(distinct, winner) > to_beat else tag

    def of_file(self, lines: Sequence[tuple[str, ...]]) -> str:
        """From the words of its first lines. Code reads as English, so a third of the words is enough for another."""
        by_place: dict[int, list[str]] = defaultdict(list)
        for words in lines:
            by_place[self._likeliest_alone(words)] += words
        english = len(by_place.pop(0, ()))
        winner = max(by_place, key=lambda place: len(by_place[place]), default=0)
        if not winner or 2 * len(by_place[winner]) < english:
            return ENGLISH
        counts = Counter(by_place[winner])
        unknown = {word for word in counts if self._is_unknown(word, winner)}
        strangers = sum(map(counts.__getitem__, unknown))
        if strangers > _MOST_UNKNOWN_IN_A_FILE * counts.total() + 2 * _FEW:
            return UNLISTED
        is_doubted = unknown and self._log_odds_of_unlisted(counts.keys(), winner) > _LOG_ODDS_OF_LISTED
        return UNLISTED if is_doubted else self._tags[winner]

    @cached_property
    def _tags(self) -> list[str]:
        return [ENGLISH, *(dictionary.tag for dictionary in self._dictionaries)]

    @cached_property
    def _likeliest_alone(self) -> Callable[[tuple[str, ...]], int]:
        return lru_cache(1 << 10)(lambda words: self._likeliest(words, ENGLISH))

    def _likeliest(self, words: Sequence[str], usual: str) -> int:
        votes = list(map(self._votes, words))
        scores = {
            place: sum([vote.log_probabilities[place] for vote in votes])
            + _LOG_ODDS_OF_USUAL * (tag == usual)
            for place, tag in enumerate(self._tags)
            if not place or tag == usual or any(vote.is_sign[place] for vote in votes)
        }
        return max(scores, key=scores.__getitem__)

    def _beside_english(self, words: Sequence[str], usual: str) -> int:
        """The place of a language that a short English passage has a word of, as a glossary's row does; or 0."""
        for place, tag in enumerate(self._tags):
            if len(words) <= (_GLOSS if tag == usual else _LABEL) and any(
                vote.is_sign[place] and vote.is_known[place] and not vote.is_known[0]
                for vote in map(self._votes, words)
            ):
                return place
        return 0

    def _is_unknown(self, word: str, place: int) -> bool:
        is_known = self._votes(word).is_known
        return not (is_known[0] or is_known[place])

    def _log_odds_of_unlisted(self, words: Set[str], place: int) -> float:
        """For the language that explains the words best of all that have a frequency list but no dictionary."""
        return max(map(sum, zip(*(self._rivals(word, place) for word in words), strict=True)), default=0.0)

    def _rivals_of(self, word: str, place: int) -> tuple[float, ...]:
        """ln P(word | each unlisted language) / P(word | the dictionary's)."""
        is_known, own = self._votes(word).is_known, _own_words(self._dictionaries[place - 1])
        theirs = [common.get(word.casefold()) for common in self._unlisted]
        if is_known[0] and not is_known[place]:  # All of them borrow it, but in one it may be a small word.
            return tuple([log(max(share / _SMALL_WORD, 1)) if share else 0.0 for share in theirs])
        if not is_known[place]:
            is_alien = (
                own and len(scripts_of(word)) == 1 and not self._alphabets[place].issuperset(fold(word))
            )
            stranger = _LOG_ALIEN if is_alien else _LOG_STRANGER
            return tuple([max(log(share / _STRAY), stranger) if share else stranger for share in theirs])
        if not own:
            unshared = -_LOG_NATIVE * (2 if len(word) < _FEW else 1)
            return tuple([0.0 if share else unshared for share in theirs])
        ours = own.get(word.casefold(), _UNCOMMON)
        return tuple([log((share or _UNCOMMON / exp(_LOG_NATIVE)) / ours) for share in theirs])

    @cached_property
    def _alphabets(self) -> dict[int, set[str]]:
        return {
            place: set("".join(_own_words(dictionary)) + ascii_lowercase + "'ßς")
            for place, dictionary in enumerate(self._dictionaries, 1)
        }

    @cached_property
    def _unlisted(self) -> list[Mapping[str, float]]:
        """The common words of each such language that shares a script with a listed one."""
        listed = {ENGLISH, *(list_of(dictionary.language) for dictionary in self._dictionaries)}
        scripts = {lookups_of(dictionary).script for dictionary in self._dictionaries}
        return [
            _common_words(name)
            for name in list_paths()
            if name not in listed and script_of_list(name) in scripts
        ]

    def _votes_of(self, written: str) -> _Votes:
        word = fold(written)
        english, scripts = Lexicon.shipped(), scripts_of(word)
        is_known = [english.knows(word)]
        own = [exp(english.log_frequency(word)) if is_known[0] else _UNKNOWN * (LATIN in scripts)]
        own[0] = max(own[0], _UNKNOWN * is_known[0])
        for dictionary in self._dictionaries:
            lookups, common = lookups_of(dictionary), _own_words(dictionary)
            is_known.append(
                lookups.script in scripts and bool(lookups.accepts(written) or lookups.spelled(word))
            )
            if not is_known[-1]:
                own.append(_UNKNOWN * (lookups.script in scripts))
            else:
                own.append(
                    common.get(word.casefold(), _UNCOMMON)
                    if common
                    else exp(log_frequency_by_length(len(word)))
                )
        if not any(own):  # It is in a script that no language here has.
            return _Votes((0.0,) * len(own), (False,) * len(own), tuple(is_known))
        borrowed = _FROM_OTHERS * max(own[1:])
        mixed = [own[0] + borrowed, *(share + borrowed + _FROM_ENGLISH * own[0] for share in own[1:])]
        is_sign = (False, *(share > _TELLING * own[0] for share in own[1:]))
        return _Votes(tuple(map(log, mixed)), is_sign, tuple(is_known))


@lru_cache(maxsize=16)
def identifier_of(dictionaries: tuple[Dictionary, ...]) -> LanguageIdentifier:
    return LanguageIdentifier(dictionaries)


def _own_words(dictionary: Dictionary) -> Mapping[str, float]:
    name = list_of(dictionary.language)
    return _common_words(name) if script_of_list(name) == lookups_of(dictionary).script else {}


@cache
def _common_words(name: str) -> Mapping[str, float]:
    return {word: exp(value) for words, value in commonest(name, _COMMON_WORDS) for word in words}
