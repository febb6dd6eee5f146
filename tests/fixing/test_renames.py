"""Renames in the small programs of `programs/`, which stand between blank lines.

    ⟨adress⟩        changes when any one of these is renamed
    ⟨adress→…⟩      a shorthand, and how it is spelled out
    ‸adress         is left to the language's own rename
    ✗adress         cannot have the new name

The new name is `address`, unless a program's first line is `→ name`. Each program is also run, before and after every
rename that any of its names is offered. Python, Node.js and gcc always do that; the other languages' tools do if
ALL_COMPILERS is set.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from spellbayes.fixing.autofix import apply
from spellbayes.fixing.edits import Edit
from spellbayes.syntax.grammar import scope_query
from spellbayes.syntax.lookup import FILE_TYPES, file_type_of
from spellbayes.syntax.readers import read
from spellbayes.syntax.scopes import marks
from spellbayes.syntax.scopes.request import Obstacle, RenameRequest

MARK = re.compile(r"⟨(.*?)(?:→(.*?))?⟩|([‸✗])")
OLD = re.compile(r"(?<![a-zA-Z_])[aA]dress\b")
HEADERS = {
    "plain.h": "struct box { int adress; };\n#define TWICE(x) ((x) * 2)\n",
    "uses.h": '#include "sub/deep.h"\n',
    "sub/deep.h": '#include "deeper.h"\n',
    "sub/deeper.h": '#define SHOW() \\\n printf("%d", adress)\n#define ALL() SHOW()\n',
    "defines.h": "#define address 10\n",
    "captures.h": "static int address = 10;\n#define LIMIT address\n",
}
# What goes around a program, and the command that runs it.
LANGUAGES = {
    "py": ("@", f'"{sys.executable}" -S main.py'),
    "js": ("@", "node main.js"),
    "c": ("#include <stdio.h>\n@", "gcc -Werror=implicit-function-declaration -o main main.c && ./main"),
    "jsx": ("@", None),
    "html": ("@", None),
    "ts": ("@", "tsc --target es2022 --experimentalDecorators main.ts && node main.js"),
    "cpp": ("#include <cstdio>\n@", "g++ -std=c++20 -o main main.cpp && ./main"),
    "go": ('package main\nimport "fmt"\n@', "go run main.go"),
    "rs": ("@", "rustc --edition 2021 main.rs && ./main"),
    "java": ("class Main {\nstatic void p(Object o) { System.out.println(o); }\n@\n}", "java main.java"),
    "cs": ("using System; using System.Linq;\nclass P {\n@\n}", "csc -nologo main.cs && mono main.exe"),
    "rb": ("@", "ruby main.rb"),
    "php": ("<?php\n@", "php main.php"),
    "lua": ("@", "lua main.lua"),
}


def programs():
    for suffix, (frame, _) in LANGUAGES.items():
        text = (Path(__file__).with_name("programs") / f"{suffix}.txt").read_text(encoding="utf-8")
        for number, program in enumerate(text.strip().split("\n\n"), 1):
            new, program = re.fullmatch(r"(?s)(?:→ (\w+)\n)?(.*)", program).groups()
            yield pytest.param(suffix, frame.replace("@", program) + "\n", new, id=f"{suffix}-{number}")


PROGRAMS = list(programs())


def renames(suffix, text, new=None):
    """For the offset of each misspelled name, the renamed text or the obstacle."""
    structure = read(file_type_of(f"main.{suffix}"), text.split("\n"))
    results = {}
    for name in OLD.finditer(text):
        place = text.count("\n", 0, name.start()), name.start() - text.rfind("\n", 0, name.start()) - 1
        request = RenameRequest(place, name[0], new or name[0].replace("d", "dd"), HEADERS.get)
        found = structure.rename(request)
        is_renamed = not isinstance(found, Obstacle)
        results[name.start()] = apply(text, [Edit(*edit) for edit in found]) if is_renamed else found
    return results


def unmarked(program):
    return MARK.sub(lambda mark: mark[1] or "", program)


@pytest.mark.parametrize(("suffix", "program", "new"), PROGRAMS)
def test_only_what_is_provably_local_is_renamed(suffix, program, new):
    text = unmarked(program)
    renamed = MARK.sub(
        lambda mark: mark[2] or (mark[1] and (new or mark[1].replace("d", "dd"))) or "", program
    )
    results = renames(suffix, text, new)
    expected = {
        OLD.search(text, len(unmarked(program[: mark.start()]))).start(): (
            renamed if mark[1] else Obstacle.UNPROVEN if mark[3] == "‸" else Obstacle.TAKEN
        )
        for mark in MARK.finditer(program)
        if not program.endswith("param ", 0, mark.start())
    }
    assert expected and {offset: results[offset] for offset in expected} == expected


@pytest.mark.parametrize(("suffix", "program", "new"), PROGRAMS)
def test_a_program_does_the_same_after_any_rename(suffix, program, new, write):
    command, text = LANGUAGES[suffix][1], unmarked(program)
    tool = command and command.split()[0].strip('"')
    is_wanted = suffix in ("py", "js", "c") or os.environ.get("ALL_COMPILERS")
    if not (tool and is_wanted and shutil.which(tool)):
        pytest.skip("nothing here runs it")

    def output(source):
        folder = write({f"main.{suffix}": source, **HEADERS})
        done = subprocess.run(command, shell=True, cwd=folder, capture_output=True, text=True, timeout=300)
        assert done.returncode == 0, source + done.stdout + done.stderr
        return [line for line in done.stdout.splitlines() if ": warning " not in line]

    before = output(text)
    assert before
    for renamed in {result for result in renames(suffix, text, new).values() if isinstance(result, str)}:
        assert output(renamed) == before


@pytest.mark.parametrize("file_type", [row for row in FILE_TYPES if row.scoping], ids=lambda row: row.name)
def test_every_scope_query_compiles_with_documented_captures(file_type):
    query = scope_query(file_type)
    names = {
        re.sub(r"^shorthand\..*", "shorthand.", query.capture_name(n)) for n in range(query.capture_count)
    }
    assert {name for name in names if name[0] != "_"} <= set(
        re.findall(r"@(\w+(?:\.\w+|\.(?=<))?)", marks.__doc__)
    )


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        ("py", "def f():\n    adress = 1\n    return adress\nx = (\n"),
        ("c", '#include "unseen.h"\nint f(int adress) { return adress; }'),
        ("c", "#include <library/unseen.h>\nint f(int adress) { return adress; }"),
        ("c", "#include HEADER\nint f(int adress) { return adress; }"),
        ("cshtml", "@if (x) { var adress = 1;\n<p>@adress</p>\n}"),
        ("js.j2", "function f(adress) { {% include 'body' %} }"),
        ("patch", "--- a/a.js\n+++ b/a.js\n@@ -1,2 +1,3 @@\n a();\n+function f(adress) {\n }\n"),
        ("sh", "f() { local adress=1; echo $adress; }"),
        ("swift", "func f() { let adress = 1; print(adress) }"),
    ],
)
def test_nothing_is_local_in_a_text_that_is_not_wholly_understood(suffix, text):
    assert set(renames(suffix, text).values()) == {Obstacle.UNPROVEN}


@pytest.mark.parametrize(("suffix", "program", "new"), PROGRAMS)
def test_lines_far_apart_are_renamed_as_near_ones(suffix, program, new):
    """Only the lines around a name are queried."""
    text = unmarked(program)
    if "@param" not in text and "\\\n" not in text:
        near, far = renames(suffix, text, new), renames(suffix, text.replace("\n", "\n" * 50), new)
        assert [r.replace("\n" * 50, "\n") if isinstance(r, str) else r for r in far.values()] == [
            *near.values()
        ]
