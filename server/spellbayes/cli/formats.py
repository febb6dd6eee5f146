"""The output formats of `check`. A format is one function and one entry of `FORMATS`."""

from collections.abc import Callable, Iterator, Sequence

from spellbayes import __version__
from spellbayes.checker.findings import Finding, Kind, message, percent
from spellbayes.cli.console import BLUE, BOLD, GREEN, RED, YELLOW, print_json, printable, styled, width
from spellbayes.workspace.survey import Report
from spellbayes_lexicon.words import Suggestion

_CONTEXT = 60
_RULES = {
    Kind.TYPO: "A word that a correction explains better than its being a name or term",
    Kind.UNKNOWN: "A word that is in no dictionary, but plausible",
}


def fixes_as_text(suggestions: Sequence[Suggestion]) -> str:
    return ", ".join(f"{styled(printable(word), GREEN)} ({percent(odds)})" for word, odds in suggestions)


def fixes_as_json(suggestions: Sequence[Suggestion]) -> list[dict[str, object]]:
    return [{"word": word, "probability": probability} for word, probability in suggestions]


def _text(reports: Sequence[Report]) -> None:
    for report, finding in _each(reports):
        line, number = report.lines[finding.line], str(finding.line + 1)
        first, last = max(finding.start - _CONTEXT, 0), finding.end + _CONTEXT
        before = "..." * (first > 0) + printable(line[first : finding.start].replace("\t", "    "))
        after = printable(line[finding.end : last]) + "..." * (last < len(line))
        word = printable(finding.word)
        colour = RED if finding.kind is Kind.TYPO and finding.is_sure else YELLOW
        place = styled(f"{printable(report.path)}:{number}:{finding.start + 1}:", BOLD)
        margin, bar = " " * len(number), styled("|", BLUE)
        print(f"{place} {styled(finding.kind, colour)}: {printable(_message(finding))}")
        print(f"{margin} {bar}\n{styled(number, BLUE)} {bar} {before}{word}{after}")
        print(f"{margin} {bar} {' ' * width(before)}{styled('^' * width(word), colour)}")
        if likely := [
            fix for at, fix in enumerate(finding.suggestions or ()) if at == 0 or fix.probability >= 0.01
        ]:
            print(f"{margin} {styled('=', BLUE)} fixes: {fixes_as_text(likely)}")
        print()


def _json(reports: Sequence[Report]) -> None:
    print_json(
        {
            "path": report.path,
            "line": finding.line + 1,
            "column": finding.start + 1,
            "word": finding.word,
            "kind": finding.kind.value,
            "probability": round(finding.probability, 6),
            "suggestions": fixes_as_json(finding.suggestions or ()),
        }
        for report, finding in _each(reports)
    )


def _sarif(reports: Sequence[Report]) -> None:
    from urllib.parse import quote

    results = [
        {
            "ruleId": finding.kind.value,
            "level": _level(finding, "note"),
            # Braces mark placeholders in a SARIF message, and square brackets mark links.
            "message": {"text": _message(finding).translate(_SARIF_MESSAGE)},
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
    rules = [{"id": kind.value, "shortDescription": {"text": text}} for kind, text in _RULES.items()]
    tool = {"driver": {"name": "spellbayes", "version": __version__, "rules": rules}}
    run = {"tool": tool, "columnKind": "unicodeCodePoints", "results": results}
    print_json(
        [{"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}]
    )


def _github(reports: Sequence[Report]) -> None:
    for report, finding in _each(reports):
        place = f"line={finding.line + 1},col={finding.start + 1},endColumn={finding.end + 1}"
        properties = f"file={report.path.translate(_GITHUB_PROPERTY)},{place},title=spellbayes {finding.kind}"
        print(f"::{_level(finding, 'notice')} {properties}::{_message(finding).translate(_GITHUB_MESSAGE)}")


_SARIF_MESSAGE = str.maketrans({"{": "{{", "}": "}}", "[": "\\[", "]": "\\]"})
_GITHUB_MESSAGE = {ord(char): f"%{ord(char):02X}" for char in "%\r\n"}
_GITHUB_PROPERTY = {ord(char): f"%{ord(char):02X}" for char in "%\r\n:,"}

FORMATS: dict[str, Callable[[Sequence[Report]], None]] = {
    "text": _text,
    "json": _json,
    "sarif": _sarif,
    "github": _github,
}


def _each(reports: Sequence[Report]) -> Iterator[tuple[Report, Finding]]:
    return ((report, finding) for report in reports for finding in report.findings)


def _message(finding: Finding) -> str:
    return message(finding, finding.suggestions or ())


def _level(finding: Finding, lowest: str) -> str:
    return lowest if finding.kind is Kind.UNKNOWN else "error" if finding.is_sure else "warning"
