"""cspell's settings: its own file with what that imports, and the `cSpell.*` keys of VS Code.

All imports are read first, because any of them may define a dictionary or pattern that another one uses.
"""

import os
import posixpath
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import NamedTuple, Self

from spellbayes.settings.globs import Globs, literal
from spellbayes.settings.layers import Layer, parse_forbidden
from spellbayes.settings.loader import Loader
from spellbayes.settings.names import CSPELL, FOLDERS_OF_SETTINGS
from spellbayes.settings.peers.node import resolve_package
from spellbayes.settings.peers.table import PeerTable
from spellbayes.settings.wordlists import entry_of, well_formed
from spellbayes.text.regexes import from_javascript

_MAX_IMPORTS = 100
_PROGRAMS = (".js", ".mjs", ".cjs", ".ts", ".mts", ".cts")
_ROOT_VARIABLE = r"^\$\{(?:cwd|root|workspaceRoot|workspaceFolder[^}]*)\}/*"
_NOT_HONOURED = (
    *("allowCompoundWords", "caseSensitive", "enabledFileTypes", "enabledLanguageIds", "enableFiletypes"),
    "files",
    *("includeRegExpList", "languageId", "languageSettings", "minWordLength", "suggestWords", "unknownWords"),
)
# Built-in patterns for what we never check anyway.
_NEEDLESS_PATTERNS = (
    *("Base64", "Base64MultiLine", "Base64SingleLine", "CommitHash", "CommitHashLink", "CSSHexValue"),
    *(
        "CStyleHexValue",
        "Email",
        "EscapeCharacters",
        "HashStrings",
        "HexValues",
        "href",
        "PublicKey",
        "RsaCert",
    ),
    *("SHA", "SpellCheckerDisable", "SpellCheckerIgnoreInDocSetting", "SshRsa", "UnicodeRef", "Urls", "UUID"),
)
_BUILT_IN_PATTERNS: dict[str, list[str]] = {name.lower(): [] for name in _NEEDLESS_PATTERNS} | {
    "everything": ["/.+/s"]
}
_MISSING_PATTERNS = ("string", "cstylecomment", "phpheredoc")


class _SettingsFile(NamedTuple):
    settings: PeerTable
    folder: Path
    """What the paths in it are relative to."""
    root: Path
    """The folder that it is for."""

    @property
    def top(self) -> Path:
        return self.settings.loader.boundary or self.root

    def path(self, name: str) -> Path:
        loader, relative = self.settings.loader, re.sub(_ROOT_VARIABLE, "", name)
        if relative == name:
            return loader.named(self.folder, name)
        # Such a variable stands for the folder that people open, which is this one or the whole repository.
        return loader.named(self.root if loader.exists(self.root / relative) else self.top, relative)


def read(loader: Loader, root: Path) -> Iterator[Layer]:
    package = root / "package.json"
    if isinstance(table := _in_package(loader, package), dict):
        yield from _Config.read(_SettingsFile(PeerTable.of(loader, package, table), root, root)).layers()
        return
    for path in filter(loader.exists, (root / name for name in CSPELL)):
        yield from _Config.read(_SettingsFile(_open(loader, path), path.parent, root)).layers()
        return


def read_vscode(loader: Loader, root: Path) -> Iterator[Layer]:
    path = root / ".vscode/settings.json"
    if not loader.exists(path) or "cSpell." not in loader.text(path):
        return
    keys = loader.table(path).items()
    settings = PeerTable.of(
        loader, path, {key[7:]: value for key, value in keys if key.startswith("cSpell.")}
    )
    # The extension's short way to define a dictionary and enable it.
    custom = settings.inner_table("customDictionaries").values
    defined = [{**table, "name": name} for name, table in custom.items() if isinstance(table, dict)]
    settings.values["dictionaryDefinitions"] = settings.items("dictionaryDefinitions") + list(defined)
    settings.values["dictionaries"] = settings.items("dictionaries") + [
        name for name in custom if custom[name]
    ]
    yield from _Config.read(_SettingsFile(settings, root, root)).layers()


