"""Our own keys, as `schema.json` describes them. A bad value is reported, and the default applies."""

import math
import os
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, get_args

from spellbayes.disk.errors import cause
from spellbayes.settings.globs import Globs
from spellbayes.settings.layers import ForbiddenEntry, Layer, language_layer, parse_forbidden
from spellbayes.settings.wordlists import is_entry
from spellbayes.text.spans import Role
from spellbayes_lexicon.english.marks import Dialect
from spellbayes_lexicon.hunspell.files import language_of_tag

DEFAULT_SEVERITY = {"typo": "information", "unknown": "hint"}
DEFAULT_MAX_DIAGNOSTICS = 1000
LEVELS = ("error", "warning", "information", "hint", "off")
FILE_KEYS = (
    "language",
    "chinese",
    "real-words",
    "check",
    "file-names",
    "fail-from",
    "words",
    "ignore-words",
    "forbid",
    "ignore-patterns",
)
KEYS = (
    *FILE_KEYS,
    "dictionary-folders",
    "exclude",
    "overrides",
    "severity",
    "max-diagnostics",
    "disabled-languages",
)
_MAX_REPEATS = 100_000


@dataclass
class OwnTable:
    """One table of our own settings."""

    _table: Mapping[str, object]
    _where: str
    """Names it in the messages that are appended to `_errors`."""
    _errors: list[str]
    _folder: Path | None
    """What its globs and paths are relative to."""

    @classmethod
    def checked(
        cls, table: object, where: str, errors: list[str], folder: Path | None, keys: Collection[str] = KEYS
    ) -> Self:
        """Reports unknown keys now; each value is checked when it is asked for."""
        if not isinstance(table, Mapping):
            errors.append(f"{where}: expected a table, not {_shown(table)}")
            return cls({}, where, errors, folder)
        errors += [
            f"{where}: unknown key {_shown(key)}{_hint(key, keys)}" for key in table if key not in keys
        ]
        return cls(table, where, errors, folder)

    def layers(self) -> Iterator[Layer]:
        folders = map(os.path.expanduser, self.each("dictionary-folders", _folder))
        whole = [os.path.join(self._folder or "", folder) for folder in folders]
        yield self._layer(None)._replace(dictionary_folders=whole)
        for number, table in enumerate(self.each("overrides", lambda table: table), 1):
            override = self._inner(table, f"override {number}", ("files", *FILE_KEYS))
            layer = override._layer(override._globs("files"))
            if isinstance(table, Mapping) and "files" not in table:
                self._errors.append(f'{override._where}: "files" is missing')
            yield layer
        if "exclude" in self._table:
            yield Layer(self._globs("exclude"), excluded_by=self._where)

    def severity(self) -> dict[str, str]:
        table = self._inner(self._table.get("severity", {}), "severity", DEFAULT_SEVERITY)
        return {kind: level for kind in DEFAULT_SEVERITY if (level := table._one(kind, _choice(LEVELS)))}

    def max_diagnostics(self) -> int | None:
        limit: int | None = self._one("max-diagnostics", _count)
        return limit

    def disabled_languages(self) -> list[str]:
        return self.each("disabled-languages", string)

    def each(self, key: str, read: Callable[[object], Any]) -> list[Any]:
        """The good items of a list; `read` raises ValueError for a bad one."""
        items = []
        for item in self._one(key, _list) or ():
            try:
                items.append(read(item))
            except ValueError as error:
                self._errors.append(f"{self._where}: {key}: {error}")
        return items

    def _inner(self, table: object, name: str, keys: Collection[str]) -> Self:
        return self.checked(table, f"{self._where}: {name}", self._errors, self._folder, keys)

    def _globs(self, key: str) -> Globs:
        return Globs.parse(self.each(key, valid_glob), self._folder, extended=True)

    def _one(self, key: str, read: Callable[[object], Any]) -> Any:
        try:
            return read(self._table[key]) if key in self._table else None
        except ValueError as error:
            self._errors.append(f"{self._where}: {key}: {error}")
            return None

    def _layer(self, files: Globs | None) -> Layer:
        return language_layer(self._one("language", _languages) or ())._replace(
            files=files,
            chinese=self._one("chinese", _switch),
            real_words=self._one("real-words", _switch),
            file_names=self._one("file-names", _switch),
            fail_from=self._one("fail-from", _probability),
            roles=self._one("check", _roles),
            words=self.each("words", _word),
            ignored=self.each("ignore-words", _word),
            forbidden=self.each("forbid", _forbidden),
            ignored_text=self.each("ignore-patterns", lambda pattern: valid_pattern(string(pattern))),
        )


