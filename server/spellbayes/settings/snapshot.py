"""All settings and word lists of a workspace, as one snapshot.

Each source is read into layers. From the bottom: the editor's settings, other spell checkers' files, our
own settings. Word lists add to whatever the layers say.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Self

from spellbayes.detectors.policy import Policy
from spellbayes.disk.errors import WorkspaceError
from spellbayes.disk.reading import is_inside
from spellbayes.settings import peers
from spellbayes.settings.globs import Globs, literal
from spellbayes.settings.languages import with_dictionaries
from spellbayes.settings.layers import Layer, stack
from spellbayes.settings.loader import Loader
from spellbayes.settings.names import (
    PROJECT_LIST,
    PYPROJECT,
    SETTINGS,
    SHARED_WITH_OTHER_TOOLS,
    is_never_checked,
)
from spellbayes.settings.options import (
    DEFAULT_MAX_DIAGNOSTICS,
    DEFAULT_SEVERITY,
    KEYS,
    Options,
    from_editor,
    string,
)
from spellbayes.settings.wordlists import read_words, user_list

_EDITOR_KEYS = (*KEYS, "spellfile", "c-spell", "path", "trace")
_MAX_REMEMBERED_POLICIES = 4096


class Settings:
    errors: list[str]
    """Faults in our own settings and word lists; the default applies in their place."""
    notices: list[str]
    """What was skipped, mostly of other spell checkers' settings."""
    sources: tuple[Path, ...]
    """Every file whose creation, change or removal would change the result."""
    severity: Mapping[str, str]
    max_diagnostics: int
    disabled_languages: frozenset[str]

    @classmethod
    def load(cls, root: Path | None, editor: Mapping[str, object] | None = None) -> Self:
        """Never raises: what is wrong is in `errors` and `notices`."""
        return cls(Loader(root), from_editor(editor) if isinstance(editor, Mapping) else {})

    def __init__(self, loader: Loader, editor_table: Mapping[str, object]) -> None:
        editor = Options(editor_table, "editor settings", loader.errors, _EDITOR_KEYS)
        own = _own_options(loader)
        spellfiles, cspell_table = editor.each("spellfile", string), editor_table.get("c-spell")
        others = peers.layers(loader, spellfiles, cspell_table)
        layers = with_dictionaries([*editor.layers(), *others, *own.layers(), *_word_lists(loader)], loader)
        self._layers = [layer for layer in layers if layer.changes_anything()]
        if forbidden := [word for layer in layers for word, _ in layer.forbidden]:
            self._layers.append(Layer(Globs(map(literal, SHARED_WITH_OTHER_TOOLS)), ignored=forbidden))
        self._word_lists = frozenset(loader.word_lists)
        self._scopes = [(place, layer.files) for place, layer in enumerate(self._layers) if layer.files]
        self._everywhere = stack(layer for layer in self._layers if layer.files is None)
        self._by_scopes: dict[tuple[int, ...], Policy | None] = {(): self._everywhere}
        self._distinct = {self._everywhere: self._everywhere}
        self.severity = DEFAULT_SEVERITY | editor.severity() | own.severity()
        limits = own.max_diagnostics(), editor.max_diagnostics()
        self.max_diagnostics = next(filter(None, limits), DEFAULT_MAX_DIAGNOSTICS)
        self.disabled_languages = frozenset(editor.disabled_languages() + own.disabled_languages())
        self.errors = list(dict.fromkeys(loader.errors))
        self.notices = loader.all_notices()
        self.sources = tuple(loader.sources)

    @property
    def general_policy(self) -> Policy:
        """For work that is about no one file."""
        return self.policy_for("") or Policy()

    def policy_for(self, path: str) -> Policy | None:
        """None if the file is not checked. Equal policies are the same object.

        `path` is relative to the workspace, with forward slashes; "" stands for a text that has none.
        """
        if path in self._word_lists or is_never_checked(path.rpartition("/")[2]):
            return None
        if not (self._scopes and path):
            return self._everywhere
        scopes = tuple([place for place, files in self._scopes if files.covers(path)])
        if scopes not in self._by_scopes:
            if len(self._by_scopes) >= _MAX_REMEMBERED_POLICIES:
                self._by_scopes, self._distinct = {}, {self._everywhere: self._everywhere}
            policy = stack(
                layer for place, layer in enumerate(self._layers) if not layer.files or place in scopes
            )
            self._by_scopes[scopes] = self._distinct.setdefault(policy, policy)
        return self._by_scopes[scopes]


def _own_options(loader: Loader) -> Options:
    """Those of spellbayes.toml or, without that file, of pyproject.toml."""
    try:
        if loader.root and loader.exists(path := loader.root / SETTINGS):
            with suppress(WorkspaceError):
                if loader.pyproject(loader.root, "spellbayes"):
                    loader.skip(loader.root / PYPROJECT, f"[tool.spellbayes], since there is a {SETTINGS}")
            return Options(loader.table(path), str(path), loader.errors)
        if loader.root and (table := loader.pyproject(loader.root, "spellbayes")) is not None:
            return Options(table, f"{loader.root / PYPROJECT}: [tool.spellbayes]", loader.errors)
    except WorkspaceError as error:
        loader.errors.append(str(error))
    return Options({}, "", loader.errors)


def _word_lists(loader: Loader) -> Iterator[Layer]:
    lists = [user_list()]
    if loader.root and loader.exists(path := loader.root / PROJECT_LIST):
        if is_inside(path, loader.root):
            lists.append(path)
        else:
            loader.notices.append(f"{path}: links to a file outside the workspace, and is not read")
    for path in filter(loader.exists, lists):
        try:
            yield Layer(words=read_words(path, loader.notices))
        except WorkspaceError as error:
            loader.errors.append(str(error))
