"""Findings as diagnostics. They are plain JSON, for the reason that `connection` gives."""

from collections.abc import Callable, Sequence

from lsprotocol import types

from spellbayes.detectors.findings import Advice, Finding, Kind, unknown_message
from spellbayes.lsp.connection import NAME, Json
from spellbayes.lsp.editor import Editor
from spellbayes.lsp.positions import Lines
from spellbayes.settings.folders import Display

_SEVERITIES = {severity.name.lower(): severity.value for severity in types.DiagnosticSeverity}


def switched_on(findings: Sequence[Finding], display: Display) -> Sequence[Finding]:
    severity = display.severity
    return [f for f in findings if severity[f.kind] != "off"] if "off" in severity.values() else findings


class Renderer:
    """Renders one text's findings by one checker's advice. A key changes few of them, so it keeps the rest."""

    def __init__(
        self, editor: Editor, display: Display, name: str, advise: Callable[[Finding], Advice]
    ) -> None:
        """`name` is the text's, for a message."""
        self._editor = editor
        self._display = display
        self._name = name
        self._advise = advise
        self._last: dict[int, tuple[Finding, str, Json]] = {}
        """By the finding's identity, which is far quicker to hash: the finding, its line and its diagnostic."""

    def render(self, lines: Lines, findings: Sequence[Finding]) -> list[Json]:
        findings, last = self._within_limit(findings), self._last
        kept = {id(f): old for f in findings if (old := last.get(id(f))) and old[1] is lines[f.line]}
        if len(kept) < len(findings):
            new = [finding for finding in findings if id(finding) not in kept]
            for finding, place in zip(new, self._editor.abilities.encoding.in_units(lines, new), strict=True):
                kept[id(finding)] = finding, lines[finding.line], self._diagnostic(finding, *place)
        self._last = kept
        return [kept[id(finding)][2] for finding in findings]

    def _diagnostic(self, finding: Finding, line: int, start: int, end: int) -> Json:
        is_typo = finding.kind is Kind.TYPO
        severity = "hint" if is_typo and not finding.fails else self._display.severity[finding.kind]
        data = {"rule": finding.rule.id, "fails": finding.fails}
        return {
            "range": {"start": {"line": line, "character": start}, "end": {"line": line, "character": end}},
            "severity": _SEVERITIES[severity],
            "code": finding.kind.value,
            "source": NAME,
            # Only a typo's message names a fix, and finding one takes time.
            "message": self._advise(finding).message if is_typo else unknown_message(finding),
            "data": data | {"cell": finding.cell} if finding.cell else data,
        }

    def _within_limit(self, findings: Sequence[Finding]) -> Sequence[Finding]:
        """Sure typos are kept first, then doubtful ones, then unknown words."""
        findings, limit = switched_on(findings, self._display), self._display.max_diagnostics
        if len(findings) <= limit:
            return findings
        self._editor.show_once(
            f"{self._name}: only {limit:,} findings are shown, typos first (see max-diagnostics)"
        )
        typo = Kind.TYPO
        ranks = [0 if finding.fails else 1 if finding.kind is typo else 2 for finding in findings]
        return [findings[at] for at in sorted(sorted(range(len(ranks)), key=ranks.__getitem__)[:limit])]
