"""Small inputs, most modelled on a public bug report against another spell checker. Model-labelled."""

import json
from pathlib import Path

import pytest

from spellbayes.fixing.autofix import apply
from spellbayes.fixing.edits import Edit
from tests.checker.checking import check

CASES = [json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_bytes().splitlines()]


@pytest.mark.parametrize("case", [case for case in CASES if "fixed" in case], ids=lambda case: case["id"])
def test_the_first_fixes_mend_the_text(case):
    _, checker, findings = check(case["text"], case["file"])
    typos = (finding for finding in findings if finding.kind == "typo")
    edits = [Edit(f.line, f.start, f.end, checker.advise(f).suggestions[0].word) for f in typos]
    assert apply(case["text"], edits).split() == case["fixed"].split()


@pytest.mark.parametrize("case", [case for case in CASES if "fixed" not in case], ids=lambda case: case["id"])
def test_case(case):
    document, checker, findings = check(case["text"], case["file"])
    if case.get("hints"):
        findings = [finding for finding in findings if finding.kind == "typo"]
    assert [(finding.word, finding.kind) for finding in findings] == [(word, "typo") for word in case["flag"]]
    for finding in findings:
        assert document.lines[finding.line][finding.start : finding.end] == finding.word
        assert checker.advise(finding).suggestions[0].word == case["fix"][finding.word]
