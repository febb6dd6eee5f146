"""All settings and word lists of a workspace.

Each source is read into layers. From the bottom: the editor's settings and the user's lists, then those of each
folder from the top of the workspace down to a file's own. A folder is read when one of its files is first asked
about, so nothing is walked.
"""

import os
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Self

from spellbayes.detectors.policy import Policy
from spellbayes.settings import peers
from spellbayes.settings.folders import Display, FolderSettings, may_have_settings, read_folder, word_list
from spellbayes.settings.globs import prefix_of
from spellbayes.settings.layers import stack
from spellbayes.settings.loader import Loader
from spellbayes.settings.names import FOLDERS_OF_SETTINGS, GIT, NAMES_OF_SETTINGS, is_never_checked
from spellbayes.settings.options import KEYS, OwnTable, from_editor, string
from spellbayes.settings.root import find_root, folders_up_from, is_too_wide
from spellbayes.settings.sources import Sources
from spellbayes.settings.wordlists import user_list

_EDITOR_KEYS = (*KEYS, "spellfile", "c-spell", "path", "trace")
_MAX_REMEMBERED_POLICIES = 4096


@dataclass
class Settings:
    """The settings of the files below one folder, its root. Paths are relative to that, with forward slashes."""

    root: Path | None
    focus: str
    """The folder whose settings apply to a text that has no path."""
    sources: Sources
    """It grows as folders are read."""
    _users: FolderSettings
    """What applies beneath the settings of every repository."""
    _loaders: list[Loader]
    _by_folder: dict[str, FolderSettings] = field(default_factory=dict)
    _word_lists: set[str] = field(default_factory=set)
    _distinct: dict[Policy | None, Policy | None] = field(default_factory=dict)

    @classmethod
    def load(cls, root: Path | None, editor: Mapping[str, object] | None = None, focus: str = "") -> Self:
        """Reads what applies at `root`. It never raises: what is wrong is in `errors` and `notices`."""
        root = Path(os.path.abspath(root)) if root else None
        loader = Loader(root, root, Sources())
        users = _users_settings(loader, from_editor(editor) if isinstance(editor, Mapping) else {})
        settings = cls(root, focus, loader.sources, users, [loader], _word_lists=set(loader.word_lists))
        above = users
        for folder in reversed([*folders_up_from(root)][1:] if root else []):
            if may_have_settings(folder, settings.sources, above.follows_typos):
                above = settings._read(folder, above)
        settings._by_folder[""] = settings._read(root, above)
        settings._of_folder(focus)
        return settings

    @property
    def errors(self) -> list[str]:
        """Faults in our own settings and word lists, of the folders read so far. The default applies instead."""
        return self.messages([""])[0]

    @property
    def notices(self) -> list[str]:
        """What was skipped, mostly of other spell checkers' settings."""
        return self.messages([""])[1]

    def messages(self, paths: Sequence[str]) -> tuple[list[str], list[str]]:
        """The errors and the notices of the folders above these paths, and of those below that have been read."""
        for path in paths:
            self._of_folder(path.rpartition("/")[0])
        places = [f"{self._prefix}{path}/" if path else self._prefix for path in paths]
        loaders = [
            loader
            for loader in self._loaders
            if loader.has_messages
            for own in [prefix_of(loader.folder)]
            if any(place.startswith(own) or own.startswith(place) for place in places)
        ]
        errors = dict.fromkeys(error for loader in loaders for error in loader.errors)
        return [*errors], [*dict.fromkeys(notice for loader in loaders for notice in loader.all_notices())]

    @property
    def general_policy(self) -> Policy:
        """For work that is about no one file."""
        return self.policy_for("") or Policy()

    def policy_for(self, path: str) -> Policy | None:
        """None if the file is not checked. Equal policies are the same object. "" is a text without a path."""
        if not path:
            return self._stacked(self._of_folder(self.focus), ())
        folder, _, name = path.rpartition("/")
        return self._policy(self._of_folder(folder), path, name)

    def policies_below(
        self, top: str, paths: Iterable[str], repositories: Iterable[str] = ()
    ) -> dict[str, Policy | None]:
        """For all the files below a folder. Their names show which folders have settings, so no other is read."""
        parts = {path: path.rpartition("/") for path in paths}
        holders = {_governed(folder) for folder, _, name in parts.values() if name in NAMES_OF_SETTINGS}
        holders.update(repositories)
        self._of_folder(top)
        for folder in sorted(holders):  # All of them first: one may name a word list in another folder.
            self._of_folder(folder, holders)
        known = self._by_folder
        return {
            path: self._policy(known.get(folder) or self._of_folder(folder, holders), path, name)
            for path, (folder, _, name) in parts.items()
        }

    def display_for(self, path: str) -> Display:
        return self._of_folder(path.rpartition("/")[0]).display

    def why_unchecked(self, path: str) -> str:
        """For a file that has no policy, as a clause."""
        layers = self._of_folder(path.rpartition("/")[0]).layers
        for layer in layers:
            if layer.excluded_by and layer.files and layer.files.covers(self._prefix + path):
                return f"it is excluded by {layer.excluded_by}"
        return "it is a word list or a spell checker's settings"

    @cached_property
    def _prefix(self) -> str:
        """Layers match whole paths, since each has a folder of its own."""
        return prefix_of(self.root)

    def _policy(self, settings: FolderSettings, path: str, name: str) -> Policy | None:
        if is_never_checked(name) or (self._word_lists and self._prefix + path in self._word_lists):
            return None
        if not settings.scopes:
            return self._stacked(settings, ())
        whole = self._prefix + path
        return self._stacked(settings, tuple([at for at, files in settings.scopes if files.covers(whole)]))

    def _stacked(self, settings: FolderSettings, scopes: tuple[int, ...]) -> Policy | None:
        if scopes not in settings.policies:
            if len(self._distinct) + len(settings.policies) >= _MAX_REMEMBERED_POLICIES:
                self._distinct, settings.policies = {}, {}
            policy = stack(
                layer for at, layer in enumerate(settings.layers) if not layer.files or at in scopes
            )
            settings.policies[scopes] = self._distinct.setdefault(policy, policy)
        return settings.policies[scopes]

    def _of_folder(self, folder: str, holders: Container[str] | None = None) -> FolderSettings:
        """With `holders`, only those folders can have settings. Those in an excluded folder are never read."""
        unread = []
        while folder not in self._by_folder:
            unread.append(folder)
            folder = folder.rpartition("/")[0]
        settings = self._by_folder[folder]
        for folder in reversed(unread):
            if (
                self.root
                and (holders is None or folder in holders)
                and not settings.excludes(self._prefix + folder)
                and _governed(folder) == folder
                and may_have_settings(self.root / folder, self.sources, settings.follows_typos)
            ):
                settings = self._read(self.root / folder, settings)
            self._by_folder[folder] = settings
        return settings

    def _read(self, folder: Path | None, above: FolderSettings) -> FolderSettings:
        is_repository = folder is not None and GIT in self.sources.names_in(folder)
        if is_repository or (above.boundary and is_too_wide(above.boundary)):
            above = self._users
        loader = Loader(folder, above.boundary or (folder and (find_root(folder) or folder)), self.sources)
        settings = read_folder(loader, above)
        self._loaders.append(loader)
        self._word_lists |= loader.word_lists
        return settings


def _users_settings(loader: Loader, editor_table: Mapping[str, object]) -> FolderSettings:
    editor = OwnTable.checked(editor_table, "editor settings", loader.errors, loader.folder, _EDITOR_KEYS)
    others = peers.of_user(loader, editor.each("spellfile", string), editor_table.get("c-spell"))
    layers = [*editor.layers(), *others, *word_list(user_list(), loader)]
    return FolderSettings(layers, Display().changed_by(editor))


def _governed(folder: str) -> str:
    """The folder that the settings in this one are for."""
    above, _, name = folder.rpartition("/")
    return above if name in FOLDERS_OF_SETTINGS else folder
