"""The output formats of `check`. A format is one function and one entry of `FORMATS`."""

from collections.abc import Callable, Iterator, Sequence

from spellbayes import __version__
from spellbayes.cli.console import BLUE, BOLD, GREEN, RED, YELLOW, print_json, printable, styled, width
from spellbayes.detectors.findings import Finding, Kind, percent
from spellbayes.detectors.registry import DETECTORS
from spellbayes.workspace.survey import Report
from spellbayes_lexicon.words import Suggestion

_CONTEXT = 60


def fixes_as_text(suggestions: Sequence[Suggestion]) -> str:
    return ", ".join(f"{styled(printable(word), GREEN)} ({percent(odds)})" for word, odds in suggestions)


def fixes_as_json(suggestions: Sequence[Suggestion]) -> list[dict[str, object]]:
    return [{"word": word, "probability": probability} for word, probability in suggestions]


def _text(reports: Sequence[Report], strict: bool) -> None:
    for report, finding in _each(reports):
        if not (finding.fails or strict):
            continue  # The summary counts the doubtful ones.
        line, number = report.lines[finding.line], str(finding.line + 1)
        first, last = max(finding.start - _CONTEXT, 0), finding.end + _CONTEXT
        before = "..." * (first > 0) + printable(line[first : finding.start].replace("\t", "    "))
        after = printable(line[finding.end : last]) + "..." * (last < len(line))
        word = printable(finding.word)
        colour = RED if finding.kind is Kind.TYPO and finding.fails else YELLOW
        place = styled(f"{printable(report.path)}:{number}:{finding.start + 1}:", BOLD)
        margin, bar = " " * len(number), styled("|", BLUE)
        print(f"{place} {styled(finding.kind, colour)}: {printable(report.advice[finding.place].message)}")
        print(f"{margin} {bar}\n{styled(number, BLUE)} {bar} {before}{word}{after}")
        print(f"{margin} {bar} {' ' * width(before)}{styled('^' * width(word), colour)}")
        if likely := [
            fix
            for at, fix in enumerate(report.advice[finding.place].suggestions)
            if at == 0 or fix.probability >= 0.01
        ]:
            print(f"{margin} {styled('=', BLUE)} fixes: {fixes_as_text(likely)}")
        print()


def _json(reports: Sequence[Report], strict: bool) -> None:
    print_json(
        {
            "path": report.path,
            "line": finding.line + 1,
            "column": finding.start + 1,
            "word": finding.word,
            "kind": finding.kind.value,
            "rule": finding.rule.id,
            "fails": finding.fails or strict,
            "probability": round(finding.probability, 6),
            "suggestions": fixes_as_json(report.advice[finding.place].suggestions),
        }
        for report, finding in _each(reports)
    )


def _sarif(reports: Sequence[Report], strict: bool) -> None:
    from urllib.parse import quote

    results = [
        {
            "ruleId": finding.rule.id,
            "level": _level(finding, "note"),
            # Braces mark placeholders in a SARIF message, and square brackets mark links.
            "message": {"text": report.advice[finding.place].message.translate(_SARIF_MESSAGE)},
            "locations": [
                {
                    "physicalLocation": {
                        "artifactLocation": {"uri": quote(report.path, errors="surrogateescape")},
                        "region": {
                            "startLine": finding.line + 1,
                            "startColumn": finding.start + 1,
                            "endColumn": finding.end + 1,
                        },
                    }
                }
            ],
        }
        for report, finding in _each(reports)
    ]
    rules = [
        {"id": rule.id, "shortDescription": {"text": rule.summary}}
        for kind in DETECTORS
        for rule in kind.rules
    ]
    tool = {"driver": {"name": "spellbayes", "version": __version__, "rules": rules}}
    run = {"tool": tool, "columnKind": "unicodeCodePoints", "results": results}
    print_json(
        [{"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}]
    )


def _github(reports: Sequence[Report], strict: bool) -> None:
    for report, finding in _each(reports):
        place = f"line={finding.line + 1},col={finding.start + 1},endColumn={finding.end + 1}"
        properties = f"file={report.path.translate(_GITHUB_PROPERTY)},{place},title=spellbayes {finding.kind}"
        message = report.advice[finding.place].message.translate(_GITHUB_MESSAGE)
        print(f"::{_level(finding, 'notice')} {properties}::{message}")


_SARIF_MESSAGE = str.maketrans({"{": "{{", "}": "}}", "[": "\\[", "]": "\\]"})
_GITHUB_MESSAGE = {ord(char): f"%{ord(char):02X}" for char in "%\r\n"}
_GITHUB_PROPERTY = {ord(char): f"%{ord(char):02X}" for char in "%\r\n:,"}

FORMATS: dict[str, Callable[[Sequence[Report], bool], None]] = {
    "text": _text,
    "json": _json,
    "sarif": _sarif,
    "github": _github,
}


def _each(reports: Sequence[Report]) -> Iterator[tuple[Report, Finding]]:
    return ((report, finding) for report in reports for finding in report.findings)


def _level(finding: Finding, lowest: str) -> str:
    return lowest if finding.kind is Kind.UNKNOWN else "error" if finding.fails else "warning"
