"""Finds a language's dictionary among the user's, and tells whether it is whole."""

import codecs
import os
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

_MAX_BYTES = 128 * 1024 * 1024
_HOMES = {"ca": "es", "el": "gr", "sr": "rs", "sv": "se"}
"""A language's usual region, where there are several and its code is not the language's own."""
_SYSTEM_FOLDERS = {
    "win32": (r"%ProgramFiles%\Hunspell", r"%APPDATA%\hunspell", r"C:\Hunspell"),
    "darwin": ("~/Library/Spelling", "/Library/Spelling", "/opt/homebrew/share/hunspell"),
}
_UNIX_FOLDERS = (
    "~/.local/share/hunspell",
    "/usr/local/share/hunspell",
    "/usr/share/hunspell",
    "/usr/share/myspell",
    "/usr/share/myspell/dicts",
)


class DictionaryError(Exception):
    """A dictionary that cannot be used. The message names the file and the cause."""

    def __init__(self, path: str, cause: str) -> None:
        super().__init__(path, cause)
        self.path = path

    def __str__(self) -> str:
        return ": ".join(self.args)


class Dictionary(NamedTuple):
    """The two files of a Hunspell dictionary: `path` + ".aff" and `path` + ".dic"."""

    tag: str
    """The language as the user named it, such as "de" or "pt-BR"."""
    path: str
    encoding: str = "utf-8"
    stamp: tuple[int, ...] = ()
    """Changes whenever one of the files does."""

    @property
    def language(self) -> str:
        return language_of_tag(self.tag)


def language_of_tag(tag: str) -> str:
    return re.split("[-_]", tag)[0].lower()


def usual_folders() -> list[str]:
    """Those of DICPATH, then the system's."""
    system = _SYSTEM_FOLDERS.get(sys.platform, _UNIX_FOLDERS)
    named = filter(None, os.environ.get("DICPATH", "").split(os.pathsep))
    return [*named, *(os.path.expandvars(os.path.expanduser(folder)) for folder in system)]


def find_dictionary(tag: str, folders: Iterable[str] | None = None) -> Dictionary | None:
    """From the first of the folders that has one. Raises DictionaryError if that one is damaged.

    "de" takes `de`, else `de_DE`, else any other region. "de-CH" takes `de_CH`, `de_CH_frami` or a plain `de`.
    """
    for folder in usual_folders() if folders is None else folders:
        with suppress(OSError, ValueError):
            stems = {name[:-4] for name in os.listdir(folder) if name.endswith(".dic")}
            if matches := sorted((rank, stem) for stem in stems if (rank := _rank(tag, stem))):
                return _verified(tag, os.path.abspath(os.path.join(folder, matches[0][1])))
    return None


def _rank(tag: str, stem: str) -> tuple[int, int] | None:
    """Lower is better. Among equals the shorter name wins, so `sr_RS` comes before `sr_Latn_RS`."""
    wanted, name = (re.split("[-_]", text.lower()) for text in (tag, stem))
    if name[-1] == "med":  # Debian's medical lists are only supplements.
        return None
    if name[: len(wanted)] == wanted:
        is_home = len(wanted) == 1 and name[1:2] == [_HOMES.get(wanted[0], wanted[0])]
        return 0 if name == wanted else 1 if is_home else 2, len(stem)
    return (3, 0) if name == wanted[:1] else None


def _verified(tag: str, path: str) -> Dictionary:
    """Hunspell takes any file in silence, and then knows no words."""
    (affixes, affixes_stamp), (words, words_stamp) = _read(path, ".aff"), _read(path, ".dic")
    declared = re.search(rb"^SET\s+(?:microsoft-)?([\w-]+)", affixes, re.MULTILINE)
    encoding = declared[1].decode() if declared else "ISO8859-1"
    try:
        encoding = codecs.lookup(encoding.removesuffix("-2533")).name
        "a".encode(encoding)
    except LookupError:
        raise DictionaryError(
            f"{path}.aff", f"damaged: it names the unknown encoding {encoding[:40]}"
        ) from None
    if fault := _fault_of_words(words):
        raise DictionaryError(f"{path}.dic", f"damaged: {fault}")
    if fault := _fault_of_affixes(affixes, are_needed=10 * words.count(b"/") > words.count(b"\n")):
        raise DictionaryError(f"{path}.aff", f"damaged: {fault}")
    return Dictionary(tag, path, encoding, (*affixes_stamp, *words_stamp))


def _read(path: str, suffix: str) -> tuple[bytes, tuple[int, int]]:
    path += suffix
    try:
        status = os.stat(path)
        # Its words show in suggestions, so a link must not lead to some other file of the user's.
        if not (os.path.isfile(path) and os.path.realpath(path).endswith(suffix)):
            raise DictionaryError(path, f"neither a regular file nor a link to a {suffix} file")
        if status.st_size > _MAX_BYTES:
            raise DictionaryError(path, f"larger than the limit of {_MAX_BYTES >> 20} MB")
        with open(path, "rb") as file:
            return file.read().removeprefix(codecs.BOM_UTF8), (status.st_size, status.st_mtime_ns)
    except OSError as error:
        raise DictionaryError(path, f"{error.strerror}") from error


def _fault_of_words(words: bytes) -> str:
    promised = re.match(rb"[ \t]*(\d{1,9})\b", words)
    if not promised or not int(promised[1]) or b"\0" in words:
        return "it is not a number of words, followed by those words"
    # The number is only a rough one in many dictionaries.
    found = words.rstrip().count(b"\n")
    if found < int(promised[1]) * (0.5 if words.endswith(b"\n") else 0.97):
        return f"it ends after {found:,} of {int(promised[1]):,} words"
    return ""


def _fault_of_affixes(affixes: bytes, are_needed: bool) -> str:
    if b"\0" in affixes:
        return "it is not text"
    rules = re.findall(rb"^[PS]FX[ \t]+\S+(?:[ \t]+[YN][ \t]+(\d{1,9})\b)?", affixes[-50_000:], re.MULTILINE)
    for behind, promised in enumerate(reversed(rules)):
        if promised:
            return "it ends within a group of rules" if behind < int(promised) else ""
    if are_needed and not re.search(rb"^(?:[PS]FX|COMPOUND)", affixes, re.MULTILINE):
        return "it has none of the rules that the words refer to"
    return ""
