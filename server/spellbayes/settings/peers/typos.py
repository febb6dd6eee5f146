"""The words, identifiers, patterns, locale and excluded paths of typos, for all files or for one type."""

from collections.abc import Iterator
from pathlib import Path

from spellbayes.settings.globs import Globs
from spellbayes.settings.layers import Layer
from spellbayes.settings.loader import Loader, dig
from spellbayes.settings.names import PYPROJECT, TYPOS, TYPOS_IGNORE
from spellbayes.settings.peers.table import PeerTable
from spellbayes.text.regexes import from_rust

_ALIASES = {"markdown": "md", "python": "py"}


def read(loader: Loader, root: Path) -> Iterator[Layer]:
    settings = _find(loader, root)
    if settings is None:
        return
    files = settings.inner_table("files")
    hidden = [".*"] if files.switch("ignore-hidden") else []
    if excluded := hidden + files.strings("extend-exclude"):
        yield files.exclusion(files.globs(excluded, root))
    for key in ("ignore-files", "ignore-vcs", "ignore-parent"):
        if files.switch(key) is False:
            files.skip(f"{key} = false")
    default, types = settings.inner_table("default"), settings.inner_table("type")
    yield _layer(default, None)
    checked: list[str] = []
    for name in types.values:
        kind = types.inner_table(name)
        globs = [*_type_globs(name), *kind.strings("extend-glob")]
        # A type is made of files: a folder that is named like one of them is not of that type.
        layer = _layer(kind, kind.globs([*globs, "!*/"], root))
        yield layer._replace(excluded_by=str(kind.source)) if kind.switch("check-file") is False else layer
        checked += globs if kind.switch("check-file") else ()
    if default.switch("check-file") is False:
        yield default.exclusion(default.globs(["*", "!*/", *(f"!{glob}" for glob in checked)], root))


def reads_ignore_files(loader: Loader, root: Path, above: bool) -> bool:
    """Whether typos would, here. `above` is the answer for the folder above."""
    if (settings := _find(loader, root)) is None:
        return above
    files = settings.inner_table("files")
    return next((on for on in map(files.switch, ("ignore-dot", "ignore-files")) if on is not None), True)


def read_ignore_file(loader: Loader, root: Path) -> Iterator[Layer]:
    if loader.exists(path := root / TYPOS_IGNORE):
        try:
            yield Layer(Globs.parse(loader.text(path).splitlines(), root), excluded_by=str(path))
        except ValueError as error:
            loader.skip(path, str(error))


def _type_globs(name: str) -> list[str]:
    """Those of a built-in type. One that the table lacks is simply its suffix."""
    table = Path(__file__).with_name("typos_types.txt").read_text("utf-8")
    rows = {kind: globs for kind, *globs in map(str.split, table.splitlines())}
    return rows.get(_ALIASES.get(name, name), [f"*.{name}"])


def _find(loader: Loader, root: Path) -> PeerTable | None:
    for path in filter(loader.exists, (root / name for name in TYPOS)):
        return PeerTable.of(loader, path, loader.table(path))
    if loader.exists(path := root / "Cargo.toml") and "typos" in loader.text(path):
        cargo = loader.table(path)
        if table := dig(cargo, "workspace", "metadata", "typos") or dig(
            cargo, "package", "metadata", "typos"
        ):
            return PeerTable.of(loader, path, table)
    table = loader.pyproject(root, "typos")
    return PeerTable.of(loader, root / PYPROJECT, table) if table else None


def _layer(section: PeerTable, files: Globs | None) -> Layer:
    ignored, forbidden = [], []
    for key, normal in (("extend-words", str.lower), ("extend-identifiers", str)):
        for word, fix in section.inner_table(key).values.items():
            if not isinstance(fix, str):
                section.skip(f"values of {key} that are not strings")
            elif normal(word) == normal(fix):
                ignored += section.entries([normal(word)])
            else:
                forbidden += [
                    (entry, tuple(section.entries([fix]))) for entry in section.entries([normal(word)])
                ]
    names = section.strings("extend-ignore-identifiers-re") + section.strings("extend-ignore-words-re")
    return Layer(
        files,
        file_names=section.switch("check-filename"),
        dialect=section.languages(section.strings("locale")).dialect,
        ignored=ignored,
        forbidden=forbidden,
        ignored_text=section.patterns(section.strings("extend-ignore-re"), from_rust),
        ignored_names=section.patterns(names, from_rust),
    )
