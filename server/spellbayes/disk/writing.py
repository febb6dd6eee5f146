"""Replaces a file so that nothing of it is lost."""

import codecs
import os
import stat
import time
from contextlib import suppress
from pathlib import Path

from spellbayes.disk.errors import WorkspaceError, cause
from spellbayes.disk.reading import Decoded

UNFINISHED_SUFFIX = ".spellbayes-tmp"
# Windows refuses to replace a file while an indexer, a virus scanner or an editor is reading it.
_RETRY_SECONDS = (0.01, 0.03, 0.1, 0.3, 0.6, 1)


def encode_like(original: bytes, decoded: Decoded, text: str) -> bytes | None:
    """`text` in the encoding, byte order and mark of `original`; None if anything would be lost."""
    mark, encoding = "", decoded.encoding
    if encoding in ("utf-16", "utf-32"):  # These codecs would write the machine's byte order.
        mark, encoding = "\ufeff", encoding + ("-le" if original.startswith(codecs.BOM_UTF16_LE) else "-be")
    try:
        return (mark + text).encode(encoding) if (mark + decoded.text).encode(encoding) == original else None
    except UnicodeEncodeError:
        return None


def changed_meanwhile(path: Path | str) -> WorkspaceError:
    return WorkspaceError(f"{path}: left alone, since it has changed since it was read")


def write_atomically(path: Path, data: bytes, expected: bytes | None = None, is_durable: bool = True) -> None:
    """Readers see the old content or the new, whatever happens. Links, mode, owner and attributes stay.

    With `expected`, the file must hold just that up to the last moment, and have no other writer.
    What is not durable may be damaged by a power cut, and is written far more quickly.
    """
    target = os.path.realpath(path)
    unfinished = _unfinished_prefix(path) + os.urandom(6).hex() + UNFINISHED_SUFFIX
    try:
        old = os.stat(target) if os.path.lexists(target) else None
        if old and not stat.S_ISREG(old.st_mode):
            raise WorkspaceError(f"{path}: not a regular file")
        if old and not (old.st_mode & 0o222 and os.access(target, os.W_OK)):
            raise WorkspaceError(f"{path}: the file is read-only")
        if old and old.st_nlink > 1 and is_durable:
            _append(path, data, expected)
            return
        with open(unfinished, "xb") as file:
            if old:
                from spellbayes.disk.platforms import copy_attributes

                copy_attributes(target, unfinished)
            file.write(data)
            file.flush()
            if is_durable:
                os.fsync(file.fileno())
        for pause in (*_RETRY_SECONDS, None):
            try:
                _ensure_unchanged(path, expected)
                os.replace(unfinished, target)
                return
            except PermissionError:
                if pause is None:
                    raise
                time.sleep(pause)
    except OSError as error:
        raise WorkspaceError(f"{path}: cannot write: {cause(error)}") from error
    finally:
        with suppress(OSError):
            os.unlink(unfinished)


def remove_unfinished(path: Path) -> None:
    """Removes what writers of `path` left behind when they were killed. None may be at work now."""
    import glob

    for leftover in glob.glob(glob.escape(_unfinished_prefix(path)) + "*" + UNFINISHED_SUFFIX):
        with suppress(OSError):
            os.unlink(leftover)


def _append(path: Path, data: bytes, expected: bytes | None) -> None:
    """A replacement would split a hard link, and of all changes in place only this one can lose nothing."""
    if expected is None or not data.startswith(expected):
        raise WorkspaceError(f"{path}: left alone, since replacing it would split its hard links")
    _ensure_unchanged(path, expected)
    with open(path, "ab") as file:
        file.write(data[len(expected) :])


def _ensure_unchanged(path: Path, expected: bytes | None) -> None:
    if expected is not None:
        from spellbayes.disk.platforms import is_open_for_writing

        with open(path, "rb") as file:
            if is_open_for_writing(file):
                raise WorkspaceError(f"{path}: left alone, since another program is writing to it")
            if file.read(len(expected) + 1) != expected or os.stat(path).st_size != len(expected):
                raise changed_meanwhile(path)


def _unfinished_prefix(path: Path) -> str:
    folder, name = os.path.split(os.path.realpath(path))
    return os.path.join(folder, f".{name[:50]}.")
