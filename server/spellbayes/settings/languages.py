"""Finds the Hunspell dictionary of each language that the settings list."""

import os
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path

from spellbayes.settings.layers import Layer
from spellbayes.settings.loader import Loader
from spellbayes_lexicon.hunspell.files import (
    Dictionary,
    DictionaryError,
    find_dictionary,
    language_of_tag,
    usual_folders,
)

_EXTRA_MODULES = ("hunspell", "wordfreq")
# Debian's package is hunspell-<language>, but for these.
_DEBIAN_PACKAGES = {
    "de": "hunspell-de-de-frami",
    "de-at": "hunspell-de-at-frami",
    "de-ch": "hunspell-de-ch-frami",
    "pt": "hunspell-pt-pt",
    "pt-br": "hunspell-pt-br",
    "nb": "hunspell-no",
    "nn": "hunspell-no",
    "eo": "myspell-eo",
    "et": "myspell-et",
}


class MissingExtra(str):
    """The one among a workspace's errors that installing the extra `languages` would mend, wholly or in part."""


def has_extra() -> bool:
    return all(map(find_spec, _EXTRA_MODULES))


def with_dictionaries(layers: Sequence[Layer], loader: Loader) -> list[Layer]:
    """The layers, lowest first, with a dictionary for each of their languages. All that is lacking is one error."""
    if not any(layer.other_languages for layer in layers):
        return list(layers)
    search = _DictionarySearch(loader, list(_folders(layers)))
    resolved, is_overruled = [], False
    for layer in reversed(layers):
        if layer.other_languages and not is_overruled:
            found = (search.dictionary(tag, layer.peer) for tag in layer.other_languages)
            layer = layer._replace(dictionaries=tuple(filter(None, found)), other_languages=())
        is_overruled |= layer.dictionaries is not None and layer.files is None
        resolved.append(layer)
    search.report()
    return resolved[::-1]


def _folders(layers: Sequence[Layer]) -> Iterator[str]:
    for layer in reversed(layers):
        yield from filter(os.path.isabs, layer.dictionary_folders)
    yield from usual_folders()


class _DictionarySearch:
    """Looks for dictionaries, and keeps a list of what it could not find."""

    def __init__(self, loader: Loader, folders: Sequence[str]) -> None:
        self._loader = loader
        self._folders = folders
        self._missing: dict[str, None] = {}
        self._need_extra: dict[str, None] = {}

    def dictionary(self, tag: str, peer: Path | str | None) -> Dictionary | None:
        """What another tool's settings ask for is never an error."""
        loader = self._loader
        try:
            found = find_dictionary(tag, [folder for folder in self._folders if loader.exists(Path(folder))])
        except DictionaryError as error:
            loader.exists(Path(error.path))
            if peer:
                loader.skip(peer, f"language {tag}, since {error}")
            else:
                loader.errors.append(f"{error}; install this dictionary again")
            return None
        if found and has_extra():
            for suffix in (".aff", ".dic"):
                loader.exists(Path(found.path + suffix))
            return found
        if peer:
            loader.skip(peer, f"language {tag}" + ", without the extra `languages`" * bool(found))
        else:
            self._missing |= {} if found else {tag: None}
            self._need_extra |= {} if has_extra() else {tag: None}
        return None

    def report(self) -> None:
        needs = []
        if self._need_extra:
            needs.append('the extra `languages` (pip install "spellbayes[languages]")')
        if self._missing:
            packages = " ".join(dict.fromkeys(map(_debian_package, self._missing)))
            needs.append(
                f"a Hunspell dictionary for {', '.join(self._missing)} (apt install {packages}, or put its .aff "
                "and .dic files in a folder that DICPATH or dictionary-folders names)"
            )
        if needs:
            message = f"language: checking {', '.join(self._need_extra | self._missing)} needs {' and '.join(needs)}"
            self._loader.errors.append(MissingExtra(message) if self._need_extra else message)


def _debian_package(tag: str) -> str:
    language = language_of_tag(tag)
    usual = _DEBIAN_PACKAGES.get(language, f"hunspell-{language}")
    return _DEBIAN_PACKAGES.get(tag.lower().replace("_", "-"), usual)
