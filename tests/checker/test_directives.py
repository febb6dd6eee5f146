"""Other checkers' directives are honoured as those checkers honour them."""

import pytest

from tests.checker.checking import check, flagged


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<!-- cspell:ignoreRegExp /rec\\w*/g -->\nWe recieve a mesage.", ["mesage"]),
        ("<!-- cspell:ignoreRegExp REC\\w+ -->\nWe recieve a mesage.", ["mesage"]),
        ("<!-- cspell:ignoreRegExp /We[\\s\\S]*?it/ -->\nWe\nrecieve it, a mesage.", ["mesage"]),
        ("<!-- cspell:ignoreRegExp /(/ -->\nWe recieve it.", ["recieve"]),
        ("We recieve a mesage.\n\n<!--  LocalWords:  recieve -->", ["mesage"]),
        ("<!-- cspell:  ignore recieve -->\nWe recieve a mesage.", ["mesage"]),
        ("<!-- cspell:disable-next-line -->\n\nWe recieve\na mesage.", ["mesage"]),
        ("<!-- cspell:disable-next-line -->\n\n\nWe recieve it.", ["recieve"]),
        ("<!-- cspell:flagWords simply, just -->\nIt is Just so, and `simply` too.", ["Just"]),
        ("The spell: flag it is not.", []),
    ],
)
def test_directive(text, expected):
    assert flagged(text) == expected


def test_a_flagged_word_follows_its_directive_through_edits():
    document, checker, findings = check("The master branch.\n\n\n\n")
    assert not findings
    document.replace(4, 5, ["<!-- cspell:forbid master->main -->"])
    document.replace(2, 3, ["A Master."])
    findings = checker.findings(document.reading())
    assert [(f.rule.id, checker.advise(f).suggestions[0].word) for f in findings] == [
        ("forbidden", "main"),
        ("forbidden", "Main"),
    ]
    document.replace(4, 5, [""])
    assert not checker.findings(document.reading())
