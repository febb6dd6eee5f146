"""The parts of replacing a file that differ between operating systems."""

import os
import stat
import sys
from contextlib import suppress
from typing import BinaryIO

_SIGNATURES = {"security.ima", "security.evm"}  # The kernel derives these from the content.
_MACOS_ACL_AND_ATTRIBUTES = 1 | 4  # COPYFILE_ACL | COPYFILE_XATTR


def copy_attributes(source: str, target: str) -> None:
    """The owner, the mode, and the extended attributes with their access lists. Raises OSError if any is lost."""
    old = os.stat(source)
    if sys.platform != "win32":
        for owner in (old.st_uid, -1):  # Only root may give a file away, but the group can still be kept.
            with suppress(OSError):
                os.chown(target, owner, old.st_gid)
                break
    os.chmod(target, stat.S_IMODE(old.st_mode))
    if sys.platform == "linux":
        wanted, inherited = _extended(source), _extended(target)
        try:
            for name in inherited.keys() - wanted.keys():
                os.removexattr(target, name)
            for name, value in wanted.items() - inherited.items():
                os.setxattr(target, name, value)
        except OSError as error:
            raise OSError(error.errno, f"its attribute {name} cannot be kept") from error
    elif sys.platform == "darwin":
        import ctypes

        copy = ctypes.CDLL(None, use_errno=True).copyfile
        if copy(os.fsencode(source), os.fsencode(target), None, _MACOS_ACL_AND_ATTRIBUTES) < 0:
            raise OSError(ctypes.get_errno(), "its attributes cannot be kept")


def is_open_for_writing(file: BinaryIO) -> bool:
    """Such a writer would go on into the old file once it is replaced. Windows refuses that by itself."""
    if sys.platform == "linux":
        import fcntl
        import signal

        try:
            # A lease is refused if there is a writer. Whoever opens the file meanwhile sends a harmless signal.
            fcntl.fcntl(file, fcntl.F_SETSIG, signal.SIGURG)
            fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_RDLCK)
            fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_UNLCK)
        except BlockingIOError:  # Network file systems refuse for other reasons too.
            return os.path.realpath(file.name) in _files_being_written()
        except OSError:
            pass
    return False


if sys.platform == "linux":

    def _extended(path: str) -> dict[str, bytes]:
        try:
            names = os.listxattr(path)
        except OSError:  # The file system has none.
            return {}
        return {name: os.getxattr(path, name) for name in names if name not in _SIGNATURES}

    def _files_being_written() -> set[str]:
        import psutil

        opened = (process.info["open_files"] or () for process in psutil.process_iter(["open_files"]))
        return {file.path for files in opened for file in files if file.mode != "r"}
