"""Finds the known words that are near a string, without scanning the dictionary.

Three indexes cover one another's gaps:

- Deletions: two strings that are one edit apart become equal when each loses at most one letter. Only a
  word's first letters are indexed, so this finds one edit among those and any number after them.
- Sounds: words by their consonant skeleton, which finds any number of wrong vowels and doubled letters.
- Shelves: the common words by first letter and length, compared one by one. This is the slow one.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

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

    def near(self, word: str, thorough: bool) -> list[tuple[float, str]]:
        """A rough ln P(c) P(word | c), and c, for each near word c that may be suggested."""
        lexicon, limit = self._lexicon, edit_limit(word)
        found = {}
        for number, other in self._spelled_alike(word, thorough):
            if (distance := OSA.distance(word, other, score_cutoff=limit)) <= limit:
                found[number] = other, float(distance)
        for number in self._sounds.get_all(sound(word)):
            other = lexicon.words.at(number)
            if (distance := OSA.distance(word, other)) <= limit + 1:
                found[number] = other, (distance + 1) / 2  # such edits are likelier
        if thorough or (len(word) >= _LONG_WORD and all(distance > 1 for _, distance in found.values())):
            for other, distance in self._on_shelves(word, limit if thorough else 2):
                found.setdefault(lexicon.number(other), (other, distance))
        marks, costs, wanted = lexicon.marks, lexicon.costs, lexicon.dialect_mark
        return [
            (-costs[number] / STEPS_PER_NAT - _EDIT_COST * distance, other)
            for number, (other, distance) in found.items()
            if marks[number] & (wanted | UNWELCOME) == wanted and other != word
        ]

    def _spelled_alike(self, word: str, thorough: bool) -> Iterator[tuple[int, str]]:
        keys = deletions(word[:PREFIX_LENGTH])
        if thorough and len(word) > 4:
            keys.update(*map(deletions, deletions(word[: PREFIX_LENGTH + 1])))
        firsts: set[int] = set()
        for key in keys:
            firsts.update(self._deletions.get_all(key))
        for first in firsts:
            yield from enumerate(self._lexicon.words.between(first, first + self._prefix_sizes[first]), first)

    def _on_shelves(self, word: str, limit: int) -> Iterator[tuple[str, int]]:
        lengths = range(len(word) - min(limit, 2), len(word) + limit + 1)
        numbers = (self._shelf_numbers.get(shelf(word[0], length)) for length in lengths)
        shelved = " ".join(map(self._shelves.at, numbers)).split()
        for other, distance, _ in process.extract(
            word, shelved, scorer=OSA.distance, score_cutoff=limit, limit=30
        ):
            yield other, distance
