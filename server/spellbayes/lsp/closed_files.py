"""The typos of files that are not open, once the user has had their workspace checked.

An editor pulls diagnostics only for open files, so these are always pushed.
"""

from collections.abc import Iterable, Mapping, Set
from pathlib import Path
from typing import TYPE_CHECKING

from spellbayes.detectors.findings import Kind
from spellbayes.lsp.connection import Json
from spellbayes.lsp.editor import Editor
from spellbayes.lsp.folders import Folder
from spellbayes.lsp.rendering import Renderer

if TYPE_CHECKING:
    from spellbayes.workspace.reports import Report


class ClosedFiles:
    """Shows each folder's last check, but for the files that are open or have changed since."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._checked: dict[Folder, dict[Path, list[Json]]] = {}
        self._newer: dict[Folder, dict[Path, list[Json]]] = {}
        self._open: Set[Path | None] = frozenset()
        self._shown: dict[Path, list[Json]] = {}

    def hide(self, open_files: Set[Path | None]) -> None:
        self._open = open_files
        self._publish_changes()

    def saved(self, folder: Folder, file: Path, diagnostics: Iterable[Json]) -> None:
        """An open file's own diagnostics stand in for the check's, until that has caught up."""
        self._newer.setdefault(folder, {})[file] = [item for item in diagnostics if item["code"] == Kind.TYPO]

    def changed(self, folder: Folder, file: Path) -> None:
        """Editors save a notebook without a word. All that is known then is that the check is out of date."""
        if file in self._open:
            self._newer.setdefault(folder, {}).setdefault(file, [])

    def checked(self, folder: Folder, reports: Mapping[Path, "Report"], is_current: bool) -> None:
        """`is_current` is false if files have changed while the folder was read."""
        self._checked[folder] = {path: self._of_report(folder, report) for path, report in reports.items()}
        if is_current:
            self._newer.pop(folder, None)
        self._publish_changes()

    def forget(self, folder: Folder) -> None:
        self._checked.pop(folder, None)
        self._newer.pop(folder, None)
        self._publish_changes()

    def _of_report(self, folder: Folder, report: "Report") -> list[Json]:
        renderer = Renderer(
            self._editor,
            folder.settings.display_for(report.path),
            report.path,
            lambda f: report.advice[f.place],
        )
        return renderer.render(report.lines, report.findings)

    def _publish_changes(self) -> None:
        wanted = {
            path: latest
            for folder, files in self._checked.items()
            for path, items in files.items()
            if path not in self._open and (latest := self._newer.get(folder, {}).get(path, items))
        }
        for path in self._shown | wanted:
            if wanted.get(path) != self._shown.get(path):
                self._editor.connection.publish({"uri": path.as_uri(), "diagnostics": wanted.get(path, [])})
        self._shown = wanted
