"""What the commands share: opening a project, and reading standard input."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager

from spellbayes.checker.checker import Checker
from spellbayes.cli.console import complain, show_progress, tell
from spellbayes.disk.errors import WorkspaceError
from spellbayes.disk.reading import MAX_FILE_BYTES, decode
from spellbayes.workspace import index as indexing
from spellbayes.workspace.index import Index
from spellbayes.workspace.project import Project, project_here
from spellbayes.workspace.workers import Workers


def open_index(project: Project, workers: Workers, options: Namespace) -> AbstractContextManager[Index]:
    """With broken settings, nothing is checked or written: the result could not be trusted."""
    for notice in project.settings.notices:
        tell(f"note: {shortened(notice)}")
    *others, last = project.settings.errors or [""]
    report(others)
    if last:
        raise WorkspaceError(shortened(last))
    return indexing.open_index(project, workers, use_cache=not options.no_cache)


@contextmanager
def checker_here(options: Namespace) -> Iterator[Checker]:
    with Workers(progress=show_progress) as workers, open_index(project_here(), workers, options) as index:
        yield Checker(index.project.settings.general_policy, index.evidence)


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


def shortened(message: str) -> str:
    return message.removeprefix(os.path.join(os.getcwd(), ""))


def report(errors: Iterable[str]) -> None:
    for error in errors:
        complain(shortened(error))
