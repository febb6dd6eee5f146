"""Keeps a process's standard input and output for its protocol alone."""

import os
from typing import BinaryIO


def private_streams() -> tuple[BinaryIO, BinaryIO]:
    """From here on a stray `print` goes to standard error, and no child can read or write our messages."""
    incoming, outgoing = os.dup(0), os.dup(1)
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    return open(incoming, "rb"), open(outgoing, "wb")
