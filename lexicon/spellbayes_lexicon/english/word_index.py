"""Which words exist, how common each is, and which go together."""

from functools import lru_cache
from math import exp, log

from spellbayes_lexicon.english.marks import DIALECT_MARKS, EVERY_DIALECT, NAME, Dialect
from spellbayes_lexicon.tables import STEPS_PER_NAT, Arrays, HashTable, Strings, map_arrays

WORDS_INDEX = "english.index"
ERRORS_INDEX = "english-errors.index"

LOG_UNSEEN = -22.0
_LOG_POSSESSIVE = log(0.004)
_PAIR_SMOOTHING = 0.7
_PAIR_FLOOR = 0.03


class WordIndex:
    """Looks words up in memory-mapped arrays, with their frequencies and pairs. Every method takes folded words.

    Words are numbered from 1 in alphabetical order, and `arrays` holds their properties by number.
    `errors` holds the misspellings and the error model, by default the shipped ones.
    """

    def __init__(self, arrays: Arrays, dialect: Dialect = "en", errors: Arrays | None = None) -> None:
        if dialect not in DIALECT_MARKS:
            raise ValueError(f"unknown dialect {dialect!r}: choose from {', '.join(DIALECT_MARKS)}")
        self.arrays = arrays
        self.dialect = dialect
        self.dialect_mark = DIALECT_MARKS[dialect]
        self.words = Strings(arrays, "words")
        self.marks = arrays["marks"]
        self.costs = arrays["costs"]
        self._numbers = HashTable(arrays, "numbers")
        self._capitals = HashTable(arrays, "capitals")
        self._terms = HashTable(arrays, "terms")
        self._web = HashTable(arrays, "web")
        self._pairs = HashTable(arrays, "pairs")
        self._pair_shares = arrays["pair_shares"]
        self._pair_total = arrays["pair_total"][0]
        self.errors = errors or map_arrays(ERRORS_INDEX)
        self._misspellings = HashTable(self.errors, "misspellings")
        self._fixes = Strings(self.errors, "fixes")
        # Judging one word asks about the same few candidates, parts and neighbours again and again.
        self.number = lru_cache(maxsize=1 << 13)(self._find)

    def knows(self, word: str) -> bool:
        return self.marks[self._find(word) or self._owner(word)] & self.dialect_mark != 0

    def all_dialects_know(self, word: str) -> bool:
        return self.marks[self._find(word) or self._owner(word)] & EVERY_DIALECT == EVERY_DIALECT

    def marks_of(self, word: str) -> int:
        return self.marks[self.number(word) or self._owner(word)]

    def is_name(self, word: str) -> bool:
        """Whether the word is known only with a capital."""
        return self.marks_of(word) & NAME != 0

    def log_frequency(self, word: str) -> float:
        """ln P(word), or `LOG_UNSEEN`."""
        if number := self.number(word):
            return -self.costs[number] / STEPS_PER_NAT
        if owner := self._owner(word):
            return _LOG_POSSESSIVE - self.costs[owner] / STEPS_PER_NAT
        return LOG_UNSEEN

    def log_affinity(self, left: str, right: str) -> float:
        """ln P(right | left) / P(right): how much more often than by chance the words are adjacent.

        Both the pair's count and the count expected by chance are smoothed, so the absence of a pair
        tells against common words and says nothing about rare or unknown ones.
        """
        cost = self._pair_shares[self.number(left)] + self._pair_shares[self.number(right)]
        expected = self._pair_total * exp(-cost / STEPS_PER_NAT)
        steps = self._pairs.get(f"{left} {right}")
        seen = exp((steps - 1) / STEPS_PER_NAT) if steps else 0
        return log(_PAIR_FLOOR + (1 - _PAIR_FLOOR) * (seen + _PAIR_SMOOTHING) / (expected + _PAIR_SMOOTHING))

    def written(self, word: str) -> str:
        """The word with the capitals that it usually has."""
        capitals = self._capitals.get(word)
        if not capitals:
            return word
        return "".join(letter.upper() if capitals >> at & 1 else letter for at, letter in enumerate(word))

    def is_misspelling(self, word: str) -> bool:
        """Whether the word is on codespell's list of sure misspellings."""
        return self._misspellings.get(word) != 0 and not self.knows(word)

    def listed_fixes(self, word: str) -> list[str]:
        return [self._fixes.at(number) for number in self._misspellings.get_all(word)]

    def packages_using(self, word: str) -> int:
        """How many packages of the corpus use this unknown word; 0 unless there are several."""
        return self._terms.get(word.removesuffix("'s"))

    def log_web_frequency(self, word: str) -> float:
        """ln P(word) on the web, for an unknown word that could be a typo; else `LOG_UNSEEN`."""
        return -self._web.get(word) / STEPS_PER_NAT or LOG_UNSEEN

    def _find(self, word: str) -> int:
        """The word's number, whatever its dialect, or 0."""
        number = self._numbers.get(word)
        if not number or self.words.at(number) == word:
            return number
        return next((other for other in self._numbers.get_all(word) if self.words.at(other) == word), 0)

    def _owner(self, word: str) -> int:
        return self.number(word[:-2]) if word[-2:] == "'s" and "'" not in word[:-2] else 0
