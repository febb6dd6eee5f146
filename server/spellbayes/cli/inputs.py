"""What the commands share: opening a project, and reading standard input."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from spellbayes.checker.checker import Checker
from spellbayes.cli.console import complain, show_progress, tell
from spellbayes.disk.errors import WorkspaceError
from spellbayes.disk.reading import MAX_FILE_BYTES, decode
from spellbayes.settings.root import repository_of
from spellbayes.workspace import index as indexing
from spellbayes.workspace.index import Index
from spellbayes.workspace.project import Project, project_here
from spellbayes.workspace.workers import Workers


@contextmanager
def open_index(
    project: Project, workers: Workers, options: Namespace, targets: Sequence[str]
) -> Iterator[Index]:
    """With broken settings for the targets, nothing is checked or written: the result could not be trusted."""
    if project.settings.messages(targets)[0]:  # Those above the targets are known before any file is read.
        _tell_of_settings(project, targets)
    with indexing.open_index(
        project, workers, not options.no_cache, words_only=options.command != "check"
    ) as index:
        for notice in index.notices:
            tell(f"note: {shortened(notice)}")
        _tell_of_settings(project, targets)
        yield index


def _tell_of_settings(project: Project, targets: Sequence[str]) -> None:
    errors, notices = project.settings.messages(targets)
    for notice in notices:
        tell(f"note: {shortened(notice)}")
    if errors:
        complain_of(errors[:-1])
        raise WorkspaceError(shortened(errors[-1]))


@contextmanager
def checker_here(options: Namespace) -> Iterator[Checker]:
    project = project_here()
    with (
        Workers(progress=show_progress) as workers,
        open_index(project, workers, options, [project.settings.focus]) as index,
    ):
        yield Checker(project.settings.general_policy, index.evidence)


def read_stdin(languages: Iterable[str] = ()) -> tuple[bytes, str]:
    data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1) if sys.stdin else b""
    if len(data) > MAX_FILE_BYTES:
        raise WorkspaceError(f"standard input: larger than the limit of {MAX_FILE_BYTES >> 20} MB")
    if (decoded := decode(data, languages)) is None:
        raise WorkspaceError("standard input: not text")
    return data, decoded.text


def shown_path(project: Project, path: str) -> str:
    """Relative to the working directory, where it can be."""
    whole = os.path.join(project.root, path)
    try:
        below = shortened(whole)  # Far quicker than relpath.
        return (below if below != whole else os.path.relpath(whole)).replace(os.sep, "/")
    except ValueError:  # It is on another drive.
        return whole


def repository_path(project: Project, path: str) -> str:
    """As GitHub knows a file: from the top of the repository, and not by way of a link."""
    top, whole = _checkout(project.root, project.is_workspace), Path(os.path.realpath(project.root / path))
    return whole.relative_to(top).as_posix() if whole.is_relative_to(top) else shown_path(project, path)


@cache
def _checkout(root: Path, is_workspace: bool) -> Path:
    """A checkout that was made without git is known by GITHUB_WORKSPACE."""
    root = Path(os.path.realpath(root))
    tops = repository_of(Path.cwd()), repository_of(root), os.environ.get("GITHUB_WORKSPACE")
    holding = (real for top in tops if top and root.is_relative_to(real := Path(os.path.realpath(top))))
    return next(holding, root if is_workspace else Path.cwd())


def shortened(message: str) -> str:
    return message.removeprefix(os.path.join(os.getcwd(), ""))


def complain_of(errors: Iterable[str]) -> None:
    for error in errors:
        complain(shortened(error))
