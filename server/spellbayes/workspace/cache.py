"""Results kept between runs. The cache only ever saves time: whatever is wrong with it, we do without."""

import os
import pickle
import sys
import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple, Self

import platformdirs

import spellbayes
import spellbayes_lexicon
from spellbayes.detectors.policy import Policy
from spellbayes.disk.errors import WorkspaceError
from spellbayes.disk.writing import write_atomically

_UNUSED_SECONDS = 30 * 24 * 3600


def digest(*parts: str) -> str:
    import hashlib

    return hashlib.blake2b("\0".join(parts).encode(errors="surrogatepass"), digest_size=10).hexdigest()


@lru_cache(maxsize=256)
def policy_digest(policy: Policy) -> str:
    return digest(*(repr(sorted(part) if isinstance(part, frozenset) else part) for part in policy))


class Cache(NamedTuple):
    """One project's cache. It has one file for each section, so that a command loads only what it needs."""

    prefix: Path | None = None
    """Without one, nothing is read or written."""

    @classmethod
    def of(cls, key: str) -> Self:
        return cls(platformdirs.user_cache_path("spellbayes", appauthor=False) / "workspaces" / digest(key))

    def load(self, section: str) -> Any:
        if self.prefix:
            with suppress(OSError):
                data = memoryview(Path(f"{self.prefix}.{section}").read_bytes())
                if len(data) > 4 and data[:4] == _checksum(data[4:]):
                    return pickle.loads(data[4:])
        return None

    def save(self, section: str, value: object) -> None:
        if self.prefix:
            path = Path(f"{self.prefix}.{section}")
            data = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
            with suppress(OSError, WorkspaceError):
                # It holds lines of people's files, so it is theirs alone to read.
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                if not path.exists():
                    _remove_unused(path.parent)
                write_atomically(path, _checksum(data) + data, is_durable=False)

    def remove(self, section: str) -> None:
        if self.prefix:
            with suppress(OSError):
                os.unlink(f"{self.prefix}.{section}")


def _checksum(data: bytes | memoryview) -> bytes:
    """What another installation wrote fails it too, and is replaced."""
    return zlib.crc32(data, _installation()).to_bytes(4)


@cache
def _installation() -> int:
    """Changes with Python, with any of our modules, queries and data files, and when a library is installed."""
    folders = [*spellbayes.__path__, *spellbayes_lexicon.__path__]
    ours = sorted(state for folder in folders for state in _file_states(folder))
    libraries = [
        os.stat(folder).st_mtime_ns
        for folder in sys.path
        if folder.endswith("-packages") and os.path.isdir(folder)
    ]
    return zlib.crc32(repr((sys.version, ours, libraries)).encode())


def _file_states(folder: str) -> Iterator[tuple[str, int, int]]:
    for entry in os.scandir(folder):
        if not entry.is_dir():
            status = entry.stat(follow_symlinks=False)
            yield entry.path, status.st_size, status.st_mtime_ns
        elif entry.name != "__pycache__":
            yield from _file_states(entry.path)


def _remove_unused(folder: Path) -> None:
    for entry in os.scandir(folder):
        with suppress(OSError):
            if entry.stat().st_mtime < time.time() - _UNUSED_SECONDS:
                os.unlink(entry)
