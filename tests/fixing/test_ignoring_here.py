import pytest

from spellbayes.checker.checker import Checker
from spellbayes.fixing.autofix import apply
from spellbayes.fixing.ignoring import ignore_in_file
from spellbayes.fixing.ignoring_here import ignore_here
from tests.checker.checking import check, flagged

NEXT, SAME = "spellbayes:ignore-next-line recieve", "spellbayes:ignore-line recieve"
PHRASE = "spellbayes:ignoreRegExp /We recieve it/"


def ignored(text, path):
    document, _, (finding, *_) = check(text, path)
    edit = ignore_here(document, finding)
    return edit and apply(text, [edit])


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("a.py", f"if x:\n«    # {NEXT}\n»    y('We recieve it')\n# They recieve more\n"),
        ("a.py", "# spellbayes:ignore-next-line other« recieve»\n# We recieve it\n# They recieve more\n"),
        ("a.css", f"«/* {NEXT} */\n»/* We recieve it */\n/* They recieve more */\n"),
        ("a.html", f"<script>\n«// {NEXT}\n»// We recieve it\n</script>\n<p>They recieve more</p>\n"),
        ("a.md", f"We recieve it« <!-- {SAME} -->»\nand they recieve more.\n"),
        ("a.tex", f"«% {NEXT}\n»We recieve it\nand they recieve more.\n"),
    ],
)
def test_a_comment_at_the_line_dismisses_only_that_finding(path, expected):
    before, _, rest = expected.partition("«")
    added, _, after = rest.partition("»")
    assert ignored(before + after, path) == before + added + after
    assert flagged(before + added + after, path) == ["recieve"]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.py", 'def f():\n    """Does it.\n\n    We recieve it\n    """\n'),
        ("a.py", 'x = """\nWe recieve it\n"""\n'),
        ("a.py", "x = \\\n    'We recieve it'\n"),
        ("a.py", "# We recieve it\n# coding: utf-8\n"),
        ("a.js", "/**\n * We recieve it\n */\n"),
        ("a.js", "x = `\nWe recieve it`;\n"),
        ("a.js", "// eslint-disable-next-line\nalert('We recieve it');\n"),
        ("a.jsx", "x = <p>\n  We recieve it\n</p>;\n"),
        ("a.yaml", "a: |\n  We recieve it\n"),
        ("a_test.go", "package a\nfunc Example() {\n\t// Output:\n\t// We recieve it\n}\n"),
        ("a.md", "# We recieve it\n"),
        ("a.md", "We recieve it\n===\n\n"),
        ("a.md", "We recieve it  \nthere\n"),
        ("a.md", "| A |\n|---|\n| We recieve it |\n\n"),
        ("a.rst", "We recieve it\n"),
    ],
)
def test_where_that_would_change_something_a_last_line_exempts_the_phrase(path, text):
    result = ignored(text, path)
    assert result.startswith(text) and PHRASE in result[len(text) :]
    assert not flagged(result, path)


@pytest.mark.parametrize("path", ["a.txt", "a.json", "COMMIT_EDITMSG"])
def test_without_inert_comments_there_is_no_way(path):
    assert ignored('"We recieve it"\n', path) is None


def test_the_place_of_the_last_comment_follows_edits():
    document, _, _ = check("We recieve it\n" + "\nMore text.\n" * 9, "a.md")

    def line():
        edit = ignore_in_file(document, Checker(document.policy).findings(document.reading())[0])
        return edit and edit.line

    assert line() == 18
    document.replace(1, 1, [""])
    assert line() == 19
    document.replace(2, 2, ["```"])
    assert line() is None
    document.replace(3, 3, ["```"])
    assert line() == 21
