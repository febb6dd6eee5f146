"""Our word lists: one word or phrase a line, and `#` comments. Adding to one only ever appends lines."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import platformdirs

from spellbayes.disk.errors import WorkspaceError, cause
from spellbayes.disk.reading import decode, is_inside, read_bytes, read_text
from spellbayes.disk.writing import encode_like, remove_unfinished, write_atomically
from spellbayes_lexicon.words import fold

MAX_ENTRY_LENGTH = 200
_LOCK_SECONDS = 20


def user_list() -> Path:
    return platformdirs.user_config_path("spellbayes", appauthor=False) / "words.txt"


def is_entry(entry: str) -> bool:
    """Whether this can be a word or phrase, rather than the debris of a damaged file."""
    return (
        0 < len(entry) <= MAX_ENTRY_LENGTH
        and "\ufffd" not in entry
        and (entry.isprintable() or not re.search("[\0-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]", entry))
    )


def entry_of(line: str) -> str:
    """A line without its comment and spare spaces. The `#` of `C#` starts no comment."""
    entry = " ".join(line.replace("\ufeff", "").split())
    return "" if entry.startswith("#") else entry.partition(" #")[0]


def well_formed(entries: Iterable[str], path: Path, notices: list[str]) -> list[str]:
    """The usable ones of a file's entries, given one for each line. The rest are named in one notice."""
    words: list[str] = []
    malformed: list[int] = []
    for number, entry in enumerate(entries, 1):
        if is_entry(entry):
            words.append(entry)
        elif entry:
            malformed.append(number)
    if malformed:
        more = f", as were {len(malformed) - 1:,} more" if len(malformed) > 1 else ""
        notices.append(f"{path}: line {malformed[0]} is not a word or phrase and was skipped{more}")
    return words


def read_words(path: Path, notices: list[str] | None = None) -> list[str]:
    """The entries in their order; none if the list does not exist. An unreadable list is a WorkspaceError."""
    text = read_text(path) if os.path.exists(path) else ""
    return well_formed(map(entry_of, text.splitlines()), path, [] if notices is None else notices)


def addition(text: str, words: Iterable[str]) -> str:
    """What to append to a list that holds `text`, so that it covers `words`. Refuses as `add_words` does."""
    new = _uncovered(text, words)
    if not new:
        return ""
    first_end = re.search(r"\r\n|\r|\n", text)
    end = first_end[0] if first_end else "\n"
    unended = bool(text) and not text.endswith(("\r", "\n"))
    return end * unended + end.join(new) + end


def add_words(path: Path, words: Iterable[str], inside: Path | None = None) -> list[str]:
    """Appends the words that the list does not cover yet, and returns them. It adds all of them or none.

    With `inside`, the list must lie in that folder, wherever symlinks lead.
    """
    if inside is not None and not is_inside(path, inside):
        raise WorkspaceError(f"{path}: links to a file outside the workspace, so nothing was added")
    with _lock(path):
        exists = os.path.exists(path)
        original = read_bytes(path) if exists else b""
        decoded = decode(original, is_list=True)
        if decoded is None:
            raise WorkspaceError(f"{path}: not a text file, so nothing was added")
        try:
            new = _uncovered(decoded.text, words)
        except WorkspaceError as error:
            raise WorkspaceError(f"{path}: {error}") from None
        if not new:
            return []
        text = decoded.text + addition(decoded.text, new)
        data = encode_like(original, decoded, text)
        reread = decode(data, is_list=True) if data else None
        if data is None or reread is None or reread.text != text:
            raise WorkspaceError(f"{path}: cannot add to it safely in {decoded.encoding}; save it as UTF-8")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise WorkspaceError(f"{path}: cannot make its folder: {cause(error)}") from error
        remove_unfinished(path)
        write_atomically(path, data, original if exists else None)
    return new


def _uncovered(text: str, words: Iterable[str]) -> list[str]:
    covered = {fold(entry_of(line)) for line in text.splitlines()}  # An entry covers every casing.
    new = []
    for word in words:
        if word.splitlines() not in ([word], []):
            raise WorkspaceError(f"cannot add {word[:60]!r}: it holds a line break")
        entry = " ".join(word.split())
        if not is_entry(entry) or entry_of(entry) != entry:
            raise WorkspaceError(f"cannot add {word[:60]!r}: it would not read back as a word or phrase")
        if fold(entry) not in covered:
            covered.add(fold(entry))
            new.append(entry)
    return new


@contextmanager
def _lock(path: Path) -> Iterator[None]:
    """One lock for all of a user's lists, kept out of the workspace.

    It is taken in both the cache and the temporary folder: two editors may disagree on where one of them
    is, and either may be unwritable.
    """
    import tempfile
    import zlib

    from filelock import FileLock, Timeout

    name = f"spellbayes-{zlib.crc32(os.fsencode(os.path.expanduser('~'))):08x}.lock"
    folders = [platformdirs.user_cache_dir("spellbayes", appauthor=False)]
    with suppress(OSError):
        folders.append(tempfile.gettempdir())
    with ExitStack() as held:
        failures = []
        for folder in folders:
            try:
                held.enter_context(FileLock(os.path.join(folder, name), timeout=_LOCK_SECONDS))
            except Timeout as error:
                raise WorkspaceError(
                    f"{path}: another process has held {error.lock_file} too long"
                ) from error
            except OSError as error:
                failures.append(f"{folder}: {cause(error)}")
        if len(failures) == len(folders):
            raise WorkspaceError(f"{path}: cannot lock it: {'; '.join(failures)}")
        yield
