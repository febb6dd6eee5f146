"""Reads the files that settings come from, and keeps the record of what was read and what went wrong."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from spellbayes.disk.errors import WorkspaceError, cause
from spellbayes.disk.reading import is_inside, read_text
from spellbayes.settings.names import PYPROJECT
from spellbayes.settings.root import has_section
from spellbayes.settings.sources import Sources

MAX_SETTINGS_BYTES = 4 * 1024 * 1024
_MAX_NAMED_IN_A_NOTICE = 8
_MAX_YAML_DEPTH = 50
_MAX_YAML_ALIASES = 100


@dataclass
class Loader:
    """Reads the settings of one folder, or the user's."""

    folder: Path | None
    boundary: Path | None
    """The top of the workspace."""
    sources: Sources
    errors: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    word_lists: set[str] = field(default_factory=set)
    """The whole paths of the lists and imports that settings name."""
    _skipped: dict[Path | str, dict[str, None]] = field(default_factory=dict)
    _texts: dict[Path, str] = field(default_factory=dict)
    _tables: dict[Path, dict[str, object]] = field(default_factory=dict)

    @property
    def has_messages(self) -> bool:
        return bool(self.errors or self.notices or self._skipped)

    def exists(self, path: Path) -> bool:
        """Also notes that the result depends on this path."""
        return self.sources.exists(path)

    def named(self, folder: Path, name: str) -> Path:
        """The path of a word list or import that a file in `folder` names. It will not be checked itself."""
        path = Path(os.path.normpath(folder / name.replace("\\", "/").replace("\0", "")))
        self.word_lists.add(path.as_posix())
        return path

    def text(self, path: Path) -> str:
        """The text of a file of the workspace.

        What a file holds shows in messages and suggestions, so a workspace may not point outside itself.
        """
        if path not in self._texts:
            if self.boundary is None or not is_inside(path, self.boundary):
                raise WorkspaceError(f"{path}: lies outside the workspace")
            self.exists(path)
            self._texts[path] = read_text(path, MAX_SETTINGS_BYTES)
        return self._texts[path]

    def table(self, path: Path) -> dict[str, object]:
        """A file of the workspace, parsed as its suffix says; as JSON with comments if it says nothing."""
        if path in self._tables:
            return self._tables[path]
        name, parse = _FORMATS.get(path.suffix, _FORMATS[".json"])
        try:
            table = parse(self.text(path))
        except (ValueError, RecursionError) as error:
            raise WorkspaceError(f"{path}: not valid {name}: {cause(error)[:200]}") from error
        if not isinstance(table, dict | None):
            raise WorkspaceError(f"{path}: does not hold a table of settings")
        return self._tables.setdefault(path, table or {})

    def pyproject(self, folder: Path, tool: str) -> object:
        """The value of `[tool.NAME]` in pyproject.toml, or None."""
        path = folder / PYPROJECT
        if not self.exists(path) or not has_section(self.text(path), tool):
            return None
        return dig(self.table(path), "tool", tool)

    def skip(self, source: Path | str, what: str) -> None:
        """Notes a part of another tool's settings that is not honoured."""
        self._skipped.setdefault(source, {})[what if what.isprintable() else ascii(what)] = None

    @contextmanager
    def tolerating(self, source: Path | str | None = None) -> Iterator[None]:
        """An unreadable file ends the block with a notice: its own, or that of the `source` naming it."""
        try:
            yield
        except WorkspaceError as error:
            if source:
                self.skip(source, str(error).removeprefix(os.path.join(self.boundary or "", "")))
            elif str(error) not in self.errors:
                self.notices.append(str(error))

    def all_notices(self) -> list[str]:
        notices = list(dict.fromkeys(self.notices))
        for source, parts in self._skipped.items():
            shown = [part[:200] for part in list(parts)[:_MAX_NAMED_IN_A_NOTICE]]
            more = f"; and {len(parts) - len(shown):,} more" if len(parts) > len(shown) else ""
            notices.append(f"{source}: not honoured: {'; '.join(shown)}{more}")
        return notices


def dig(value: object, *keys: str) -> object:
    """What nested tables hold under these keys, or None."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _toml(text: str) -> object:
    import tomllib

    return tomllib.loads(text)


def _json(text: str) -> object:
    import pyjson5

    try:
        return pyjson5.decode(text) if text.strip() else None
    except pyjson5.Json5Exception as error:
        offset = re.search(r"near (\d+)", error.message or "")
        line = text.count("\n", 0, int(offset[1]) if offset else len(text)) + 1
        raise ValueError(f"see line {line}") from error


def _yaml(text: str) -> object:
    """Every scalar stays a string, so that `no` and `null` can be words."""
    import yaml

    loader = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
    depth = aliases = 0
    try:
        # Deep nesting would overflow the C loader's stack, and aliases can multiply a list without bound.
        for event in yaml.parse(text, loader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            aliases += isinstance(event, yaml.AliasEvent)
            if depth > _MAX_YAML_DEPTH or aliases > _MAX_YAML_ALIASES:
                raise ValueError("too deeply nested, or too many aliases")
        return yaml.load(text, loader) or None
    except yaml.YAMLError as error:
        raise ValueError(error) from error


_FORMATS: dict[str, tuple[str, Callable[[str], object]]] = {
    ".toml": ("TOML", _toml),
    ".json": ("JSON", _json),
    ".yaml": ("YAML", _yaml),
    ".yml": ("YAML", _yaml),
}
