"""Which folder's settings and evidence apply to the paths that a user names."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from spellbayes.settings.root import find_root
from spellbayes.settings.snapshot import Settings

EVERYTHING = ("",)


class Project(NamedTuple):
    root: Path
    settings: Settings
    scope: tuple[str, ...] = EVERYTHING
    """The files and folders that give the evidence, relative to the root."""
    is_workspace: bool = True


def projects_of(paths: Sequence[str]) -> list[tuple[Project, tuple[str, ...]]]:
    """Each project that the paths lie in, with those of them that do, relative to its root.

    The working directory's workspace takes all paths beneath it, as an editor's folder does. So a file is
    judged the same whether it is named or found by a walk.
    """
    here = Path.cwd()
    own_root = find_root(here)
    by_root: dict[Path | None, list[Path]] = {}
    for path in (Path(os.path.abspath(path)) for path in paths):
        root = own_root if own_root and path.is_relative_to(own_root) else find_root(path)
        by_root.setdefault(root, []).append(path)
    projects = [
        (Project(root, Settings.load(root)), _relative(found, root))
        for root, found in by_root.items()
        if root
    ]
    by_base: dict[Path, list[Path]] = {}
    for path in by_root.get(None, ()):
        base = here if path.is_relative_to(here) else path if os.path.isdir(path) else path.parent
        by_base.setdefault(base, []).append(path)
    for base, found in by_base.items():
        scope = _relative(found, base)
        projects.append((Project(base, Settings.load(base), scope, is_workspace=False), scope))
    return projects


def project_here() -> Project:
    """For text that has no path: without a workspace, there is no evidence."""
    root = find_root(Path.cwd())
    base = root or Path.cwd()
    return Project(base, Settings.load(base), EVERYTHING if root else (), is_workspace=root is not None)


def _relative(paths: Sequence[Path], root: Path) -> tuple[str, ...]:
    return tuple(dict.fromkeys("/".join(path.relative_to(root).parts) for path in paths))
