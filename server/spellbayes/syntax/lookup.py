"""The way from a file to its type."""

import re

from spellbayes.syntax.filetype import FileType
from spellbayes.syntax.filetypes.code import CODE
from spellbayes.syntax.filetypes.documents import DOCUMENTS, PLAIN

FILE_TYPES = (*CODE, *DOCUMENTS)

_BY_FILE = {key: file_type for file_type in FILE_TYPES for key in file_type.files.split()}
_BY_NAME = {key[1:]: file_type for key, file_type in _BY_FILE.items() if key.startswith(".")} | {
    key: file_type for file_type in FILE_TYPES for key in (file_type.name, *file_type.aliases.split())
}
# Editors give this name to every file that they do not know, so it must read as such a file does.
_BY_NAME["text"] = PLAIN


def file_type_of(path: str, language_id: str = "", head: str = "") -> FileType:
    """`head` is how the text starts. The name comes first, so that an editor and the command line agree."""
    name = path.rpartition("/")[2].lower()
    return (
        _BY_FILE.get(name)
        or _BY_FILE.get("." + name.rpartition(".")[2] if "." in name else "")
        or _BY_FILE.get(name[:1] + name[1:].partition(".")[0])  # Dockerfile.dev, .env.local
        or file_type_named(_interpreter(head))
        or file_type_named(language_id)
        or PLAIN
    )


def file_type_named(name: str) -> FileType | None:
    return _BY_NAME.get(name.lower())


def _interpreter(head: str) -> str:
    shebang = re.match(r"#! ?\S*/(?:env +(?:-\S+ +)*)?([a-zA-Z-]+)", head[:200])
    return shebang[1] if shebang else ""
