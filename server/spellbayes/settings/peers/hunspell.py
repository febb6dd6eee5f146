"""A user's personal Hunspell lists: `word`, `word/model`, or `*word` for a wrong one."""

import os
from collections.abc import Iterator
from pathlib import Path

from spellbayes.disk.reading import read_text
from spellbayes.settings.layers import Layer
from spellbayes.settings.loader import Loader
from spellbayes.settings.wordlists import entry_of, well_formed


def read(loader: Loader) -> Iterator[Layer]:
    names = [os.path.expanduser(f"~/.hunspell_{dictionary}") for dictionary in ("default", "en_US", "en_GB")]
    paths = map(Path, filter(None, [*names, os.environ.get("WORDLIST")]))
    for path in filter(loader.exists, paths):
        with loader.tolerating():
            entries = well_formed(map(entry_of, read_text(path).splitlines()), path, loader.notices)
            words = [word for entry in entries if (word := entry.partition("/")[0]).strip("*")]
            yield Layer(
                words=[word for word in words if word[0] != "*"],
                forbidden=[(word[1:], ()) for word in words if word[0] == "*"],
            )
