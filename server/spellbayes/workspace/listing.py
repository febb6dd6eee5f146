"""Lists the files of a folder that belong to its project: git's in a repository, and otherwise those of a walk."""

import os
import re
from bisect import bisect_left
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from spellbayes.disk.errors import WorkspaceError, cause
from spellbayes.disk.reading import read_text
from spellbayes.settings.globs import Globs
from spellbayes.settings.names import GIT, ONLY_SETTINGS
from spellbayes.settings.root import folders_up_from, repository_of
from spellbayes.workspace.git import Git, GitError

MAX_FILES = 500_000

_VERSION_CONTROL = frozenset({GIT, ".hg", ".svn", ".jj", ".bzr"})
_FOLDERS_OF_TOOLS = _VERSION_CONTROL.union(
    {"node_modules", "bower_components", "__pycache__", ".tox", ".nox", ".mypy_cache", ".pytest_cache"},
    {".ruff_cache", ".hypothesis", ".ipynb_checkpoints", ".eggs", ".gradle"},
)
# What marks a virtual environment, a conda environment and a cache, whatever their folder is called.
_MARKS_OF_TOOLS = frozenset({"pyvenv.cfg", "conda-meta", "CACHEDIR.TAG"})
# Settings govern their folder even if they are kept out of version control.
_NEVER_IGNORED = frozenset(name for name in ONLY_SETTINGS if "/" not in name)
_IGNORED, _OF_A_TOOL = "git ignores it", "it is a tool's folder"


@dataclass
class Listing:
    """What is in a folder. Paths are relative to it."""

    paths: list[str] = field(default_factory=list)
    """In no order. Links and nested repositories are among them, and so are files that git misses on disk."""
    repositories: list[str] = field(default_factory=list)
    """In a folder that lies in no repository: those below it, whose files are listed too."""
    left_out: dict[str, str] = field(default_factory=dict)
    """The files and whole folders that are not the project's, each with the reason."""
    errors: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


class _IgnoreFile(NamedTuple):
    globs: Globs
    above: str
    """The way from its folder down to the walked one, if it lies above that."""
    below: int
    """The length of the way from the walked folder down to its own, if it lies below."""


def list_files(folder: Path, with_ignored: bool = False) -> Listing:
    """Without `with_ignored`, `left_out` may lack what it would take time to find."""
    git, notices = Git.at(folder), []
    try:
        listing = _ask(git, with_ignored) if git else None
    except GitError as error:
        listing, notices = None, [f"{folder}: {error}; its files were found by reading .gitignore"]
    listing = listing or _walk(folder, with_ignored)
    listing.notices += notices
    _refuse_too_many(folder, listing)
    return listing


def is_ignored(folder: Path) -> bool:
    """Whether git leaves out the whole of a folder."""
    try:
        return bool((git := Git.at(folder)) and git.run("check-ignore", ".").output)
    except GitError:
        return False


def _ask(git: Git, with_ignored: bool) -> Listing:
    """What `git ls-files --cached --others --exclude-standard` lists, less the untracked folders of tools."""
    others = [
        "ls-files",
        "-z",
        "--others",
        "--exclude-standard",
        *(f"-x{name}" for name in _FOLDERS_OF_TOOLS),
    ]
    others += [f"-x!{name}" for name in _NEVER_IGNORED]
    answer = git.run(*others, "--cached", "-t")
    entries = answer.fields
    if not entries and git.folder != git.top:
        # An ignored folder that is asked for by name: only the rules for what is inside it count.
        listing = _walk(git.folder, with_ignored)
        alone = {"GIT_WORK_TREE": str(git.folder), "GIT_INDEX_FILE": str(git.top / f"{GIT}.no-index")}
        allowed = {path.rstrip("/") for path in git.run(*others, more=alone).fields}
        listing.left_out |= dict.fromkeys(set(listing.paths) - allowed, _IGNORED)
        listing.paths = [path for path in listing.paths if path in allowed]
        return listing
    untracked = [entry[2:].rstrip("/") for entry in entries if entry[0] == "?"]
    # "S" is mostly outside a sparse checkout. A file with a merge conflict is listed up to three times.
    tracked = sorted(
        dict.fromkeys(
            entry[2:]
            for entry in entries[len(untracked) :]
            if entry[0] != "S" or os.path.lexists(f"{git.folder}/{entry[2:]}")
        )
    )
    for path in untracked:  # What git tracks below a link is gone: the link has taken its folder's place.
        del tracked[bisect_left(tracked, f"{path}/") : bisect_left(tracked, f"{path}0")]
    marks = "|".join(map(re.escape, _MARKS_OF_TOOLS))
    of_tools = tuple({*re.findall(rf"\0([^\0]+?/)(?:{marks})[/\0]", "\0\0".join(["", *untracked, ""]))})
    listing = Listing(tracked + [path for path in untracked if not path.startswith(of_tools)])
    listing.left_out = dict.fromkeys(of_tools, _OF_A_TOOL)
    for path, reason in re.findall(r"could not open directory '(.*)': (.*)", answer.warnings):
        listing.errors.append(f"{git.top / path}: {reason}")
    for path in git.run(*others, "--ignored", "--directory").fields if with_ignored else ():
        if not path.startswith(of_tools):
            listing.left_out[path] = _OF_A_TOOL if Path(path).name in _FOLDERS_OF_TOOLS else _IGNORED
    return listing


