"""Lists the files of a folder that belong to its project."""

import os
from pathlib import Path
from typing import NamedTuple

from spellbayes.disk.errors import WorkspaceError, cause
from spellbayes.disk.reading import read_text
from spellbayes.settings.globs import Globs
from spellbayes.settings.names import is_never_checked

MAX_FILES = 500_000

_NOT_THE_PROJECTS = frozenset(
    {".git", ".hg", ".svn", ".jj", ".bzr", "node_modules", "bower_components", "__pycache__", ".tox", ".nox"}
    | {".mypy_cache", ".pytest_cache", ".ruff_cache", ".hypothesis", ".ipynb_checkpoints", ".eggs", ".gradle"}
)
# What marks a virtual environment, a conda environment and a cache, whatever their folder is called.
_MARKS_OF_TOOLS = frozenset({"pyvenv.cfg", "conda-meta", "CACHEDIR.TAG"})


class _IgnoreFile(NamedTuple):
    globs: Globs
    above: str
    """The way from its folder down to the walked one, if it lies above that."""
    below: int
    """The length of the way from the walked folder down to its own, if it lies below."""


def walk(folder: Path) -> tuple[list[str], list[str]]:
    """The sorted relative paths of the regular files to consider, and a message for each failure."""
    files: list[str] = []
    errors: list[str] = []
    top = os.path.join(folder, "")
    pending = [("", _inherited_ignore_files(folder, errors))]
    while pending:
        prefix, ignore_files = pending.pop()
        try:
            with os.scandir(top + prefix) as scan:
                entries = {entry.name: entry for entry in scan}
        except OSError as error:
            errors.append(f"{folder / prefix}: {cause(error)}")
            continue
        if prefix and not _MARKS_OF_TOOLS.isdisjoint(entries):
            continue
        if ".git" in entries:  # A repository of its own, to which outer rules do not apply.
            ignore_files = _ignore_file(f"{top}{prefix}.git/info/exclude", "", len(prefix), errors)
        if ".gitignore" in entries:
            ignore_files = _ignore_file(f"{top}{prefix}.gitignore", "", len(prefix), errors) + ignore_files
        for name, entry in entries.items():
            path = prefix + name
            if name in _NOT_THE_PROJECTS:
                continue
            if entry.is_file(follow_symlinks=False):
                if not is_never_checked(name) and not _is_ignored(ignore_files, path, name, False):
                    files.append(path)
            elif entry.is_dir(follow_symlinks=False) and not _is_ignored(ignore_files, path, name, True):
                pending.append((path + "/", ignore_files))
        if len(files) > MAX_FILES:
            raise WorkspaceError(f"{folder}: more than {MAX_FILES:,} files; list some in .gitignore")
    return sorted(files), sorted(errors)


def _inherited_ignore_files(folder: Path, errors: list[str]) -> list[_IgnoreFile]:
    """Those of the folders above, nearest first, up to the repository's root and short of the home folder."""
    found: list[_IgnoreFile] = []
    home = Path(os.path.expanduser("~"))
    folder, way = Path(os.path.abspath(folder)), ""
    while not os.path.lexists(folder / ".git"):
        if folder.parent in (folder, home):
            return found
        folder, way = folder.parent, f"{folder.name}/{way}"
        found += _ignore_file(str(folder / ".gitignore"), way, 0, errors)
    return found + _ignore_file(str(folder / ".git/info/exclude"), way, 0, errors) if way else found


def _ignore_file(path: str, above: str, below: int, errors: list[str]) -> list[_IgnoreFile]:
    if os.path.isfile(path):
        try:
            return [_IgnoreFile(Globs(read_text(path).splitlines()), above, below)]
        except WorkspaceError as error:
            errors.append(str(error))
        except ValueError as error:
            errors.append(f"{path}: {error}")
    return []


def _is_ignored(ignore_files: list[_IgnoreFile], path: str, name: str, is_folder: bool) -> bool:
    for globs, above, below in ignore_files:
        verdict = globs.decide(above + path[below:], name, is_folder)
        if verdict is not None:
            return verdict
    return False
