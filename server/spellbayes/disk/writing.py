"""Replaces a file so that nothing of it is lost."""

import codecs
import os
import stat
from contextlib import suppress
from pathlib import Path

from spellbayes.disk.errors import WorkspaceError, cause
from spellbayes.disk.reading import Decoded

UNFINISHED_SUFFIX = ".spellbayes-tmp"


def encode_like(original: bytes, decoded: Decoded, text: str) -> bytes | None:
    """`text` in the encoding, byte order and mark of `original`; None if anything would be lost."""
    mark, encoding = "", decoded.encoding
    if encoding in ("utf-16", "utf-32"):  # These codecs would write the machine's byte order.
        mark, encoding = "\ufeff", encoding + ("-le" if original.startswith(codecs.BOM_UTF16_LE) else "-be")
    try:
        return (mark + text).encode(encoding) if (mark + decoded.text).encode(encoding) == original else None
    except UnicodeEncodeError:
        return None


def write_atomically(path: Path, data: bytes) -> None:
    """Readers see the old content or the new, whatever happens. Mode, owner and symlinks stay."""
    target = os.path.realpath(path)
    unfinished = _unfinished_prefix(path) + os.urandom(6).hex() + UNFINISHED_SUFFIX
    try:
        old = os.stat(target) if os.path.lexists(target) else None
        if old and not stat.S_ISREG(old.st_mode):
            raise WorkspaceError(f"{path}: not a regular file")
        if old and not (old.st_mode & 0o222 and os.access(target, os.W_OK)):
            raise WorkspaceError(f"{path}: the file is read-only")
        with open(unfinished, "xb") as file:
            if old:
                if hasattr(os, "chown"):
                    with suppress(OSError):  # Only root may give a file away.
                        os.chown(unfinished, old.st_uid, old.st_gid)
                os.chmod(unfinished, stat.S_IMODE(old.st_mode))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(unfinished, target)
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


def _unfinished_prefix(path: Path) -> str:
    folder, name = os.path.split(os.path.realpath(path))
    return os.path.join(folder, f".{name[:50]}.")
