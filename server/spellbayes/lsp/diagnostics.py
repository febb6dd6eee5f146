"""Gets the diagnostics of open texts to the editor, by push or by pull.

Nothing waits on a timer. A document is checked as soon as no message is waiting, so a version that the
editor has already replaced costs nothing.
"""

import asyncio
from collections.abc import Sequence

from spellbayes.detectors.findings import Finding
from spellbayes.lsp.buffer import Buffer, Checked
from spellbayes.lsp.connection import Json
from spellbayes.lsp.editor import Editor
from spellbayes.lsp.keys import at_unfinished_end, finding_at
from spellbayes.lsp.rendering import Renderer


class Diagnostics:
    """What the editor has been told of each buffer, and which buffers it is yet to hear of."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._pulls, self._refreshes = editor.abilities.pulls, editor.abilities.refreshes
        self._shown: dict[Buffer, list[Json]] = {}
        self._renderers: dict[Buffer, Renderer] = {}
        self._edited: dict[Buffer, None] = {}
        self._to_recheck: dict[Buffer, None] = {}
        self._is_scheduled = self._needs_refresh = False

    def edited(self, buffer: Buffer) -> None:
        """The new version is published, whether or not its diagnostics differ."""
        if not self._pulls:
            self._edited[buffer] = None
            self._schedule()

    def recheck(self, buffer: Buffer) -> None:
        """For new settings or evidence, and after a pause. The editor hears of it only if the diagnostics differ."""
        self._renderers.pop(buffer, None)
        self._to_recheck[buffer] = None
        self._schedule()

    def closed(self, buffer: Buffer) -> None:
        for table in (self._shown, self._renderers, self._edited, self._to_recheck):
            table.pop(buffer, None)
        if not self._pulls:
            self._editor.connection.publish({"uri": buffer.uri, "diagnostics": []})

    def pull(self, buffer: Buffer | None) -> Json:
        if buffer:
            self._shown[buffer] = self.of_buffer(buffer)
        return {"kind": "full", "items": self._shown[buffer] if buffer else []}

    def of_buffer(self, buffer: Buffer) -> list[Json]:
        # An editor that cannot be told to ask again would never hear of what waits for a pause.
        can_wait = self._refreshes or not self._pulls
        checked = buffer.estimate() if can_wait else buffer.check()
        for problem in buffer.problems:
            self._editor.show_once(f"{buffer.name}: {problem}")
        if not checked:
            return []
        if buffer not in self._renderers:
            display = buffer.location.display
            self._renderers[buffer] = Renderer(self._editor, display, buffer.name, checked.checker.advise)
        findings = self._without_unfinished(buffer, checked) if can_wait else checked.findings
        return self._renderers[buffer].render(buffer.text.lines, findings)

    def _schedule(self) -> None:
        if not self._is_scheduled:
            self._is_scheduled = True
            asyncio.get_running_loop().call_soon(self._send_next)

    def _send_next(self) -> None:
        """One document at a time, so that a keystroke never waits for all the others."""
        self._is_scheduled = False
        connection = self._editor.connection
        if not (due := self._edited or self._to_recheck):
            if self._needs_refresh:
                self._needs_refresh = False
                connection.spawn(self._editor.refresh_diagnostics())
            return
        self._schedule()
        if connection.is_busy:
            return
        buffer, is_new_version = next(iter(due)), due is self._edited
        self._edited.pop(buffer, None)
        self._to_recheck.pop(buffer, None)
        if not self._pulls:
            items = self.of_buffer(buffer)
            if is_new_version or items != self._shown.get(buffer):
                connection.publish({"uri": buffer.uri, "version": buffer.version, "diagnostics": items})
                self._shown[buffer] = items
        elif self._refreshes and buffer in self._shown and not self._needs_refresh:
            self._needs_refresh = self.of_buffer(buffer) != self._shown[buffer]

    def _without_unfinished(self, buffer: Buffer, checked: Checked) -> Sequence[Finding]:
        """Holds back the word that is being typed, and the end of the sentence that is."""
        findings, cursor = checked.findings, buffer.writing_at
        held = at_unfinished_end(findings, buffer.text.lines[cursor[0]], cursor) if cursor else []
        if buffer.typed and (word := finding_at(findings, buffer.typed)):
            # Its fixes are found between keys, so that the key that ends it need not wait for them.
            asyncio.get_running_loop().call_soon(self._prepare_fixes, checked, word)
            held.append(word)
        return [f for f in findings if f.line != held[0].line or f not in held] if held else findings

    def _prepare_fixes(self, checked: Checked, finding: Finding) -> None:
        if not self._editor.connection.is_busy:
            checked.checker.advise(finding)
