"""The editor at the other end: what it can do, and what we tell it and ask of it."""

import asyncio
import itertools
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import NamedTuple

from lsprotocol import types
from lsprotocol.types import MessageType

from spellbayes.lsp.connection import Connection
from spellbayes.lsp.params import Json, optional
from spellbayes.lsp.positions import Encoding
from spellbayes.workspace.workers import Progress

_REMEMBERED_MESSAGES = 1000
_CONFIRM = "confirm"


class FileEdits(NamedTuple):
    uri: str
    version: int | None
    """None for a file that is not open."""
    edits: list[Json]
    is_new: bool = False
    """Whether an editor that `creates_files` is to create it first."""


class Editor:
    def __init__(self, connection: Connection, capabilities: object) -> None:
        self.connection = connection
        self._capabilities = capabilities
        self.encoding = Encoding.choose(optional(capabilities, "general.positionEncodings", list) or ())
        self.refreshes = self.can("workspace.diagnostics.refreshSupport")
        # An editor that cannot be told to pull again would miss new words and evidence, so it gets pushes.
        self.pulls = self.can("textDocument.diagnostic") and (
            self.refreshes or not self.can("textDocument.publishDiagnostics")
        )
        self._takes_versions = self.can("workspace.workspaceEdit.documentChanges")
        self.confirms_edits = self._takes_versions and self.can(
            "workspace.workspaceEdit.changeAnnotationSupport"
        )
        self.creates_files = self._takes_versions and "create" in (
            optional(capabilities, "workspace.workspaceEdit.resourceOperations", list) or ()
        )
        self.takes_markdown = "markdown" in (
            optional(capabilities, "textDocument.hover.contentFormat", list) or ()
        )
        self._said: dict[str, None] = {}
        self._tokens = (f"spellbayes-{number}" for number in itertools.count(1))
        self._working: dict[object, asyncio.Task[object] | None] = {}

    def can(self, capability: str) -> bool:
        return optional(self._capabilities, capability, object) not in (None, False)

    def show(self, message: str, level: MessageType = MessageType.Info) -> None:
        self.connection.notify(
            types.WINDOW_SHOW_MESSAGE, {"type": level, "message": f"spellbayes: {message}"}
        )

    def show_once(self, message: str, level: MessageType = MessageType.Warning) -> None:
        if message not in self._said:
            if len(self._said) >= _REMEMBERED_MESSAGES:
                del self._said[next(iter(self._said))]
            self._said[message] = None
            self.show(message, level)

    def log(self, message: str) -> None:
        self.connection.notify(types.WINDOW_LOG_MESSAGE, {"type": MessageType.Info, "message": message})

    async def ask(self, question: str, choices: Sequence[str], if_unable: str) -> str | None:
        """The user's choice. Some editors, such as Helix, cannot put a question, and say so only when asked."""
        actions = [{"title": choice} for choice in choices]
        params = {"type": MessageType.Info, "message": question, "actions": actions}
        answer = await self.connection.request(
            types.WINDOW_SHOW_MESSAGE_REQUEST, params, {"title": if_unable}
        )
        return optional(answer, "title", str)

    def workspace_edit(self, files: Sequence[FileEdits], to_confirm: str = "") -> Json:
        """`to_confirm` is a label under which an editor that `confirms_edits` asks the user first."""
        if not self._takes_versions:
            return {"changes": {file.uri: file.edits for file in files}}
        mark = {"annotationId": _CONFIRM} if to_confirm else {}
        changes: list[Json] = []
        for uri, version, edits, is_new in files:
            if is_new:
                changes.append({"kind": "create", "uri": uri})
            changes.append(
                {"textDocument": {"uri": uri, "version": version}, "edits": [edit | mark for edit in edits]}
            )
        edit: Json = {"documentChanges": changes}
        if to_confirm:
            edit["changeAnnotations"] = {_CONFIRM: {"label": to_confirm, "needsConfirmation": True}}
        return edit

    async def apply(self, label: str, files: Sequence[FileEdits]) -> bool:
        params = {"label": label, "edit": self.workspace_edit(files)}
        return bool(
            optional(await self.connection.request(types.WORKSPACE_APPLY_EDIT, params), "applied", bool)
        )

    @asynccontextmanager
    async def progress(self, title: str, token: object) -> AsyncIterator[Progress]:
        """Shows progress under the request's token or a new one. The user's cancelling cancels this task."""
        if token is None and self.can("window.workDoneProgress"):
            token = next(self._tokens)
            await self.connection.request(types.WINDOW_WORK_DONE_PROGRESS_CREATE, {"token": token})

        def send(**value: object) -> None:
            if token is not None:
                self.connection.notify(types.PROGRESS, {"token": token, "value": value})

        # Steps are of unknown number and length, so no percentage would be true.
        def report(step: str, done: int, total: int) -> None:
            send(kind="report", cancellable=True, message=f"{step} ({done:,} of {total:,})")

        self._working[token] = asyncio.current_task()
        send(kind="begin", title=title, cancellable=True)
        try:
            yield report
        finally:
            self._working.pop(token, None)
            send(kind="end")

    def cancel_progress(self, token: object) -> None:
        if task := self._working.get(token):
            task.cancel()
