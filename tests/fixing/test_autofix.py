import re

import pytest

from spellbayes.detectors.findings import Advice
from spellbayes.fixing.autofix import apply, safe_fixes, words_in_code
from spellbayes.syntax.lookup import FILE_TYPES
from spellbayes_lexicon.words import Suggestion
from tests.checker.checking import check, flagged
from tests.fixing.notebooks import notebook


def unattended(text, path, named=""):
    document, checker, findings = check(text, path)
    names = words_in_code(document, {finding.word.lower() for finding in findings})
    return apply(text, safe_fixes(document, [(f, checker.advise(f)) for f in findings], names, named))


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
        ("Tasks", "web: run @ now"),
        ("packages.txt", "@"),
        ("a.rst", "A mesage\n========"),
        ("a.rst", "+----------+---+\n| a mesage | b |\n+----------+---+"),
    ],
)
def test_unattended_fixes_leave_code_examples_quotations_names_and_layout(path, template):
    text = template.replace("@", "recieve") + "\n"
    assert flagged(text, path)
    assert unattended(text, path) == text


@pytest.mark.parametrize(
    ("path", "template"),
    [
        ("a.md", "---\nslug: @\ntitle: What we @ from them\n# what we @\n---\nText."),
        ("a.md", "+++\nslug = 'what we @'\n# what we @\n+++\nText."),
        ("a.md", "Slug: @\nDate: 2020\n\nIt is the text."),
        ("a.rst", ":slug: @\n\nIt is the text."),
        ("deps.txt", "@ >= 1.0"),
        ("deps.txt", "the @ == 1.0"),
        ("a.py", "# SELECT @ FROM customers"),
        ("a.py", "# SELECT name,\n#   @ AS the_total FROM customers"),
        ("a.py", "# select @ from customers where it is not null"),
        ("a.py", "# delete from @ where a in b"),
        *(
            ("a.sh", f"# {command} @")
            for command in ("mkdir", "touch", "make", "frob", "git add", "start", "cp a")
        ),
        ("a.sh", "# echo we @ it"),
        ("Dockerfile", "# RUN the @ script"),
        ("a.py", '"""Naval Fate.\n\nUsage:\n  fate ship <name>\n  fate @ the ship\n"""'),
        ("a.py", '"""usage: fate @ the ship [--all]"""'),
        ("a.md", "> We @ it."),
        ("a.md", "> They said that\nwe @ it."),
        ("a.md", "- > We @ it."),
        ("a.py", "# The standard says:\n# > We @ it."),
        ("a.md", 'They wrote "all is well and\nwe @ it" there.'),
        ("a.md", 'They wrote "all is `well` and we @ it" there.'),
        ("a.html", "<blockquote>\n<p>We @ it.</p>\n</blockquote>"),
        ("a.html", "<p>They said <q>that we @ it</q>.</p>"),
        ("a.tex", "\\begin{quote}\nWe @ it.\n\\end{quote}"),
        ("a.rst", ".. epigraph::\n\n   We @ it."),
        ("a.c", "/* Copyright (c) 1990 Others.\n *\n * You should @ a copy of it. */"),
        ("a.html", '<html lang="fr">\n<p>We @ it.</p></html>'),
        ("a.html", "<p>See <span lang=de>was @ will</span></p>"),
        ("a.md", "Votre @"),
        ("a.md", "Was die @ will, ist gut."),
        ("a.py", "# la @ de l'utilisateur"),
        ("a.md", "@"),
        ("a.txt", "id,note\n1,what we @ from them"),
        ("a.txt", "id, note\n1, what we @ from them"),
        ("a.txt", "id\tnote\n1\twhat we @ from them"),
        ("a.txt", 'id;note\n1;what we @ from them;2\n2;"a;b"'),
        ("a.txt", "The patch.\n\n--- a\n+++ b\n@@ -1 +1 @@\n-what we get\n+what we @ now"),
        ("a.txt", "2020-01-01 10:00:00 we @ it\n2020-01-01 10:00:01 it is gone"),
        ("a.md", "A common typo is to write @ in the text."),
    ],
)
def test_unattended_fixes_leave_data_and_what_others_wrote(path, template):
    """Even if a detector were sure of each."""
    text = re.sub("(?<!@)@(?!@)", "recieve", template) + "\n"
    document, (typo,) = check(text, path)[0], check("We recieve it.")[2]
    advised = []
    for line, start in ((n, row.find("recieve")) for n, row in enumerate(document.lines) if "recieve" in row):
        roles = [span.role for span in document.structure.spans(line) if span.start <= start < span.end]
        sure = Advice("", [Suggestion("receive", 1)], is_safe=True)
        advised += [(typo._replace(line=line, start=start, end=start + 7, role=role), sure) for role in roles]
    assert safe_fixes(document, advised, set()) == []


