"""Asks Hunspell which words exist. Its suggestions are never used: they are slow, and ranked by no prior."""

import os
import re
import sys
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Any

from spellbayes_lexicon.hunspell.files import Dictionary
from spellbayes_lexicon.hunspell.letters import main_script

_REMEMBERED = 1 << 15
_SAMPLE_BYTES = 4096


class Lookups:
    """One dictionary's words, and what its files say of the language's spelling."""

    def __init__(self, dictionary: Dictionary) -> None:
        self.dictionary = dictionary
        self.accepts = lru_cache(_REMEMBERED)(self._accepts)
        """Whether a word is right as it is written, with composed accents and straight apostrophes."""

    def spelled(self, word: str) -> str:
        """A folded word with the fewest capitals that make it right, or "" if it is no word."""
        return next(filter(self.accepts, (word, word.capitalize())), "")

    @cached_property
    def script(self) -> str:
        with open(f"{self.dictionary.path}.dic", "rb") as file:
            file.seek(max(os.fstat(file.fileno()).st_size - _SAMPLE_BYTES, 0) // 2)
            sample = file.read(_SAMPLE_BYTES).decode(self.dictionary.encoding, "ignore")
        return main_script("".join(_stems(sample)))

    def stems(self) -> list[str]:
        return list(_stems(self._text(".dic")))

    def confusions(self) -> list[tuple[str, str]]:
        """Pairs of what people type and what they mean, such as ("f", "ph")."""
        return re.findall(r"^REP[ \t]+(\w{1,3})[ \t]+(\w{1,3})\s", self._text(".aff"), re.MULTILINE)

    def key_rows(self) -> list[str]:
        """Runs of neighbouring keys on the language's keyboard."""
        rows = re.search(r"^KEY[ \t]+(\S+)", self._text(".aff"), re.MULTILINE)
        return rows[1].lower().split("|") if rows else []

    @cached_property
    def _hunspell(self) -> Any:
        from hunspell import Hunspell

        folder, name = os.path.split(self.dictionary.path)
        hunspell = Hunspell(name, folder, sys.getfilesystemencoding())
        # The wrapper falls back on ASCII where Python has another name for the encoding, as for microsoft-cp1251.
        hunspell._dic_encoding = self.dictionary.encoding
        return hunspell

    def _accepts(self, written: str) -> bool:
        try:
            return bool(self._hunspell.spell(written))
        except UnicodeEncodeError:  # The dictionary's encoding lacks a letter of it.
            return False

    def _text(self, suffix: str) -> str:
        with open(self.dictionary.path + suffix, encoding=self.dictionary.encoding, errors="ignore") as file:
            return file.read()


def _stems(text: str) -> Iterator[str]:
    return (found[1] for found in re.finditer(r"\n([^\W\d_]+)(?=[/\s])", text))


@lru_cache(maxsize=64)
def lookups_of(dictionary: Dictionary) -> Lookups:
    """Each dictionary is loaded once."""
    return Lookups(dictionary)
