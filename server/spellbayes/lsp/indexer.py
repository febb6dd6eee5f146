"""Keeps each folder's evidence current. Jobs run one at a time, and each brings the index up to date."""

import asyncio
import time
from collections.abc import Callable
from pathlib import Path

from spellbayes.lsp.editor import Editor
from spellbayes.lsp.folders import Folder
from spellbayes.lsp.processes import run_job
from spellbayes.lsp.worker import Job, Outcome
from spellbayes.workspace.errors import WorkspaceError
from spellbayes.workspace.workers import Progress

_GATHER_SECONDS = 0.2
"""Lets diagnostics go out first, and the rest of a burst of changes come in."""
_TRUSTED_SECONDS = 60
"""Many editors tell us nothing of files that other programs change."""


class Indexer:
    def __init__(self, editor: Editor, on_outcome: Callable[[Folder, Job, Outcome], None]) -> None:
        self._editor = editor
        self._on_outcome = on_outcome
        self._turn = asyncio.Lock()
        self._task: asyncio.Task[None] | None = None
        self._stale: dict[Folder, None] = {}
        self._started: dict[Folder, float] = {}
        self._checked: set[Folder] = set()
        """Folders that the user has had checked: their typos are kept current as well."""
        self._directories: dict[Folder, set[str]] = {}

    def needed(self, folder: Folder) -> None:
        if folder not in self._started or time.monotonic() - self._started[folder] > _TRUSTED_SECONDS:
            self._mark_stale(folder)

    def changed(self, folder: Folder) -> None:
        if folder in self._started:
            self._mark_stale(folder)

    def file_changed(self, folder: Folder, file: Path, is_created_or_deleted: bool) -> None:
        """What happens in .git or a build's output, where nothing is indexed, starts no work."""
        if folder.root and file.is_relative_to(folder.root):
            path = file.relative_to(folder.root).as_posix()
            directories = self._directories.get(folder)
            is_beside_indexed = directories is None or path.rpartition("/")[0] in directories
            if path in folder.unusual or (is_created_or_deleted and is_beside_indexed):
                self.changed(folder)

    def forget(self, folder: Folder) -> None:
        self._checked.discard(folder)
        for table in (self._stale, self._started, self._directories):
            table.pop(folder, None)

    def stop(self) -> None:
        self._stale.clear()
        if self._task:
            self._task.cancel()

    async def run(
        self, folder: Folder, progress: Progress | None = None, check: bool = False, discover: bool = False
    ) -> Outcome:
        assert folder.root
        async with self._turn:
            job = Job(folder.root, folder.editor_settings, check or folder in self._checked, discover)
            self._stale.pop(folder, None)
            self._started[folder] = time.monotonic()
            try:
                outcome = await run_job(job, progress)
            except asyncio.CancelledError:
                if progress:  # The user's job took the place of any that was due.
                    self.changed(folder)
                raise
        if folder in self._started:
            if job.check:
                self._checked.add(folder)
            self._directories[folder] = _directories_of(outcome)
            self._on_outcome(folder, job, outcome)
        return outcome

    def _mark_stale(self, folder: Folder) -> None:
        if folder.can_be_indexed:
            self._stale[folder] = None
            if not self._task or self._task.done():
                self._task = self._editor.connection.spawn(self._catch_up())

    async def _catch_up(self) -> None:
        await asyncio.sleep(_GATHER_SECONDS)
        while self._stale:
            async with self._turn:  # A job that is running may do this one's work.
                began = time.monotonic()
            if folder := next(iter(self._stale), None):
                try:
                    await self.run(folder)
                except WorkspaceError as error:
                    self._editor.show_once(f"{error}. Files are judged without the workspace's evidence.")
            if self._stale.keys() <= self._started.keys():
                # However often files change, at most half of one core's time goes here.
                await asyncio.sleep(time.monotonic() - began)


def _directories_of(outcome: Outcome) -> set[str]:
    directories = {""}
    for path in outcome.unusual:
        while (path := path.rpartition("/")[0]) not in directories:
            directories.add(path)
    return directories
