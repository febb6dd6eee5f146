"""Results kept between runs. The cache only ever saves time: whatever is wrong with it, we do without."""

import os
import pickle
import time
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from spellbayes import __version__
from spellbayes_lexicon.tables import DATA

_UNUSED_SECONDS = 30 * 24 * 3600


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
                data = memoryview(Path(f"{self._prefix}.{section}").read_bytes())
                if len(data) > 4 and data[:4] == _checksum(data[4:]):
                    return pickle.loads(data[4:])
        return None

    def save(self, section: str, value: object) -> None:
        if self._prefix:
            path = Path(f"{self._prefix}.{section}")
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
