"""The speller of a language that has a Hunspell dictionary."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import groupby, product
from math import exp, inf, log

from spellbayes_lexicon.hunspell.coinage import Coinage, coinage_of
from spellbayes_lexicon.hunspell.files import Dictionary
from spellbayes_lexicon.hunspell.frequencies import commonest, log_frequency_by_length, script_of_list
from spellbayes_lexicon.hunspell.frequent_words import FrequentWords
from spellbayes_lexicon.hunspell.letter_model import LetterModel
from spellbayes_lexicon.hunspell.letters import LATIN, in_one_script, script_of_letter
from spellbayes_lexicon.hunspell.lookups import Lookups, lookups_of
from spellbayes_lexicon.hunspell.slips import HunspellSlips
from spellbayes_lexicon.lexicon import Lexicon

_LOG_ENGLISH_SHARE = log(0.003)
"""Technical text has more English than this, but mostly the same few words, which the workspace's evidence shows."""
_LOG_A_PAIR = -2.0
"""Two words that a typo happens to split into are seldom two that go together."""
_MOST_WORDS = 250_000
"""Further down a list, few words are right, and they cost memory."""
_LOG_RAREST = -24.0
_LOG_LOOK_ALIKE = -2.0
_LOG_COMPOUND_SHARE, _LOG_INFLECTION_SHARE, _LOG_LETTERS_SHARE = -1.0, -1.5, -1.0
_LOG_COMMON = -10.0
# How many listed words, and how many single edits, Hunspell is asked about: in haste, and thoroughly.
_NEAR_WORDS, _SINGLE_EDITS = (12, 30), (16, 60)


class HunspellSpeller:
    """A `Speller`: Hunspell says which words exist, and wordfreq how common they are.

    Its candidates include English words, which technical text in any language is full of.
    """

    def __init__(self, dictionary: Dictionary) -> None:
        self.dictionary = dictionary
        self.log_frequency = lru_cache(1 << 13)(self._log_frequency)

    @cached_property
    def lookups(self) -> Lookups:
        return lookups_of(self.dictionary)

    def knows(self, word: str) -> bool:
        return bool(self.lookups.spelled(word))

    def knows_as_listed(self, word: str) -> bool:
        """Whether the frequency list's entry for this word may count a right spelling: ß and ss share one."""
        return any(map(self.knows, _unfolded(word.casefold())))

    def knows_without_accents(self, word: str) -> bool:
        """As a name in code has it: `direccion` for `dirección`, and `groesse` for `Größe`."""
        if self.lookups.script != LATIN:
            return False
        forms = (
            word,
            *self.frequent.near(word, 0, 2),
            *self.frequent.near(re.sub("([aou])e", r"\1", word), 0, 2),
        )
        return any(map(self.knows_as_listed, forms))

    def candidates(self, word: str, thorough: bool, also: Iterable[str] = ()) -> Mapping[str, float]:
        """A word that is right only with a capital is its own candidate."""
        found = {other: self.slips.log_probability(other, word) for other in also}
        readings = dict.fromkeys(in_one_script(word), _LOG_LOOK_ALIKE)
        for reading, log_reading in (readings or {word: 0.0}).items():
            for other in dict.fromkeys(self._near(reading, thorough)):
                found[other] = (
                    log_reading + self.slips.log_probability(other, reading) + _LOG_A_PAIR * (" " in other)
                )
            if reading.isascii():
                english = Lexicon.shipped()
                near = [*english.candidates(reading, False), *[reading] * english.knows(reading)]
                for other in filter(str.isalpha, near):
                    found[other] = log_reading + self.slips.log_probability(other, reading)
        if self.lookups.accepts(word) or Lexicon.shipped().knows(word):
            found.pop(word, None)
        return found

    def log_affinity(self, left: str, right: str) -> float:
        return 0.0

    def written(self, word: str) -> str:
        return self.lookups.spelled(word) or Lexicon.shipped().written(word)

    def coinage(self, word: str) -> Coinage:
        """Each way's probability includes its share of all words."""
        letters, compound, inflection = coinage_of(word, self.frequent, self.letters)
        return Coinage(
            letters + _LOG_LETTERS_SHARE, compound + _LOG_COMPOUND_SHARE, inflection + _LOG_INFLECTION_SHARE
        )

    @cached_property
    def has_frequencies(self) -> bool:
        return script_of_list(self.dictionary.language) == self.lookups.script

    @cached_property
    def frequent(self) -> FrequentWords:
        """Without frequencies, the dictionary's stems stand in, and the shorter count as the commoner."""
        if self.has_frequencies:
            script, groups = self.lookups.script, commonest(self.dictionary.language, _MOST_WORDS)
            if script != LATIN:
                groups = (([w for w in words if script_of_letter(w[-1]) == script], f) for words, f in groups)
            return FrequentWords.of(groups)
        stems = sorted(dict.fromkeys(map(str.casefold, self.lookups.stems() or "?")), key=len)[:_MOST_WORDS]
        return FrequentWords.of(
            (list(own), log_frequency_by_length(size)) for size, own in groupby(stems, len)
        )

    @cached_property
    def log_rarest_listed(self) -> float:
        return float(self.frequent.log_frequencies.min())

    @cached_property
    def letters(self) -> LetterModel:
        return LetterModel.of(self.frequent.words)

    @cached_property
    def slips(self) -> HunspellSlips:
        return HunspellSlips(self.lookups.confusions(), self.lookups.key_rows())

    def _log_frequency(self, word: str) -> float:
        if "'" in word:
            return sum(map(self.log_frequency, word.split("'")))
        english = Lexicon.shipped()
        as_english = _LOG_ENGLISH_SHARE + english.log_frequency(word) if english.knows(word) else -inf
        own = self.frequent.log_frequency(word)
        if own == -inf and (as_english == -inf or self.knows(word)):
            # Levelled off, since a word that a dictionary accepts is no mere string of letters.
            made_up = log(sum(map(exp, self.coinage(word))) + 1e-300)
            own = max(
                min(made_up, (made_up + 2 * (self.log_rarest_listed - 1)) / 3), _LOG_RAREST + made_up / 6
            )
            own = min(own, self.log_rarest_listed - 0.5)
        return max(own, as_english)

    def _near(self, word: str, thorough: bool) -> Iterator[str]:
        most_edits = 1 if len(word) < 5 else 3 if len(word) >= (8 if thorough else 12) else 2
        listed = self.frequent.near(word, most_edits, _NEAR_WORDS[thorough])
        for other in (word, *listed, *self.letters.likely_edits(word.casefold(), _SINGLE_EDITS[thorough])):
            yield from filter(self.knows, _unfolded(other))
        for cut in range(1, len(word)):
            first, second = word[:cut], word[cut:]
            rarer, commoner = sorted(map(self.frequent.log_frequency, (first, second)))
            if rarer > -inf and commoner > _LOG_COMMON and len(second) > 1:
                if cut <= 2 and self.lookups.accepts(f"{first}'{second}"):
                    yield f"{first}'{second}"
                elif self.lookups.accepts(first) and self.knows(second):
                    yield f"{first} {second}"


@lru_cache(maxsize=64)
def speller_of(dictionary: Dictionary) -> HunspellSpeller:
    return HunspellSpeller(dictionary)


def _unfolded(word: str) -> list[str]:
    """The spellings that case folding may have made this one of."""
    word = word[:-1] + "ς" if word.endswith("σ") else word
    first, *rest = word.split("ss", 2)
    return [
        first + "".join(link + part for link, part in zip(links, rest, strict=True))
        for links in product(("ss", "ß"), repeat=len(rest))
    ]
