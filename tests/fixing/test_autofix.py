import pytest

from spellbayes.fixing.autofix import apply, safe_fixes, words_in_code
from tests.checker.checking import check, flagged


def unattended(text, path):
    document, checker, findings = check(text, path)
    names = words_in_code(document, {finding.word.lower() for finding in findings})
    return apply(text, safe_fixes(document, [(f, checker.advise(f)) for f in findings], names))


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.py", "# We recieve it.\r\n"),
        ("a.py", 'def f():\n    """We recieve it."""\n'),
        ("a.c", "/* This is what we recieve*/\n"),
        ("README", "We (recieve it) now.\n"),
        ("a.py", "# return what we recieve here\n"),
        ("a.py", "# recieve data\n"),
        ("a.yaml", "# Note: we recieve it\n"),
        ("a.md", 'If it says "go", the user\'s peers recieve it.\n'),
        ("a.md", "<!-- we recieve it -->\n"),
        ("a.rst", "What we recieve\n===============\n"),
    ],
)
def test_unattended_fixes_correct_comments_and_prose(path, text):
    assert unattended(text, path) == text.replace("recieve", "receive")


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.py", 'print("We recieve it here.")\n'),
        ("a.py", "def recieve():\n    # We call recieve to get it\n    pass\n"),
        ("a.py", "# We call recieve_all and doRecieve and recieve() to get it\n"),
        ("a.py", "# result = recieve if ready else None\n"),
        ("a.py", "# import recieve\n"),
        ("a.py", 'def f():\n    """\n    >>> f(recieve)\n    we recieve it\n    """\n'),
        ("a.md", 'The word "recieve" is often misspelled, and so is *definately*.\n'),
        ("a.md", "Count the WARNINGs and the zorblax.\n"),
        ("a.md", "请先安装这个应用程续，然后重新启动。\n"),
        ("a.md", "Wait for all of the levels before we unstall the writer, if the file is mmaped now.\n"),
        ("a.swift", "let x = we recieve it\n"),
        ("a.xyz", "call recieve now\n"),
    ],
)
def test_unattended_fixes_leave_all_else(path, text):
    assert unattended(text, path) == text


@pytest.mark.parametrize(
    ("path", "template"),
    [
        *(
            ("a.py", f"# {code}")
            for code in ("print @", "if @:", "for it in @:", "raise @", "x + @", "a, @, b", "@: int", "@")
        ),
        *(("a.sh", f"# {code}") for code in ("rm -rf @", "cd @ && make", "cat $a @", "pip install @")),
        *(("a.c", f"// {code}") for code in ("int @", "#define @ 1", "case @:", "size_t @; // old")),
        *(("a.yaml", f"# {code}") for code in ("@: true", "- @", "run: make @ now")),
        ("a.py", 'def f():\n    """\n    >>> f()  # we @ it\n    """'),
        ("a.rs", "/// ```\n/// // we @ it\n/// ```\nfn f() {}"),
        ("a_test.go", "func Example() {\n\t// Output:\n\t// we @ it\n}"),
        ("a.md", "```python\n# we @ it\n```"),
        ("a.rst", ".. code-block:: python\n\n   # we @ it"),
        ("a.md", 'It prints "we @ it" at the end.'),
        ("a.md", "It prints 'we @ it' at the end."),
        ("a.md", "We met Anne Recieve there, and asked Mr. Definately too."),
        ("a.md", "We @ [sic] it."),
        ("a.md", "Run tool @ --all now."),
        ("COMMIT_EDITMSG", "Change @ to receive"),
        ("Procfile", "web: run @ now"),
        ("requirements-test.txt", "@"),
        ("a.rst", "A mesage\n========"),
        ("a.rst", "+----------+---+\n| a mesage | b |\n+----------+---+"),
    ],
)
def test_unattended_fixes_leave_code_examples_quotations_names_and_layout(path, template):
    text = template.replace("@", "recieve") + "\n"
    assert flagged(text, path)
    assert unattended(text, path) == text
