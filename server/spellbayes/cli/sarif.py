"""Findings as SARIF 2.1.0, with every property that GitHub's code scanning requires."""

from collections import Counter
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from spellbayes import __version__
from spellbayes.cli.console import print_json, printable
from spellbayes.cli.places import extent, level
from spellbayes.detectors.findings import Rule
from spellbayes.detectors.registry import DETECTORS
from spellbayes.workspace.cache import digest
from spellbayes.workspace.file_names import FILE_NAME
from spellbayes.workspace.reports import Report

# Braces mark placeholders in a message, and square brackets mark links.
_MESSAGE = str.maketrans({"{": "{{", "}": "}}", "[": "\\[", "]": "\\]", "\\": "\\\\"})
_ROOT = "%SRCROOT%"
_NEARBY = 40


def write(reports: Sequence[Report]) -> None:
    rules = dict.fromkeys([*(rule for kind in DETECTORS for rule in kind.rules), FILE_NAME])
    run = {
        "tool": {"driver": {"name": "spellbayes", "version": __version__, "rules": [*map(_rule, rules)]}},
        "originalUriBaseIds": {_ROOT: {"description": {"text": "The top of the repository."}}},
        "columnKind": "unicodeCodePoints",
        "results": [result for report in reports for result in _results(report)],
    }
    print_json(
        [{"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}]
    )


def _rule(rule: Rule) -> dict[str, object]:
    return {
        "id": rule.id,
        "shortDescription": {"text": rule.summary},
        "fullDescription": {"text": f"{rule.summary}. {rule.help}"},
        "help": {"text": rule.help},
        "defaultConfiguration": {"level": "error"},
    }


def _results(report: Report) -> Iterator[dict[str, object]]:
    location = {"uri": quote(report.path, errors="surrogateescape"), "uriBaseId": _ROOT}
    seen: Counter[str] = Counter()
    for finding in report.findings:
        line, start, end = extent(finding)
        # An alert stays the same one when its line moves or is indented.
        nearby = report.lines[finding.line]
        before, after = (
            nearby[max(finding.start - _NEARBY, 0) : finding.start],
            nearby[finding.end : finding.end + _NEARBY],
        )
        fingerprint = digest(before.strip(), finding.word, after.strip())
        seen[fingerprint] += 1
        region = {"startLine": line, "startColumn": start, "endLine": line, "endColumn": end}
        yield {
            "ruleId": finding.rule.id,
            "level": level(finding, "note"),
            "message": {"text": printable(report.advice[finding.place].message).translate(_MESSAGE)},
            "locations": [{"physicalLocation": {"artifactLocation": location, "region": region}}],
            "partialFingerprints": {"primaryLocationLineHash": f"{fingerprint}:{seen[fingerprint]}"},
        }
