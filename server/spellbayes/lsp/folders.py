"""The workspaces in use, each with its settings and evidence, and which of them a URI belongs to."""

import os
from collections.abc import Iterable, Iterator, Set
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qs, unquote, urlsplit

from pygls.uris import to_fs_path

from spellbayes.checker.checker import Checker
from spellbayes.detectors.policy import Policy
from spellbayes.detectors.protocol import Evidence
from spellbayes.lsp.connection import Json
from spellbayes.lsp.jobs import Outcome
from spellbayes.settings.folders import Display
from spellbayes.settings.root import find_root, is_too_wide, repository_of
from spellbayes.settings.snapshot import Settings


class Folder:
    """A workspace. Without a root, it stands for one lone file, or else for all other texts outside of any."""

    def __init__(self, root: Path | None, editor_settings: Json, lone_file: Path | None = None) -> None:
        self.root = root
        self.source = root or lone_file
        """What gives the evidence."""
        self.editor_settings = editor_settings
        self.paths: Set[str] = frozenset()
        """The files that are indexed."""
        self._evidence: Evidence = {}
        self._evidence_version = ""
        self._checkers: dict[Policy, Checker] = {}

    @cached_property
    def can_be_indexed(self) -> bool:
        return self.source is not None and not is_too_wide(Path(os.path.realpath(self.source)))

    @cached_property
    def settings(self) -> Settings:
        return Settings.load(self.root, self.editor_settings)

    def reload_settings(self) -> None:
        vars(self).pop("settings", None)
        self._checkers = {}

    def has_new_settings(self) -> bool:
        return "settings" in vars(self) and self.settings.sources.have_changed()

    def learn(self, outcome: Outcome) -> bool:
        """Whether the evidence is new. If it is not, the checkers keep what they have worked out."""
        self.paths = outcome.paths
        if outcome.evidence_version == self._evidence_version:
            return False
        self._evidence, self._evidence_version = outcome.evidence, outcome.evidence_version
        self._checkers = {}
        return True

    def checker(self, policy: Policy) -> Checker:
        if policy not in self._checkers:
            self._checkers[policy] = Checker(policy, self._evidence)
        return self._checkers[policy]


class Location(NamedTuple):
    """Where a text belongs."""

    folder: Folder
    """Whose settings and evidence apply."""
    root: Path | None = None
    """The workspace that the text is part of. An untitled one only borrows a folder's settings."""
    path: str = ""
    """Relative to the root, or a lone file's name."""
    file: Path | None = None
    """The file that holds the text, or is to hold it once it is saved."""
    is_whole_file: bool = False
    """False for a notebook's cell, and for any other text whose URI is not a file's."""

    @property
    def display(self) -> Display:
        return self.folder.settings.display_for(self.path)


class Folders:
    """The editor's folders, and the workspaces that its other files belong to."""

    def __init__(self) -> None:
        self.outside = Folder(None, {})
        self.of_editor: dict[Path, Folder] = {}
        self._found: dict[Path, Folder] = {}
        """The workspaces of open files that lie in none of the editor's folders, and the lone files."""

    def __iter__(self) -> Iterator[Folder]:
        return iter([*self.of_editor.values(), *self._found.values(), self.outside])

    def change(self, added: Iterable[str], removed: Iterable[str] = ()) -> None:
        for root in filter(None, map(file_of, removed)):
            self.of_editor.pop(root, None)
        for root in filter(None, map(file_of, added)):
            self.of_editor[root] = self._at(root)
            self._found.pop(root, None)

    def keep_only(self, used: Iterable[Folder]) -> None:
        """Forgets the other found workspaces."""
        self._found = {
            source: folder for folder in used if (source := folder.source) and source not in self.of_editor
        }

    def locate(self, uri: str) -> Location:
        file = file_of(uri)
        path = file or _path_within(uri)
        root = self.root_of(path) if path else None
        if path and root:
            folder = self._at(root)
            if root not in self.of_editor:
                self._found[root] = folder
            return Location(folder, root, "/".join(path.relative_to(root).parts), path, file is not None)
        if not path and len(self.of_editor) == 1:
            return Location(next(iter(self.of_editor.values())))
        if file:
            if file not in self._found:
                self._found[file] = Folder(None, self.outside.editor_settings, file)
            return Location(self._found[file], None, file.name, file, True)
        return Location(self.outside, None, path.name if path else "", path)

    def root_of(self, path: Path) -> Path | None:
        """The innermost of the editor's folders, or else the workspace that the command line would find."""
        root = next((above for above in (path, *path.parents) if above in self.of_editor), None)
        if not (root and self.of_editor[root].can_be_indexed):
            return find_root(path) or root
        # The index of a repository leaves out one that is nested in it.
        own = repository_of(path)
        return own if own and own.parent.is_relative_to(root) and repository_of(root) else root

    def _at(self, root: Path) -> Folder:
        return self.of_editor.get(root) or self._found.get(root) or Folder(root, self.outside.editor_settings)


def file_of(uri: str) -> Path | None:
    try:
        path = to_fs_path(uri)
    except ValueError:
        return None
    return Path(os.path.normpath(path)) if path and os.path.isabs(path) and "\0" not in path else None


def _path_within(uri: str) -> Path | None:
    """A notebook's cell has its file's path, and VS Code's commit box names its repository in the query."""
    try:
        parts = urlsplit(uri)
    except ValueError:
        return None
    if repository := parse_qs(unquote(parts.query)).get("rootUri"):
        return _path_within(repository[0])
    return file_of(f"file://{parts.path}") if parts.path.startswith("/") else None
