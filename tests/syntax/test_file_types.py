from collections import Counter

import pytest

from spellbayes.syntax.grammar import checking_query
from spellbayes.syntax.lookup import FILE_TYPES, file_type_of
from spellbayes.syntax.readers import read
from spellbayes.text.spans import Role
from tests.checker.checking import flagged

CHECKING_TAGS = {"comment", "string", "quoted", "text", "html", "definition", "items", "skip", "raw", "error"}
CHECKING_TAGS |= {"key", "symbol"}


def tags(query):
    names = [query.capture_name(index) for index in range(query.capture_count)]
    return {name.partition(".")[0] for name in names if not name.startswith("_")}


@pytest.mark.parametrize("file_type", [row for row in FILE_TYPES if row.grammar], ids=lambda row: row.name)
def test_every_query_compiles_with_known_captures(file_type):
    assert {"comment"} <= tags(checking_query(file_type)) <= CHECKING_TAGS


@pytest.mark.parametrize(
    "file_type", [row for row in FILE_TYPES if row.comment_marks and row.grammar], ids=lambda row: row.name
)
def test_a_comment_is_written_so_that_it_is_read_as_one(file_type):
    opener, closer = file_type.comment_marks[0]
    lines = ["<?php"] * (file_type.name == "php") + [f"{opener} word {closer}"]
    roles = [span.role for span in read(file_type, lines).spans(len(lines) - 1)]
    assert roles == [Role.COMMENT]


def test_no_file_name_is_claimed_twice():
    claims = Counter(key for file_type in FILE_TYPES for key in file_type.files.split())
    assert max(claims.values()) == 1


@pytest.mark.parametrize(
    ("path", "language_id", "first_line", "expected"),
    [
        ("src/Main.PY", "", "", "python"),
        ("notes.txt", "markdown", "#!/bin/sh", "text"),
        ("src/CMakeLists.txt", "", "", "cmake"),
        ("Dockerfile.dev", "", "", "dockerfile"),
        (".env.local", "", "", "ini"),
        (".git/COMMIT_EDITMSG", "", "", "commit"),
        ("bin/tool", "ruby", "#!/usr/bin/env -S python3.12 -u", "python"),
        ("bin/tool", "", "#! /bin/sh -e", "bash"),
        ("", "shellscript", "", "bash"),
        ("", "cs", "", "csharp"),
        ("", "typescriptreact", "", "tsx"),
        ("", "scminput", "", "commit"),
        ("", "tex", "", "latex"),
        ("README", "text", "", "plain"),
        ("README", "plaintext", "", "plain"),
        ("a.py/notes", "", "", "plain"),
        ("a.m", "", "#import <Library.h>\n% 2", "objective-c"),
        ("a.m", "", "x = 1;\n% A remark", "matlab"),
        ("a.h", "", "@interface Shape", "objective-c"),
        ("de.ts", "", '<?xml version="1.0"?>', "xml"),
        ("requirements/dev.txt", "", "", "requirements"),
        ("test-requirements.in", "", "", "requirements"),
        ("docs/requirements.txt", "", "This page lists what is needed.", "text"),
        ("a.t", "", "Prose\n\n  $ command", "cram"),
        ("docs/requirements.md", "", "", "markdown"),
        ("fix.txt", "", "diff --git a/b b/b", "diff"),
        ("Makefile.in", "", "", "makefile"),
        ("a.nim", "", "", "nimrod"),
        ("README.nim", "", "", "plain"),
    ],
)
def test_file_type_of(path, language_id, first_line, expected):
    assert file_type_of(path, language_id, first_line).name == expected


def test_source_without_a_grammar_is_not_prose():
    assert not any(file_type_of(name).is_prose for name in ("a.kt", "a.sql", "Makefile", "a.ini", "a.nim"))
    assert all(file_type_of(name).is_prose for name in ("a.md", "a.txt", "a.html", "README"))


@pytest.mark.parametrize("suffix", [".x", ".xm", ".vala", ".ixx", ".idl"])
def test_relatives_of_c_are_read_by_their_delimiters(suffix):
    assert not file_type_of(f"a{suffix}").lexer
    assert flagged("int a = theirs_recieve(); // The mesage is sent.\n", f"a{suffix}") == ["mesage"]
