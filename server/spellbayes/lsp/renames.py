"""Carries the fix of a defined name into the workspace's other files. The user always confirms that."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from lsprotocol.types import MessageType

from spellbayes.checker.document import Document
from spellbayes.checker.findings import counted
from spellbayes.checker.fixes import Edit, Rename, rename_edits
from spellbayes.checker.rules import Rules
from spellbayes.lsp.buffer import Buffer
from spellbayes.lsp.editor import FileEdits
from spellbayes.lsp.session import Session
from spellbayes.lsp.text import Text
from spellbayes.workspace.errors import WorkspaceError
from spellbayes.workspace.index import read_source


class NameTakenError(WorkspaceError):
    pass


class Holder(NamedTuple):
    """Another file whose text has the name in it."""

    file: Path
    source: str
    buffer: Buffer | None


def holders(session: Session, buffer: Buffer, word: str, name: str) -> Iterator[Holder]:
    """The index tells which files have `word`, the misspelled part of the name. An open file's text wins."""
    folder, root, _, own = buffer.location
    if not root:
        return
    files: dict[Path | None, Buffer | None] = {
        root / path: None for path, unusual in folder.unusual.items() if f" {word} " in unusual
    }
    files |= {other.location.file: other for other in session.buffers.values() if other.location.root == root}
    for file, other in files.items():
        if file and file != own:
            with suppress(WorkspaceError):
                saved = None if other else read_source(str(file))
                source = str(other.text) if other else saved.text if saved else ""
                if name in source:
                    yield Holder(file, source, other)


def edits_in(session: Session, holder: Holder, rename: Rename) -> FileEdits | None:
    """None if the file only mentions the name."""
    file, source, buffer = holder
    document = Document(source, Rules(chinese=False), file.name, buffer.language_id if buffer else "", set())
    places = document.structure.uses(rename.old, is_imported=True)
    if not places:
        return None
    if document.structure.is_taken(rename.new):
        raise NameTakenError(f'{file} already has the name "{rename.new}"')
    edits = [Edit(line, column, column + len(rename.old), rename.new) for line, column in places]
    encoded = Text(source).edits(edits, session.editor.encoding)
    return (
        FileEdits(buffer.uri, buffer.version, encoded) if buffer else FileEdits(file.as_uri(), None, encoded)
    )


async def confirm_and_rename(session: Session, buffer: Buffer, word: str, rename: Rename) -> None:
    """For editors that cannot confirm an edit themselves, and for names that many files use."""
    editor = session.editor
    files = await _all_edits(session, buffer, word, rename)
    names = ", ".join(file.uri.rpartition("/")[2] for file in files[:5]) + ", …" * (len(files) > 5)
    label = f'Rename "{rename.old}" to "{rename.new}"'
    question = f"{label} in {counted(len(files), 'file')} ({names})?"
    # Where the user cannot be asked, saving the edited files is the confirmation.
    if await editor.ask(question, ["Rename", "Cancel"], if_unable="Rename") != "Rename":
        return
    # The texts may have changed while the user was thinking.
    if not await editor.apply(label, await _all_edits(session, buffer, word, rename)):
        editor.show(f'the editor did not rename "{rename.old}"', MessageType.Error)


async def _all_edits(session: Session, buffer: Buffer, word: str, rename: Rename) -> list[FileEdits]:
    checked = buffer.check()
    own = rename_edits(checked.document, rename) if checked else None
    if not own:
        raise WorkspaceError(f'"{rename.old}" can no longer be renamed in {buffer.name}')
    files = [FileEdits(buffer.uri, buffer.version, buffer.text.edits(own, session.editor.encoding))]
    for holder in holders(session, buffer, word, rename.old):
        await asyncio.sleep(0)  # Keystrokes come first.
        if edits := edits_in(session, holder, rename):
            files.append(edits)
    return files
