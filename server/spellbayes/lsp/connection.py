"""The connection to the editor, by pygls.

One thread does nothing but read, and every handler runs on the event loop, so no state needs a lock.

Edits, diagnostics and code actions, which come at each key, take a shortcut past pygls's dispatch and JSON.
Writing 1,000 diagnostics takes 1 ms of CPU time instead of 9, a quick fix 0.95 ms in all instead of 1.1, and
taking an edit 0.15 ms instead of 0.25.
pyproject.toml allows only releases of pygls whose handlers and writer can be reached this way.
"""

import asyncio
import json
import logging
import os
import threading
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any, BinaryIO, TypeVar

import cattrs
import orjson
from lsprotocol import types
from pygls import io_
from pygls.exceptions import (
    JsonRpcException,
    JsonRpcInternalError,
    JsonRpcInvalidParams,
    JsonRpcInvalidRequest,
    JsonRpcMethodNotFound,
    JsonRpcServerNotInitialized,
)
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol

from spellbayes import __version__
from spellbayes.lsp.leniency import make_lenient
from spellbayes.lsp.streams import MessageReader, MessageWriter

NAME = "spellbayes"
Json = dict[str, Any]
_Value = TypeVar("_Value")
_GRACE_SECONDS = 3
_SHORTCUT = (types.TEXT_DOCUMENT_DID_CHANGE, types.TEXT_DOCUMENT_DIAGNOSTIC, types.TEXT_DOCUMENT_CODE_ACTION)
_log = logging.getLogger(__name__)


class Connection(LanguageServer):
    """pygls's server, with handlers that replace its own, and with background tasks."""

    protocol: "_Protocol"

    def __init__(self, converter: cattrs.Converter) -> None:
        self.converter = make_lenient(converter)
        super().__init__(NAME, __version__, protocol_cls=_Protocol, converter_factory=lambda: converter)
        self._tasks: set[asyncio.Task[Any]] = set()
        self._closed = asyncio.Event()

    @property
    def is_busy(self) -> bool:
        """Whether messages have arrived that are not handled yet."""
        return self.protocol.received > self.protocol.handled

    @property
    def exit_status(self) -> int:
        return 0 if self.protocol.is_shut_down else 1

    def on(self, method: str, handler: Callable[[Any], object]) -> None:
        """A request's handler may be a coroutine function, which `$/cancelRequest` then cancels.

        It takes the place of pygls's own. Those keep a copy of each text whose lines end at a form feed too,
        keep a future for each edit, and leave a cancelled command running.
        """
        self.protocol.fm.add_builtin_feature(method, handler)

    def read_as(self, kind: type[_Value], value: object) -> _Value:
        """For a part of a request that the protocol leaves untyped, such as a command's argument."""
        try:
            return self.converter.structure(value, kind)
        except cattrs.BaseValidationError as error:
            raise JsonRpcInvalidParams("; ".join(cattrs.transform_error(error))) from error

    def publish(self, params: Json) -> None:
        """Diagnostics go by the shortcut."""
        self.protocol.write({"method": types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, "params": params})

    def spawn(self, work: Coroutine[Any, Any, _Value]) -> asyncio.Task[_Value]:
        """Runs `work` in the background. The event loop logs its failure, and cancels it at the end."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def close(self) -> None:
        """Any thread may call this."""
        with suppress(RuntimeError):  # The loop has ended already.
            self.protocol.loop.call_soon_threadsafe(self._closed.set)
        # The loop may be too busy to notice, and asyncio waits for ever for a worker that it was just starting.
        deadline = threading.Timer(_GRACE_SECONDS, os._exit, [self.exit_status])
        deadline.daemon = True
        deadline.start()

    async def listen(self, incoming: BinaryIO, outgoing: BinaryIO) -> None:
        """Returns once the connection is closed, from either side."""
        logging.getLogger("pygls").setLevel(logging.CRITICAL)  # Its errors also reach `report_server_error`.
        self.protocol.loop = asyncio.get_running_loop()
        self.protocol.set_writer(MessageWriter(outgoing, self.close), include_headers=False)

        def read() -> None:
            with suppress(OSError):
                reader = MessageReader(incoming)
                io_.run(threading.Event(), reader, self.protocol, None, self.report_server_error)
            self.close()

        threading.Thread(target=read, daemon=True).start()
        await self._closed.wait()

    def report_server_error(self, error: Exception, source: object) -> None:
        if isinstance(error, JsonRpcInternalError) and error.data:
            _log.error("Traceback:\n%s%s", "".join(error.data["traceback"]), error)
        elif not isinstance(error, JsonRpcMethodNotFound):
            _log.error("%s", error)


async def answer_to(request: Awaitable[_Value]) -> _Value | None:
    """The editor's answer; None if it fails."""
    try:
        return await request
    except JsonRpcException as error:
        if not isinstance(error, JsonRpcMethodNotFound):
            _log.warning("The editor failed at a request: %s", error)
        return None


class _Protocol(LanguageServerProtocol):
    """Moves each message to the event loop, and answers the requests that pygls would leave without a reply."""

    loop: asyncio.AbstractEventLoop
    writer: MessageWriter
    received = handled = 0
    is_initialized = is_shut_down = False

    def __init__(self, server: Connection, converter: cattrs.Converter) -> None:
        super().__init__(server, converter)
        self._connection = server

    def structure_message(self, data: Json) -> Json:
        """Called on the reading thread, for every object within a message."""
        return data

    def handle_message(self, message: Any) -> None:
        """Called on the reading thread."""
        if isinstance(message, dict):
            self.received += 1
            with suppress(RuntimeError):  # The loop has ended already.
                self.loop.call_soon_threadsafe(self._dispatch, message)

    def write(self, message: Json) -> None:
        message["jsonrpc"], unstructure = self.VERSION, self._connection.converter.unstructure
        try:
            body = orjson.dumps(message, default=unstructure)
        except orjson.JSONEncodeError:  # A file's name or a text may hold half of a surrogate pair.
            body = json.dumps(message, default=unstructure).encode()
        self.writer.write(body)

    def _dispatch(self, message: Json) -> None:
        self.handled += 1
        method, key = message.get("method"), message.get("id")
        try:
            if method is not None:
                self._admit(method)
            typed = super().structure_message(message | {"jsonrpc": self.VERSION})
        except JsonRpcException as error:
            if key is None:
                _log.warning("Passed over %s: %s", method or "a message", error)
            elif method is not None:
                self.write({"id": key, "error": {"code": error.code, "message": error.message}})
            elif isinstance(key, int | str):  # An answer that cannot be read fails our request.
                failure: Any = types.ResponseErrorMessage(key, error.to_response_error())
                super().handle_message(failure)
            return
        if method in _SHORTCUT:
            self._take_shortcut(typed, key)
        else:
            super().handle_message(typed)

    def _take_shortcut(self, message: Any, key: object) -> None:
        try:
            reply = {"result": self.fm.builtin_features[message.method](message.params)}
        except Exception as error:
            _log.exception("Cannot handle %s", message.method)
            reply = {"error": {"code": JsonRpcInternalError.CODE, "message": repr(error)}}
        if key is not None:
            self.write({"id": key, **reply})

    def _admit(self, method: object) -> None:
        if method == types.EXIT:
            return
        if self.is_shut_down or (self.is_initialized and method == types.INITIALIZE):
            raise JsonRpcInvalidRequest
        if not self.is_initialized and method != types.INITIALIZE:
            raise JsonRpcServerNotInitialized
