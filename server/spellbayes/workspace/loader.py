"""Reads the files that settings come from, and keeps the record of what was read and what went wrong."""

import os
from pathlib import Path
from typing import Any

from spellbayes.workspace.errors import WorkspaceError, cause
from spellbayes.workspace.files import is_inside, read_text
from spellbayes.workspace.names import PYPROJECT
from spellbayes.workspace.root import has_section

Table = dict[str, Any]


class Loader:
    def __init__(self, root: Path | None) -> None:
        self.root = root
        self.sources: dict[Path, None] = {}
        self.errors: list[str] = []
        self.notices: list[str] = []
        self._texts: dict[Path, str] = {}

    def exists(self, path: Path) -> bool:
        """Also notes that the result depends on this path."""
        self.sources[path] = None
        return os.path.exists(path)

    def text(self, path: Path) -> str:
        """The text of a file of the workspace.

        What a file holds shows in messages and suggestions, so a workspace may not point outside itself.
        """
        if path not in self._texts:
            if self.root is None or not is_inside(path, self.root):
                raise WorkspaceError(f"{path}: lies outside the workspace, and is not read")
            self.sources[path] = None
            self._texts[path] = read_text(path)
        return self._texts[path]

    def toml(self, path: Path) -> Table:
        import tomllib

        try:
            return tomllib.loads(self.text(path))
        except (ValueError, RecursionError) as error:
            raise WorkspaceError(f"{path}: not valid TOML: {cause(error)}") from error

    def pyproject(self, root: Path, tool: str) -> object:
        """The value of `[tool.NAME]` in pyproject.toml, or None."""
        path = root / PYPROJECT
        if not self.exists(path) or not has_section(self.text(path), tool):
            return None
        return dig(self.toml(path), "tool", tool)


def dig(value: object, *keys: str) -> object:
    """What nested tables hold under these keys, or None."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value
