"""The life of the server, and which handler takes which message. Start reading here, then in `session`."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import BinaryIO

from lsprotocol import types

from spellbayes import __version__
from spellbayes.lsp.actions import DISCOVERY, QUICK_FIX, code_actions
from spellbayes.lsp.commands import Command, execute
from spellbayes.lsp.connection import Connection
from spellbayes.lsp.diagnostics import SOURCE
from spellbayes.lsp.editor import Editor
from spellbayes.lsp.hover import hover
from spellbayes.lsp.params import Json, optional, required
from spellbayes.lsp.processes import has_ended
from spellbayes.lsp.session import Session, uris_of


class Server:
    def __init__(self) -> None:
        self._connection = Connection()
        self._connection.on(types.INITIALIZE, self._initialize)
        self._connection.on(types.EXIT, lambda _: self._connection.close())

    def run(self, incoming: BinaryIO, outgoing: BinaryIO) -> int:
        logging.basicConfig(format="%(name)s: %(message)s")
        asyncio.run(self._connection.listen(incoming, outgoing))
        return 0 if self._connection.protocol.is_shut_down else 1

    def _initialize(self, params: object) -> Json:
        editor = Editor(self._connection, required(params, "capabilities", dict))
        folders = uris_of(optional(params, "workspaceFolders", list)) or [
            optional(params, "rootUri", str) or ""
        ]
        session = Session(editor, optional(params, "initializationOptions", dict) or {}, folders)
        for method, handler in _handlers(session).items():
            self._connection.on(method, handler)
        if pid := optional(params, "processId", int):
            self._connection.spawn(self._end_with(pid))
        self._connection.protocol.is_initialized = True
        return {"capabilities": _capabilities(editor), "serverInfo": {"name": SOURCE, "version": __version__}}

    async def _end_with(self, pid: int) -> None:
        if await has_ended(pid):
            self._connection.close()


def _handlers(session: Session) -> dict[str, Callable[[object], object]]:
    def shut_down(_: object) -> None:
        session.editor.connection.protocol.is_shut_down = True
        session.indexer.stop()

    return {
        types.INITIALIZED: session.start,
        types.SHUTDOWN: shut_down,
        types.TEXT_DOCUMENT_DID_OPEN: session.did_open,
        types.TEXT_DOCUMENT_DID_CHANGE: session.did_change,
        types.TEXT_DOCUMENT_DID_SAVE: session.did_save,
        types.TEXT_DOCUMENT_DID_CLOSE: session.did_close,
        types.TEXT_DOCUMENT_DIAGNOSTIC: lambda params: session.diagnostics.pull(session.buffer(params)),
        types.TEXT_DOCUMENT_CODE_ACTION: partial(code_actions, session),
        types.TEXT_DOCUMENT_HOVER: partial(hover, session),
        types.WORKSPACE_EXECUTE_COMMAND: partial(execute, session),
        types.WORKSPACE_DID_CHANGE_CONFIGURATION: session.did_change_configuration,
        types.WORKSPACE_DID_CHANGE_WATCHED_FILES: session.did_change_files,
        types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS: session.did_change_folders,
        types.WINDOW_WORK_DONE_PROGRESS_CANCEL: lambda params: session.editor.cancel_progress(
            required(params, "token", object)
        ),
    }


def _capabilities(editor: Editor) -> Json:
    pull = {"identifier": SOURCE, "interFileDependencies": False, "workspaceDiagnostics": False}
    return {
        "positionEncoding": editor.encoding,
        "textDocumentSync": {
            "openClose": True,
            "change": types.TextDocumentSyncKind.Incremental,
            "save": True,
        },
        "codeActionProvider": {"codeActionKinds": [QUICK_FIX, DISCOVERY]},
        "hoverProvider": True,
        "executeCommandProvider": {"commands": list(Command), "workDoneProgress": True},
        "workspace": {"workspaceFolders": {"supported": True, "changeNotifications": True}},
        **({"diagnosticProvider": pull} if editor.pulls else {}),
    }
