"""Lists of globs with the meaning that they have in a `.gitignore`.

The last glob that matches decides, so a list is cut into runs that all include or all exclude (`!`). Most
globs are a plain name, a plain path or `*.suffix`, and are looked up at once. wcmatch translates the rest,
and is imported only for them.
"""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

_MAX_REMEMBERED_FOLDERS = 50_000
_SPECIAL = frozenset("*?[\\{(")


class _Glob(NamedTuple):
    pattern: str
    negated: bool
    anchored: bool
    """Matched against the whole path rather than its last name."""
    folders_only: bool


class Globs:
    """Paths are relative to the folder of the list, with forward slashes.

    With `extended`, `{a,b}` and `@(a|b)` are alternatives. A bad glob raises ValueError.
    """

    def __init__(self, lines: Iterable[str], *, extended: bool = False) -> None:
        globs = [glob for line in lines if (glob := _parse(line))]
        runs = [(negated, list(run)) for negated, run in groupby(globs[::-1], lambda glob: glob.negated)]
        self._runs = [
            (
                not negated,
                _AnyOf([glob for glob in run if not glob.folders_only], extended),
                _AnyOf([glob for glob in run if glob.folders_only], extended),
            )
            for negated, run in runs
        ]
        self._covered_folders: dict[str, bool] = {}

    def decide(self, path: str, name: str, is_folder: bool) -> bool | None:
        """True if the path itself is listed, False if a `!` takes it back, None if no glob matches."""
        for verdict, anything, folders in self._runs:
            if anything.matches(path, name) or (is_folder and folders.matches(path, name)):
                return verdict
        return None

    def covers(self, path: str) -> bool:
        """Whether the file, or a folder above it, is listed."""
        folder, _, name = path.rpartition("/")
        covered = self._covered_folders.get(folder)
        if covered is None:
            if len(self._covered_folders) >= _MAX_REMEMBERED_FOLDERS:
                self._covered_folders.clear()
            covered = self._covered_folders[folder] = self._covers_folder(folder)
        return covered or bool(self.decide(path, name, False))

    def _covers_folder(self, folder: str) -> bool:
        while folder:
            parent, _, name = folder.rpartition("/")
            if self.decide(folder, name, True):
                return True
            folder = parent
        return False


def literal(path: str) -> str:
    """The glob that matches just this path."""
    return "/" + re.sub(r"[*?[\\{(]", r"\\\g<0>", path)


class _AnyOf:
    def __init__(self, globs: list[_Glob], extended: bool) -> None:
        self._names: set[str] = set()
        self._paths: set[str] = set()
        suffixes: list[str] = []
        wild_names: list[str] = []
        wild_paths: list[str] = []
        for pattern, _, anchored, _ in globs:
            if _SPECIAL.isdisjoint(pattern):
                (self._paths if anchored else self._names).add(pattern)
            elif not anchored and pattern[0] == "*" and _SPECIAL.isdisjoint(pattern[1:]):
                suffixes.append(pattern[1:])
            else:
                (wild_paths if anchored else wild_names).append(pattern)
        self._suffixes = tuple(suffixes)
        self._wild_names = _compile(wild_names, extended)
        self._wild_paths = _compile(wild_paths, extended)

    def matches(self, path: str, name: str) -> bool:
        return bool(
            name in self._names
            or path in self._paths
            or name.endswith(self._suffixes)
            or (self._wild_names and self._wild_names.match(name))
            or (self._wild_paths and self._wild_paths.match(path))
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
