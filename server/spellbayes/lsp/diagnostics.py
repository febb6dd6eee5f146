"""Findings as diagnostics, and getting them to the editor by push or by pull.

Nothing waits on a timer. A document is checked as soon as no message is waiting, so a version that the
editor has already replaced costs nothing.
"""

import asyncio
from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from lsprotocol import types

from spellbayes.detectors.findings import Advice, Finding, Kind, unknown_message
from spellbayes.lsp.buffer import Buffer, Checked
from spellbayes.lsp.editor import Editor
from spellbayes.lsp.folders import Folder
from spellbayes.lsp.params import Json
from spellbayes.lsp.positions import Lines
from spellbayes.settings.snapshot import Settings
from spellbayes.workspace.survey import Report

SOURCE = "spellbayes"
_SEVERITIES = {severity.name.lower(): severity.value for severity in types.DiagnosticSeverity}


def switched_on(findings: Sequence[Finding], settings: Settings) -> Sequence[Finding]:
    severity = settings.severity
    return [f for f in findings if severity[f.kind] != "off"] if "off" in severity.values() else findings


def diagnostic(finding: Finding, extent: Json, message: str, settings: Settings) -> Json:
    is_doubtful = finding.kind is Kind.TYPO and not finding.fails
    return {
        "range": extent,
        "severity": _SEVERITIES["hint" if is_doubtful else settings.severity[finding.kind]],
        "code": finding.kind,
        "source": SOURCE,
        "message": message,
    }


class Diagnostics:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._shown: dict[Buffer, list[Json]] = {}
        self._edited: dict[Buffer, None] = {}
        self._doubted: dict[Buffer, None] = {}
        self._is_scheduled = self._needs_refresh = False
        self._open_files: set[Path | None] = set()
        self._surveys: dict[Folder, dict[Path, list[Json]]] = {}
        self._shown_closed: dict[Path, list[Json]] = {}

    def opened(self, buffer: Buffer) -> None:
        self._open_files.add(buffer.location.file)
        self._update_closed_files()
        self.edited(buffer)

    def edited(self, buffer: Buffer) -> None:
        """The new version is published, whether or not its diagnostics differ."""
        if not self._editor.pulls:
            self._edited[buffer] = None
            self._schedule()

    def recheck(self, buffer: Buffer) -> None:
        """The editor hears of it only if the diagnostics differ."""
        self._doubted[buffer] = None
        self._schedule()

    def closed(self, buffer: Buffer) -> None:
        for table in (self._shown, self._edited, self._doubted):
            table.pop(buffer, None)
        if not self._editor.pulls:
            self._publish(buffer.uri, [])
        self._open_files.discard(buffer.location.file)
        self._update_closed_files()

    def pull(self, buffer: Buffer | None) -> Json:
        if buffer:
            self._shown[buffer] = self._of_buffer(buffer)
        return {"kind": "full", "items": self._shown[buffer] if buffer else []}

    def surveyed(self, folder: Folder, reports: Mapping[Path, Report]) -> None:
        """Shows a folder's typos in the files that are not open, in place of those from before."""
        self._surveys[folder] = {
            path: self._of_report(report, folder.settings) for path, report in reports.items()
        }
        if not reports:
            del self._surveys[folder]
        self._update_closed_files()

    def _schedule(self) -> None:
        if not self._is_scheduled:
            self._is_scheduled = True
            asyncio.get_running_loop().call_soon(self._send_next)

    def _send_next(self) -> None:
        """One document at a time, so that a keystroke never waits for all the others."""
        self._is_scheduled = False
        connection = self._editor.connection
        if not (due := self._edited or self._doubted):
            if self._needs_refresh:
                self._needs_refresh = False
                connection.spawn(connection.request(types.WORKSPACE_DIAGNOSTIC_REFRESH, None))
            return
        self._schedule()
        if connection.is_busy:
            return
        buffer, is_new_version = next(iter(due)), due is self._edited
        self._edited.pop(buffer, None)
        self._doubted.pop(buffer, None)
        if not self._editor.pulls:
            items = self._of_buffer(buffer)
            if is_new_version or items != self._shown.get(buffer):
                self._shown[buffer] = items
                self._publish(buffer.uri, items, version=buffer.version)
        elif self._editor.refreshes and buffer in self._shown and not self._needs_refresh:
            self._needs_refresh = self._of_buffer(buffer) != self._shown[buffer]

    def _update_closed_files(self) -> None:
        """An editor pulls only for open files, so these are always pushed."""
        wanted = {
            path: items
            for survey in self._surveys.values()
            for path, items in survey.items()
            if items and path not in self._open_files
        }
        for path in {**self._shown_closed, **wanted}:
            if wanted.get(path) != self._shown_closed.get(path):
                self._publish(path.as_uri(), wanted.get(path, []))
        self._shown_closed = wanted

    def _publish(self, uri: str, items: list[Json], **version: int) -> None:
        params = {"uri": uri, **version, "diagnostics": items}
        self._editor.connection.notify(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, params)

    def _of_buffer(self, buffer: Buffer) -> list[Json]:
        checked = buffer.check()
        for problem in buffer.problems:
            self._editor.show_once(f"{buffer.name}: {problem}")
        if not checked:
            return []
        findings, settings = checked.findings, buffer.location.folder.settings
        if buffer.typed and (self._editor.refreshes or not self._editor.pulls):
            line, column = buffer.typed
            at = bisect_right(findings, (line, column), key=lambda finding: finding.place) - 1
            if at >= 0 and findings[at].line == line and column < findings[at].end:
                # Its fixes are found between keys, so that the key that ends it need not wait for them.
                asyncio.get_running_loop().call_soon(self._prepare_fixes, checked, findings[at])
                findings = [*findings[:at], *findings[at + 1 :]]
        return self._rendered(buffer.name, findings, buffer.text.lines, checked.checker.advise, settings)

    def _prepare_fixes(self, checked: Checked, finding: Finding) -> None:
        if finding.kind is Kind.TYPO and not self._editor.connection.is_busy:
            checked.checker.advise(finding)

    def _of_report(self, report: Report, settings: Settings) -> list[Json]:
        return self._rendered(
            report.path, report.findings, report.lines, lambda f: report.advice[f.place], settings
        )

    def _rendered(
        self,
        name: str,
        findings: Sequence[Finding],
        lines: Lines,
        advise: Callable[[Finding], Advice],
        settings: Settings,
    ) -> list[Json]:
        findings = self._within_limit(name, findings, settings)
        typo = Kind.TYPO  # Only a typo's message names a fix, and finding one takes time.
        return [
            diagnostic(
                finding,
                extent,
                advise(finding).message if finding.kind is typo else unknown_message(finding),
                settings,
            )
            for finding, extent in zip(findings, self._editor.encoding.ranges(lines, findings), strict=True)
        ]

    def _within_limit(self, name: str, findings: Sequence[Finding], settings: Settings) -> Sequence[Finding]:
        findings, limit = switched_on(findings, settings), settings.max_diagnostics
        if len(findings) <= limit:
            return findings
        self._editor.show_once(
            f"{name}: only {limit:,} findings are shown, typos first (see max-diagnostics)"
        )
        kinds = [finding.kind for finding in findings]
        typos = min(kinds.count(Kind.TYPO), limit)
        room = {Kind.TYPO: typos, Kind.UNKNOWN: limit - typos}
        kept = []
        for finding, kind in zip(findings, kinds, strict=True):
            if room[kind]:
                room[kind] -= 1
                kept.append(finding)
        return kept
