"""What every format says of a finding: where it is, and how grave."""

from spellbayes.cli.console import printable
from spellbayes.detectors.findings import Finding, Kind
from spellbayes.workspace.file_names import is_about_a_name

_CONTEXT = 60


def extent(finding: Finding) -> tuple[int, int, int]:
    """Its line, its column and the column after it, from 1. A file's name has no place in it but the start."""
    return (1, 1, 1) if is_about_a_name(finding) else (finding.line + 1, finding.start + 1, finding.end + 1)


def level(finding: Finding, lowest: str) -> str:
    return lowest if finding.kind is Kind.UNKNOWN else "error" if finding.fails else "warning"


def surroundings(finding: Finding, line: str) -> tuple[str, str]:
    """What stands before and after it, fit to print."""
    first, last = max(finding.start - _CONTEXT, 0), finding.end + _CONTEXT
    before = "..." * (first > 0) + printable(line[first : finding.start].replace("\t", "    "))
    return before, printable(line[finding.end : last]) + "..." * (last < len(line))
