"""Other spell checkers' settings and word lists, read-only. Each tool has one reader, which yields layers."""

from collections.abc import Iterable

from spellbayes.settings.layers import Layer
from spellbayes.settings.loader import Loader
from spellbayes.settings.peers import codespell, cspell, hunspell, typos, vim


def of_user(loader: Loader, spellfiles: Iterable[str], cspell_in_editor: object) -> list[Layer]:
    readers = (
        vim.read(loader, spellfiles),
        hunspell.read(loader),
        cspell.read_editor(loader, cspell_in_editor),
    )
    return [layer for reader in readers for layer in _tolerantly(loader, reader)]


def of_folder(loader: Loader, follows_typos: bool) -> tuple[list[Layer], bool]:
    """The layers of the loader's folder, and whether typos' `.ignore` files count from there down."""
    if not (folder := loader.folder):
        return [], False
    with loader.tolerating():
        follows_typos = typos.reads_ignore_files(loader, folder, follows_typos)
    readers = [cspell.read_vscode, codespell.read, typos.read, cspell.read]
    readers += [typos.read_ignore_file] * follows_typos
    return [layer for read in readers for layer in _tolerantly(loader, read(loader, folder))], follows_typos


def _tolerantly(loader: Loader, reader: Iterable[Layer]) -> list[Layer]:
    """What cannot be read becomes a notice."""
    layers: list[Layer] = []
    with loader.tolerating():
        layers.extend(reader)
    return layers
