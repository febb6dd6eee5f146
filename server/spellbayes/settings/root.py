"""Finds the workspace that a path belongs to."""

import os
import re
from pathlib import Path

from spellbayes.disk.errors import WorkspaceError
from spellbayes.disk.reading import read_text
from spellbayes.settings.names import PROJECT_LIST, PYPROJECT, SETTINGS


def find_root(start: Path) -> Path | None:
    """The nearest folder, from `start` upwards, with our settings, our word list or `.git`.

    The home folder and the file system's root never count: a repository of dotfiles is not a project.
    """
    start = Path(os.path.abspath(start))
    home = os.path.realpath(os.path.expanduser("~"))
    for folder in (start, *start.parents):
        if folder != folder.parent and _is_marked(folder) and os.path.realpath(folder) != home:
            return folder
    return None


def has_section(text: str, tool: str) -> bool:
    """Whether a pyproject.toml has `[tool.NAME]`. Parsing is slow, and would fail on a broken file."""
    name = rf"[\"']?{tool}[\"']?[ \t]*"
    header = rf"(?m)^[ \t]*+\[*+[ \t]*+tool[ \t]*\.[ \t]*{name}[].=]"
    under_tool = rf"(?m)^[ \t]*+{name}[.=]"
    return tool in text and bool(
        re.search(header, text) or ("[tool]" in text and re.search(under_tool, text))
    )


def _is_marked(folder: Path) -> bool:
    if any(os.path.lexists(folder / name) for name in (".git", SETTINGS, PROJECT_LIST)):
        return True
    try:
        return has_section(read_text(folder / PYPROJECT), "spellbayes")
    except WorkspaceError:
        return False
