"""The two word lists that an editor can add to."""

import asyncio
import re
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path

from spellbayes.detectors.findings import counted
from spellbayes.disk.errors import WorkspaceError
from spellbayes.disk.reading import is_inside, read_text
from spellbayes.fixing.edits import Edit
from spellbayes.lsp.buffer import Buffer
from spellbayes.lsp.connection import Json
from spellbayes.lsp.editor import FileEdits
from spellbayes.lsp.editor_text import EditorText
from spellbayes.lsp.session import Session
from spellbayes.settings.names import PROJECT_LIST
from spellbayes.settings.wordlists import add_words, addition, user_list

_MODELINE = re.compile(r"\b(vi|[vV]im[<=>]?\d*|ex):")


class WordList(StrEnum):
    """Which list is meant. The protocol calls it `scope`."""

    PROJECT = "project"
    USER = "user"


def project_list(root: Path | None) -> Path | None:
    """None outside a workspace, and for a list that links out of its own."""
    if root is None or ((path := root / PROJECT_LIST).is_symlink() and not is_inside(path, root)):
        return None
    return path


async def add(session: Session, words: Sequence[str], root: Path | None) -> list[str]:
    """Adds to a workspace's list, or with no root to the user's. Returns the words that were new to it."""
    path, editor = root / PROJECT_LIST if root else user_list(), session.editor
    # Writing under an unsaved list would make its user choose between their words and ours.
    if editor.abilities.applies_edits and (buffer := session.buffer_of(path)) and _is_unsaved(buffer, path):
        if not (lines := addition(str(buffer.text), words)):
            return []
        if await editor.apply(
            "Add to the dictionary", _appending(buffer.text, lines, buffer.uri, buffer.version)
        ):
            editor.show(f"added to {path.name}, which is open and unsaved. Save it to apply the change.")
            return list(filter(None, lines.splitlines()))
    added = await asyncio.to_thread(add_words, path, words, root)  # It may have to wait for a lock.
    session.reload_changed_settings()
    return added


async def review(session: Session, terms: Sequence[Json], root: Path) -> None:
    """Opens the project's list with the terms added as an unsaved edit, each with a comment to judge it by.

    A list that does not exist is not created. Most editors open it as a new buffer; VS Code refuses that, but
    takes an `untitled:` URI with the path at which the user can then save it. An editor that takes neither is
    asked to create the list, empty.
    """
    editor, path = session.editor, project_list(root)
    if path is None:
        raise WorkspaceError(f"{root / PROJECT_LIST}: links to a file outside the workspace")
    buffer, uri = session.buffer_of(path), path.as_uri()
    text = (
        buffer.text if buffer else EditorText.of(read_text(path) if path.exists() else "", editor.abilities)
    )
    comments = {term["term"]: _comment(term) for term in terms}
    lines = re.sub(
        r"[^\r\n]+", lambda line: line[0] + comments.get(line[0], ""), addition(str(text), comments)
    )
    first = _appending(text, lines, buffer.uri if buffer else uri, buffer.version if buffer else None)
    attempts = [first]
    if not buffer and not path.exists():
        attempts.append(first._replace(uri=uri.replace("file://", "untitled:", 1)))
        attempts += [first._replace(is_new=True)] if editor.abilities.creates_files else []
    for attempt in attempts:
        if await editor.apply(f"Review {counted(len(terms), 'term')}", attempt):
            break
    else:
        raise WorkspaceError(
            f"{path}: the editor did not take the terms; try `spellbayes terms --interactive`"
        )
    if not await editor.reveal(attempt.uri, attempt.edits[0].range):
        editor.show(f"the terms are in {path}, unsaved. Delete those that you do not want, and save it.")


def _comment(term: Json) -> str:
    """The example is the user's text: it must not start a line, steer a terminal or become Vim's modeline."""
    shown = "".join(character if character.isprintable() else " " for character in term["example"]["text"])
    example = _MODELINE.sub(r"\1 :", " ".join(shown.split()))
    return f"  # {counted(term['count'], 'time')}: {example}"


def _is_unsaved(buffer: Buffer, path: Path) -> bool:
    """An editor that loads the file again sends that as an edit too."""
    return not path.exists() or (buffer.is_edited and read_text(path).split() != str(buffer.text).split())


def _appending(text: EditorText, lines: str, uri: str, version: int | None) -> FileEdits:
    line, column = text.end
    # To Neovim an empty buffer has a line already, so a last line end would add a blank one.
    edit = Edit(line, column, column, lines if line or column else lines.rstrip())
    return FileEdits(uri, version, text.text_edits([edit]))
