"""Downloads and unpacks the pinned packages that the data is derived from."""

import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

import platformdirs

DATA = Path(__file__).parent.parent / "spellbayes_lexicon" / "data"
DOWNLOADS = platformdirs.user_cache_path("spellbayes-build")


@dataclass(frozen=True)
class Package:
    """One version of a published package. "debian-source" is a project's whole tree, as its authors released it."""

    registry: Literal["debian", "debian-source", "npm", "pypi"]
    name: str
    version: str
    licence: str

    def unpacked(self) -> Path:
        """The folder that holds the package's files, downloaded on first use."""
        target = DOWNLOADS / f"{self.registry}-{self.name}-{self.version}".replace("/", "-")
        if not target.exists():
            DOWNLOADS.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=DOWNLOADS) as staging:
                subprocess.run(self._download_command(), cwd=staging, check=True, stdout=subprocess.DEVNULL)
                (archive,) = filter(self._is_archive, Path(staging).iterdir())
                files = Path(staging, "files")
                if self.registry == "debian":
                    subprocess.run(["dpkg", "-x", archive, files], check=True)
                else:
                    shutil.unpack_archive(archive, files, "zip" if archive.suffix == ".whl" else None)
                files.rename(target)
        return target

    def _is_archive(self, path: Path) -> bool:
        return self.registry != "debian-source" or path.stem.endswith(".orig.tar")

    def _download_command(self) -> list[str]:
        pip = [sys.executable, "-m", "pip"]
        pinned = f"{self.name}={self.version}"
        if self.registry == "debian-source":
            return ["apt-get", *_source_lists(), "source", "-qq", "--download-only", "--only-source", pinned]
        return {
            "debian": ["apt-get", "download", "-qq", pinned],
            "npm": ["npm", "pack", "--silent", f"{self.name}@{self.version}"],
            "pypi": [*pip, "download", "-q", "--no-deps", f"{self.name}=={self.version}"],
        }[self.registry]


@cache
def _source_lists() -> list[str]:
    """Options that give apt the source packages of the system's Debian mirrors, without changing the system."""
    state = DOWNLOADS / "apt"
    (state / "lists" / "partial").mkdir(parents=True, exist_ok=True)
    mirrors = Path("/etc/apt/sources.list.d/debian.sources").read_text(encoding="utf-8")
    (state / "debian.sources").write_text(
        mirrors.replace("Types: deb\n", "Types: deb-src\n"), encoding="utf-8"
    )
    places = {
        "Etc::SourceList": "/dev/null",
        "Etc::SourceParts": state,
        "State::Lists": state / "lists",
        "Cache": state,
    }
    options = [f"--option=Dir::{name}={place}" for name, place in places.items()]
    subprocess.run(["apt-get", *options, "update", "-qq"], check=True)
    return options
