"""Copies a package's tree as a workspace: all of a small one, and a fixed sample of a large one."""

import shutil
from pathlib import Path
from zlib import crc32

from lexicon.build.packages import Package

_MOST_BYTES = 6_000_000
_LARGEST_FILE = 400_000
# Without these, every checker runs on its defaults.
_LEFT_OUT = ("spell", "typos", ".gitignore", "pyproject.toml", "setup.cfg", "debian/")


def copy_sample(package: Package, target: Path) -> None:
    """The choice depends on the names and sizes of the files alone, so that labels stay true."""
    (source,) = package.unpacked().iterdir()
    paths = [path.relative_to(source).as_posix() for path in source.rglob("*") if path.is_file()]
    room = _MOST_BYTES
    for path in sorted(paths, key=lambda path: (crc32(path.encode(errors="replace")), path)):
        data = (source / path).read_bytes()
        if (
            len(data) <= min(room, _LARGEST_FILE)
            and b"\0" not in data
            and not any(map(path.__contains__, _LEFT_OUT))
        ):
            (target / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source / path, target / path)
            room -= len(data)
