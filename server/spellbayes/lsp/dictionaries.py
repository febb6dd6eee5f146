"""The two word lists that an editor can add to."""

import asyncio
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path

from lsprotocol import types

from spellbayes.detectors.findings import counted
from spellbayes.disk.errors import WorkspaceError
from spellbayes.disk.reading import is_inside, read_text
from spellbayes.fixing.edits import Edit
from spellbayes.lsp.editor import FileEdits
from spellbayes.lsp.params import optional
from spellbayes.lsp.session import Session
from spellbayes.lsp.text import Text
from spellbayes.settings.wordlists import PROJECT_LIST, add_words, addition, user_list


class Scope(StrEnum):
    PROJECT = "project"
    USER = "user"


def project_list(root: Path | None) -> Path | None:
    """None outside a workspace, and for a list that links out of its own."""
    if root is None or ((path := root / PROJECT_LIST).is_symlink() and not is_inside(path, root)):
        return None
    return path


async def add(session: Session, words: Sequence[str], root: Path | None) -> list[str]:
    """Adds to a workspace's list, or with no root to the user's. Returns the words that were new to it."""
    path = root / PROJECT_LIST if root else user_list()
    added = await asyncio.to_thread(add_words, path, words, root)  # It may have to wait for a lock.
    session.reload_changed_settings()
    return added


async def review(session: Session, words: Sequence[str], root: Path) -> None:
    """Opens the project's list with the words added as an unsaved edit.

    A list that does not exist is not created. Most editors open it as a new buffer; VS Code refuses that, but
    takes an `untitled:` URI with the path at which the user can then save it. An editor that takes neither is
    asked to create the list, empty.
    """
    editor, path = session.editor, project_list(root)
    if path is None:
        raise WorkspaceError(f"{root / PROJECT_LIST}: links to a file outside the workspace")
    if buffer := session.buffer_of(path):
        source, version, uris = str(buffer.text), buffer.version, [buffer.uri]
    elif path.exists():
        source, version, uris = read_text(path), None, [path.as_uri()]
    else:
        source, version, uris = "", None, [path.as_uri(), path.as_uri().replace("file://", "untitled:", 1)]
    text = Text(source)
    line, column = text.end
    # To Neovim an empty buffer has a line already, so a last line end would add a blank one.
    added = addition(source, words) if source else addition(source, words).rstrip()
    edits = text.edits([Edit(line, column, column, added)], editor.encoding)
    attempts = [FileEdits(uri, version, edits) for uri in uris]
    if editor.creates_files and not buffer and not path.exists():
        attempts.append(attempts[0]._replace(is_new=True))
    for attempt in attempts:
        if await editor.apply(f"Review {counted(len(words), 'term')}", [attempt]):
            break
    else:
        raise WorkspaceError(
            f"{path}: the editor did not take the terms; try `spellbayes terms --interactive`"
        )
    # Helix does this without announcing it, so every editor is asked.
    params = {"uri": attempt.uri, "takeFocus": True, "selection": edits[0]["range"]}
    if not optional(await editor.connection.request(types.WINDOW_SHOW_DOCUMENT, params), "success", bool):
        editor.show(f"the terms are in {path}, unsaved. Delete those that you do not want, and save it.")
