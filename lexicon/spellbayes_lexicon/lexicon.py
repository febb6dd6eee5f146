"""The English speller."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING

from spellbayes_lexicon.english.marks import Dialect
from spellbayes_lexicon.english.word_index import WORDS_INDEX, WordIndex
from spellbayes_lexicon.tables import map_arrays

if TYPE_CHECKING:
    from spellbayes_lexicon.english.candidates import CandidateFinder


class Lexicon(WordIndex):
    """English words with their frequencies, and the corrections of a misspelling: a `Speller`.

    `Lexicon.shipped().knows("colour")` is true, and `Lexicon.shipped("en-US").knows("colour")` is not.
    """

    @staticmethod
    @cache
    def shipped(dialect: Dialect = "en") -> "Lexicon":
        """General and technical English. "en" accepts both American and British spellings."""
        return Lexicon(map_arrays(WORDS_INDEX), dialect)

    @staticmethod
    def from_corpus(text: str) -> "Lexicon":
        """The words of a text, with the frequencies and pairs that they have there."""
        from spellbayes_lexicon.english.word_data import WordData
        from spellbayes_lexicon.indexing import index_words

        return Lexicon(index_words(WordData.from_text(text)))

    def candidates(self, word: str, thorough: bool, also: Iterable[str] = ()) -> Mapping[str, float]:
        return self._finder.find(word, thorough, also)

    def nearest(self, word: str) -> tuple[float, str]:
        """A rough ln P(c) P(word | c) and c, for what looks like the best correction c. It is quick."""
        return self._finder.search.nearest(word)

    def rerank(
        self, word: str, weighed: Sequence[tuple[str, float]], left: str, right: str
    ) -> list[tuple[str, float]]:
        from spellbayes_lexicon.english.ranking import reranked

        # The model of context knows nothing of a user's own corpus.
        is_shipped = self is Lexicon.shipped(self.dialect) or self is Lexicon.shipped()
        return reranked(word, weighed, self, left * is_shipped, right * is_shipped)

    @cached_property
    def _finder(self) -> "CandidateFinder":
        # Imported late: a text without unknown words should not pay for loading rapidfuzz.
        from spellbayes_lexicon.english.candidates import CandidateFinder

        return CandidateFinder(self)
