"""codespell's ignored words, lines and patterns, and its skipped paths."""

import re
from collections.abc import Iterator
from fnmatch import translate
from pathlib import Path
from typing import NamedTuple

from spellbayes.disk.errors import WorkspaceError, cause
from spellbayes.settings.globs import prefix_of
from spellbayes.settings.layers import Layer
from spellbayes.settings.loader import Loader
from spellbayes.settings.names import CODESPELL, PYPROJECT
from spellbayes.settings.peers.table import PeerTable


class _Skipped(NamedTuple):
    """The files that `skip` lists. codespell tries its wildcards on each name and path, and `*` matches slashes."""

    prefix: str
    wildcards: re.Pattern[str]

    def covers(self, path: str) -> bool:
        path, matches = path.removeprefix(self.prefix), self.wildcards.match
        while path:
            above, _, name = path.rpartition("/")
            # A path starts with ./ when codespell walks, and without it when pre-commit names the file.
            if matches(name) or matches(path) or matches(f"./{path}"):
                return True
            path = above
        return False

    def covers_folder(self, folder: str) -> bool:
        return self.covers(folder)


def read(loader: Loader, root: Path) -> Iterator[Layer]:
    tables = []
    for path in (root / PYPROJECT, root / "setup.cfg", root / CODESPELL):
        with loader.tolerating():
            table = loader.pyproject(root, "codespell") if path.name == PYPROJECT else _ini(loader, path)
            tables.append(PeerTable.of(loader, path, table))
    replaced: set[str] = set()
    for section in reversed(tables):  # A later file's value replaces an earlier one's.
        section.values = {key: value for key, value in section.values.items() if key not in replaced}
        replaced.update(section.values)
        yield from _layers(section, root)


def _ini(loader: Loader, path: Path) -> object:
    if not loader.exists(path) or "[codespell]" not in (text := loader.text(path)):
        return None
    import configparser

    parser = configparser.ConfigParser(interpolation=None, strict=False, allow_no_value=True)
    try:
        parser.read_string(text, path.name)
    except (configparser.Error, AttributeError) as error:  # The latter: a key with no value, then an indent.
        raise WorkspaceError(f"{path}: not valid: {cause(error)[:200]}") from error
    return dict(parser["codespell"]) if parser.has_section("codespell") else None


def _layers(section: PeerTable, root: Path) -> Iterator[Layer]:
    section.skip_keys(("dictionary", "regex"))
    words = section.comma_separated("ignore-words-list") + _lines(section, root, "ignore-words")
    yield Layer(
        ignored=section.entries(words),
        ignored_text=[
            *section.patterns(section.strings("ignore-regex"), "(?m)".__add__),
            *section.patterns(section.strings("ignore-multiline-regex"), "(?s)".__add__),
            *_whole_lines(_lines(section, root, "exclude-file")),
        ],
    )
    if skipped := section.comma_separated("skip"):
        yield section.exclusion(_Skipped(prefix_of(root), _wildcards(skipped)))


def _lines(section: PeerTable, root: Path, key: str) -> list[str]:
    """The lines of the files that `key` names."""
    lines = []
    for name in section.comma_separated(key):
        with section.loader.tolerating(section.source):
            lines += section.loader.text(section.loader.named(root, name)).splitlines()
    return lines


def _whole_lines(lines: list[str]) -> list[str]:
    alternatives = "|".join(re.escape(line.rstrip()) for line in lines if line.strip())
    return [rf"(?m)^(?:{alternatives})(?=[^\S\n]*$)"] if alternatives else []


def _wildcards(skipped: list[str]) -> re.Pattern[str]:
    return re.compile("|".join(translate(re.sub("^/", "./", glob.rstrip("/"))) for glob in skipped))
