"""JSON-RPC over two streams, by pygls.

Messages stay plain JSON: typed ones cost a converter that takes longer to build than all our data takes to
load. One thread does nothing but read, and every handler runs on the event loop, so no state needs a lock.
"""

import asyncio
import logging
import os
import threading
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any, BinaryIO

import attrs
import cattrs
import orjson
from lsprotocol import types
from pygls import io_
from pygls.exceptions import (
    JsonRpcException,
    JsonRpcInvalidRequest,
    JsonRpcMethodNotFound,
    JsonRpcServerNotInitialized,
)
from pygls.protocol import JsonRPCNotification, JsonRPCProtocol, JsonRPCRequestMessage, JsonRPCResponseMessage
from pygls.server import JsonRPCServer

from spellbayes.lsp.params import Json, optional

_GRACE_SECONDS = 3
_log = logging.getLogger(__name__)


class Connection(JsonRPCServer):
    protocol: "_Protocol"

    def __init__(self) -> None:
        super().__init__(_Protocol, _shallow_converter)
        self._tasks: set[asyncio.Task[None]] = set()
        self._closed = asyncio.Event()
        logging.getLogger("pygls").setLevel(logging.CRITICAL)  # Its errors also reach `report_server_error`.

    @property
    def is_busy(self) -> bool:
        """Whether messages have arrived that are not handled yet."""
        return self.protocol.received > self.protocol.handled

    def on(self, method: str, handler: Callable[[Any], object]) -> None:
        """A request's handler may be a coroutine function, which `$/cancelRequest` then cancels."""
        self.protocol.fm.add_builtin_feature(method, handler)

    def notify(self, method: str, params: object) -> None:
        self.protocol.notify(method, params)

    async def request(self, method: str, params: object, if_unsupported: object = None) -> Any:
        """The editor's answer; None if it fails."""
        try:
            return await self.protocol.send_request_async(method, params)
        except JsonRpcMethodNotFound:
            return if_unsupported
        except JsonRpcException as error:
            _log.warning("The editor failed at %s: %s", method, error)
            return None

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Runs `work` in the background. The event loop logs its failure, and cancels it at the end."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def close(self) -> None:
        self._closed.set()

    async def listen(self, incoming: BinaryIO, outgoing: BinaryIO) -> None:
        """Returns once the connection is closed, from either side."""
        loop = self.protocol.loop = asyncio.get_running_loop()
        self.protocol.set_writer(_Writer(outgoing, self.close))

        def read() -> None:
            with suppress(OSError):
                io_.run(threading.Event(), incoming, self.protocol, None, self.report_server_error)
            with suppress(RuntimeError):  # The loop has ended already.
                loop.call_soon_threadsafe(self.close)
            time.sleep(_GRACE_SECONDS)
            os._exit(1)  # The editor is gone, and the loop is too busy to notice.

        threading.Thread(target=read, daemon=True).start()
        await self._closed.wait()

    def report_server_error(self, error: Exception, source: object) -> None:
        if not isinstance(error, JsonRpcMethodNotFound):
            frames = optional(getattr(error, "data", None), "traceback", list)
            _log.error("%s%s", "".join(["Traceback:\n", *frames]) if frames else "", error)


class _Writer(io_.StdoutWriter):
    def __init__(self, stream: BinaryIO, on_lost: Callable[[], None]) -> None:
        super().__init__(stream)
        self._on_lost = on_lost

    def write(self, data: bytes) -> None:
        try:
            super().write(data)
        except OSError:
            self._on_lost()


class _Protocol(JsonRPCProtocol):
    loop: asyncio.AbstractEventLoop
    received = handled = 0
    is_initialized = is_shut_down = False

    def structure_message(self, data: Json) -> Json:
        return data

    def handle_message(self, message: Any) -> None:
        """Called on the reading thread."""
        self.received += 1
        with suppress(RuntimeError):  # The loop has ended already.
            self.loop.call_soon_threadsafe(self._dispatch, message)

    def _send_data(self, data: Any) -> None:
        """Each key can send a thousand diagnostics, which take the standard library milliseconds to write."""
        try:
            body = orjson.dumps(data, default=self._serialize_message)
        except orjson.JSONEncodeError:  # A file's name or a text may hold half of a surrogate pair.
            super()._send_data(data)
        else:
            assert self.writer
            self.writer.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def _dispatch(self, message: object) -> None:
        self.handled += 1
        if not isinstance(message, dict):
            return
        method, params, key = message.get("method"), message.get("params"), message.get("id")
        if not isinstance(method, str):
            if key is not None:
                super().handle_message(_response(key, message))
        elif refusal := self._refusal(method):
            if key is not None:
                self._send_response(key, error=refusal.to_response_error())
        elif key is not None:
            super().handle_message(JsonRPCRequestMessage(key, method, self.VERSION, params))
        elif method == types.CANCEL_REQUEST:
            self._handle_cancel_notification(optional(params, "id", int) or optional(params, "id", str) or 0)
        else:
            super().handle_message(JsonRPCNotification(method, self.VERSION, params))

    def _refusal(self, method: str) -> JsonRpcException | None:
        if method == types.EXIT:
            return None
        if self.is_shut_down or (self.is_initialized and method == types.INITIALIZE):
            return JsonRpcInvalidRequest()
        return None if self.is_initialized or method == types.INITIALIZE else JsonRpcServerNotInitialized()


def _response(key: int | str, message: Json) -> Any:
    if message.get("error") is None:
        return JsonRPCResponseMessage(key, JsonRPCProtocol.VERSION, message.get("result"))
    code = optional(message, "error.code", int) or types.ErrorCodes.UnknownErrorCode
    return types.ResponseErrorMessage(key, types.ResponseError(code, str(message["error"])))


def _shallow_converter() -> cattrs.Converter:
    """Unwraps pygls's envelopes, and leaves the plain JSON in them uncopied."""
    converter = cattrs.Converter()
    fields = partial(
        attrs.asdict, recurse=False, filter=lambda field, value: value is not None or field.name == "result"
    )
    converter.register_unstructure_hook_func(attrs.has, fields)
    return converter
