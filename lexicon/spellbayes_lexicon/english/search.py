"""Finds the known words that are near a string, without scanning the dictionary.

Three indexes cover one another's gaps:

- Deletions: two strings that are one edit apart become equal when each loses at most one letter. Only a
  word's first letters are indexed, so this finds one edit among those and any number after them.
- Sounds: words by their consonant skeleton, which finds any number of wrong vowels and doubled letters.
- Shelves: the common words by first letter and length, compared one by one. This is the slow one.
"""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import chain
from math import inf

from rapidfuzz import process
from rapidfuzz.distance import OSA

from spellbayes_lexicon.english.marks import UNWELCOME
from spellbayes_lexicon.english.word_index import WordIndex
from spellbayes_lexicon.tables import STEPS_PER_NAT, HashTable, Strings

PREFIX_LENGTH = 7
_LONG_WORD = 9  # from here on, a word that is two edits from another is seldom so by chance
_EDIT_COST = 5.0  # a rough -ln P of an edit, to choose the words that are worth the error model's time

_SOUNDS = {"ph": "f", "gh": "", "dg": "j", "x": "ks", "ce": "s", "ci": "s", "cy": "s", "ch": "s"}
_SOUNDS |= {"tio": "s", "tia": "s", "ge": "j", "gi": "j", "gy": "j"}
_SPELLED_SOUND = re.compile("|".join(_SOUNDS))
_CONSONANTS = str.maketrans("cqzj", "kksg", "aeiouyhw'- ")


def deletions(word: str) -> set[str]:
    return {word[:at] + word[at + 1 :] for at in range(len(word) + 1)}


@lru_cache(maxsize=1024)
def sound(word: str) -> str:
    """A key that is the same for most words that sound alike."""
    skeleton = "a" if word[:1] in "aeiou" else ""
    for letter in _SPELLED_SOUND.sub(lambda match: _SOUNDS[match[0]], word).translate(_CONSONANTS):
        if letter != skeleton[-1:]:
            skeleton += letter
    return skeleton


def shelf(first_letter: str, length: int) -> str:
    return f"{first_letter}{length}"


def edit_limit(word: str) -> int:
    """How many edits away a correction may be."""
    return 1 if len(word) < 3 else 2 if len(word) < 6 else 3 if len(word) < 9 else 4


class Search:
    def __init__(self, lexicon: WordIndex) -> None:
        self._lexicon = lexicon
        self._deletions = HashTable(lexicon.arrays, "deletions")  # to the first word with that prefix
        self._prefix_sizes = lexicon.arrays["prefix_sizes"]
        self._sounds = HashTable(lexicon.arrays, "sounds")
        self._shelf_numbers = HashTable(lexicon.arrays, "shelf_numbers")
        self._shelves = Strings(lexicon.arrays, "shelves")
        self._indexed = lru_cache(maxsize=1)(self._look_up)  # `near` often follows `nearest`.

    def near(self, word: str, thorough: bool) -> list[tuple[float, str]]:
        """A rough ln P(c) P(word | c), and c, for each near word c that may be suggested."""
        found = dict(self._indexed(word, thorough))
        if thorough or (len(word) >= _LONG_WORD and all(distance > 1 for _, distance in found.values())):
            for other, distance in self._on_shelves(word, edit_limit(word) if thorough else 2):
                found.setdefault(self._lexicon.number(other), (other, distance))
        return self._scored(word, found)

    def nearest(self, word: str) -> tuple[float, str]:
        """The best of `near`, without the slow index."""
        return max(self._scored(word, self._indexed(word, False)), default=(-inf, ""))

    def _scored(self, word: str, found: Mapping[int, tuple[str, float]]) -> list[tuple[float, str]]:
        marks, costs, wanted = self._lexicon.marks, self._lexicon.costs, self._lexicon.dialect_mark
        return [
            (-costs[number] / STEPS_PER_NAT - _EDIT_COST * distance, other)
            for number, (other, distance) in found.items()
            if marks[number] & (wanted | UNWELCOME) == wanted and other != word
        ]

    def _look_up(self, word: str, thorough: bool) -> dict[int, tuple[str, float]]:
        """By number, each word that is spelled or sounds alike, and its distance."""
        keys = deletions(word[:PREFIX_LENGTH])
        if thorough and len(word) > 4:
            keys.update(*map(deletions, deletions(word[: PREFIX_LENGTH + 1])))
        words, sizes, limit, edits = self._lexicon.words, self._prefix_sizes, edit_limit(word), OSA.distance
        found: dict[int, tuple[str, float]] = {
            number: (other, distance)
            for first in set(chain.from_iterable(map(self._deletions.get_all, keys)))
            for number, other in enumerate(words.between(first, first + sizes[first]), first)
            if (distance := edits(word, other)) <= limit
        }
        for number in self._sounds.get_all(sound(word)):
            if (distance := edits(word, other := words.at(number))) <= limit + 1:
                found[number] = other, (distance + 1) / 2  # such edits are likelier
        return found

    def _on_shelves(self, word: str, limit: int) -> Iterator[tuple[str, int]]:
        lengths = range(len(word) - min(limit, 2), len(word) + limit + 1)
        numbers = (self._shelf_numbers.get(shelf(word[0], length)) for length in lengths)
        shelved = " ".join(map(self._shelves.at, numbers)).split()
        for other, distance, _ in process.extract(
            word, shelved, scorer=OSA.distance, score_cutoff=limit, limit=30
        ):
            yield other, distance
