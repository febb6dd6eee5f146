"""Results kept between runs. The cache only ever saves time: whatever is wrong with it, we do without."""

import os
import pickle
import time
import zlib
from collections.abc import Container, Hashable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, Generic, TypeVar

from spellbayes import __version__
from spellbayes_lexicon.tables import DATA

_UNUSED_SECONDS = 30 * 24 * 3600
_Value = TypeVar("_Value")


def digest(*parts: str) -> str:
    import hashlib

    return hashlib.blake2b("\0".join(parts).encode(errors="surrogatepass"), digest_size=10).hexdigest()


class Cache:
    """One file for each section, so that a command loads only what it needs."""

    def __init__(self, key: str | None) -> None:
        """With no key, nothing is read or written."""
        self._prefix: Path | None = None
        if key is not None:
            import platformdirs

            self._prefix = (
                platformdirs.user_cache_path("spellbayes", appauthor=False) / "workspaces" / digest(key)
            )

    def load(self, section: str) -> Any:
        if self._prefix:
            with suppress(OSError):
                data = memoryview(self._prefix.with_suffix(f".{section}").read_bytes())
                if len(data) > 4 and data[:4] == _checksum(data[4:]):
                    return pickle.loads(data[4:])
        return None

    def save(self, section: str, value: object) -> None:
        if self._prefix:
            path = self._prefix.with_suffix(f".{section}")
            unfinished = path.with_name(f"{path.name}.{os.getpid()}")
            data = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
            with suppress(OSError):
                # It holds lines of people's files, so it is theirs alone to read.
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                if not path.exists():
                    _remove_unused(path.parent)
                with unfinished.open("wb") as file:
                    file.writelines((_checksum(data), data))
                unfinished.replace(path)


class Memo(Generic[_Value]):
    """A section that keeps one value for each file, for as long as what it was made from stays the same."""

    def __init__(self, cache: Cache, section: str) -> None:
        self._cache = cache
        self._section = section
        self._kept: dict[str, tuple[Hashable, _Value]] = cache.load(section) or {}
        self._changed = False

    def get(self, path: str, source: Hashable) -> _Value | None:
        kept = self._kept.get(path)
        return kept[1] if kept and kept[0] == source else None

    def put(self, path: str, source: Hashable, value: _Value) -> None:
        self._kept[path] = source, value
        self._changed = True

    def save(self, paths: Container[str]) -> None:
        if self._changed:
            self._cache.save(
                self._section, {path: kept for path, kept in self._kept.items() if path in paths}
            )


@cache
def _time_of_code() -> int:
    """Tells two installs of one version apart, and follows an editable one: its newest module or data file."""
    package = os.path.dirname(os.path.dirname(__file__))
    folders = [*(os.path.join(package, layer) for layer in ("workspace", "checker", "syntax")), DATA]
    return max(
        entry.stat().st_mtime_ns for folder in folders for entry in os.scandir(folder) if entry.is_file()
    )


def _checksum(data: bytes | memoryview) -> bytes:
    """What other code wrote fails it too, and is replaced."""
    return zlib.crc32(data, zlib.crc32(f"{__version__} {_time_of_code()}".encode())).to_bytes(4)


def _remove_unused(folder: Path) -> None:
    for entry in os.scandir(folder):
        with suppress(OSError):
            if entry.stat().st_mtime < time.time() - _UNUSED_SECONDS:
                os.unlink(entry)
