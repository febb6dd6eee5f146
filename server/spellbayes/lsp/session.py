"""All that the server knows of one editor, and how each event changes it."""

import asyncio
import gc
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from lsprotocol import types

from spellbayes.lsp.buffer import Buffer
from spellbayes.lsp.closed_files import ClosedFiles
from spellbayes.lsp.connection import NAME, Json
from spellbayes.lsp.diagnostics import Diagnostics
from spellbayes.lsp.editor import Editor
from spellbayes.lsp.folders import Folder, Folders, file_of
from spellbayes.lsp.indexer import Indexer
from spellbayes.lsp.jobs import Outcome
from spellbayes.lsp.language_ids import is_file_off
from spellbayes.lsp.warming import Warmer

if TYPE_CHECKING:
    from spellbayes.workspace.reports import Report

_PAUSE_SECONDS = 1
"""Longer than the gaps within a typed word, and short enough to feel prompt."""
_POLL_SECONDS = 1


class Session:
    """The open texts and their workspaces. Its `did_` methods take the editor's notifications."""

    def __init__(self, editor: Editor) -> None:
        self.editor = editor
        self.folders = Folders()
        self.buffers: dict[str, Buffer] = {}
        self.indexer = Indexer(editor, self._adopt)
        self._diagnostics = Diagnostics(editor)
        self._closed_files = ClosedFiles(editor)
        self._warmer = Warmer(editor.connection, lambda: self._recheck(self.buffers.values()))
        self._sent_settings: Json = {}
        """What the editor has sent unasked. They apply wherever asking it yields nothing."""
        self._pauses: dict[Buffer, asyncio.TimerHandle] = {}
        self._in_use: set[Folder] = set()
        self._told: set[str] = set()
        self._fetching: asyncio.Task[None] | None = None

    def initialize(self, options: object, folder_uris: Iterable[str]) -> None:
        if isinstance(options, dict):
            self._sent_settings = self.folders.outside.editor_settings = _our_section(options) or options
        self.folders.change(folder_uris)

    def start(self) -> None:
        self._folders_changed()
        self._fetch_settings()
        self.editor.connection.spawn(self._poll_settings())
        self.editor.connection.spawn(self.editor.watch_files())

    def buffer_of(self, file: Path) -> Buffer | None:
        return next((buffer for buffer in self.buffers.values() if buffer.location.file == file), None)

    def reports_to_show(self, folder: Folder, outcome: Outcome) -> dict[Path, "Report"]:
        """Without the files of a folder within this one, and those of a type that is turned off."""
        assert folder.source
        return {
            file: report
            for report in outcome.reports
            if self.folders.root_of(file := folder.source / report.path) == folder.source
            and not is_file_off(
                folder.settings.display_for(report.path).disabled_languages,
                file,
                self.editor.abilities.language_globs,
            )
        }

    def pull_diagnostics(self, params: types.DocumentDiagnosticParams) -> Json:
        return self._diagnostics.pull(self.buffers.get(params.text_document.uri))

    def did_open(self, params: types.DidOpenTextDocumentParams) -> None:
        item = params.text_document
        self._close(item.uri)
        self.reload_changed_settings()
        buffer = Buffer(item, self.folders.locate(item.uri), self.editor.abilities, self._warmer)
        self.buffers[item.uri] = buffer
        self._buffers_changed()
        self._diagnostics.edited(buffer)
        self.indexer.needed(buffer.location.folder)

    def did_change(self, params: types.DidChangeTextDocumentParams) -> None:
        if buffer := self.buffers.get(params.text_document.uri):
            buffer.version = params.text_document.version
            self._diagnostics.edited(buffer)
            self._cancel_pause(buffer)
            self._pauses[buffer] = asyncio.get_running_loop().call_later(_PAUSE_SECONDS, self._settle, buffer)
            for change in params.content_changes:
                buffer.edit(change)

    def did_save(self, params: types.DidSaveTextDocumentParams) -> None:
        if buffer := self.buffers.get(params.text_document.uri):
            if buffer in self._pauses or buffer.writing_at:
                buffer.writing_at = None
                self._settle(buffer)
            location, buffer.is_edited = buffer.location, False
            if location.file and location.is_whole_file:
                self._closed_files.saved(location.folder, location.file, self._diagnostics.of_buffer(buffer))
            self.indexer.changed(location.folder)
        self.reload_changed_settings()

    def did_close(self, params: types.DidCloseTextDocumentParams) -> None:
        self._close(params.text_document.uri)

    def did_change_files(self, params: types.DidChangeWatchedFilesParams) -> None:
        for event in params.changes:
            if file := file_of(event.uri):
                for folder in self.folders:
                    if self.indexer.file_changed(folder, file, event.type != types.FileChangeType.Changed):
                        self._closed_files.changed(folder, file)
        self.reload_changed_settings()

    def did_change_folders(self, params: types.DidChangeWorkspaceFoldersParams) -> None:
        event = params.event
        self.folders.change([folder.uri for folder in event.added], [folder.uri for folder in event.removed])
        for buffer in self.buffers.values():
            buffer.relocate(self.folders.locate(buffer.uri))
            self._diagnostics.recheck(buffer)
            self.indexer.needed(buffer.location.folder)
        self._folders_changed()
        self._fetch_settings()

    def did_change_configuration(self, params: types.DidChangeConfigurationParams) -> None:
        if (sent := _our_section(params.settings)) is not None:
            self._sent_settings = sent
        self._fetch_settings()

    def reload_changed_settings(self) -> None:
        for folder in self.folders:
            if folder.has_new_settings():
                self._reload(folder)

    def _close(self, uri: str) -> None:
        if buffer := self.buffers.pop(uri, None):
            self._cancel_pause(buffer)
            self._diagnostics.closed(buffer)
            self._buffers_changed()

    def _settle(self, buffer: Buffer) -> None:
        """Typing has paused, or the text was saved."""
        self._cancel_pause(buffer)
        buffer.typed = None
        buffer.check(settle=True)
        self._diagnostics.recheck(buffer)

    def _cancel_pause(self, buffer: Buffer) -> None:
        if pause := self._pauses.pop(buffer, None):
            pause.cancel()

    async def _poll_settings(self) -> None:
        """Not every editor watches files, and none watches the user's own lists."""
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            self.reload_changed_settings()

    def _fetch_settings(self) -> None:
        if self._fetching:
            self._fetching.cancel()
        self._fetching = self.editor.connection.spawn(self._apply_editor_settings())

    async def _apply_editor_settings(self) -> None:
        roots = list(self.folders.of_editor)
        answers = dict(zip([None, *roots], await self.editor.settings(roots), strict=False))
        for folder in self.folders:
            own = answers.get(folder.root) or answers.get(None)
            settings = own if own and isinstance(own, dict) else self._sent_settings
            if settings != folder.editor_settings:
                folder.editor_settings = settings
                self._reload(folder)

    def _reload(self, folder: Folder) -> None:
        folder.reload_settings()
        self._tell_of_settings()
        self._recheck(self._buffers_in(folder))
        self.indexer.changed(folder)

    def _buffers_in(self, folder: Folder) -> list[Buffer]:
        return [buffer for buffer in self.buffers.values() if buffer.location.folder is folder]

    def _recheck(self, buffers: Iterable[Buffer]) -> None:
        for buffer in buffers:
            buffer.relocate(buffer.location)
            self._diagnostics.recheck(buffer)
        # The old checkers and their megabytes of answers are cycles, and Python seldom looks at old ones.
        gc.collect()

    def _adopt(self, folder: Folder, outcome: Outcome, is_current: bool) -> None:
        if folder.learn(outcome):
            self._recheck(self._buffers_in(folder))
        self._closed_files.checked(folder, self.reports_to_show(folder, outcome), is_current)

    def _buffers_changed(self) -> None:
        self._closed_files.hide({buffer.location.file for buffer in self.buffers.values()})
        self._folders_changed()

    def _folders_changed(self) -> None:
        """Lets go of the workspaces that neither the editor nor an open file needs, and tells of new ones' faults."""
        before = {*self._in_use, *self.folders}
        self.folders.keep_only(buffer.location.folder for buffer in self.buffers.values())
        self._in_use = set(self.folders)
        for folder in before - self._in_use:
            self.indexer.forget(folder)
            self._closed_files.forget(folder)
        self._tell_of_settings()

    def _tell_of_settings(self) -> None:
        """Each fault is told once, for as long as it lasts."""
        # A subfolder's settings are read when one of its files is asked about.
        for buffer in self.buffers.values():
            buffer.location.folder.settings.policy_for(buffer.location.path)
        errors = dict.fromkeys(error for folder in self.folders for error in folder.settings.errors)
        notices = dict.fromkeys(notice for folder in self.folders for notice in folder.settings.notices)
        self.editor.show_errors([error for error in errors if error not in self._told])
        for notice in notices:
            if notice not in self._told:
                self.editor.log(notice)
        self._told = {*errors, *notices}


def _our_section(settings: object) -> Json | None:
    section = settings.get(NAME) if isinstance(settings, dict) else None
    return section if isinstance(section, dict) else None
