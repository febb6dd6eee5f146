"""Keeps each folder's evidence current. Jobs run one at a time, and each brings the index up to date."""

import asyncio
import math
import time
from collections.abc import Callable
from pathlib import Path

from spellbayes.disk.errors import WorkspaceError
from spellbayes.lsp.editor import Editor
from spellbayes.lsp.folders import Folder
from spellbayes.lsp.jobs import Job, Outcome, Step
from spellbayes.lsp.processes import run_job

_GATHER_SECONDS = 0.2
"""Lets diagnostics go out first, and the rest of a burst of changes come in."""
_TRUSTED_SECONDS = 60
"""Many editors tell us nothing of files that other programs change."""


class _Freshness:
    """How current one folder's index is."""

    def __init__(self) -> None:
        self.changes = self.indexed_changes = 0
        """The index is due while these counts differ."""
        self.indexed_at = -math.inf
        self.directories: set[str] | None = None
        self.is_checked = False
        """Once the user has had the folder checked, its typos are kept current as well."""

    @property
    def is_due(self) -> bool:
        return self.changes != self.indexed_changes


class Indexer:
    """Decides when each folder is read by a worker."""

    def __init__(self, editor: Editor, on_outcome: Callable[[Folder, Outcome, bool], None]) -> None:
        """`on_outcome` is also told whether no file has changed since the job began."""
        self._editor = editor
        self._on_outcome = on_outcome
        self._turn = asyncio.Lock()
        self._task: asyncio.Task[None] | None = None
        self._states: dict[Folder, _Freshness] = {}

    def needed(self, folder: Folder) -> None:
        """A folder is not indexed before one of its files is opened."""
        if folder.can_be_indexed:
            state = self._states.setdefault(folder, _Freshness())
            if not state.is_due and time.monotonic() - state.indexed_at > _TRUSTED_SECONDS:
                self.changed(folder)

    def changed(self, folder: Folder) -> None:
        if state := self._states.get(folder):
            state.changes += 1
            if not self._task or self._task.done():
                self._task = self._editor.connection.spawn(self._catch_up())

    def file_changed(self, folder: Folder, file: Path, is_created_or_deleted: bool) -> bool:
        """Whether it matters. What happens in .git or a build's output, where nothing is indexed, does not."""
        if (state := self._states.get(folder)) and folder.root and file.is_relative_to(folder.root):
            path = file.relative_to(folder.root).as_posix()
            is_beside_indexed = state.directories is None or path.rpartition("/")[0] in state.directories
            if path in folder.paths or (is_created_or_deleted and is_beside_indexed):
                self.changed(folder)
                return True
        return False

    def forget(self, folder: Folder) -> None:
        self._states.pop(folder, None)

    def stop(self) -> None:
        self._states.clear()
        if self._task:
            self._task.cancel()

    async def run(
        self, folder: Folder, progress: Callable[[Step], None], check: bool = False, discover: bool = False
    ) -> Outcome:
        """A job that the user has asked for."""
        async with self._turn:
            return await self._run(folder, progress, check, discover)

    async def _run(
        self, folder: Folder, progress: Callable[[Step], None] | None, check: bool, discover: bool
    ) -> Outcome:
        assert folder.source
        state = self._states.setdefault(folder, _Freshness())
        job = Job(
            folder.source, folder.root is None, folder.editor_settings, check or state.is_checked, discover
        )
        changes = state.changes
        outcome = await run_job(job, progress)
        if self._states.get(folder) is state:
            state.indexed_changes, state.indexed_at = changes, time.monotonic()
            state.directories, state.is_checked = _directories_of(outcome), job.check
            self._on_outcome(folder, outcome, not state.is_due)
        return outcome

    async def _catch_up(self) -> None:
        rest = 0.0
        while self._due():
            await asyncio.sleep(max(rest, _GATHER_SECONDS))
            async with self._turn:  # A job that runs meanwhile may do this one's work.
                began = time.monotonic()
                for folder, state in self._due():
                    try:
                        if folder in self._states:
                            await self._run(folder, None, check=False, discover=False)
                    except WorkspaceError as error:
                        state.indexed_changes, state.indexed_at = state.changes, time.monotonic()
                        self._editor.show_once(f"{error}. Files are judged without the workspace's evidence.")
            rest = time.monotonic() - began  # However often files change, this takes at most half the time.

    def _due(self) -> list[tuple[Folder, _Freshness]]:
        return [(folder, state) for folder, state in self._states.items() if state.is_due]


def _directories_of(outcome: Outcome) -> set[str]:
    directories = {""}
    for path in outcome.paths:
        while (path := path.rpartition("/")[0]) not in directories:
            directories.add(path)
    return directories
