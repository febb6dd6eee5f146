"""Finds the file that an import names in an installed npm package, as Node would, but by reading alone."""

import re
from collections.abc import Iterator
from pathlib import Path

from spellbayes.settings.loader import Loader, dig


def resolve_package(loader: Loader, name: str, folder: Path) -> Iterator[Path]:
    """Where `package`, `@scope/package` or a file of one could be, best first."""
    if not (parts := re.fullmatch(r"((?:@[\w.-]+/)?\w[\w.-]*)(?:/(.+))?", name)):
        return
    for above in (folder, *folder.parents):
        if not (loader.boundary and above.is_relative_to(loader.boundary)):
            return
        if loader.exists(package := above / "node_modules" / parts[1]):
            for path in _files(loader, package / "package.json", parts[2]):
                yield loader.named(package, path)


def _files(loader: Loader, manifest: Path, subpath: str | None) -> Iterator[str]:
    table: dict[str, object] = {}
    if loader.exists(manifest):
        with loader.tolerating():
            table = loader.table(manifest)
    exports = table.get("exports")
    target = dig(exports, f"./{subpath}") if subpath else dig(exports, ".") or exports
    while isinstance(target, dict):
        target = next((target[key] for key in ("require", "import", "default") if key in target), None)
    fallbacks = [subpath, f"{subpath}.json"] if subpath else [table.get("main"), "cspell-ext.json"]
    return (path for path in (target, *fallbacks) if isinstance(path, str))
