"""Which words need no verdict in a language: its own, English ones, and those of the user's lists."""

import re
from collections import defaultdict
from functools import cached_property, lru_cache

from spellbayes.detectors.policy import Policy
from spellbayes.detectors.vocabulary import could_be_flagged, vocabulary_of
from spellbayes_lexicon.hunspell.coinage import LONGEST_ENDING, SHORTEST_STEM
from spellbayes_lexicon.hunspell.files import Dictionary
from spellbayes_lexicon.hunspell.letters import LATIN, scripts_of, unstressed
from spellbayes_lexicon.hunspell.lookups import lookups_of
from spellbayes_lexicon.lexicon import Lexicon
from spellbayes_lexicon.words import fold


class Acceptance:
    """The words that one policy accepts in one language."""

    def __init__(self, policy: Policy, dictionary: Dictionary) -> None:
        self._policy = policy
        self._dictionary = dictionary
        self.rejected_part = lru_cache(1 << 15)(self._rejected_part)
        """Of a written word's parts between apostrophes, the number of the one to judge, or None."""

    def is_native(self, written: str) -> bool:
        """With de-DE and de-CH both listed, either's spelling is right."""
        return any(lookups_of(dictionary).accepts(written) for dictionary in self._regions)

    def is_in_listed_phrase(self, word: str, line: str) -> bool:
        return any(phrase in fold(line) for phrase in self._phrases.get(word, ()))

    def _rejected_part(self, written: str) -> int | None:
        english = Lexicon.shipped()
        if english.knows(fold(written)) or self.is_native(written):
            return None
        parts = written.split("'")
        # The others are an elided article or an ending.
        at = max(range(len(parts)), key=lambda at: (len(parts[at]), at))
        part, word = parts[at], fold(parts[at])
        if is_camel_case(part) or not could_be_flagged(word) or english.knows(word) or self._is_listed(word):
            return None
        if any(map(self.is_native, (part, f"{part}.", unstressed(part)))):
            return None
        return at if scripts_of(word) & {LATIN, lookups_of(self._dictionary).script} else None

    def _is_listed(self, word: str) -> bool:
        """A listed term also stands for its forms, and for compounds that begin or end with it."""
        listed, spelled = vocabulary_of(self._policy).listed, lookups_of(self._dictionary).spelled
        for cut in range(SHORTEST_STEM - 1, len(word)):
            head, tail = word[:cut], word[cut:]
            is_ending = len(tail) <= LONGEST_ENDING and tail[0] != head[-1]
            is_part = len(tail) > LONGEST_ENDING
            if head in listed and (
                is_ending or (is_part and (spelled(tail) or spelled(tail.removeprefix("s"))))
            ):
                return True
            if is_part and tail in listed and (spelled(head) or spelled(head.removesuffix("s"))):
                return True
        return word in listed

    @cached_property
    def _regions(self) -> list[Dictionary]:
        return [other for other in self._policy.dictionaries if other.language == self._dictionary.language]

    @cached_property
    def _phrases(self) -> dict[str, list[str]]:
        phrases = defaultdict(list)
        for entry in vocabulary_of(self._policy).listed:
            for word in () if entry.isalpha() else re.findall(r"[^\W\d_]+", entry):
                phrases[word].append(entry)
        return phrases


@lru_cache(maxsize=64)
def acceptance_of(policy: Policy, dictionary: Dictionary) -> Acceptance:
    return Acceptance(policy, dictionary)


def is_camel_case(written: str) -> bool:
    """Such a word is a name. A second capital alone is only a slow finger on the shift key."""
    return written[2:] != written[2:].lower() and not written.isupper()
