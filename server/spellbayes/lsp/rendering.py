"""Findings as diagnostics. They are plain JSON, for the reason that `Connection.publish` gives."""

from collections.abc import Callable, Sequence

from lsprotocol import types

from spellbayes.detectors.findings import Advice, Finding, Kind, unknown_message
from spellbayes.lsp.connection import NAME, Json
from spellbayes.lsp.editor import Editor
from spellbayes.lsp.positions import Lines
from spellbayes.settings.snapshot import Settings

_SEVERITIES = {severity.name.lower(): severity.value for severity in types.DiagnosticSeverity}


def switched_on(findings: Sequence[Finding], settings: Settings) -> Sequence[Finding]:
    severity = settings.severity
    return [f for f in findings if severity[f.kind] != "off"] if "off" in severity.values() else findings


def rendered(
    editor: Editor,
    settings: Settings,
    name: str,
    lines: Lines,
    findings: Sequence[Finding],
    advise: Callable[[Finding], Advice],
) -> list[Json]:
    """`name` is the text's, for a message."""
    findings, limit = switched_on(findings, settings), settings.max_diagnostics
    if len(findings) > limit:
        editor.show_once(f"{name}: only {limit:,} findings are shown, typos first (see max-diagnostics)")
        findings = _most_important(findings, limit)
    typo = Kind.TYPO
    sure, unknown = (_SEVERITIES.get(settings.severity[kind]) for kind in (typo, Kind.UNKNOWN))
    doubtful = _SEVERITIES["hint"]
    places = editor.abilities.encoding.in_units(lines, findings)
    return [
        {
            "range": {"start": {"line": line, "character": start}, "end": {"line": line, "character": end}},
            "severity": sure if finding.fails else doubtful if finding.kind is typo else unknown,
            "code": finding.kind,
            "source": NAME,
            # Only a typo's message names a fix, and finding one takes time.
            "message": advise(finding).message if finding.kind is typo else unknown_message(finding),
            "data": {"rule": finding.rule.id, "fails": finding.fails},
        }
        for finding, (line, start, end) in zip(findings, places, strict=True)
    ]


def _most_important(findings: Sequence[Finding], limit: int) -> list[Finding]:
    """Sure typos, then doubtful ones, then unknown words. They stay in the order of the text."""
    typo = Kind.TYPO
    ranks = [0 if finding.fails else 1 if finding.kind is typo else 2 for finding in findings]
    return [findings[at] for at in sorted(sorted(range(len(ranks)), key=ranks.__getitem__)[:limit])]
