"""Other spell checkers' settings and word lists, read-only. Each tool has one reader, which yields layers."""

from collections.abc import Iterable

from spellbayes.settings.layers import Layer
from spellbayes.settings.loader import Loader
from spellbayes.settings.peers import codespell, cspell, hunspell, typos, vim


def layers(loader: Loader, spellfiles: Iterable[str], cspell_in_editor: object) -> list[Layer]:
    """The user's own lists first, then the workspace's. What cannot be read becomes a notice."""
    readers = [
        vim.read(loader, spellfiles),
        hunspell.read(loader),
        cspell.read_editor(loader, cspell_in_editor),
    ]
    if root := loader.root:
        readers += [
            read(loader, root) for read in (cspell.read_vscode, codespell.read, typos.read, cspell.read)
        ]
    found: list[Layer] = []
    for reader in readers:
        with loader.tolerating():
            found.extend(reader)
    return found
