import pytest

from spellbayes.checker.document import Document
from spellbayes.detectors.policy import Policy
from spellbayes.text.paragraphs import words_of


def paragraphs(text, path, line):
    return Document(text, Policy(), path).paragraphs(line)


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.md", "It reads the\nfile and then\nit stops.\n"),
        ("a.md", "> It reads the\n> file and then\n> it stops.\n"),
        ("a.py", "# It reads the\n# file and then\n# it stops.\n"),
        ("a.rs", "/// It reads the\n/// file and then\n/// it stops.\n"),
        ("a.c", "/* It reads the\n * file and then\n * it stops.\n */\n"),
        ("a.lua", "-- It reads the\n-- file and then\n-- it stops.\n"),
        ("notes", "It reads the\nfile and then\nit stops.\n"),
    ],
)
def test_context_reaches_across_line_ends_and_comment_marks(path, text):
    (paragraph,) = paragraphs(text, path, 1)
    own = paragraph.line[paragraph.start : paragraph.end].strip()
    assert (paragraph.above, own, paragraph.below) == ("It reads the", "file and then", "it stops.")


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.md", "- first item\n- second item\n- third item\n"),
        ("a.md", "# A title\nSome text\n## Another\n"),
        ("a.py", "x = 1\n# a comment\ny = 2\n"),
        ("a.py", "f('one')\nf('two')\nf('three')\n"),
    ],
)
def test_context_ends_with_the_paragraph(path, text):
    (paragraph,) = paragraphs(text, path, 1)
    assert paragraph.above == paragraph.below == ""


def test_inline_code_is_a_hole_in_one_paragraph_but_each_string_is_its_own():
    (prose,) = paragraphs("Call `run` at once.", "a.md", 0)
    assert prose.checked == "Call       at once."
    found = paragraphs("text = f('one {x} two', 'three')  # four", "a.py", 0)
    assert [paragraph.checked.split() for paragraph in found] == [
        ["text"],
        ["one", "two"],
        ["three"],
        ["four"],
    ]


def test_words_in_code_and_in_addresses_are_kept_apart():
    line = "run(first)  # see https://host/second now"
    checked, in_code = words_of(line, paragraphs(line, "a.py", 0))
    assert [[token.word for token in own] for own in checked] == [["see", "now"]]
    assert [token.word for token in in_code] == ["run", "first", "https", "host", "second"]
