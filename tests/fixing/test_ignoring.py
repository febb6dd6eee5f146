import pytest

from spellbayes.fixing.autofix import apply
from spellbayes.fixing.ignoring import ignore_in_file
from tests.checker.checking import check, flagged

IGNORE = "spellbayes:ignore recieve"


def ignored(text, path):
    document, _, (finding,) = check(text, path)
    edit = ignore_in_file(document, finding)
    if edit:
        assert document.lines[edit.line] or edit.line + 1 < len(document.lines), "Neovim has no such line"
    return edit and apply(text, [edit])


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("a.py", "# We recieve it\n", f"# We recieve it\n# {IGNORE}\n"),
        ("a.md", "We recieve it\n", f"We recieve it\n<!-- {IGNORE} -->\n"),
        ("a.mdx", "We recieve it\n", f"We recieve it\n{{/* {IGNORE} */}}\n"),
        ("a.rst", "We recieve it\n", f"We recieve it\n\n.. {IGNORE}\n"),
        ("a.php", "<?php // We recieve it\n?>\n", f"<?php // We recieve it\n// {IGNORE}\n?>\n"),
        ("a.rb", "# We recieve it\n__END__\ndata\n", f"# We recieve it\n# {IGNORE}\n__END__\ndata\n"),
    ],
)
def test_one_line_is_added_where_it_is_inert(path, text, expected):
    assert ignored(text, path) == expected
    assert not flagged(expected, path)


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.php", "<?php call(); ?><p>We recieve it</p>\n"),
        ("a.php", "<?php // We recieve it ?>\n\n"),
        ("a.md", "We recieve it\n```html\n"),
        ("a.sh", "# We recieve it\ncall \\\n"),
        ("a.txt", "We recieve it\n"),
        ("README", "We recieve it\n"),
        ("a.json", '["We recieve it"]\n'),
        ("COMMIT_EDITMSG", "We recieve it\n"),
    ],
)
def test_it_is_not_offered_where_a_comment_would_be_content(path, text):
    assert ignored(text, path) is None


@pytest.mark.parametrize(
    ("path", "text", "added"),
    [
        ("requirements/dev.txt", "# We recieve it\nname\n", "# {}"),
        ("a.m", "% We recieve it\n", "% {}"),
        ("a.j2", "{# We recieve it #}\n", "{{#- {} #}}"),
        ("a.erb", "<p>We recieve it</p>\n", "<%# {} %>"),
        ("a.vue", "<p>We recieve it</p>\n", "<!-- {} -->"),
        ("a.svg", "<svg><text>We recieve it</text></svg>\n", "<!-- {} -->"),
        ("a.po", 'msgid "We recieve it"\nmsgstr ""\n', "# {}"),
        ("a.adoc", "We recieve it\n", "// {}"),
        ("a.org", "We recieve it\n", "# {}"),
        ("a.typ", "We recieve it\n", "// {}"),
        ("a.ml", "(* We recieve it *)\n", "(* {} *)"),
        ("a.hs", "-- We recieve it\n", "-- {}"),
        ("a.adb", "-- We recieve it\n", "-- {}"),
        ("a.nim", "# We recieve it\n", "# {}"),
    ],
)
def test_each_type_gets_its_own_comment(path, text, added):
    assert ignored(text, path) == (expected := f"{text}{added.format(IGNORE)}\n")
    assert not flagged(expected, path)


def test_perl_keeps_its_data():
    assert (
        ignored("# We recieve it\n__DATA__\nrow\n", "a.pl") == f"# We recieve it\n# {IGNORE}\n__DATA__\nrow\n"
    )
