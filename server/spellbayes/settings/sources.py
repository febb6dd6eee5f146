"""Remembers which files and folders the settings were read from, in order to tell when they are out of date."""

import os
import time
from collections.abc import Iterator
from pathlib import Path

from spellbayes.settings.names import FOLDERS_OF_SETTINGS, NAMES_OF_SETTINGS

_WATCHED_NAMES = NAMES_OF_SETTINGS | FOLDERS_OF_SETTINGS
_COARSEST_CLOCK_NS = 2_000_000_000  # FAT's


class Sources:
    """Every file whose creation, change or removal would change the settings. Each is noted before it is read.

    A folder without settings is noted as a whole, which saves looking for each of seventy names in it.
    """

    def __init__(self) -> None:
        self._files: dict[Path, object] = {}
        self._folders: dict[Path, tuple[object, frozenset[str]]] = {}

    def __iter__(self) -> Iterator[Path]:
        return iter(self._files)

    def exists(self, path: Path) -> bool:
        state = _state(path)
        self._files.setdefault(path, state)
        return state is not None

    def names_in(self, folder: Path) -> frozenset[str]:
        """Those of its entries that could be or hold settings."""
        if folder not in self._folders:
            self._folders[folder] = _listing(folder)
        return self._folders[folder][1]

    def have_changed(self) -> bool:
        if any(_state(path) != state for path, state in self._files.items()):
            return True
        for folder, (state, names) in self._folders.items():
            if state is None or _state(folder) != state:
                if (listing := _listing(folder))[1] != names:
                    return True
                self._folders[folder] = listing
        return False


def _state(path: Path) -> tuple[int, ...] | None:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ino, status.st_size, status.st_ctime_ns


def _listing(folder: Path) -> tuple[object, frozenset[str]]:
    """A folder's state, and its watched names. The state is None while it could still change unseen."""
    state = _state(folder)
    try:
        names = _WATCHED_NAMES.intersection(os.listdir(folder))
    except (OSError, ValueError):
        names = frozenset()
    return state if state and time.time_ns() - state[0] > _COARSEST_CLOCK_NS else None, names
