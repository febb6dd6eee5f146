"""Which texts `disabled-languages` turns off. It holds an editor's ids, which only an open text comes with."""

from collections.abc import Mapping, Sequence, Set
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path

from spellbayes.syntax.lookup import file_type_named, file_type_of

_SHEBANG_BYTES = 200


def is_text_off(disabled: Set[str], path: str, language_id: str) -> bool:
    return bool(disabled) and not disabled.isdisjoint((language_id, file_type_of(path, language_id).name))


def is_file_off(disabled: Set[str], file: Path, globs_by_id: Mapping[str, Sequence[str]]) -> bool:
    """For a closed file. Where the editor has not said which id it would give, any name of its type counts."""
    if not disabled:
        return False
    path, name = file.as_posix().lower(), file.name.lower()
    matches = [
        (len(glob), language_id)
        for language_id, globs in globs_by_id.items()
        for glob in globs
        if fnmatchcase(path if "/" in glob else name, glob.lower())
    ]
    if matches:
        return is_text_off(disabled, path, max(matches)[1])
    return file_type_of(path, head=_head(file)) in map(file_type_named, disabled)


def _head(file: Path) -> str:
    with suppress(OSError), file.open("rb") as stream:
        return stream.read(_SHEBANG_BYTES).decode(errors="replace")
    return ""
