"""The way from a file to its type."""

import re
from collections import defaultdict
from functools import cache

from spellbayes.syntax.filetype import FileType
from spellbayes.syntax.filetypes.documents import DOCUMENTS, PLAIN
from spellbayes.syntax.filetypes.parsed import PARSED
from spellbayes.syntax.filetypes.unparsed import C_LIKE, LEXED, UNLISTED, UNPARSED

FILE_TYPES = (*PARSED, *UNPARSED, *DOCUMENTS)

_BY_FILE = {key: file_type for file_type in FILE_TYPES for key in file_type.files.split()}
_BY_NAME = {key[1:]: file_type for key, file_type in _BY_FILE.items() if key.startswith(".")} | {
    key: file_type for file_type in FILE_TYPES for key in (file_type.name, *file_type.aliases.split())
}
# Editors give this name to every file that they do not know, so it must read as such a file does.
_BY_NAME["text"] = PLAIN
_SIGNS = [(files.split(), sign, file_type) for file_type in FILE_TYPES for files, sign in file_type.signs]
_BY_PATH = [file_type for file_type in FILE_TYPES if file_type.paths]
# These are added to the name of a file that is to be filled in, included or copied.
_WRAPPERS = (".in", ".inc", ".dist", ".example", ".sample", ".template")
# What follows the dot in these names is a topic, as in README.cygwin.
_NOTES = (
    "readme",
    "license",
    "licence",
    "copying",
    "install",
    "notes",
    "changelog",
    "changes",
    "news",
    "todo",
)
_SENTENCE = r"(?m)^[A-Za-z]++(?: [a-z]++){4}"
_TEST_DATA = r"(?i)(?:^|/)_*(?:tests?|specs?|testdata|test-data|fixtures?)_*/"
_STATEMENT = r"""(?mx)^[ \t]*+(?: // | /\* | ;; | %%\  | \([a-z][\w-]*+\ .*\)\) | \(def | (?:import|\#include)[ ]
    | [\w.$-]++\ *+:?=(?!=) | .*(?:[{}]|[)\]"]\w*+;)\r?$ )"""
# These lexers are for prose, sessions and logs, or know neither comments nor strings.
_NOT_CODE = ("special", "markup", "textfmts", "console", "diff", "email", "mime", "hexdump", "templates")
# These take quadratic time over long lists of numbers, and their languages' delimiters say as much.
_C_FAMILY = ("c_cpp:", "c_like:", "objective:")


def file_type_of(path: str, language_id: str = "", head: str = "") -> FileType:
    """`head` is how the text starts. The name comes first, so that an editor and the command line agree."""
    name = path.rpartition("/")[2].lower()
    stem, dot, ending = name.rpartition(".")
    suffix = dot and dot + ending
    if name in _BY_FILE:
        return _BY_FILE[name]
    listed = _BY_FILE.get(suffix)
    if listed and listed.is_template:
        inner = file_type_of(stem)
        return listed if inner is PLAIN or inner.name not in _BY_NAME else listed._replace(host=inner.name)
    if listed and listed.fault and listed.tokenizer and is_test_data(path):
        return listed._replace(fault="")  # It is read all the same, and may be malformed on purpose.
    if ending in ("txt", "in"):
        for own in _BY_PATH:
            if re.search(own.paths, path.lower()) and not re.search(_SENTENCE, head):
                return own
    if suffix in _WRAPPERS and (inner := file_type_of(path[: -len(suffix)], head=head)) is not PLAIN:
        listed = inner._replace(fault="")
    return (
        next((own for files, sign, own in _SIGNS if suffix in files and re.search(sign, head)), None)
        or listed
        or _BY_FILE.get(name[:1] + name[1:].partition(".")[0])  # Dockerfile.dev, .env.local
        or _by_interpreter(head)
        or (suffix and stem not in _NOTES and _unlisted().get(suffix))
        or file_type_named(language_id if language_id != "text" else "")
        or (PLAIN if name.partition(".")[0] in _NOTES or not name else _by_looks(head))
    )


def is_test_data(path: str) -> bool:
    return bool(re.search(_TEST_DATA, path))


def file_type_named(name: str) -> FileType | None:
    return _BY_NAME.get(name.lower())


def _by_interpreter(head: str) -> FileType | None:
    shebang = re.match(r"#! ?\S*/(?:env +(?:-\S+ +)*)?([a-zA-Z-]+)", head[:200])
    return shebang and (file_type_named(shebang[1]) or _unlisted().get(f".{shebang[1]}", UNLISTED))


def _by_looks(head: str) -> FileType:
    """Text that nothing names is prose, unless it starts as XML does or a quarter of its lines are statements."""
    if re.match(r"<\?xml|<\w++>\n\s*+<", head):
        return _BY_NAME["sgml"]._replace(is_guessed=True, has_inert_comments=False)
    statements = len(re.findall(_STATEMENT, head))
    return UNLISTED if statements >= 2 and 4 * statements >= len(re.findall(r"\S.*", head)) else PLAIN


@cache
def _unlisted() -> dict[str, FileType]:
    """The types that only Pygments knows, by suffix. Where several claim one, no lexer can be trusted."""
    from pygments.lexers._mapping import LEXERS

    claims = defaultdict(set)
    for lexer, (module, name, aliases, patterns, _) in LEXERS.items():
        module = module.rpartition(".")[2]
        for pattern in patterns if module not in _NOT_CODE else ():
            claims[pattern.lstrip("*").lower()].add(((*aliases, name)[0], f"{module}:{lexer}"))
    return {
        suffix: UNLISTED if others else _read_by(lexer)._replace(name=name)
        for suffix, ((name, lexer), *others) in claims.items()
    }


def _read_by(lexer: str) -> FileType:
    return C_LIKE if lexer.startswith(_C_FAMILY) else LEXED._replace(lexer=lexer)
