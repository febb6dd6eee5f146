"""A process's standard input and output, kept for its protocol alone."""

import os
from collections.abc import Callable
from typing import BinaryIO, NamedTuple


def private_streams() -> tuple[BinaryIO, BinaryIO]:
    """From here on a stray `print` goes to standard error, and no child can read or write our messages."""
    incoming, outgoing = os.dup(0), os.dup(1)
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    return open(incoming, "rb"), open(outgoing, "wb")


class MessageReader(NamedTuple):
    """The input as pygls needs it. It would drop a message that differs, and with it an edit of a text."""

    stream: BinaryIO

    def readline(self) -> bytes:
        """A header, whose name may come in any letter case."""
        name, colon, value = self.stream.readline().partition(b":")
        return b"%s: %s\r\n" % (name.title(), value.strip()) if colon else name

    def read(self, n: int) -> bytes:
        """A body. Neovim sends a text's invalid bytes as they are, and counts each as one column, like a "?"."""
        body = self.stream.read(n)
        return body if body.isascii() else body.decode(errors="surrogateescape").encode(errors="replace")


class MessageWriter(NamedTuple):
    """The output. `on_lost` is called when nobody reads it any more."""

    stream: BinaryIO
    on_lost: Callable[[], None]

    def write(self, data: bytes) -> None:
        try:
            self.stream.write(b"Content-Length: %d\r\n\r\n%s" % (len(data), data))
            self.stream.flush()
        except OSError:
            self.on_lost()

    def close(self) -> None:
        self.stream.close()
