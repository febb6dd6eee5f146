"""Small inputs, most modelled on a public bug report against another spell checker. Model-labelled."""

import json
from pathlib import Path

import pytest

from tests.checker.checking import check

CASES = [json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_bytes().splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case(case):
    document, checker, findings = check(case["text"], case["file"])
    if case.get("hints"):
        findings = [finding for finding in findings if finding.kind == "typo"]
    assert [(finding.word, finding.kind) for finding in findings] == [(word, "typo") for word in case["flag"]]
    for finding in findings:
        assert document.lines[finding.line][finding.start : finding.end] == finding.word
        assert checker.advise(finding).suggestions[0].word == case["fix"][finding.word]
