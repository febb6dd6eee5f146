"""Downloads and unpacks the pinned packages that the data is derived from."""

import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import platformdirs

DATA = Path(__file__).parent.parent / "spellbayes_lexicon" / "data"
DOWNLOADS = platformdirs.user_cache_path("spellbayes-build")


@dataclass(frozen=True)
class Package:
    registry: Literal["debian", "npm", "pypi"]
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
                (archive,) = Path(staging).iterdir()
                files = Path(staging, "files")
                if self.registry == "debian":
                    subprocess.run(["dpkg", "-x", archive, files], check=True)
                else:
                    shutil.unpack_archive(archive, files, "zip" if archive.suffix == ".whl" else None)
                files.rename(target)
        return target

    def _download_command(self) -> list[str]:
        pip = [sys.executable, "-m", "pip"]
        return {
            "debian": ["apt-get", "download", "-qq", f"{self.name}={self.version}"],
            "npm": ["npm", "pack", "--silent", f"{self.name}@{self.version}"],
            "pypi": [*pip, "download", "-q", "--no-deps", f"{self.name}=={self.version}"],
        }[self.registry]
