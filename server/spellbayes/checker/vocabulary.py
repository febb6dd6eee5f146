"""Which words a set of rules accepts, and which it forbids."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from functools import lru_cache

from spellbayes.checker.rules import Rules
from spellbayes.syntax.tokens import HAN, Token, other_readings, tokens
from spellbayes_lexicon.lexicon import Lexicon
from spellbayes_lexicon.words import fold

SHORTEST_WORD = 3
OWN_NAMES = ("spellbayes",)


def could_be_flagged(word: str) -> bool:
    """Shorter words, and fillers such as "xxx", say too little to be judged."""
    return len(word) >= SHORTEST_WORD and word.count(word[0]) < len(word)


@lru_cache(maxsize=1 << 16)
def is_unusual(word: str) -> bool:
    """Whether a word could be unknown under some rules."""
    return could_be_flagged(word) and not (
        Lexicon.shipped("en-US").knows(word) and Lexicon.shipped("en-GB").knows(word)
    )


class Entries:
    """Entries of word lists, found in a line by way of any of their words."""

    def __init__(self, entries: Iterable[str]) -> None:
        self.by_word: dict[str, list[tuple[str, int]]] = defaultdict(list)
        for entry in entries:
            for token in tokens(entry):
                self.by_word[token.word].append((entry, token.start))

    def around(self, line: str, token: Token) -> Iterator[tuple[str, int, int]]:
        """Each entry that stands in the line, in any casing, with this word as a part; and its extent."""
        for entry, offset in self.by_word.get(token.word, ()):
            start = token.start - offset
            if fold(entry) == token.word:
                yield entry, token.start, token.end
            elif start >= 0 and fold(line[start : start + len(entry)]) == fold(entry):
                end = start + len(entry)
                if not (line[end : end + 1].islower() and end > token.end):
                    yield entry, start, end


class Vocabulary:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.lexicon = Lexicon.shipped(rules.dialect)
        entries = [*rules.words, *rules.ignored, *OWN_NAMES]
        self.listed = frozenset(map(fold, entries))
        self._phrases = Entries(entry for entry in entries if not entry.isalpha())
        ignored = frozenset(map(fold, rules.ignored))
        self.forbidden = {
            entry: fixes for entry, fixes in sorted(rules.forbidden) if fold(entry) not in ignored
        }
        self._forbidden = Entries(self.forbidden)
        self.forbidden_words = frozenset(self._forbidden.by_word)
        self.forbidden_chinese = [entry for entry in self.forbidden if HAN.search(entry)]

    def knows(self, word: str) -> bool:
        return word in self.listed or self.lexicon.knows(word)

    def is_unknown(self, word: str) -> bool:
        return could_be_flagged(word) and not self.knows(word)

    def to_report(self, words: Set[str]) -> set[str]:
        """Those of `words` that are unknown, or part of a forbidden entry."""
        return {*filter(self.is_unknown, words), *(self.forbidden_words & words)}

    def explains(self, line: str, token: Token) -> bool:
        """Whether an unknown word is part of an accepted phrase or name, or was split in the wrong place."""
        return any(self._phrases.around(line, token)) or any(
            all(map(self.knows, reading)) for reading in other_readings(line, token)
        )

    def forbids(self, line: str, token: Token) -> tuple[str, int, int] | None:
        """The forbidden entry that this word is part of, and its extent. Capitals in an entry must match."""
        for entry, start, end in self._forbidden.around(line, token):
            if entry == entry.lower() or line[start:end] in (entry, entry.upper()):
                return entry, start, end
        return None


@lru_cache(maxsize=16)
def vocabulary_of(rules: Rules) -> Vocabulary:
    return Vocabulary(rules)
