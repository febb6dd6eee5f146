"""Which folder's settings and evidence apply to the paths that a user names."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from spellbayes.settings.names import PROJECT_LIST
from spellbayes.settings.root import find_root, folders_up_from, is_marked, is_too_wide
from spellbayes.settings.snapshot import Settings
from spellbayes.settings.wordlists import user_list
from spellbayes.workspace.listing import is_ignored

EVERYTHING = ("",)


class Project(NamedTuple):
    """The files that are judged together, by their own evidence and settings."""

    root: Path
    settings: Settings
    scope: tuple[str, ...] = EVERYTHING
    """The files and folders that give the evidence, relative to the root."""
    is_workspace: bool = True

    def word_list(self, folder: str) -> Path:
        """The nearest one that covers a folder: beside our settings, or else at the top. It may not exist yet."""
        top = self.root if self.is_workspace else self.root / self.settings.focus
        nearest = _nearest_marked(self.root / folder, top)
        return user_list() if is_too_wide(nearest) else nearest / PROJECT_LIST


def projects_of(paths: Sequence[str]) -> list[tuple[Project, tuple[str, ...]]]:
    """Each project that the paths lie in, with those of them that do, relative to its root.

    A file's workspace does not depend on the working directory, so it is judged the same however it is reached.
    """
    here = Path.cwd()
    roots: dict[Path, Path | None] = {}
    groups: dict[tuple[Path, bool], dict[Path, Path]] = {}
    for path in (Path(os.path.abspath(path)) for path in paths):
        folder = path if os.path.isdir(path) else path.parent
        root = find_root(folder, roots)
        base = root or (here if folder.is_relative_to(here) else folder)
        groups.setdefault((base, root is not None), {})[path] = folder
    projects = []
    for (root, is_workspace), folders in groups.items():
        focus = Path(os.path.commonpath(set(folders.values())))
        root = _workspace_at(focus, root) if is_workspace else root
        targets = tuple(_relative(path, root) for path in folders)
        settings = Settings.load(root, focus=_relative(focus, root))
        projects.append(
            (Project(root, settings, EVERYTHING if is_workspace else targets, is_workspace), targets)
        )
    return projects


def project_here() -> Project:
    """For text that has no path: without a workspace, there is no evidence."""
    ((project, _),) = projects_of(["."])
    return project if project.is_workspace else project._replace(scope=())


def _workspace_at(folder: Path, root: Path) -> Path:
    """A folder with our settings that its repository ignores is a workspace of its own."""
    marked = _nearest_marked(folder, root)
    return marked if marked != root and is_ignored(marked) else root


def _nearest_marked(folder: Path, root: Path) -> Path:
    return next((above for above in folders_up_from(folder) if above == root or is_marked(above)), root)


def _relative(path: Path, root: Path) -> str:
    return "/".join(path.parts[len(root.parts) :])
