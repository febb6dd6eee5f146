import pytest

from spellbayes.syntax.lookup import file_type_of
from spellbayes.syntax.readers import read


def mentioned(structure, lines):
    return [
        f"{kind}: {line[start:end]}"
        for number, line in enumerate(lines)
        for start, end, kind in structure.mentions(number)
    ]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        (
            "a.json",
            '{"first": "text", "dependencies": {"library": "1"}}',
            ['key: "first"', 'key: "dependencies"'],
        ),
        ("a.yaml", "first: {second: text}", ["key: first", "key: second"]),
        (
            "a.toml",
            "[dependencies]\nlibrary = '1'\n[own]\nsize = 1",
            ["key: dependencies", "key: own", "key: size"],
        ),
        ("a.py", "import lib\nfrom x import y\nlib.a.b(y, own['key'])", ["use: own", "key: 'key'"]),
        (
            "a.py",
            "@override\ndef inherited(): ...\n# Calls `quoted`.",
            ["use: override", "code span: quoted"],
        ),
        ("a.js", "import a from 'a';\na.b({first: own.field});", ["key: first", "use: own", "use: field"]),
        (
            "a.rb",
            "attr_reader :defined\ncall(:symbol, key: 1)",
            ["use: attr_reader", "use: call", "symbol: :symbol", "key: key"],
        ),
        ("a.php", "<?php use Lib\\Thing; Thing::make($own['key']);", ["use: own", "key: 'key'"]),
        ("a.rs", "use lib::thing;\nfn f() { thing::call(own) }", ["use: own"]),
        ("a.md", "Run `tool run`, see [it](target).\n\n```\n`listed`\n```", ["code span: tool run"]),
        ("a.rst", "Run ``tool``, see `the site <target>`_.\n\n>>> ``listed``", ["code span: tool"]),
        ("a.html", "<p>Text</p>\n<script>own()</script>", ["use: own"]),
    ],
)
def test_mentions(name, text, expected):
    lines = text.split("\n")
    assert mentioned(read(file_type_of(name), lines), lines) == expected


def test_a_new_import_takes_its_name_out_once_settled():
    lines = ["", "", "", "thing()"]
    structure = read(file_type_of("a.py"), lines)
    assert mentioned(structure, lines) == ["use: thing"]
    structure.replace(0, 1, ["import thing"])
    assert structure.settle()
    assert mentioned(structure, lines) == []
