"""The output formats of `check`. A format is one function and one entry of `FORMATS`."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from spellbayes.cli.console import BLUE, BOLD, GREEN, RED, YELLOW, print_json, printable, styled, width
from spellbayes.cli.places import extent, level, surroundings
from spellbayes.detectors.findings import Finding, Kind, percent
from spellbayes.workspace.file_names import is_about_a_name
from spellbayes.workspace.reports import Report
from spellbayes_lexicon.words import Suggestion

_GITHUB_MESSAGE = {ord(char): f"%{ord(char):02X}" for char in "%\r\n"}
# GitHub's runner knows no other escapes, so other control characters are replaced.
_GITHUB_PROPERTY = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)], "?") | {
    ord(char): f"%{ord(char):02X}" for char in "%\r\n:,"
}


class OutputFormat(NamedTuple):
    """One value of `check --format`."""

    write: Callable[[Sequence[Report], bool], None]
    """Is given the reports, and whether the check is strict."""
    starts_at_repository: bool = False
    """Whether paths are relative to the top of the repository, rather than to the working directory."""


def fixes_as_text(suggestions: Sequence[Suggestion]) -> str:
    return ", ".join(
        f"{styled(printable(word), GREEN) if word else 'remove it'} ({percent(odds)})"
        for word, odds in suggestions
    )


def fixes_as_json(suggestions: Sequence[Suggestion]) -> list[dict[str, object]]:
    return [{"word": word, "probability": probability} for word, probability in suggestions]


def _text(reports: Sequence[Report], strict: bool) -> None:
    for report, finding in _each(reports):
        if not (finding.fails or strict):
            continue  # The summary counts the doubtful ones.
        number, column, _ = extent(finding)
        before, after = surroundings(finding, report.lines[finding.line])
        word = printable(finding.word)
        colour = RED if finding.kind is Kind.TYPO and finding.fails else YELLOW
        place = styled(f"{printable(report.path)}:{number}:{column}:", BOLD)
        place += f" cell {finding.cell}:" * bool(finding.cell)
        label = "name" if is_about_a_name(finding) else str(number)
        margin, bar = " " * len(label), styled("|", BLUE)
        print(f"{place} {styled(finding.kind, colour)}: {printable(report.advice[finding.place].message)}")
        print(f"{margin} {bar}\n{styled(label, BLUE)} {bar} {before}{word}{after}")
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
            "line": extent(finding)[0],
            "column": extent(finding)[1],
            **({"cell": finding.cell} if finding.cell else {}),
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
    from spellbayes.cli import sarif

    sarif.write(reports)


def _github(reports: Sequence[Report], strict: bool) -> None:
    for report, finding in _each(reports):
        line, start, end = extent(finding)
        place = f"line={line},col={start},endLine={line},endColumn={end}"
        file = report.path.translate(_GITHUB_PROPERTY)
        message = printable(report.advice[finding.place].message.translate(_GITHUB_MESSAGE))
        print(f"::{level(finding, 'notice')} file={file},{place},title=spellbayes {finding.kind}::{message}")


FORMATS = {
    "text": OutputFormat(_text),
    "json": OutputFormat(_json),
    "sarif": OutputFormat(_sarif, starts_at_repository=True),
    "github": OutputFormat(_github, starts_at_repository=True),
}


def _each(reports: Sequence[Report]) -> Iterator[tuple[Report, Finding]]:
    return ((report, finding) for report in reports for finding in report.findings)
