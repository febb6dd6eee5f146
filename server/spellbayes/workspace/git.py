"""Asks git about a repository, in such a way that nothing which the repository configures can run.

Only plumbing is called, and none that reads the content of a working file, so filters, textconv and diff drivers
never come up. What is left is turned off here: the file system monitor, hooks, and the fetches of a partial clone.
"""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, Self

from spellbayes.disk.errors import WorkspaceError, cause
from spellbayes.disk.reading import is_inside
from spellbayes.settings.names import GIT
from spellbayes.settings.root import repository_of

# Before 2.36, git would take "false" for the name of the monitor.
_OPTIONS = ("--no-pager", "-c", "core.fsmonitor=", "-c", f"core.hooksPath={os.devnull}")
_ENVIRONMENT = {"GIT_ALLOW_PROTOCOL": "", "GIT_NO_LAZY_FETCH": "1", "GIT_OPTIONAL_LOCKS": "0", "LC_ALL": "C"}
# A hook passes these on, and they are about its repository, which need not be this one.
_OF_ANOTHER_REPOSITORY = frozenset(
    {"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_OBJECT_DIRECTORY"}
    | {"GIT_LITERAL_PATHSPECS", "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS"}
)
_DIED = 128


class GitError(WorkspaceError):
    """Git is missing, or refuses, as it does in another user's repository."""


class Answer(NamedTuple):
    """What a git command has written."""

    output: bytes
    warnings: str

    @property
    def fields(self) -> list[str]:
        """Of a command that was given `-z`."""
        return os.fsdecode(self.output).split("\0")[:-1]


class Git(NamedTuple):
    """Git, run in one folder of a repository. The paths that it takes and gives are relative to that folder."""

    top: Path
    folder: Path

    @classmethod
    def at(cls, folder: Path) -> Self | None:
        """None outside a repository."""
        real = Path(os.path.realpath(folder))
        top = repository_of(real)
        # In a linked worktree or a submodule, .git is a file.
        is_real = top and (os.path.isfile(top / GIT) or os.path.isdir(top / GIT / "objects"))
        return cls(top, real) if top and is_real else None

    def run(self, *arguments: str, given: bytes = b"", more: Mapping[str, str] = {}) -> Answer:
        """`more` is added to the environment. A plain "no", such as that of `rev-parse -q`, is no error."""
        import subprocess

        folders = [folder for folder in os.get_exec_path() if os.path.isabs(folder)]
        environment = {
            name: value for name, value in os.environ.items() if name not in _OF_ANOTHER_REPOSITORY
        }
        environment |= {"PATH": os.pathsep.join(folders), "GIT_WORK_TREE": str(self.top)}
        # If this .git is damaged, that of an outer repository must not answer in its place.
        environment |= {"GIT_CEILING_DIRECTORIES": str(self.top.parent), **_ENVIRONMENT, **more}
        command = [self._program(folders), "-C", str(self.folder), *_OPTIONS, *arguments]
        try:
            done = subprocess.run(command, input=given, capture_output=True, env=environment)
        except (OSError, ValueError) as error:
            raise GitError(f"cannot run git: {cause(error)}") from error
        warnings = done.stderr.decode(errors="replace")
        if not 0 <= done.returncode < _DIED:
            said = [line for line in warnings.splitlines() if line.startswith(("fatal: ", "error: "))]
            raise GitError(f"git: {said[0].partition(' ')[2] if said else f'ended with {done.returncode}'}")
        return Answer(done.stdout, warnings)

    def _program(self, folders: list[str]) -> str:
        """Never one that the repository brings, as in the node_modules/.bin that npm puts on PATH."""
        for folder in folders:
            path = Path(folder, "git.exe" if os.name == "nt" else "git")
            if os.path.isfile(path) and os.access(path, os.X_OK) and not is_inside(path.parent, self.top):
                return str(path)
        raise GitError("git is not on PATH")
