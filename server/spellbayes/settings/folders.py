"""The settings of one folder: what its own files say, on top of what applies above it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from spellbayes.detectors.policy import Policy
from spellbayes.disk.errors import WorkspaceError
from spellbayes.disk.reading import is_inside, read_text
from spellbayes.settings import peers
from spellbayes.settings.globs import Globs, Matcher, literal
from spellbayes.settings.languages import with_dictionaries
from spellbayes.settings.layers import Layer
from spellbayes.settings.loader import MAX_SETTINGS_BYTES, Loader
from spellbayes.settings.names import (
    FOLDERS_OF_SETTINGS,
    GIT,
    ONLY_SETTINGS,
    PROJECT_LIST,
    PYPROJECT,
    SETTINGS,
    SHARED_WITH_OTHER_TOOLS,
    TYPOS_IGNORE,
)
from spellbayes.settings.options import DEFAULT_MAX_DIAGNOSTICS, DEFAULT_SEVERITY, OwnTable
from spellbayes.settings.sources import Sources
from spellbayes.settings.wordlists import read_words

_TOOLS = ("spellbayes", "cspell", "cSpell", "typos", "codespell")


class Display(NamedTuple):
    """How an editor shows the findings of a file."""

    severity: Mapping[str, str] = DEFAULT_SEVERITY
    max_diagnostics: int = DEFAULT_MAX_DIAGNOSTICS
    disabled_languages: frozenset[str] = frozenset()

    def changed_by(self, table: OwnTable) -> "Display":
        return Display(
            {**self.severity, **table.severity()},
            table.max_diagnostics() or self.max_diagnostics,
            self.disabled_languages.union(table.disabled_languages()),
        )


@dataclass(eq=False)
class FolderSettings:
    """All that applies in a folder with settings, and in those below it that have none."""

    layers: Sequence[Layer]
    """Lowest first."""
    display: Display
    boundary: Path | None = None
    """The folder that settings may not point out of."""
    follows_typos: bool = False
    """Whether the settings of typos apply here, and with them its `.ignore` files."""
    policies: dict[tuple[int, ...], Policy | None] = field(default_factory=dict)
    """By the places of the scoped layers that cover a file."""

    @cached_property
    def scopes(self) -> list[tuple[int, Matcher]]:
        """The layers that apply to some files only: the place of each, and its files."""
        return [(place, layer.files) for place, layer in enumerate(self.layers) if layer.files]

    def excludes(self, folder: str) -> bool:
        return any(self.layers[at].excluded_by and files.covers_folder(folder) for at, files in self.scopes)


def read_folder(loader: Loader, above: FolderSettings) -> FolderSettings:
    """From the bottom: what applies above, other spell checkers' files, our settings and our word list."""
    own = _own_table(loader)
    others, follows_typos = peers.of_folder(loader, above.follows_typos)
    added = [*others, *own.layers(), *_project_list(loader)]
    layers = with_dictionaries([*above.layers, *added], loader)
    if forbidden := [word for layer in layers for word, _ in layer.forbidden]:
        shared = Globs.parse(map(literal, SHARED_WITH_OTHER_TOOLS), loader.folder)
        layers.append(Layer(shared, ignored=forbidden))
    layers = [layer for layer in layers if layer.changes_anything()]
    return FolderSettings(layers, above.display.changed_by(own), loader.boundary, follows_typos)


def may_have_settings(folder: Path, sources: Sources, follows_typos: bool) -> bool:
    """Far quicker than reading them, which matters in a repository of a thousand packages."""
    names = set(sources.names_in(folder))
    names |= {
        f"{sub}/{name}" for sub in names & FOLDERS_OF_SETTINGS for name in sources.names_in(folder / sub)
    }
    if GIT in names or not names.isdisjoint(ONLY_SETTINGS) or (follows_typos and TYPOS_IGNORE in names):
        return True
    for path in (folder / name for name in SHARED_WITH_OTHER_TOOLS if name in names):
        with suppress(WorkspaceError):
            if sources.exists(path) and any(map(read_text(path, MAX_SETTINGS_BYTES).__contains__, _TOOLS)):
                return True
    return False


def word_list(path: Path, loader: Loader) -> Iterator[Layer]:
    if loader.exists(path):
        try:
            yield Layer(words=read_words(path, loader.notices))
        except WorkspaceError as error:
            loader.errors.append(str(error))


def _project_list(loader: Loader) -> Iterator[Layer]:
    if loader.folder and loader.boundary and loader.exists(path := loader.folder / PROJECT_LIST):
        if is_inside(path, loader.boundary):
            yield from word_list(path, loader)
        else:
            loader.notices.append(f"{path}: links to a file outside the workspace, and is not read")


def _own_table(loader: Loader) -> OwnTable:
    """That of spellbayes.toml or, without that file, of pyproject.toml."""
    folder = loader.folder
    try:
        if folder and loader.exists(path := folder / SETTINGS):
            with suppress(WorkspaceError):
                if loader.pyproject(folder, "spellbayes"):
                    loader.skip(folder / PYPROJECT, f"[tool.spellbayes], since there is a {SETTINGS}")
            return OwnTable.checked(loader.table(path), str(path), loader.errors, folder)
        if folder and (table := loader.pyproject(folder, "spellbayes")) is not None:
            return OwnTable.checked(table, f"{folder / PYPROJECT}: [tool.spellbayes]", loader.errors, folder)
    except WorkspaceError as error:
        loader.errors.append(str(error))
    return OwnTable({}, "", loader.errors, folder)