def from_editor(settings: Mapping[str, object]) -> dict[str, object]:
    """An editor's settings with our spelling of the keys, and without the values that mean "not set"."""

    def tidy(table: object) -> object:
        if not isinstance(table, Mapping):
            return table
        return {kebab(str(key)): value for key, value in table.items() if value not in (None, "", [], {})}

    def kebab(key: str) -> str:
        return re.sub("(?<=[a-z])[A-Z]", lambda capital: "-" + capital[0].lower(), key)

    table: Any = tidy(settings)
    if isinstance(table.get("overrides"), list):
        table["overrides"] = list(map(tidy, table["overrides"]))
    if "severity" in table:
        table["severity"] = tidy(table["severity"])
    return dict(table)


def valid_pattern(pattern: str) -> str:
    """The pattern, if the `regex` package takes it; else a ValueError."""
    import regex

    # The package writes out counted repeats when it compiles, which for nested ones takes all memory.
    of_groups = re.findall(r"[)}]\s*\{\s*0*(\d{1,10})", pattern)
    largest = max(map(int, re.findall(r"(?<![)}\\])\{\s*0*(\d{1,10})", pattern)), default=1)
    if math.prod(max(1, int(count)) for count in of_groups[:1000]) * max(1, largest) > _MAX_REPEATS:
        raise ValueError(f"{_shown(pattern)} repeats something more than {_MAX_REPEATS:,} times")
    try:
        regex.compile(pattern)
    except Exception as error:  # Odd patterns raise more than regex.error, such as RecursionError.
        raise ValueError(f"{_shown(pattern)} is not a valid pattern: {cause(error)}") from error
    return pattern


def string(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError(f"expected a string, not {_shown(value)}")
    return value


def _list(value: object) -> list[object]:
    if not isinstance(value, list | tuple):
        raise ValueError(f"expected a list, not {_shown(value)}")
    return list(value)


def _switch(value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError(f"expected true or false, not {_shown(value)}")
    return value


def _count(value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or value < 1:
        raise ValueError(f"expected a whole number from 1 up, not {_shown(value)}")
    return value


def _probability(value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 1:
        raise ValueError(f"expected a probability from 0 to 1, not {_shown(value)}")
    return float(value)


def _choice(choices: Collection[str]) -> Callable[[object], str]:
    def read(value: object) -> str:
        if not isinstance(value, str) or value not in choices:
            raise ValueError(f"{_shown(value)} is not one of {', '.join(choices)}{_hint(value, choices)}")
        return value

    return read


def _languages(value: object) -> list[str]:
    if not (tags := list(map(string, value if isinstance(value, list | tuple) else [value]))):
        raise ValueError("expected at least one language")
    for tag in tags:
        if not re.fullmatch("[A-Za-z]{2,3}(?:[-_][A-Za-z0-9]{2,12}){0,3}", tag):
            raise ValueError(f'{_shown(tag)} is not the code of a language, such as "en", "de" or "pt-BR"')
        if language_of_tag(tag) == "en":
            _choice(get_args(Dialect))(tag)
        elif language_of_tag(tag) == "zh":
            raise ValueError(f"{_shown(tag)} is not listed here: Chinese is checked unless chinese = false")
    return tags


def _folder(value: object) -> str:
    if "\0" in (folder := string(value)) or not folder:
        raise ValueError(f"{_shown(folder)} is not the name of a folder")
    return folder


def _roles(value: object) -> frozenset[Role]:
    return frozenset(
        map(Role, map(_choice([role for role in Role if role is not Role.MENTION]), _list(value)))
    )


def _word(value: object) -> str:
    word = string(value).strip()
    if not is_entry(word):
        raise ValueError(f"{_shown(value)} is not a word or phrase")
    return word


def _forbidden(value: object) -> ForbiddenEntry:
    word, fixes = parse_forbidden(string(value))
    return _word(word), tuple(map(_word, fixes))


def valid_glob(value: object) -> str:
    glob = re.sub(r"^(!?)\./", r"\1/", string(value))
    Globs.parse([glob], extended=True)
    return glob


def _shown(value: object) -> str:
    if isinstance(value, str):
        return f'"{value[:80]}"' if value.isprintable() else repr(value[:80])
    if isinstance(value, Mapping | list):
        return "a list" if isinstance(value, list) else "a table"
    return str(value).lower()[:80]


def _hint(value: object, choices: Collection[str]) -> str:
    from difflib import get_close_matches

    by_lower_case = {choice.lower(): choice for choice in choices}
    close = get_close_matches(value[:80].lower(), by_lower_case, 1) if isinstance(value, str) else []
    return f'; did you mean "{by_lower_case[close[0]]}"?' if close else ""
