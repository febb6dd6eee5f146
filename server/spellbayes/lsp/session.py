"""All that the server knows of one editor, and how each event changes it."""

import asyncio
import gc
from collections.abc import Iterable
from pathlib import Path

from lsprotocol import types

from spellbayes.lsp.buffer import Buffer
from spellbayes.lsp.diagnostics import Diagnostics
from spellbayes.lsp.editor import Editor
from spellbayes.lsp.folders import Folder, Folders, file_of
from spellbayes.lsp.indexer import Indexer
from spellbayes.lsp.params import Json, optional, required
from spellbayes.lsp.worker import Job, Outcome
from spellbayes.syntax.lookup import file_type_of

SECTION = "spellbayes"
_PAUSE_SECONDS = 1
_POLL_SECONDS = 1


class Session:
    def __init__(self, editor: Editor, options: Json, folder_uris: Iterable[str]) -> None:
        self.editor = editor
        self._sent_settings: Json = optional(options, SECTION, dict) or options
        """What the editor has sent unasked. They apply wherever asking it yields nothing."""
        self.folders = Folders(self._sent_settings)
        self.folders.change(folder_uris)
        self.buffers: dict[str, Buffer] = {}
        self.diagnostics = Diagnostics(editor)
        self.indexer = Indexer(editor, self._adopt)
        self._pauses: dict[str, asyncio.TimerHandle] = {}
        self._in_use = set(self.folders)
        self._told: set[str] = set()
        self._fetching: asyncio.Task[None] | None = None

    def buffer(self, params: object) -> Buffer | None:
        return self.buffers.get(required(params, "textDocument.uri", str))

    def buffer_of(self, file: Path) -> Buffer | None:
        return next((buffer for buffer in self.buffers.values() if buffer.location.file == file), None)

    def start(self, _: object) -> None:
        connection = self.editor.connection
        self._tell_of_settings()
        self._fetch_settings()
        connection.spawn(self._poll_settings())
        if self.editor.can("workspace.didChangeWatchedFiles.dynamicRegistration"):
            method, options = (
                types.WORKSPACE_DID_CHANGE_WATCHED_FILES,
                {"watchers": [{"globPattern": "**/*"}]},
            )
            registration = {"id": method, "method": method, "registerOptions": options}
            connection.spawn(
                connection.request(types.CLIENT_REGISTER_CAPABILITY, {"registrations": [registration]})
            )

    def did_open(self, params: object) -> None:
        item = required(params, "textDocument", dict)
        uri, text = required(item, "uri", str), required(item, "text", str)
        self.did_close(params)
        language_id, version = optional(item, "languageId", str) or "", optional(item, "version", int) or 0
        self.reload_changed_settings()
        buffer = self.buffers[uri] = Buffer(uri, language_id, version, text, self.folders.locate(uri))
        self.diagnostics.opened(buffer)
        self.indexer.needed(buffer.location.folder)
        self._take_stock()

    def did_change(self, params: object) -> None:
        if buffer := self.buffer(params):
            buffer.version = required(params, "textDocument.version", int)
            self.diagnostics.edited(buffer)
            self._cancel_pause(buffer)
            self._pauses[buffer.uri] = asyncio.get_running_loop().call_later(
                _PAUSE_SECONDS, self._rest, buffer
            )
            for change in required(params, "contentChanges", list):
                buffer.edit(change, self.editor.encoding)

    def did_save(self, params: object) -> None:
        if buffer := self.buffer(params):
            if buffer.uri in self._pauses:
                self._rest(buffer)
            self.indexer.changed(buffer.location.folder)
        self.reload_changed_settings()

    def did_close(self, params: object) -> None:
        if buffer := self.buffer(params):
            del self.buffers[buffer.uri]
            self._cancel_pause(buffer)
            self.diagnostics.closed(buffer)
            self._take_stock()

    def did_change_files(self, params: object) -> None:
        for event in required(params, "changes", list):
            if file := file_of(required(event, "uri", str)):
                for folder in self.folders:
                    self.indexer.file_changed(folder, file, event.get("type") != types.FileChangeType.Changed)
        self.reload_changed_settings()

    def did_change_folders(self, params: object) -> None:
        added, removed = (uris_of(optional(params, f"event.{side}", list)) for side in ("added", "removed"))
        self.folders.change(added, removed)
        for buffer in self.buffers.values():
            buffer.relocate(self.folders.locate(buffer.uri))
            self.diagnostics.recheck(buffer)
            self.indexer.needed(buffer.location.folder)
        self._take_stock()
        self._fetch_settings()

    def did_change_configuration(self, params: object) -> None:
        if (sent := optional(params, f"settings.{SECTION}", dict)) is not None:
            self._sent_settings = sent
        self._fetch_settings()

    def reload_changed_settings(self) -> None:
        for folder in self.folders:
            if folder.has_new_settings():
                self._reload(folder)

    def _rest(self, buffer: Buffer) -> None:
        """Typing has paused, or the text was saved."""
        self._cancel_pause(buffer)
        buffer.typed = None
        buffer.check(settle=True)
        self.diagnostics.recheck(buffer)

    def _cancel_pause(self, buffer: Buffer) -> None:
        if pause := self._pauses.pop(buffer.uri, None):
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
        answers: dict[Path | None, object] = {}
        if self.editor.can("workspace.configuration"):
            roots = list(self.folders.of_editor)
            items = [
                {"section": SECTION},
                *({"section": SECTION, "scopeUri": root.as_uri()} for root in roots),
            ]
            answer = await self.editor.connection.request(types.WORKSPACE_CONFIGURATION, {"items": items})
            answers = dict(zip([None, *roots], answer if isinstance(answer, list) else (), strict=False))
        for folder in self.folders:
            own = answers.get(folder.root) or answers.get(None)
            settings = own if own and isinstance(own, dict) else self._sent_settings
            if settings != folder.editor_settings:
                folder.editor_settings = settings
                self._reload(folder)

    def _reload(self, folder: Folder) -> None:
        folder.load()
        self._tell_of_settings()
        self._recheck(folder)
        self.indexer.changed(folder)

    def _recheck(self, folder: Folder) -> None:
        for buffer in self.buffers.values():
            if buffer.location.folder is folder:
                buffer.relocate(buffer.location)
                self.diagnostics.recheck(buffer)
        # The old checkers and their megabytes of answers are cycles, and Python seldom looks at old ones.
        gc.collect()

    def _adopt(self, folder: Folder, job: Job, outcome: Outcome) -> None:
        if folder.learn(outcome):
            self._recheck(folder)
        if job.check:
            disabled = folder.settings.disabled_languages
            reports = {
                job.source / report.path: report
                for report in outcome.reports
                if self.folders.root_of(job.source / report.path) == job.source
                and file_type_of(report.path).name not in disabled
            }
            self.diagnostics.surveyed(folder, reports)

    def _take_stock(self) -> None:
        """Lets go of the workspaces that neither the editor nor an open file needs."""
        before = {*self._in_use, *self.folders}
        self.folders.keep_only(buffer.location.folder for buffer in self.buffers.values())
        self._in_use = set(self.folders)
        for folder in before - self._in_use:
            self.indexer.forget(folder)
            self.diagnostics.surveyed(folder, {})
        self._tell_of_settings()

    def _tell_of_settings(self) -> None:
        """Each fault is told once, for as long as it lasts."""
        errors = dict.fromkeys(error for folder in self.folders for error in folder.settings.errors)
        notices = dict.fromkeys(notice for folder in self.folders for notice in folder.settings.notices)
        if new := [error for error in errors if error not in self._told]:
            self.editor.show("\n".join(new), types.MessageType.Error)
        for notice in notices:
            if notice not in self._told:
                self.editor.log(notice)
        self._told = {*errors, *notices}


def uris_of(folders: Iterable[object] | None) -> list[str]:
    return [required(folder, "uri", str) for folder in folders or ()]