def _walk(folder: Path, with_ignored: bool) -> Listing:
    listing = Listing()
    top, is_in_repository = os.path.join(folder, ""), repository_of(folder) is not None
    pending = [("", _inherited_ignore_files(folder, listing.errors))]
    while pending:
        prefix, ignore_files = pending.pop()
        try:
            with os.scandir(top + prefix) as scan:
                entries = {entry.name: entry for entry in scan}
        except OSError as error:
            listing.errors.append(f"{folder / prefix}: {cause(error)}")
            continue
        if prefix and not _MARKS_OF_TOOLS.isdisjoint(entries):
            listing.left_out[prefix] = _OF_A_TOOL
            continue
        if prefix and GIT in entries and is_in_repository:
            listing.paths.append(prefix[:-1])
            continue
        if prefix and GIT in entries:
            _include(listing, prefix, list_files(folder / prefix, with_ignored))
            continue
        if ".gitignore" in entries:
            own = _ignore_file(f"{top}{prefix}.gitignore", "", len(prefix), listing.errors)
            ignore_files = own + ignore_files
        for name, entry in entries.items():
            path, is_folder = prefix + name, entry.is_dir(follow_symlinks=False)
            if name in _FOLDERS_OF_TOOLS:
                listing.left_out |= {} if name in _VERSION_CONTROL else {f"{path}/": _OF_A_TOOL}
            elif (
                ignore_files
                and _is_ignored(ignore_files, path, name, is_folder)
                and name not in _NEVER_IGNORED
            ):
                listing.left_out[path + "/" * is_folder] = _IGNORED
            elif is_folder:
                pending.append((path + "/", ignore_files))
            else:
                listing.paths.append(path)
        _refuse_too_many(folder, listing)
    return listing


def _include(listing: Listing, prefix: str, repository: Listing) -> None:
    listing.repositories.append(prefix)
    listing.paths += [prefix + path for path in repository.paths]
    listing.left_out |= {prefix + path: reason for path, reason in repository.left_out.items()}
    listing.errors += repository.errors
    listing.notices += repository.notices


def _refuse_too_many(folder: Path, listing: Listing) -> None:
    if len(listing.paths) > MAX_FILES:
        raise WorkspaceError(f"{folder}: more than {MAX_FILES:,} files; list some in .gitignore")


def _inherited_ignore_files(folder: Path, errors: list[str]) -> list[_IgnoreFile]:
    """Those of the folders above, nearest first, and that of the repository."""
    found: list[_IgnoreFile] = []
    way = ""
    for above in folders_up_from(folder):
        found += _ignore_file(str(above / ".gitignore"), way, 0, errors) if way else ()
        found += _ignore_file(str(above / GIT / "info/exclude"), way, 0, errors)
        way = f"{above.name}/{way}"
    return found


def _ignore_file(path: str, above: str, below: int, errors: list[str]) -> list[_IgnoreFile]:
    if os.path.isfile(path):
        try:
            return [_IgnoreFile(Globs.parse(read_text(path).splitlines()), above, below)]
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
