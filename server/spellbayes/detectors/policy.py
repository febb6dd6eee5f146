"""The settings that apply to one file, as detectors see them."""

from typing import NamedTuple

from spellbayes.text.spans import Role
from spellbayes_lexicon.english.marks import Dialect
from spellbayes_lexicon.hunspell.files import Dictionary

FAIL_FROM = 0.7
"""The default of `fail-from`. docs/models.md shows what other values trade."""


class Policy(NamedTuple):
    """What is checked in a file, and which words are accepted. Files with equal policies share their verdicts.

    Entries are words, whole identifiers or phrases, as their list has them. They match in every casing, but a
    forbidden one with a capital only as written or in upper case. Ignored beats forbidden, which beats accepted.
    """

    dialect: Dialect = "en"
    chinese: bool = True
    real_words: bool = True
    roles: frozenset[Role] = frozenset(Role) - {Role.MENTION}
    fail_from: float = FAIL_FROM
    words: frozenset[str] = frozenset()
    """Accepted, and offered as corrections."""
    ignored: frozenset[str] = frozenset()
    """Accepted, but never offered."""
    forbidden: frozenset[tuple[str, tuple[str, ...]]] = frozenset()
    """Always typos, each with the fixes that its list prescribes, if any."""
    ignored_text: tuple[str, ...] = ()
    """Patterns of the `regex` package, flags inline: what they match in a file is not checked."""
    ignored_names: tuple[str, ...] = ()
    """Patterns likewise: a word or identifier in which one is found is accepted."""
    english: bool = True
    """False if the settings list only other languages."""
    dictionaries: tuple[Dictionary, ...] = ()
    """One for each other language that is listed."""
    file_names: bool = True
    """Whether a batch checks the names of files and folders, as it does defined names."""
    is_hurried: bool = False
    """Whether to do without the models that are slow to load. It is no setting: a server starts so."""

    @property
    def other_languages(self) -> list[str]:
        """The codes of those that are listed, without their regions."""
        return [dictionary.language for dictionary in self.dictionaries]
