"""The editor at the other end: what we tell it and ask of it."""

import asyncio
import itertools
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types
from lsprotocol.types import MessageType
from pygls.exceptions import JsonRpcException, JsonRpcMethodNotFound

from spellbayes.lsp.abilities import Abilities
from spellbayes.lsp.connection import NAME, Connection, answer_to
from spellbayes.lsp.jobs import Step
from spellbayes.settings.languages import MissingExtra

_REMEMBERED_MESSAGES = 1000


class FileEdits(NamedTuple):
    """Edits of one text, in the editor's own positions."""

    uri: str
    version: int | None
    """None for a file that is not open."""
    edits: Sequence[types.TextEdit]
    is_new: bool = False
    """Whether an editor that `creates_files` is to create it first."""


class Editor:
    """Sends the editor messages, questions, edits and progress, in the forms that it can take."""

    def __init__(self, connection: Connection, abilities: Abilities) -> None:
        self.connection = connection
        self.abilities = abilities
        self._said: dict[str, None] = {}
        self._tokens = (f"{NAME}-{number}" for number in itertools.count(1))
        self._working: dict[types.ProgressToken, asyncio.Task[object] | None] = {}

    def show(self, message: str, level: MessageType = MessageType.Info) -> None:
        self.connection.window_show_message(types.ShowMessageParams(level, f"{NAME}: {message}"))

    def show_once(self, message: str, level: MessageType = MessageType.Warning) -> None:
        if message not in self._said:
            if len(self._said) >= _REMEMBERED_MESSAGES:
                del self._said[next(iter(self._said))]
            self._said[message] = None
            self.show(message, level)

    def show_errors(self, errors: Sequence[str]) -> None:
        """Of the settings. An editor that can mend one by installing the extra is told so instead."""
        mendable = [
            error for error in errors if isinstance(error, MissingExtra) and self.abilities.installs_extra
        ]
        if mendable:
            self.connection.protocol.notify(f"{NAME}/missingExtra", {"message": "\n".join(mendable)})
        if others := [error for error in errors if error not in mendable]:
            self.show("\n".join(others), MessageType.Error)

    def log(self, message: str) -> None:
        self.connection.window_log_message(types.LogMessageParams(MessageType.Info, message))

    async def ask(self, question: str, choices: Sequence[str], if_unable: str) -> str | None:
        """The user's choice. Some editors, such as Helix, cannot put a question, and say so only when asked."""
        actions = [types.MessageActionItem(choice) for choice in choices]
        params = types.ShowMessageRequestParams(MessageType.Info, question, actions)
        try:
            answer = await self.connection.window_show_message_request_async(params)
        except JsonRpcException as error:
            return if_unable if isinstance(error, JsonRpcMethodNotFound) else None
        return answer.title if answer else None

    async def settings(self, roots: Sequence[Path]) -> Sequence[object]:
        """Our section of its settings: the general one, then that of each folder. Empty if it gives none."""
        if not self.abilities.gives_settings:
            return ()
        items = [types.ConfigurationItem(uri, NAME) for uri in (None, *map(Path.as_uri, roots))]
        request = self.connection.workspace_configuration_async(types.ConfigurationParams(items))
        return await answer_to(request) or ()

    async def watch_files(self) -> None:
        if self.abilities.watches_files:
            method = types.WORKSPACE_DID_CHANGE_WATCHED_FILES
            options = types.DidChangeWatchedFilesRegistrationOptions([types.FileSystemWatcher("**/*")])
            params = types.RegistrationParams([types.Registration(method, method, options)])
            await answer_to(self.connection.client_register_capability_async(params))

    async def refresh_diagnostics(self) -> None:
        await answer_to(self.connection.workspace_diagnostic_refresh_async(None))

    def workspace_edit(self, file: FileEdits) -> types.WorkspaceEdit:
        if not self.abilities.takes_versions:
            return types.WorkspaceEdit(changes={file.uri: file.edits})
        document = types.OptionalVersionedTextDocumentIdentifier(file.uri, file.version)
        creation = [types.CreateFile(file.uri)] if file.is_new else []
        return types.WorkspaceEdit(document_changes=[*creation, types.TextDocumentEdit(document, file.edits)])

    async def apply(self, label: str, file: FileEdits) -> bool:
        params = types.ApplyWorkspaceEditParams(self.workspace_edit(file), label)
        answer = await answer_to(self.connection.workspace_apply_edit_async(params))
        return bool(answer and answer.applied)

    async def reveal(self, uri: str, selection: types.Range) -> bool:
        """Helix does this without announcing it, so every editor is asked."""
        params = types.ShowDocumentParams(uri, take_focus=True, selection=selection)
        answer = await answer_to(self.connection.window_show_document_async(params))
        return bool(answer and answer.success)

    @asynccontextmanager
    async def progress(
        self, title: str, given: types.ProgressToken | None
    ) -> AsyncIterator[Callable[[Step], None]]:
        """Shows progress under the request's token or a new one. The user's cancelling cancels this task."""
        token = await self._new_token() if given is None else given
        if token is None:
            yield lambda _: None
            return

        def send(value: object) -> None:
            self.connection.progress(types.ProgressParams(token, value))

        # Steps are of unknown number and length, so no percentage would be true.
        def report(step: Step) -> None:
            message = f"{step.name} ({step.done:,} of {step.total:,})"
            send(types.WorkDoneProgressReport(cancellable=True, message=message))

        self._working[token] = asyncio.current_task()
        send(types.WorkDoneProgressBegin(title, cancellable=True))
        try:
            yield report
        finally:
            self._working.pop(token, None)
            send(types.WorkDoneProgressEnd())

    def cancel_progress(self, params: types.WorkDoneProgressCancelParams) -> None:
        if task := self._working.get(params.token):
            task.cancel()

    async def _new_token(self) -> types.ProgressToken | None:
        """None if the editor shows no progress, or refuses this time."""
        if not self.abilities.shows_progress:
            return None
        params = types.WorkDoneProgressCreateParams(next(self._tokens))
        try:
            await self.connection.window_work_done_progress_create_async(params)
        except JsonRpcException:
            return None
        return params.token
