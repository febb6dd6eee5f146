"""Lists of globs with the meaning that they have in a `.gitignore`.

The last glob that matches decides, so a list is cut into runs that all include or all exclude (`!`). Most
globs are a plain name, a plain path or `*.suffix`, and are looked up at once. wcmatch translates the rest,
and is imported only for them.
"""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import NamedTuple, Protocol, Self

_MAX_REMEMBERED_FOLDERS = 50_000
_SPECIAL = frozenset("*?[\\{(")


class Matcher(Protocol):
    """A set of files. Paths are whole, with forward slashes."""

    def covers(self, path: str) -> bool:
        """Whether the file, or a folder above it, is listed."""

    def covers_folder(self, folder: str) -> bool:
        """Whether the folder, or one above it, is listed."""


class _Glob(NamedTuple):
    pattern: str
    negated: bool
    anchored: bool
    """Matched against the whole path rather than its last name."""
    folders_only: bool


class _AnyOf(NamedTuple):
    names: set[str]
    paths: set[str]
    suffixes: tuple[str, ...]
    wild_names: re.Pattern[str] | None
    wild_paths: re.Pattern[str] | None

    def matches(self, path: str, name: str) -> bool:
        return bool(
            name in self.names
            or path in self.paths
            or name.endswith(self.suffixes)
            or (self.wild_names and self.wild_names.match(name))
            or (self.wild_paths and self.wild_paths.match(path))
        )


@dataclass
class Globs:
    """A list of globs, which start at one folder."""

    _prefix: str
    _runs: Sequence[tuple[bool, _AnyOf, _AnyOf]]
    """Last first: the verdict of each, its globs for anything, and those for folders."""
    _covered_folders: dict[str, bool] = field(default_factory=dict)

    @classmethod
    def parse(cls, lines: Iterable[str], folder: Path | None = None, *, extended: bool = False) -> Self:
        """With `extended`, `{a,b}` and `@(a|b)` are alternatives. A bad glob raises ValueError."""
        globs = [glob for line in lines if (glob := _parse(line))]
        runs = [(negated, list(run)) for negated, run in groupby(globs[::-1], lambda glob: glob.negated)]
        return cls(
            prefix_of(folder),
            [
                (
                    not negated,
                    _any_of([glob for glob in run if not glob.folders_only], extended),
                    _any_of([glob for glob in run if glob.folders_only], extended),
                )
                for negated, run in runs
            ],
        )

    def decide(self, path: str, name: str, is_folder: bool) -> bool | None:
        """True if the relative path itself is listed, False if a `!` takes it back, None if no glob matches."""
        for verdict, anything, folders in self._runs:
            if anything.matches(path, name) or (is_folder and folders.matches(path, name)):
                return verdict
        return None

    def covers(self, path: str) -> bool:
        folder, _, name = path.rpartition("/")
        covered = self._covered_folders.get(folder)
        if covered is None:
            if len(self._covered_folders) >= _MAX_REMEMBERED_FOLDERS:
                self._covered_folders.clear()
            covered = self._covered_folders[folder] = self.covers_folder(folder)
        prefix = self._prefix
        return covered or (path.startswith(prefix) and bool(self.decide(path[len(prefix) :], name, False)))

    def covers_folder(self, folder: str) -> bool:
        folder = folder[len(self._prefix) :] if folder.startswith(self._prefix) else ""
        while folder:
            parent, _, name = folder.rpartition("/")
            if self.decide(folder, name, True):
                return True
            folder = parent
        return False


def prefix_of(folder: Path | None) -> str:
    """What the whole paths below a folder start with."""
    return os.path.join(folder or "", "").replace(os.sep, "/")


def literal(path: str) -> str:
    """The glob that matches just this path."""
    return "/" + re.sub(r"[*?[\\{(]", r"\\\g<0>", path)


def _any_of(globs: list[_Glob], extended: bool) -> _AnyOf:
    names: set[str] = set()
    paths: set[str] = set()
    suffixes: list[str] = []
    wild_names: list[str] = []
    wild_paths: list[str] = []
    for pattern, _, anchored, _ in globs:
        if _SPECIAL.isdisjoint(pattern):
            (paths if anchored else names).add(pattern)
        elif not anchored and pattern[0] == "*" and _SPECIAL.isdisjoint(pattern[1:]):
            suffixes.append(pattern[1:])
        else:
            (wild_paths if anchored else wild_names).append(pattern)
    return _AnyOf(
        names, paths, tuple(suffixes), _compile(wild_names, extended), _compile(wild_paths, extended)
    )


def _parse(line: str) -> _Glob | None:
    pattern = line.rstrip(" ")
    if pattern.endswith("\\") and pattern != line:
        pattern += " "
    if pattern.startswith("#"):
        return None
    negated = pattern.startswith("!")
    folders_only = pattern.endswith("/")
    pattern = pattern.removeprefix("!").removesuffix("/")
    if pattern.startswith("**/") and "/" not in pattern[3:]:
        pattern = pattern[3:]
    anchored = "/" in pattern
    if pattern.endswith("/**"):
        pattern += "/*"  # What is inside the folder, not the folder itself.
    pattern = pattern.removeprefix("/")
    return _Glob(pattern, negated, anchored, folders_only) if pattern else None


def _compile(patterns: list[str], extended: bool) -> re.Pattern[str] | None:
    if not patterns:
        return None
    from wcmatch import glob

    flags = glob.GLOBSTAR | glob.DOTGLOB | glob.FORCEUNIX | (glob.BRACE | glob.EXTGLOB if extended else 0)
    try:
        translated = (glob.translate(pattern, flags=flags)[0] for pattern in patterns)
        return re.compile("|".join(regex for alternatives in translated for regex in alternatives))
    except Exception as error:  # wcmatch does not export the error for too many alternatives.
        raise ValueError(f"a glob is not valid: {error}") from error
