"""Tells which lines are new since a revision.

Git only hands over the old files, and we compare them ourselves: `git diff` would run the repository's filters,
and knows neither a file's encoding nor all of its line ends.
"""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

from spellbayes.disk.errors import WorkspaceError
from spellbayes.disk.reading import decode
from spellbayes.text.tokens import split_lines
from spellbayes.workspace.git import Git, GitError

_SAME_FILE_FROM = 0.5  # The share of lines in common at which git, too, calls a file renamed.
_TELLING_NOTHING_FROM = 50
"""A line that so many deleted files hold, as one of a licence, is not followed up. That keeps the search linear."""
_CONTEXTS = ((1, 1), (1, 0), (0, 1), (0, 0))
"""The lines above and below by which equal lines are paired, most telling first."""


@dataclass
class Baseline:
    """The files below a folder as they were at one commit."""

    _git: Git
    _revision: str
    _blobs: Mapping[str, str]
    """The object of each path."""

    @classmethod
    def at(cls, root: Path, revision: str) -> Self:
        """Where the revision is on another branch, its own later changes are not ours: the fork is taken."""
        try:
            if not (git := Git.at(root)):
                raise GitError(f"{root} is not in a git repository")
            commit = "" if revision.startswith("-") else _line(git, "rev-parse", "-q", "--verify", revision)
            if not commit.isalnum() or not _line(git, "rev-parse", "-q", "--verify", f"{commit}^{{commit}}"):
                raise GitError("git knows no such revision; a shallow clone may need to fetch it")
            commit = _line(git, "merge-base", commit, "HEAD") or commit
            entries = (entry.partition("\t") for entry in git.run("ls-tree", "-rz", commit).fields)
            return cls(
                git, revision, {path: head.split()[2] for head, _, path in entries if " blob " in head}
            )
        except GitError as error:
            raise WorkspaceError(f"--since {revision}: {error}") from error

    def has(self, path: str) -> bool:
        """Whether there was such a file or, with a slash at its end, such a folder."""
        return path in self._blobs or path in self._folders

    def new_lines(
        self, files: Mapping[str, Sequence[str]], languages: Iterable[str] = ()
    ) -> dict[str, Set[int]]:
        """For each file, given by its lines, the numbers of those that are added or changed."""
        gone = [] if self._blobs.keys() >= files.keys() else self._gone()
        old = self._read([*(path for path in files if path in self._blobs), *gone], list(languages))
        holders = defaultdict(list)
        for path in gone:
            for line in set(old[path]):
                holders[line].append(path)
        return {
            path: _added(old[path] if path in old else _before_move(lines, old, holders), lines)
            for path, lines in files.items()
        }

    @cached_property
    def _folders(self) -> set[str]:
        folders = set()
        for path in self._blobs:
            while (path := path.rpartition("/")[0]) and f"{path}/" not in folders:
                folders.add(f"{path}/")
        return folders

    def _gone(self) -> list[str]:
        """Those that are deleted, rather than outside a sparse checkout."""
        sparse = {entry[2:] for entry in self._git.run("ls-files", "-zt").fields if entry[0] == "S"}
        folder = self._git.folder
        return [
            path for path in self._blobs if path not in sparse and not os.path.lexists(f"{folder}/{path}")
        ]

    def _read(self, paths: Sequence[str], languages: Sequence[str]) -> dict[str, list[str]]:
        lacking = WorkspaceError(f"--since {self._revision}: this partial clone lacks the files of that time")
        try:
            asked = "".join(f"{self._blobs[path]}\n" for path in paths).encode()
            output = self._git.run("cat-file", "--batch", given=asked).output
        except GitError as error:
            raise lacking from error
        files, end = {}, 0
        for path in paths:
            start = output.find(b"\n", end) + 1
            if not (size := output[end:start].rpartition(b" ")[2].strip()).isdigit():
                raise lacking
            end = start + int(size) + 1
            decoded = decode(output[start : end - 1], languages)
            files[path] = split_lines(decoded.text) if decoded else []
        return files


def _line(git: Git, *arguments: str) -> str:
    return git.run(*arguments).output.decode(errors="replace").strip()


def _before_move(
    lines: Sequence[str], old: Mapping[str, Sequence[str]], holders: Mapping[str, Sequence[str]]
) -> Sequence[str]:
    """The lines of the deleted file that a new one mostly is; none if there is no such file."""
    own = set(filter(str.strip, lines))
    telling = (paths for line in own if len(paths := holders.get(line, ())) < _TELLING_NOTHING_FROM)
    for path, _ in Counter(path for paths in telling for path in paths).most_common(1):
        theirs = set(filter(str.strip, old[path]))
        if len(own & theirs) >= _SAME_FILE_FROM * max(len(own), len(theirs)):
            return old[path]
    return ()


def _added(old: Sequence[str], new: Sequence[str]) -> set[int]:
    """The new lines that no old one accounts for. A line that has only moved is accounted for."""

    def context(lines: Sequence[str], at: int, above: int, below: int) -> tuple[object, ...]:
        return *lines[max(at - above, 0) : at], None, *lines[at : at + below + 1]

    spare, added = list(range(len(old))), list(range(len(new)))
    for reach in _CONTEXTS:
        by_context = defaultdict(list)
        for at in reversed(spare):
            by_context[context(old, at, *reach)].append(at)
        unpaired = []
        for at in added:
            if partners := by_context.get(context(new, at, *reach)):
                partners.pop()
            else:
                unpaired.append(at)
        spare, added = sorted(at for own in by_context.values() for at in own), unpaired
    return set(added)
