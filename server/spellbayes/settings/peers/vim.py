"""Words added in Vim or Neovim: `word`, or `word/` and flags, of which `!` means wrong and `?` rare."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from spellbayes.disk.reading import read_text
from spellbayes.settings.layers import Layer
from spellbayes.settings.loader import Loader
from spellbayes.settings.wordlists import entry_of, well_formed


def read(loader: Loader, spellfiles: Iterable[str]) -> Iterator[Layer]:
    """The lists in the usual places, and those that the editor names."""
    for path in filter(loader.exists, _usual_lists()):
        with loader.tolerating():
            yield _parse(loader, path, read_text(path))
    for name in spellfiles:
        path = loader.named(loader.folder or Path(), os.path.expanduser(name.replace("\0", "")))
        if loader.exists(path):
            with loader.tolerating():
                # A workspace can have a say in the editor's settings: outside it, only word lists are read.
                is_list = os.path.realpath(path).endswith(".add")
                yield _parse(loader, path, read_text(path) if is_list else loader.text(path))


def _usual_lists() -> list[Path]:
    home = os.path.expanduser("~")
    if local := os.environ.get("LOCALAPPDATA"):
        folders = [f"{local}/nvim", f"{local}/nvim-data/site", f"{home}/vimfiles"]
    else:
        config = os.environ.get("XDG_CONFIG_HOME") or f"{home}/.config"
        data = os.environ.get("XDG_DATA_HOME") or f"{home}/.local/share"
        folders = [f"{config}/nvim", f"{data}/nvim/site", f"{config}/vim", f"{home}/.vim"]
    return [Path(folder, "spell/en.utf-8.add") for folder in folders]


def _parse(loader: Loader, path: Path, text: str) -> Layer:
    # A word that was added and later marked wrong has two lines, and the last one counts.
    entries = well_formed(map(entry_of, text.splitlines()), path, loader.notices)
    flags = {word: flags for word, _, flags in (entry.partition("/") for entry in entries) if word}
    return Layer(
        words=[word for word in flags if "!" not in flags[word] and "?" not in flags[word]],
        ignored=[word for word in flags if "!" not in flags[word] and "?" in flags[word]],
        forbidden=[(word, ()) for word in flags if "!" in flags[word]],
    )
