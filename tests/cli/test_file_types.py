"""Notebooks, XML, diffs and catalogues, through the real command."""

import json
import subprocess
import sys

import pytest

CELLS = [
    {"cell_type": "code", "source": [], "outputs": [{"text": ["We recieve the output"]}]},
    {"cell_type": "markdown", "source": ["# Café\n", 'The "tool" will recieve the data.']},
    {"cell_type": "code", "source": 'print("one\\ntwo")  # Send the mesage to all of them.'},
]


@pytest.fixture
def check(tmp_path):
    def run(files, *arguments, stdin=None):
        for name, text in files.items():
            (tmp_path / name).write_bytes(text.encode())
        command = [sys.executable, "-m", "spellbayes", "check", *arguments]
        return subprocess.run(command, cwd=tmp_path, input=stdin, capture_output=True, text=True, timeout=120)

    return run


def records(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("indent", [1, None])
def test_a_notebook_names_the_cell_and_changes_only_the_words(check, tmp_path, indent):
    text = json.dumps({"cells": CELLS}, indent=indent).replace("\n", "\r\n")
    found = records(check({"a.ipynb": text}, "--strict", "--format", "json"))
    assert [(record["word"], record["cell"]) for record in found] == [("recieve", 2), ("mesage", 3)]
    assert all(text.split("\n")[r["line"] - 1].startswith(r["word"], r["column"] - 1) for r in found)
    assert ": cell 2: typo" in check({}).stdout
    check({}, "--fix")
    expected = text.replace("will recieve", "will receive").replace("mesage", "message")
    assert (tmp_path / "a.ipynb").read_bytes() == expected.encode()


@pytest.mark.parametrize("value", [float("nan"), float("-inf"), "\ud83d"], ids=ascii)
def test_a_notebook_holds_whatever_python_writes_as_json(check, value):
    cell = {"cell_type": "code", "source": f"# We recieve it.\nx = '{value}'", "outputs": [{"data": value}]}
    done = check({"a.ipynb": json.dumps({"cells": [cell]})}, "--format", "json")
    assert (done.returncode, [record["word"] for record in records(done)]) == (1, ["recieve"])


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.ipynb", '{"cells": [\n{"source": "We recieve it', "not a valid notebook: Unterminated string"),
        pytest.param("a.ipynb", "[" * 100_000, "not a valid notebook: it is nested too deeply", id="deep"),
        ("a.ipynb", "[]", "not a valid notebook: it lacks a list of cells"),
        ("a.xml", "<a>\n<b>We recieve the data.</a>", "not valid XML: mismatched tag, at line 2"),
        ("a.xml", "<a>All is well", "not valid XML: an element is not closed"),
    ],
)
def test_a_malformed_file_is_named_and_left(check, tmp_path, name, text, cause):
    done = check({name: text}, "--fix", name)
    assert done.returncode == 2 and f"{name}: {cause}" in done.stderr
    assert (tmp_path / name).read_text() == text


def test_malformed_xml_in_a_folder_is_checked_with_a_warning(check):
    done = check({"a.xml": "<a><b>We recieve the data.</a>"}, "--fix")
    assert (
        done.returncode == 1 and "warning: a.xml: not valid XML" in done.stderr and "recieve" in done.stdout
    )


def test_a_fragment_of_xml_with_entities_is_in_order(check):
    text = '<?xml version="1.0"?>\n<!DOCTYPE a [<!ENTITY b "c">]>\n<a>&b;&nbsp;</a><a/>'
    assert check({"a.xml": text}).returncode == 0


def test_a_diff_on_standard_input(check):
    diff = "--- a/a.py\n+++ b/a.py\n@@ -1 +1 @@\n-# The old mesage\n+theirs.mesage()  # We recieve it\n"
    found = records(check({}, "--stdin-filename", "x.diff", "--format", "json", "-", stdin=diff))
    assert [(r["word"], r["line"], r["column"]) for r in found] == [("recieve", 5, 24)]


def test_a_coloured_diff(check):
    added = "\x1b[32m+\x1b[m\x1b[32m# We recieve it\x1b[m"
    diff = f"\x1b[1m+++ b/a.py\x1b[m\n\x1b[36m@@ -0,0 +1 @@\x1b[m\n{added}\n"
    (found,) = records(check({"a.diff": diff}, "--format", "json"))
    assert (found["line"], found["column"]) == (3, added.index("recieve") + 1)


def test_a_patch_is_not_fixed(check, tmp_path):
    diff = "Subject: We recieve the data\n\n--- a/a.md\n+++ b/a.md\n@@ -0,0 +1 @@\n+We recieve the data.\n"
    assert check({"a.patch": diff}, "--fix").returncode == 1
    assert (tmp_path / "a.patch").read_text() == diff


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.kt", "// We recieve the data.\nfun main() {}\n"),
        ("a.sql", "-- We recieve the data.\nSELECT 1;\n"),
        ("a.pl", "=head1 NAME\n\nWe recieve the data.\n\n=cut\n"),
        ("a.nim", "# We recieve the data.\n"),
        ("a.vue", "<template><p>\nWe recieve the data.\n</p></template>\n"),
        ("a.j2", "{# We recieve the data. #}\n"),
        ("a.xml", "<para>We recieve the data.</para>\n"),
        ("a.adoc", "We recieve the data.\n"),
        ("a.org", "We recieve the data.\n"),
        ("a.typ", "We recieve the data.\n"),
    ],
)
def test_comments_and_prose_are_fixed(check, tmp_path, name, text):
    assert check({name: text}, "--fix").returncode == 0
    assert (tmp_path / name).read_text() == text.replace("recieve", "receive")


def test_catalogues_do_not_make_a_typo_look_established(check):
    entry = 'msgid "The servce was stopped."\nmsgstr "Der Dienst wurde angehalten."\n'
    files = {f"{number}.po": entry for number in range(40)}
    alone = records(check({"a.md": "The servce was stopped."}, "--format", "json", "a.md", "."))
    among = records(check(files, "--format", "json"))
    assert {record["word"] for record in among} == {"servce"}
    assert among[-1]["probability"] == pytest.approx(alone[0]["probability"], abs=0.01)