def read_editor(loader: Loader, table: object) -> Iterator[Layer]:
    yield _listed_words(PeerTable.of(loader, "editor settings: cSpell", table))


def _in_package(loader: Loader, path: Path) -> object:
    with loader.tolerating():
        if loader.exists(path) and re.search(r'"cspell"\s*:\s*\{', loader.text(path)):
            return loader.table(path).get("cspell")
    return None


def _open(loader: Loader, path: Path) -> PeerTable:
    if path.suffix in _PROGRAMS:
        loader.skip(path, "all of it, since it is a program and is never run")
        return PeerTable.of(loader, path, None)
    return PeerTable.of(loader, path, loader.table(path))


def _with_imports(file: _SettingsFile, seen: set[str]) -> Iterator[_SettingsFile]:
    loader = file.settings.loader
    for name in file.settings.strings("import"):
        paths = chain([file.path(name)], resolve_package(loader, name, file.folder))
        path = next((path for path in paths if loader.exists(path) and not os.path.isdir(path)), None)
        if path is None or len(seen) > _MAX_IMPORTS:
            file.settings.skip(f"the import {name}")
        elif os.path.realpath(path) not in seen:
            seen.add(os.path.realpath(path))
            with loader.tolerating(file.settings.source):
                yield from _with_imports(_SettingsFile(_open(loader, path), path.parent, file.root), seen)
    yield file


@dataclass
class _Config:
    """One file of settings together with its imports."""

    _loader: Loader
    _files: list[_SettingsFile]
    """Each comes after those that it imports."""
    _dictionaries: dict[str, _SettingsFile] = field(default_factory=dict)
    _patterns: dict[str, list[str]] = field(default_factory=_BUILT_IN_PATTERNS.copy)

    @classmethod
    def read(cls, top: _SettingsFile) -> Self:
        config = cls(top.settings.loader, list(_with_imports(top, {os.path.realpath(top.settings.source)})))
        for file in config._files:
            for section in (file.settings, *file.settings.inner_tables("overrides")):
                config._define(file, section)
        return config

    def layers(self) -> Iterator[Layer]:
        yield from self._dictionary_layers([file.settings for file in self._files])
        for file in self._files:
            yield from self._layers(file, file.settings)
        for file in self._files:
            for override in file.settings.inner_tables("overrides"):
                files = _globs(file, override, "filename")
                if override.switch("enabled") is False:
                    yield override.exclusion(files)
                for layer in (*self._dictionary_layers([override]), *self._layers(file, override)):
                    if layer.files is None:
                        yield layer._replace(files=files)
                    else:
                        override.skip("ignorePaths in an override")

    def _define(self, file: _SettingsFile, section: PeerTable) -> None:
        for definition in section.inner_tables("dictionaryDefinitions"):
            self._dictionaries[definition.string("name")] = file._replace(settings=definition)
            if name := definition.string("path"):
                file.path(name)  # Even a list that is not enabled is left unchecked.
        for pattern in section.inner_tables("patterns"):
            self._patterns[pattern.string("name").lower()] = pattern.strings("pattern")

    def _layers(self, file: _SettingsFile, section: PeerTable) -> Iterator[Layer]:
        section.skip_keys(_NOT_HONOURED)
        yield _listed_words(section)
        patterns = []
        for name in section.strings("ignoreRegExpList"):
            if name.lower() in _MISSING_PATTERNS and name.lower() not in self._patterns:
                section.skip(f"the pattern {name}")
            else:
                patterns += self._patterns.get(name.lower(), [name])
        yield section.languages(section.comma_separated("language"))
        yield Layer(ignored_text=section.patterns(dict.fromkeys(patterns), from_javascript))
        if section.items("ignorePaths"):
            yield section.exclusion(_globs(file, section, "ignorePaths"))

    def _dictionary_layers(self, tables: list[PeerTable]) -> Iterator[Layer]:
        """The mention with the most `!` decides, and an odd number of them turns a dictionary off."""
        mentions = [(name, section) for section in tables for name in section.strings("dictionaries")]
        mentions.sort(key=lambda mention: len(mention[0]) - len(mention[0].lstrip("!")))
        strongest = {mention.lstrip("!"): (mention, section) for mention, section in mentions}
        missing: dict[PeerTable, list[str]] = {}
        for name, (mention, section) in strongest.items():
            if (len(mention) - len(name)) % 2:
                continue
            if name not in self._dictionaries:
                missing.setdefault(section, []).append(name)
                continue
            with self._loader.tolerating(section.source):
                yield self._dictionary(self._dictionaries[name])
        for section, names in missing.items():
            section.skip(f"cspell's own dictionaries ({', '.join(names)})")

    def _dictionary(self, file: _SettingsFile) -> Layer:
        definition, lines = file.settings, []
        if name := definition.string("path"):
            if name.startswith("~") or ".trie" in name or name.endswith(".gz"):
                definition.skip(f"the dictionary {name}")
            else:
                lines = self._lines(file.path(name), definition.string("type"))
        layer = _listed_words(definition, lines)
        if definition.switch("noSuggest"):
            return layer._replace(words=(), ignored=[*layer.words, *layer.ignored])
        return layer

    def _lines(self, path: Path, kind: str) -> list[str]:
        lines = map(entry_of, self._loader.text(path).splitlines())
        if kind == "C":  # Split as code.
            return [
                word for line in lines for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+", line)
            ]
        if kind == "W":
            return [word for line in lines for word in line.split()]
        return well_formed(lines, path, self._loader.notices)


