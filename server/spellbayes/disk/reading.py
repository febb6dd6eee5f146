"""Reads files as text."""

import codecs
import os
import stat
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from spellbayes.disk.errors import WorkspaceError, cause

MAX_FILE_BYTES = 32 * 1024 * 1024
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030", "cp1252"]


class Decoded(NamedTuple):
    """A file's text, and the encoding that it was in."""

    text: str
    """Without a byte order mark, and with its line ends as they are."""
    encoding: str


def is_inside(path: Path, folder: Path) -> bool:
    """Whether `path` lies in `folder` once all symlinks are followed."""
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def read_bytes(path: str | Path, limit: int = MAX_FILE_BYTES) -> bytes:
    """The content of a regular file. A pipe or a device is not even opened, since that can block."""
    try:
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):
            raise WorkspaceError(f"{path}: not a regular file")
        if status.st_size > limit:
            raise WorkspaceError(f"{path}: larger than the limit of {limit >> 20} MB")
        with open(path, "rb", buffering=0) as file:
            return file.readall()
    except (OSError, ValueError) as error:
        raise WorkspaceError(f"{path}: {cause(error)}") from error


def read_text(path: str | Path, limit: int = MAX_FILE_BYTES) -> str:
    """The text of a file that has to be text, such as a word list, with all line ends as line feeds."""
    decoded = decode(read_bytes(path, limit), is_list=True)
    if decoded is None:
        raise WorkspaceError(f"{path}: not a text file")
    return decoded.text.replace("\r\n", "\n").replace("\r", "\n")


def decode(data: bytes, languages: Iterable[str] = (), is_list: bool = False) -> Decoded | None:
    """None for binary data, which includes any with a NUL character. An undecodable byte becomes U+FFFD.

    It may also be in a legacy encoding of one of these `languages`, such as "ru". The lines of a list are
    unrelated, so its ASCII ones say nothing of the others: three English entries would outvote one in GBK.
    """
    if data.isascii() and b"\0" not in data:
        return Decoded(data.decode(), "utf-8")
    import chardet

    telling = data
    if is_list and b"\0" not in data:
        telling = b"".join(line for line in data.splitlines(keepends=True) if not line.isascii())
    encoding = chardet.detect(
        telling,
        max_bytes=len(data) + 1,
        include_encodings=_encodings(frozenset(languages)),
        no_match_encoding="utf-8",
    )["encoding"]
    if encoding is None or "\0" in (text := data.decode(encoding, "replace")):
        return None
    return Decoded(text, codecs.lookup(encoding).name)


@lru_cache(maxsize=16)
def _encodings(languages: frozenset[str]) -> list[str]:
    from chardet import EncodingEra, registry

    usual = registry.get_candidates(EncodingEra.MODERN_WEB | EncodingEra.LEGACY_ISO)
    return _ENCODINGS + [encoding.name for encoding in usual if not languages.isdisjoint(encoding.languages)]
