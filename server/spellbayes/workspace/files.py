"""Listing, reading and replacing people's files."""

import codecs
import os
import stat
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from spellbayes.workspace.errors import WorkspaceError, cause
from spellbayes.workspace.globs import Globs
from spellbayes.workspace.names import UNFINISHED_SUFFIX, is_never_checked

MAX_FILE_BYTES = 32 * 1024 * 1024
MAX_FILES = 500_000

_NOT_THE_PROJECTS = frozenset(
    {".git", ".hg", ".svn", ".jj", ".bzr", "node_modules", "bower_components", "__pycache__", ".tox", ".nox"}
    | {".mypy_cache", ".pytest_cache", ".ruff_cache", ".hypothesis", ".ipynb_checkpoints", ".eggs", ".gradle"}
)
# What marks a virtual environment, a conda environment and a cache, whatever their folder is called.
_MARKS_OF_TOOLS = frozenset({"pyvenv.cfg", "conda-meta", "CACHEDIR.TAG"})
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030", "cp1252"]


class Decoded(NamedTuple):
    text: str
    """Without a byte order mark, and with its line ends as they are."""
    encoding: str


class _IgnoreFile(NamedTuple):
    globs: Globs
    above: str
    """The way from its folder down to the walked one, if it lies above that."""
    below: int
    """The length of the way from the walked folder down to its own, if it lies below."""


def walk(folder: Path) -> tuple[list[str], list[str]]:
    """The sorted relative paths of the regular files to consider, and a message for each failure."""
    files: list[str] = []
    errors: list[str] = []
    top = os.path.join(folder, "")
    pending = [("", _inherited_ignore_files(folder, errors))]
    while pending:
        prefix, ignore_files = pending.pop()
        try:
            with os.scandir(top + prefix) as scan:
                entries = {entry.name: entry for entry in scan}
        except OSError as error:
            errors.append(f"{folder / prefix}: {cause(error)}")
            continue
        if prefix and not _MARKS_OF_TOOLS.isdisjoint(entries):
            continue
        if ".git" in entries:  # A repository of its own, to which outer rules do not apply.
            ignore_files = _ignore_file(f"{top}{prefix}.git/info/exclude", "", len(prefix), errors)
        if ".gitignore" in entries:
            ignore_files = _ignore_file(f"{top}{prefix}.gitignore", "", len(prefix), errors) + ignore_files
        for name, entry in entries.items():
            path = prefix + name
            if name in _NOT_THE_PROJECTS:
                continue
            if entry.is_file(follow_symlinks=False):
                if not is_never_checked(name) and not _is_ignored(ignore_files, path, name, False):
                    files.append(path)
            elif entry.is_dir(follow_symlinks=False) and not _is_ignored(ignore_files, path, name, True):
                pending.append((path + "/", ignore_files))
        if len(files) > MAX_FILES:
            raise WorkspaceError(f"{folder}: more than {MAX_FILES:,} files; list some in .gitignore")
    return sorted(files), sorted(errors)


def _inherited_ignore_files(folder: Path, errors: list[str]) -> list[_IgnoreFile]:
    """Those of the folders above, nearest first, up to the repository's root and short of the home folder."""
    found: list[_IgnoreFile] = []
    home = Path(os.path.expanduser("~"))
    folder, way = Path(os.path.abspath(folder)), ""
    while not os.path.lexists(folder / ".git"):
        if folder.parent in (folder, home):
            return found
        folder, way = folder.parent, f"{folder.name}/{way}"
        found += _ignore_file(str(folder / ".gitignore"), way, 0, errors)
    return found + _ignore_file(str(folder / ".git/info/exclude"), way, 0, errors) if way else found


def _ignore_file(path: str, above: str, below: int, errors: list[str]) -> list[_IgnoreFile]:
    if os.path.isfile(path):
        try:
            return [_IgnoreFile(Globs(read_text(path).splitlines()), above, below)]
        except WorkspaceError as error:
            errors.append(str(error))
        except ValueError as error:
            errors.append(f"{path}: {error}")
    return []


def _is_ignored(ignore_files: list[_IgnoreFile], path: str, name: str, is_folder: bool) -> bool:
    for globs, above, below in ignore_files:
        verdict = globs.decide(above + path[below:], name, is_folder)
        if verdict is not None:
            return verdict
    return False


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
    decoded = decode(read_bytes(path, limit))
    if decoded is None:
        raise WorkspaceError(f"{path}: not a text file")
    return decoded.text.replace("\r\n", "\n").replace("\r", "\n")


def decode(data: bytes) -> Decoded | None:
    """None for binary data, which includes any with a NUL character. An undecodable byte becomes U+FFFD."""
    if data.isascii() and b"\0" not in data:
        return Decoded(data.decode(), "utf-8")
    import chardet

    encoding = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, no_match_encoding="utf-8"
    )["encoding"]
    if encoding is None or "\0" in (text := data.decode(encoding, "replace")):
        return None
    return Decoded(text, codecs.lookup(encoding).name)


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
