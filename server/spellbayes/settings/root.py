"""Finds the repository and the workspace that a path belongs to."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from spellbayes.disk.errors import WorkspaceError
from spellbayes.disk.reading import read_text
from spellbayes.settings.names import GIT, PROJECT_LIST, PYPROJECT, SETTINGS


def find_root(start: Path, known: dict[Path, Path | None] | None = None) -> Path | None:
    """The top of its repository or, outside any, the outermost folder with our settings or word list.

    `known` keeps the answers for the folders on the way, for the next call.
    """
    known, way, root = {} if known is None else known, [], None
    for folder in folders_up_from(start):
        if folder in known:
            root = known[folder]
            break
        way.append(folder)
    for folder in reversed(way):
        known[folder] = root = root or (
            folder if os.path.lexists(folder / GIT) or is_marked(folder) else None
        )
    return root


def repository_of(start: Path) -> Path | None:
    return next((folder for folder in folders_up_from(start) if os.path.lexists(folder / GIT)), None)


def folders_up_from(start: Path) -> Iterator[Path]:
    """`start` and the folders above it that could be its workspace, nearest first.

    They end with the top of a repository, or short of the home folder or the file system's root: a repository of
    dotfiles is not a project.
    """
    folder = Path(os.path.abspath(start))
    while not is_too_wide(folder):
        yield folder
        if os.path.lexists(folder / GIT):
            return
        folder = folder.parent


def is_too_wide(folder: Path) -> bool:
    """Whether it is the home folder or the file system's root."""
    try:
        return folder == folder.parent or os.path.samefile(folder, os.path.expanduser("~"))
    except (OSError, ValueError):
        return False


def is_marked(folder: Path) -> bool:
    """Whether it has our settings or our word list."""
    if any(os.path.lexists(folder / name) for name in (SETTINGS, PROJECT_LIST)):
        return True
    try:
        return has_section(read_text(folder / PYPROJECT), "spellbayes")
    except WorkspaceError:
        return False


def has_section(text: str, tool: str) -> bool:
    """Whether a pyproject.toml has `[tool.NAME]`. Parsing is slow, and would fail on a broken file."""
    name = rf"[\"']?{tool}[\"']?[ \t]*"
    header = rf"(?m)^[ \t]*+\[*+[ \t]*+tool[ \t]*\.[ \t]*{name}[].=]"
    under_tool = rf"(?m)^[ \t]*+{name}[.=]"
    return tool in text and bool(
        re.search(header, text) or ("[tool]" in text and re.search(under_tool, text))
    )
