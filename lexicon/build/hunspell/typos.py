"""Plants typos in a manual: slips of the fingers, and misspellings that people really write."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from math import exp, log
from typing import NamedTuple

from lexicon.build.hunspell.slips import single_slips
from lexicon.build.hunspell.sources import real_misspellings
from spellbayes_lexicon.hunspell.letters import TWINS, bare
from spellbayes_lexicon.hunspell.speller import HunspellSpeller
from spellbayes_lexicon.lexicon import Lexicon

_WORD = re.compile(r"`[^`]*`|(?<![\w/.@&=:])([^\W\d_]{3,})(?![\w/@='’]|\.\w)")
_TYPOS_PER_WORD = 1 / 110
_REPEATED, _MOST_REPEATS = 0.15, 5
_SECOND_SLIP, _LOWER_CASE, _LOOK_ALIKE, _FROM_THE_WILD, _FROM_A_LIST = 0.1, 0.15, 0.04, 0.45, 0.6
_LOG_FAR_RARER = log(1 / 30)
_THINNING = 12
_UNNOTICED = 0.2
"""A slip that still looks like a word is likelier to stay in a text."""


class Planted(NamedTuple):
    """A manual's pages as texts, and the word that each typo in them stands for."""

    texts: list[str]
    meant: dict[str, str]


class Planter:
    """Makes typos in one language. None of them is a word, in it or in English."""

    def __init__(self, speller: HunspellSpeller, rng: random.Random) -> None:
        self._speller = speller
        self._rng = rng

    def plant(self, pages: Sequence[Sequence[str]]) -> Planted:
        listed = defaultdict(list)
        for typed, meant in real_misspellings(self._speller.dictionary.tag):
            listed[meant].append(typed)
        planted = Planted([], {})
        habits: dict[str, list[str]] = {}
        counts = Counter(word for page in pages for paragraph in page for word in _WORD.findall(paragraph))
        # People know how to spell the words that they write all the time, and notice when those go wrong.
        risks = {word: min(len(word), 12) / count**0.25 for word, count in counts.items() if word}
        scale = (
            _TYPOS_PER_WORD * counts.total() / sum(risks[word] * counts[word] for word in risks)
            if risks
            else 0
        )

        def mistype(found: re.Match[str]) -> str:
            word, rng = found[1], self._rng
            if not word or not (word[1:].islower() or (word.isupper() and len(word) > 4)):
                return found[0]
            stem = next((word[:end] for end in range(len(word), 2, -1) if habits.get(word[:end])), "")
            if stem and rng.random() < 0.5:
                typo = habits[stem].pop() + word[len(stem) :]
            elif rng.random() < scale * risks[word] and self._is_word(word):
                typo = self._typo(word, listed[word.lower()])
                # A habit shows in a word's other forms too, if it is not in the ending.
                ending = 2 * (len(word) > 6 and typo.endswith(word[-3:]))
                repeats = rng.randint(1, _MOST_REPEATS) * (rng.random() < _REPEATED)
                habits[word[: len(word) - ending]] = [typo[: len(typo) - ending]] * repeats
            else:
                return word
            if self._is_word(typo):
                return word
            planted.meant[typo] = word
            return typo

        planted.texts.extend(_WORD.sub(mistype, "\n\n".join(page)) for page in pages)
        return planted

    def _is_word(self, written: str) -> bool:
        return (
            len(written) < 3
            or self._speller.lookups.accepts(written)
            or Lexicon.shipped().knows(written.lower())
        )

    def _typo(self, word: str, listed: Sequence[str]) -> str:
        rng, lower = self._rng, word.lower()
        if word[1:].islower() and not self._is_word(lower) and rng.random() < _LOWER_CASE:
            return lower
        latin, twins = TWINS.get(self._speller.lookups.script, ("", ""))
        alike = [at for at, letter in enumerate(lower) if letter in twins]
        if alike and rng.random() < _LOOK_ALIKE:
            at = rng.choice(alike)
            typo = lower[:at] + latin[twins.index(lower[at])] + lower[at + 1 :]
        elif listed and rng.random() < _FROM_A_LIST:
            typo = rng.choice(listed)
        elif not (rng.random() < _FROM_THE_WILD and (typo := self._from_the_wild(lower))):
            typo = self._slip(lower)
            typo = self._slip(typo) if rng.random() < _SECOND_SLIP else typo
        return typo.upper() if word.isupper() else typo.capitalize() if word[0].isupper() else typo

    def _from_the_wild(self, word: str) -> str:
        """One of the frequency list's own misspellings. Near a short word, most rare strings are names."""
        speller, frequent = self._speller, self._speller.frequent
        most = frequent.log_frequency(word) + _LOG_FAR_RARER
        near = frequent.near(word, 1 if len(word) > 5 else 0, 30) if speller.has_frequencies else []
        wild = [
            other
            for other in near
            if (frequent.log_frequency(other) < most or bare(other) == bare(word))
            and bare(other).endswith(bare(word[-1]))
            and not self._is_word(other.capitalize())
        ]
        weights = [exp(frequent.log_frequency(other)) for other in wild]
        return self._rng.choices(wild, weights)[0] if wild else ""

    def _slip(self, word: str) -> str:
        """As the error model has it. Of the many slips that bring in a letter, only a sample is weighed."""
        alphabet = "abcdefghijklmnopqrstuvwxyz" if word.isascii() else ""
        alphabet = self._speller.letters.alphabet if self._speller.knows(word) else alphabet
        plain = single_slips(word, "")
        others = sorted(set(single_slips(word, alphabet)) - set(plain))
        slips = plain + self._rng.sample(others, len(others) // _THINNING)
        rate, look = self._speller.slips.log_probability, self._speller.letters.log_probability
        weights = [
            exp(rate(word, slip) + _UNNOTICED * min(look(slip) - look(word), 0))
            * (1 if at < len(plain) else _THINNING)
            for at, slip in enumerate(slips)
        ]
        return self._rng.choices(slips, weights)[0]
