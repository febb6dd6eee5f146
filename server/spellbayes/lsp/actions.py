"""Code actions: for each flagged word at the cursor its corrections, and the ways to accept it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from contextlib import suppress
from operator import attrgetter
from typing import NamedTuple

from lsprotocol import types
from lsprotocol.types import CodeAction, CodeActionKind, CodeActionTriggerKind

from spellbayes.detectors.findings import Finding, counted
from spellbayes.disk.errors import WorkspaceError
from spellbayes.disk.reading import is_inside, read_text
from spellbayes.fixing.edits import Edit, Handover, LocalRename, TextChange, fix, fix_everywhere
from spellbayes.fixing.ignoring import ignore_in_file
from spellbayes.fixing.ignoring_here import ignore_here
from spellbayes.lsp.buffer import Buffer, Checked
from spellbayes.lsp.commands import Command
from spellbayes.lsp.connection import NAME, Json
from spellbayes.lsp.dictionaries import WordList, project_list
from spellbayes.lsp.editor import Editor
from spellbayes.lsp.rendering import switched_on
from spellbayes.lsp.session import Session
from spellbayes.settings.names import PROJECT_LIST

DISCOVERY = "source.discoverTerms.spellbayes"
# A longer menu is not read.
_MOST_CORRECTIONS = 5
_MOST_WORDS = 5


def code_actions(session: Session, params: types.CodeActionParams) -> list[CodeAction]:
    buffer, context = session.buffers.get(params.text_document.uri), params.context
    if buffer is None:
        return []
    actions: list[CodeAction] = []
    if _is_asked_for(CodeActionKind.QuickFix.value, context.only) and (checked := buffer.check()):
        for rank, (finding, named) in enumerate(_at_cursor(buffer, checked, params)):
            menu = _Menu(session.editor, buffer, checked, finding, named)
            actions += (*menu.corrections(is_nearest=rank == 0), *menu.acceptances())
    # Editors run source actions unasked on save, and discovery is the user's to start. One that does not say who
    # is asking, such as Zed, asks at each move of the cursor, and would mark every line.
    is_wanted = context.trigger_kind is CodeActionTriggerKind.Invoked or (
        not context.trigger_kind and actions
    )
    root = buffer.location.root
    if (
        is_wanted
        and _is_asked_for(DISCOVERY, context.only)
        and root
        and buffer.location.folder.can_be_indexed
    ):
        # With no argument the command is about the editor's own folders.
        arguments = [] if root in session.folders.of_editor else [{"uri": buffer.uri}]
        command = types.Command("Discover the workspace's terms", Command.DISCOVER_TERMS, arguments=arguments)
        actions.append(CodeAction(command.title, DISCOVERY, command=command))
    return actions


def _is_asked_for(kind: str, only: Sequence[str] | None) -> bool:
    return not only or any(asked == "" or (kind + ".").startswith(asked + ".") for asked in only)


def _at_cursor(
    buffer: Buffer, checked: Checked, params: types.CodeActionParams
) -> list[tuple[Finding, types.Diagnostic | None]]:
    """The findings that the range touches or the editor names, nearest first, and each mistake once."""
    lines, encoding, findings = buffer.text.lines, buffer.text.encoding, checked.findings
    start, end = encoding.points(lines, params.range)
    first = bisect_left(findings, start[0], key=attrgetter("line"))
    last = bisect_right(findings, end[0], key=attrgetter("line"))
    on_lines = switched_on(findings[first:last], buffer.location.display)
    named = {
        (item.range.start.line, item.range.start.character): item
        for item in params.context.diagnostics
        if item.source == NAME
    }
    near = [
        (finding, named.get((line, column)))
        for finding, (line, column, _) in zip(on_lines, encoding.in_units(lines, on_lines), strict=True)
        if (start <= (finding.line, finding.end) and finding.place <= end) or (line, column) in named
    ]

    def distance(finding: Finding) -> tuple[int, int]:
        columns = max(finding.start - start[1], start[1] + 1 - finding.end, 0)
        return finding.line, columns if finding.line == start[0] else 0

    by_word: dict[str, tuple[Finding, types.Diagnostic | None]] = {}
    for finding, diagnostic in sorted(near, key=lambda pair: distance(pair[0])):
        by_word.setdefault(finding.word, (finding, diagnostic))
    return list(by_word.values())[:_MOST_WORDS]


class _Menu(NamedTuple):
    """The actions for one finding."""

    editor: Editor
    buffer: Buffer
    checked: Checked
    finding: Finding
    diagnostic: types.Diagnostic | None
    """The editor's own copy, if it has named it."""

    def corrections(self, is_nearest: bool) -> list[CodeAction]:
        document, checker, _ = self.checked
        words = [word for word, _ in checker.advise(self.finding).suggestions[:_MOST_CORRECTIONS]]
        fixes = {word: found for word in words if (found := fix(document, self.finding, word, self._header))}
        best = fixes.get(words[0]) if words else None
        if isinstance(best, Handover) and not self.editor.abilities.renames:
            return [self._correction(words[0], best)]
        actions = [self._correction(word, found) for word, found in fixes.items()]
        if best:
            actions[0].is_preferred = is_nearest
            actions[0].diagnostics = [self.diagnostic] if self.diagnostic else None
        return [*actions, *self._everywhere(words[0])] if isinstance(best, TextChange) else actions

    def acceptances(self) -> Iterator[CodeAction]:
        if entry := self.finding.entry:
            if project_list(self.buffer.location.root):
                yield self._addition(WordList.PROJECT, f"the project's dictionary ({PROJECT_LIST})")
            yield self._addition(WordList.USER, "your user dictionary")
        yield from self._ignoring(entry or self.finding.word.strip())

    def _ignoring(self, word: str) -> Iterator[CodeAction]:
        document, finding, here = self.checked.document, self.finding, f'Ignore "{word}" here'
        in_file = ignore_in_file(document, finding)
        if finding.rule.needs_context:
            if edit := ignore_here(document, finding):
                yield self._edit(here, [edit])
        elif in_file and self.editor.abilities.applies_edits:
            # It is slow to work out and seldom chosen for such a word. Wherever `in_file` is inert, it has a way too.
            where = self.buffer.text.encoding.range(self.buffer.text.lines, finding)
            argument = {"uri": self.buffer.uri, "version": self.buffer.version, "range": where}
            yield self._command(here, Command.IGNORE_HERE, argument)
        if in_file and (finding.entry or not finding.rule.needs_context):
            yield self._edit(f'Ignore "{word}" in this file', [in_file])

    def _correction(self, correction: str, found: TextChange | LocalRename | Handover) -> CodeAction:
        if isinstance(found, TextChange):
            return self._edit(_change_title(f'"{self.finding.word.strip()}"', correction), found.edits)
        renaming = f'Rename "{found.old}" to "{found.new}"'
        if isinstance(found, LocalRename):
            uses = len(found.edits) - 1
            return self._edit(
                f"{renaming}, with its {counted(uses, 'use')}" if uses else renaming, found.edits
            )
        text = self.buffer.text
        where = text.encoding.range(text.lines, (found.line, found.start, found.start + len(found.old)))
        argument = {"uri": self.buffer.uri, "range": where, "oldName": found.old, "newName": found.new}
        if self.editor.abilities.renames:
            return self._command(f"{renaming} wherever it is used", Command.RENAME, argument)
        title = f'"{found.old}" should be "{found.new}": use your editor\'s rename'
        return self._command(title, Command.RENAME, argument)

    def _everywhere(self, correction: str) -> Iterator[CodeAction]:
        (document, checker, findings), word = self.checked, self.finding.word
        size, lowered = len(word), word.lower()
        same = [other for other in findings if len(other.word) == size and other.word.lower() == lowered]
        if (
            len(same) > 1
            and len(edits := fix_everywhere(document, same, self.finding, correction, checker.advise)) > 1
        ):
            yield self._edit(_change_title(f'every "{word.strip()}" in this file', correction), edits)

    def _header(self, path: str) -> str | None:
        """The text of a file that this one includes, if it lies in the same workspace."""
        root, file = self.buffer.location.root, self.buffer.location.file
        with suppress(WorkspaceError):
            if file and is_inside(file.parent / path, root or file.parent):
                return read_text(file.parent / path)
        return None

    def _addition(self, dictionary: WordList, name: str) -> CodeAction:
        argument = {"words": [self.finding.entry], "scope": dictionary, "uri": self.buffer.uri}
        return self._command(f'Add "{self.finding.entry}" to {name}', Command.ADD_WORDS, argument)

    def _edit(self, title: str, edits: Sequence[Edit]) -> CodeAction:
        own = self.buffer.file_edits(edits)
        return CodeAction(title, CodeActionKind.QuickFix, edit=self.editor.workspace_edit(own))

    def _command(self, title: str, name: Command, argument: Json) -> CodeAction:
        command = types.Command(title, name, arguments=[argument])
        return CodeAction(title, CodeActionKind.QuickFix, command=command)


def _change_title(what: str, correction: str) -> str:
    return f'Change {what} to "{correction}"' if correction else f"Remove {what}"
