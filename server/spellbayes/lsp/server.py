"""The life of the server, and which handler takes which message. Start reading here, then in `session`."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import Any, BinaryIO

import cattrs
from lsprotocol import types

from spellbayes.lsp.abilities import Abilities, Experimental, abilities_of
from spellbayes.lsp.actions import DISCOVERY, code_actions
from spellbayes.lsp.commands import Command, execute
from spellbayes.lsp.connection import NAME, Connection
from spellbayes.lsp.editor import Editor
from spellbayes.lsp.hover import hover
from spellbayes.lsp.processes import has_ended
from spellbayes.lsp.session import Session


def run(converter: cattrs.Converter, incoming: BinaryIO, outgoing: BinaryIO) -> int:
    """Returns the exit status."""
    logging.basicConfig(format="%(name)s: %(message)s")
    connection = Connection(converter)
    connection.on(types.INITIALIZE, partial(_initialize, connection))
    connection.on(types.EXIT, lambda _: connection.close())
    asyncio.run(connection.listen(incoming, outgoing))
    return connection.exit_status


def _initialize(connection: Connection, params: types.InitializeParams) -> types.InitializeResult:
    experimental = params.capabilities.experimental
    ours = connection.read_as(Experimental, experimental if isinstance(experimental, dict) else {})
    editor = Editor(connection, abilities_of(params, ours))
    session = Session(editor)
    folders = [folder.uri for folder in params.workspace_folders or ()] or [params.root_uri or ""]
    session.initialize(params.initialization_options, folders)
    for method, handler in _handlers(session).items():
        connection.on(method, handler)
    if params.process_id:
        connection.spawn(_end_with(connection, params.process_id))
    connection.protocol.is_initialized = True
    return types.InitializeResult(_capabilities(editor.abilities), connection.protocol.server_info)


async def _end_with(connection: Connection, pid: int) -> None:
    if await has_ended(pid):
        connection.close()


def _handlers(session: Session) -> dict[str, Callable[[Any], object]]:
    def shut_down(_: None) -> None:
        session.editor.connection.protocol.is_shut_down = True
        session.indexer.stop()

    return {
        types.INITIALIZED: lambda _: session.start(),
        types.SHUTDOWN: shut_down,
        types.TEXT_DOCUMENT_DID_OPEN: session.did_open,
        types.TEXT_DOCUMENT_DID_CHANGE: session.did_change,
        types.TEXT_DOCUMENT_DID_SAVE: session.did_save,
        types.TEXT_DOCUMENT_DID_CLOSE: session.did_close,
        types.TEXT_DOCUMENT_DIAGNOSTIC: session.pull_diagnostics,
        types.TEXT_DOCUMENT_CODE_ACTION: partial(code_actions, session),
        types.TEXT_DOCUMENT_HOVER: partial(hover, session),
        types.WORKSPACE_EXECUTE_COMMAND: partial(execute, session),
        types.WORKSPACE_DID_CHANGE_CONFIGURATION: session.did_change_configuration,
        types.WORKSPACE_DID_CHANGE_WATCHED_FILES: session.did_change_files,
        types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS: session.did_change_folders,
        types.WINDOW_WORK_DONE_PROGRESS_CANCEL: session.editor.cancel_progress,
    }


def _capabilities(abilities: Abilities) -> types.ServerCapabilities:
    pulling = types.DiagnosticOptions(
        identifier=NAME, inter_file_dependencies=False, workspace_diagnostics=False
    )
    return types.ServerCapabilities(
        position_encoding=abilities.encoding.value,
        text_document_sync=types.TextDocumentSyncOptions(
            open_close=True, change=types.TextDocumentSyncKind.Incremental, save=True
        ),
        code_action_provider=types.CodeActionOptions([types.CodeActionKind.QuickFix, DISCOVERY]),
        hover_provider=True,
        execute_command_provider=types.ExecuteCommandOptions(list(Command), work_done_progress=True),
        workspace=types.WorkspaceOptions(
            types.WorkspaceFoldersServerCapabilities(supported=True, change_notifications=True)
        ),
        diagnostic_provider=pulling if abilities.pulls else None,
    )
