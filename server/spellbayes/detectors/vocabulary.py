"""Which words a policy accepts, and which it forbids."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache, partial

from spellbayes.detectors.policy import Policy
from spellbayes.text.tokens import Token, other_readings, tokens
from spellbayes_lexicon.corrector import Corrector
from spellbayes_lexicon.lexicon import Lexicon
from spellbayes_lexicon.memo import memoized
from spellbayes_lexicon.words import fold

SHORTEST_WORD = 3
OWN_NAMES = ("spellbayes",)


def could_be_flagged(word: str) -> bool:
    """Shorter words, and fillers such as "xxx", say too little to be judged."""
    return len(word) >= SHORTEST_WORD and word.count(word[0]) < len(word)


@partial(memoized, most=1 << 16)
def is_unusual(word: str) -> bool:
    """Whether a word could be unknown under some policy."""
    return could_be_flagged(word) and not Lexicon.shipped().all_dialects_know(word)


class _Entries:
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
    """The lexicon of a policy's dialect, together with its lists of accepted and forbidden entries."""

    def __init__(self, policy: Policy) -> None:
        self.policy = policy
        self.lexicon = Lexicon.shipped(policy.dialect)
        entries = [*policy.words, *policy.ignored, *OWN_NAMES]
        self.listed = frozenset(map(fold, entries))
        self._phrases = _Entries(entry for entry in entries if not entry.isalpha())
        ignored = frozenset(map(fold, policy.ignored))
        self.forbidden = {
            entry: fixes for entry, fixes in sorted(policy.forbidden) if fold(entry) not in ignored
        }
        self.forbidden_without_words = [entry for entry in self.forbidden if not _is_latin(entry)]
        self._forbidden = _Entries(filter(_is_latin, self.forbidden))
        self.forbidden_words = frozenset(self._forbidden.by_word)

    @cached_property
    def corrector(self) -> Corrector:
        return Corrector(self.lexicon, sorted(self.policy.words), self.forbidden)

    def corrector_with(self, terms: Sequence[str]) -> Corrector:
        """One that also suggests these terms of the workspace."""
        if new := [term for term in terms if term not in self.listed]:
            return Corrector(self.lexicon, [*new, *self.corrector.own_words.values()], self.forbidden)
        return self.corrector

    def knows(self, word: str) -> bool:
        return word in self.listed or self.lexicon.knows(word)

    def is_unknown(self, word: str) -> bool:
        return could_be_flagged(word) and not self.knows(word)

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


def _is_latin(entry: str) -> bool:
    return sum(map(str.isalpha, entry)) <= sum(token.end - token.start for token in tokens(entry))


@lru_cache(maxsize=16)
def vocabulary_of(policy: Policy) -> Vocabulary:
    return Vocabulary(policy)
