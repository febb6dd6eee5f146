"""A table of another tool's settings, read forgivingly: what does not fit is noted and passed over."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from spellbayes.settings.globs import Globs, Matcher
from spellbayes.settings.layers import Layer, language_layer
from spellbayes.settings.loader import Loader
from spellbayes.settings.options import valid_glob, valid_pattern
from spellbayes.settings.wordlists import is_entry
from spellbayes_lexicon.hunspell.files import language_of_tag

_DIALECTS = ("en", "en-us", "en-gb")


@dataclass(eq=False)
class PeerTable:
    """One table of another tool's settings. `source` names it in notices."""

    loader: Loader
    source: Path | str
    values: dict[str, object]

    @classmethod
    def of(cls, loader: Loader, source: Path | str, table: object) -> Self:
        if not isinstance(table, dict | None):
            loader.skip(source, "a value that should be a table")
        return cls(loader, source, table if isinstance(table, dict) else {})

    def skip(self, what: str) -> None:
        self.loader.skip(self.source, what)

    def skip_keys(self, keys: Iterable[str]) -> None:
        """Notes those of `keys` that are set to something."""
        for key in keys:
            if self.values.get(key) and self.switch(key) is not False:
                self.skip(key)

    def switch(self, key: str) -> bool | None:
        value = self.values.get(key)
        return (
            {"true": True, "false": False}.get(str(value).lower()) if isinstance(value, bool | str) else None
        )

    def items(self, key: str) -> list[object]:
        """A single value counts as a list of one."""
        value = self.values.get(key)
        return [item for item in (value if isinstance(value, list) else [value]) if item not in (None, "")]

    def strings(self, key: str) -> list[str]:
        items = self.items(key)
        strings = [item for item in items if isinstance(item, str)]
        if len(strings) < len(items):
            self.skip(f"values of {key} that are not strings")
        return strings

    def string(self, key: str) -> str:
        return next(iter(self.strings(key)), "")

    def comma_separated(self, key: str) -> list[str]:
        parts = (part for value in self.strings(key) for part in value.replace("\n", ",").split(","))
        return [item for part in parts if (item := part.strip().strip('"'))]

    def inner_table(self, key: str) -> "PeerTable":
        return PeerTable.of(self.loader, self.source, self.values.get(key))

    def inner_tables(self, key: str) -> Iterator["PeerTable"]:
        return (PeerTable.of(self.loader, self.source, table) for table in self.items(key))

    def entries(self, words: Iterable[str]) -> list[str]:
        """Those that can be a word or phrase."""
        entries = []
        for word in filter(None, map(str.strip, words)):
            if is_entry(word):
                entries.append(word)
            else:
                self.skip(f"the word {word[:40]!r}")
        return entries

    def globs(self, globs: Iterable[str], folder: Path) -> Globs:
        return Globs.parse(self._valid(globs, valid_glob, "glob"), folder, extended=True)

    def exclusion(self, files: Matcher) -> Layer:
        return Layer(files, excluded_by=str(self.source))

    def patterns(self, patterns: Iterable[str], translate: Callable[[str], str]) -> list[str]:
        return self._valid(patterns, lambda pattern: valid_pattern(translate(pattern)), "pattern")

    def languages(self, locales: list[str]) -> Layer:
        for locale in locales:
            if language_of_tag(locale) == "en" and locale.lower().replace("_", "-") not in _DIALECTS:
                self.skip(f"language {locale}")
        return language_layer(locales, self.source)

    def _valid(self, values: Iterable[str], convert: Callable[[str], str], kind: str) -> list[str]:
        valid = []
        for value in values:
            try:
                valid.append(convert(value))
            except ValueError:
                self.skip(f"the {kind} {value[:60]}")
        return valid
