"""The names of our own and of other spell checkers' files, each group in its order of search."""

from spellbayes.disk.writing import UNFINISHED_SUFFIX

GIT = ".git"
PROJECT_LIST = ".spellbayes-words.txt"
SETTINGS = "spellbayes.toml"
PYPROJECT = "pyproject.toml"

_CSPELL_JSON = (".cspell.json", "cspell.json", ".cSpell.json", "cSpell.json", ".cspell.jsonc", "cspell.jsonc")
_DATA = ("json", "jsonc", "yaml", "yml")
_PROGRAMS_AND_TOML = ("mjs", "cjs", "js", "toml", "mts", "ts", "cts")
CSPELL = (
    *_CSPELL_JSON,
    *(f".vscode/{name}" for name in ("cspell.json", "cSpell.json", ".cspell.json")),
    *(f"{dot}cspell.config.{kind}" for dot in (".", "") for kind in _DATA),
    *(f"{dot}cspell.config.{kind}" for dot in ("", ".") for kind in _PROGRAMS_AND_TOML),
    *(f"{dot}cspell.{kind}" for dot in (".", "") for kind in ("yaml", "yml")),
    *(f".config/{name}" for name in _CSPELL_JSON),
    *(f".config/{dot}cspell.config.{kind}" for dot in ("", ".") for kind in _DATA + _PROGRAMS_AND_TOML),
    ".config/cspell.yaml",
    ".config/cspell.yml",
)
TYPOS = ("typos.toml", "_typos.toml", ".typos.toml")
TYPOS_IGNORE = ".ignore"
CODESPELL = ".codespellrc"
ONLY_SETTINGS = frozenset({PROJECT_LIST, SETTINGS, CODESPELL, *TYPOS, *CSPELL})
# These are checked, but may name forbidden words in order to forbid them.
SHARED_WITH_OTHER_TOOLS = (PYPROJECT, "package.json", "Cargo.toml", "setup.cfg", ".vscode/settings.json")
FOLDERS_OF_SETTINGS = frozenset({".vscode", ".config"})
"""The settings in one of these are for the folder above it."""
NAMES_OF_SETTINGS = frozenset(
    path.rpartition("/")[2] for path in (*ONLY_SETTINGS, *SHARED_WITH_OTHER_TOOLS, TYPOS_IGNORE, GIT)
)
"""A folder without any of these has no say in the settings."""

_NEVER_CHECKED = frozenset(
    {path.rpartition("/")[2] for path in ONLY_SETTINGS}
    | {
        "codebook.toml",
        ".codebook.toml",
        ".harper-dictionary.txt",
        "spelling_wordlist",
        "spelling_wordlist.txt",
    }
)
_NEVER_CHECKED_SUFFIXES = (
    ".utf-8.add",
    ".latin1.add",
    ".ascii.add",
    ".spl",
    ".dic",
    ".aff",
    UNFINISHED_SUFFIX,
)


def is_never_checked(name: str) -> bool:
    """Whether this names a word list or a spell checker's settings, which hold typos on purpose."""
    return name in _NEVER_CHECKED or name.endswith(_NEVER_CHECKED_SUFFIXES)
