"""The words, identifiers, patterns, locale and excluded paths of typos, for all files or for one type."""

from collections.abc import Iterator
from pathlib import Path

from spellbayes.settings.globs import Globs
from spellbayes.settings.layers import Layer
from spellbayes.settings.loader import Loader, dig
from spellbayes.settings.names import PYPROJECT, TYPOS
from spellbayes.settings.peers.section import Section
from spellbayes.text.regexes import from_rust

# The built-in types whose name is not simply their one suffix.
_TYPES = {
    "c": "*.{c,h}",
    "cpp": "*.{cpp,cc,cxx,hpp,hh,hxx,h}",
    "csharp": "*.cs",
    "html": "*.{html,htm}",
    "js": "*.{js,jsx,mjs,cjs,vue}",
    "jupyter": "*.ipynb",
    "kotlin": "*.{kt,kts}",
    "make": "{Makefile,makefile,*.mk}",
    "markdown": "*.{md,markdown,mdx}",
    "md": "*.{md,markdown,mdx}",
    "perl": "*.{pl,pm}",
    "py": "*.{py,pyi}",
    "python": "*.{py,pyi}",
    "ruby": "*.rb",
    "rust": "*.rs",
    "sh": "*.{sh,bash,zsh}",
    "ts": "*.{ts,tsx,mts,cts}",
    "yaml": "*.{yaml,yml}",
}


def read(loader: Loader, root: Path) -> Iterator[Layer]:
    settings = _find(loader, root)
    if settings is None:
        return
    files = settings.section("files")
    hidden = [".*"] if files.switch("ignore-hidden") else []
    if excluded := hidden + files.strings("extend-exclude"):
        yield Layer(files.globs(excluded), excluded=True)
    for key in ("ignore-files", "ignore-vcs", "ignore-parent"):
        if files.switch(key) is False:
            files.skip(f"{key} = false")
    yield _layer(settings.section("default"), None)
    types = settings.section("type")
    for name in types.values:
        kind = types.section(name)
        yield _layer(kind, kind.globs([_TYPES.get(name, f"*.{name}"), *kind.strings("extend-glob")]))


def _find(loader: Loader, root: Path) -> Section | None:
    for path in filter(loader.exists, (root / name for name in TYPOS)):
        return Section(loader, path, loader.table(path))
    if loader.exists(path := root / "Cargo.toml") and "typos" in loader.text(path):
        cargo = loader.table(path)
        if table := dig(cargo, "workspace", "metadata", "typos") or dig(
            cargo, "package", "metadata", "typos"
        ):
            return Section(loader, path, table)
    table = loader.pyproject(root, "typos")
    return Section(loader, root / PYPROJECT, table) if table else None


def _layer(section: Section, files: Globs | None) -> Layer:
    ignored, forbidden = [], []
    for key, normal in (("extend-words", str.lower), ("extend-identifiers", str)):
        for word, fix in section.section(key).values.items():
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
        excluded=files is not None and section.switch("check-file") is False,
        dialect=section.languages(section.strings("locale")).dialect,
        ignored=ignored,
        forbidden=forbidden,
        ignored_text=section.patterns(section.strings("extend-ignore-re"), from_rust),
        ignored_names=section.patterns(names, from_rust),
    )