def _listed_words(section: PeerTable, more: Iterable[str] = ()) -> Layer:
    def plain(entries: Iterable[str]) -> list[str]:
        return section.entries(entry.lstrip("~").strip("*+") for entry in entries)

    listed = [*section.strings("words"), *section.strings("userWords"), *more]
    flagged = [*section.strings("flagWords"), *(entry[1:] for entry in listed if entry.startswith("!"))]
    return Layer(
        words=plain(entry for entry in listed if not entry.startswith("!")),
        ignored=plain(section.strings("ignoreWords")),
        forbidden=[
            (entry, tuple(section.entries(fixes)))
            for word, fixes in map(parse_forbidden, flagged)
            for entry in section.entries([word])
        ],
    )


def _globs(file: _SettingsFile, section: PeerTable, key: str) -> Globs:
    """cspell's globs start at their file's folder, or at its `globRoot`; ours start at the folder that it is for."""
    start = file.folder.parent if file.folder.name in FOLDERS_OF_SETTINGS else file.folder
    if glob_root := file.settings.string("globRoot"):
        start = file.path(glob_root)
    start = start if start.is_relative_to(file.top) else file.root
    anchor = file.root if start.is_relative_to(file.root) else file.top
    base = start.relative_to(anchor).as_posix()
    return section.globs((_rebase(glob, base) for glob in section.strings(key)), anchor)


def _rebase(glob: str, base: str) -> str:
    negation, glob = "!" * glob.startswith("!"), glob.removeprefix("!")
    glob = re.sub(r"(?<![@?*+!\\])\((?=[^()|]*\|)", "@(", glob)
    if re.match(_ROOT_VARIABLE, glob):
        return negation + re.sub(_ROOT_VARIABLE, "/", glob)
    if base == "." or glob.startswith("**"):
        return negation + glob
    anywhere = "" if "/" in glob.rstrip("/") else "**/"
    rebased = posixpath.normpath(f"{literal(base)}/{anywhere}{glob}")
    return negation + rebased + "/" * glob.endswith("/")
