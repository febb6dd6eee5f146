"""The words that a workspace has made its own, as corrections."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from rapidfuzz.distance import OSA

from spellbayes_lexicon.english.derivation import stems
from spellbayes_lexicon.lexicon import Lexicon

ESTABLISHED_FILES = 3
SHORTEST_TERM = 5
_TWO_EDITS_FROM = 9


class OwnTerms:
    """Finds the terms that a word may be a slip for: `asciidctor` for `asciidoctor`.

    A term is one of the user's words, or an unknown word that several files hold, and far more than hold the slip.
    """

    def __init__(
        self, listed: Iterable[str], files: Mapping[str, int], lexicon: Lexicon, among: Iterable[str]
    ) -> None:
        self._files = files
        self._listed = frozenset(listed)
        self._lexicon = lexicon
        # One slip leaves the first two letters or the last two as they were.
        self._by_start: dict[str, list[str]] = defaultdict(list)
        self._by_end: dict[str, list[str]] = defaultdict(list)
        for term in self._listed.union([word for word in among if files[word] >= ESTABLISHED_FILES]):
            if len(term) >= SHORTEST_TERM and not lexicon.knows(term) and not lexicon.is_misspelling(term):
                self._by_start[term[:2]].append(term)
                self._by_end[term[-2:]].append(term)

    def near(self, word: str) -> list[str]:
        limit, edits, shortest = reach(word), OSA.distance, len(word) - 1
        if len(word) + limit < SHORTEST_TERM:
            return []
        terms = {
            term
            for term in (*self._by_start.get(word[:2], ()), *self._by_end.get(word[-2:], ()))
            if len(term) >= shortest and edits(word, term) <= limit and term != word
        }
        return [t for t in sorted(terms) if self._outweighs(t, word) and not _is_inflection(word, t)]

    def has_stem_of(self, word: str) -> bool:
        """Whether it is an established term with regular affixes: `sympifying`, where `sympify` is common."""
        return any(
            stem in self._by_start.get(stem[:2], ()) and self._files.get(stem, 0) >= 2 * ESTABLISHED_FILES
            for stem in stems(word, self._lexicon)
        )

    def _outweighs(self, term: str, word: str) -> bool:
        files = self._files.get(term, 0)
        return files >= 2 * self._files.get(word, 1) if files >= ESTABLISHED_FILES else term in self._listed


def reach(word: str) -> int:
    """How many edits away a term may be."""
    return 1 + (len(word) >= _TWO_EDITS_FROM)


def _is_inflection(one: str, other: str) -> bool:
    return any(
        word in (f"{stem}s", f"{stem}es", f"{stem}'s", f"{stem.removesuffix('e')}ed")
        for word, stem in ((one, other), (other, one))
    )
