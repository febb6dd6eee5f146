"""Code actions: for each flagged word at the cursor its corrections, and the ways to accept it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lsprotocol.types import CodeActionTriggerKind

from spellbayes.detectors.findings import Finding, Kind, counted, unknown_message
from spellbayes.fixing.edits import Change, Edit, LocalRename, fix, fix_everywhere, ignore_in_file
from spellbayes.lsp.buffer import Buffer, Checked
from spellbayes.lsp.commands import Command
from spellbayes.lsp.diagnostics import SOURCE, diagnostic, switched_on
from spellbayes.lsp.dictionaries import Scope, project_list
from spellbayes.lsp.editor import FileEdits
from spellbayes.lsp.params import Json, optional, required
from spellbayes.lsp.session import Session
from spellbayes.settings.wordlists import PROJECT_LIST

QUICK_FIX = "quickfix"
DISCOVERY = "source.discoverTerms.spellbayes"
_CORRECTIONS = 5
_MOST_WORDS = 5


def code_actions(session: Session, params: object) -> list[Json]:
    buffer, extent = session.buffer(params), required(params, "range", dict)
    if buffer is None:
        return []
    only = optional(params, "context.only", list)
    actions: list[Json] = []
    if _is_asked_for(QUICK_FIX, only) and (checked := buffer.check()):
        named = optional(params, "context.diagnostics", list) or ()
        for rank, finding in enumerate(_at_cursor(session, buffer, checked, extent, named)):
            actions += _Word(session, buffer, checked, finding).actions(is_nearest=rank == 0)
    # Editors run source actions unasked on save, and discovery is the user's to start.
    is_automatic = optional(params, "context.triggerKind", int) == CodeActionTriggerKind.Automatic
    folder, root, *_ = buffer.location
    if _is_asked_for(DISCOVERY, only) and not is_automatic and root and folder.can_be_indexed:
        # With no argument the command is about the editor's own folders.
        arguments = [] if root in session.folders.of_editor else [{"uri": buffer.uri}]
        discover = _command("Discover the workspace's terms", Command.DISCOVER_TERMS, *arguments)
        actions.append(discover | {"kind": DISCOVERY})
    return actions


def _is_asked_for(kind: str, only: Sequence[object] | None) -> bool:
    return not only or any(asked == "" or f"{kind}.".startswith(f"{asked}.") for asked in only)


def _at_cursor(
    session: Session, buffer: Buffer, checked: Checked, extent: Json, named: Sequence[object]
) -> list[Finding]:
    """The findings that the range touches or the editor names, nearest first, and each word once."""
    lines, encoding, findings = buffer.text.lines, session.editor.encoding, checked.findings
    start, end = sorted(encoding.place(lines, extent.get(side)) for side in ("start", "end"))
    first, last = bisect_left(findings, start[0], key=_line), bisect_right(findings, end[0], key=_line)
    on_lines = switched_on(findings[first:last], buffer.location.folder.settings)
    ours = {_start(item) for item in named if optional(item, "source", str) == SOURCE}
    near = [
        finding
        for finding, place in zip(on_lines, encoding.ranges(lines, on_lines), strict=True)
        if (start <= (finding.line, finding.end) and finding.place <= end) or _start({"range": place}) in ours
    ]
    near.sort(key=lambda f: (f.line, max(f.start - start[1], start[1] + 1 - f.end, 0) * (f.line == start[0])))
    by_word: dict[str, Finding] = {}
    for finding in near:
        by_word.setdefault(finding.word, finding)
    return list(by_word.values())[:_MOST_WORDS]


def _start(item: object) -> tuple[int | None, int | None]:
    return optional(item, "range.start.line", int), optional(item, "range.start.character", int)


def _line(finding: Finding) -> int:
    return finding.line


def _command(title: str, command: Command, *arguments: Json) -> Json:
    return {"title": title, "command": {"title": title, "command": command, "arguments": arguments}}


class _Word(NamedTuple):
    session: Session
    buffer: Buffer
    checked: Checked
    finding: Finding

    def actions(self, is_nearest: bool) -> list[Json]:
        session, buffer, (document, checker, _), finding = self
        message, suggestions, _ = checker.advise(finding)
        fixes = {word: fix(document, finding, word) for word, _ in suggestions[:_CORRECTIONS]}
        actions = [
            self._correction(word, found)
            for word, found in fixes.items()
            if isinstance(found, Change | LocalRename)
        ]
        if fixes and isinstance(fixes[suggestions[0].word], Change | LocalRename):
            actions[0]["isPreferred"] = is_nearest
            actions += self._everywhere(suggestions[0].word)
        actions += self._acceptances()
        extent = session.editor.encoding.range(buffer.text.lines, finding)
        solved = [
            diagnostic(
                finding,
                extent,
                message if finding.kind is Kind.TYPO else unknown_message(finding),
                buffer.location.folder.settings,
            )
        ]
        return [action | {"kind": QUICK_FIX, "diagnostics": solved} for action in actions]

    def _correction(self, correction: str, found: Change | LocalRename) -> Json:
        if isinstance(found, Change):
            return self._edit(f'Change "{self.finding.word}" to "{correction}"', found.edits)
        uses = f", with its {counted(len(found.edits) - 1, 'use')}" * (len(found.edits) > 1)
        return self._edit(f'Rename "{found.old}" to "{found.new}"{uses} in this file', found.edits)

    def _everywhere(self, correction: str) -> Iterator[Json]:
        document, _, findings = self.checked
        edits = fix_everywhere(document, findings, self.finding, correction)
        if len(edits) > 1:
            yield self._edit(f'Change every "{self.finding.word}" in this file to "{correction}"', edits)

    def _acceptances(self) -> Iterator[Json]:
        _, buffer, (document, _, _), finding = self
        word = finding.entry or finding.word
        if finding.entry:
            targets = {
                Scope.PROJECT: f"the project's dictionary ({PROJECT_LIST})",
                Scope.USER: "your user dictionary",
            }
            for scope, target in targets.items():
                if scope is Scope.USER or project_list(buffer.location.root):
                    argument = {"words": [word], "scope": scope, "uri": buffer.uri}
                    yield _command(f'Add "{word}" to {target}', Command.ADD_WORDS, argument)
        if edit := ignore_in_file(document, finding):
            yield self._edit(f'Ignore "{word}" in this file', [edit])

    def _edit(self, title: str, edits: Sequence[Edit]) -> Json:
        return {"title": title, "edit": self.session.editor.workspace_edit([self._own(edits)])}

    def _own(self, edits: Sequence[Edit]) -> FileEdits:
        buffer = self.buffer
        return FileEdits(buffer.uri, buffer.version, buffer.text.edits(edits, self.session.editor.encoding))