@pytest.mark.parametrize(
    ("path", "template"),
    [
        ("a.md", "---\ntitle: A\n---\n> Quoted.\n\nWe @ it.\n\n---\n"),
        ("a.md", "# How to @ mail"),
        ("a.md", "- @ mail"),
        ("a.md", "| Name | What we @ here |"),
        ("a.md", 'They wrote "all is\nwell" and we @ it.'),
        ("a.html", '<html lang="en-GB"><script lang="ts"></script><q>A</q>\n<p>We @ it.</p>'),
        ("a.txt", "First, we @ it.\nThen, it goes."),
        ("a.c", "/* Copyright (c) 1990 Us. */\n\n/* We @ it. */"),
        ("a.py", '"""Usage: call it when you @ a mail."""'),
        ("a.py", "# Select the mail that we @ from them"),
        ("a.jsx", "<p>We @ it.</p>"),
        ("tests/test_a.py", "# We @ it."),
        ("tests/README.md", "We @ it."),
        ("data/a.py", "# We @ it."),
    ],
)
def test_unattended_fixes_correct_the_sentences_beside_those(path, template):
    assert unattended(template.replace("@", "recieve"), path) == template.replace("@", "receive")


@pytest.mark.parametrize(
    ("path", "too_wide", "enough"),
    [
        ("vendor/lib/a.md", "", "vendor"),
        ("src/_vendor/a.md", "src", "src/_vendor"),
        ("src/Third-Party/lib/a.md", "src", "src/Third-Party/lib"),
        ("third_party/lib/testdata/a.md", "third_party", "third_party/lib/testdata"),
        ("src/__fixtures__/a.md", "src", "src/__fixtures__/a.md"),
        ("tests/data/a.py", "tests", "tests/data"),
        ("tests/page.html", "tests", "tests/page.html"),
        ("LICENSE.md", "", "LICENSE.md"),
    ],
)
def test_others_files_and_test_data_are_left_unless_named(path, too_wide, enough):
    text = "# We recieve it.\n"
    assert unattended(text, path, too_wide) == text
    assert unattended(text, path, enough) == "# We receive it.\n"


def test_unattended_fixes_read_a_notebooks_cells_as_they_are_shown():
    markdown = 'We "do" @ it.\n\n> They recieve it.\n\nIt says "we recieve it", and we\n@'
    text = notebook(markdown=[markdown], code=["# we @ it\n# mkdir recieved"])
    assert unattended(text.replace("@", "recieve"), "a.ipynb") == text.replace("@", "receive")


COMMENTED = [
    row for row in FILE_TYPES if row.files and row.comment_marks and not (row.is_copy or row.is_guessed)
]


@pytest.mark.parametrize("file_type", COMMENTED, ids=lambda row: row.name)
def test_unattended_fixes_correct_a_comment_in_any_file_type(file_type):
    (opening, closing), name = file_type.comment_marks[0], file_type.files.split()[0]
    path = "a" + name if name.startswith(".") else name
    text = f"{file_type.start_of_code}\n{opening} We recieve it from them. {closing}\n".lstrip()
    assert unattended(text, path) == text.replace("recieve", "receive")
