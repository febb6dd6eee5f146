"""Texts on which a grammar would crash or take quadratic time."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spellbayes.checker.document import why_passed_over
from spellbayes.syntax import parsing
from spellbayes.syntax.lexed import Lexed
from spellbayes.syntax.lookup import file_type_of
from spellbayes.syntax.readers import read
from tests.checker.checking import check
from tests.syntax.samples import SAMPLES, file_type_for, marked, unmarked

DEEP = {
    "a.yaml: items": "- " * 300 + "a",
    "a.yaml: keys": "\n".join(" " * depth + "a:" for depth in range(300)),
    "a.yaml: items at each key": "\n".join(f"{' ' * depth}a:\n{' ' * depth}-" for depth in range(130)),
    "a.py: blocks": "\n".join(" " * depth + "if a:" for depth in range(600)) + "\n" + " " * 600 + "'a'",
    "a.py: comments": "a = 1\n" + "# some text\n" * 20_000,
    "a.py: loose tokens": "( if ,\n" * 10_000,
    "a.rb: a heredoc's name": "a = <<" + "A" * 1019,
    "a.rb: calls": "a " * 40_000 + "b",
    "a.ts: assertions": "a = 1\n" + "<div>" * 20_000,
    "a.lua: words": "a b c\n" * 20_000,
}


@pytest.mark.parametrize("title", DEEP)
def test_the_text_around_is_still_checked(monkeypatch, title):
    monkeypatch.setattr(parsing, "_SECONDS", 0.05)
    file_type = file_type_for(title)
    comment = f"{file_type.comment_marks[0][0]} word"
    lines = [comment, *DEEP[title].split("\n"), "", comment]
    structure = read(file_type, lines)
    for line in (0, 1, len(lines) - 1):
        spans = structure.spans(line)
        assert lines[line] != comment or comment[slice(*spans[-1][:2])].strip() == "word"


def test_one_deep_line_is_still_parsed():
    text = "⟨a⟩ = (1,\n" + " " * 300 + "2)"
    assert marked("a.py", unmarked(text)) == text


def test_a_text_is_parsed_again_once_it_can_be():
    structure = read(file_type_of("a.py"), ["name = 'text'", ""])
    deep = DEEP["a.py: blocks"].split("\n")
    assert structure.replace(1, 2, deep) == range(1 + len(deep))
    assert structure.spans(0) == [(8, 12, "strings")]
    assert structure.escape(0, 8, "isn't") == "isn\\'t"
    structure.replace(1, 1 + len(deep), [])
    assert structure.settle()
    assert structure.spans(0) == [(0, 4, "identifiers"), (8, 12, "strings")]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", 'name = "‹Dear› {title}"  # noqa: E501 «why»\n"""«One»\n«two»"""'),
        ("a.yaml", "key: ‹it's text› # «why»\nlist:\n  - ‹item›"),
        ("a.html", '<p class="name">⟦Text⟧</p><!-- «why» -->\n⟦More⟧'),
    ],
)
def test_what_is_checked_when_no_time_is_allowed(monkeypatch, name, text):
    monkeypatch.setattr(parsing, "_SECONDS", -1)
    assert marked(name, unmarked(text)) == text


@pytest.mark.parametrize("title", [title for title in SAMPLES if file_type_for(title).grammar])
def test_sharing_a_query_among_lines_changes_nothing(monkeypatch, title):
    monkeypatch.setattr(parsing, "_QUERY_SECONDS_PER_LINE", 1e-8)
    assert marked(title, unmarked(SAMPLES[title])) == SAMPLES[title]


LINES = st.lists(st.sampled_from(["a", "/* b", "c */ 'd'", "`e", "// f", ""]), max_size=6)


@settings(derandomize=True, database=None)
@given(LINES, LINES, LINES, LINES)
def test_an_edit_of_scanned_code_reports_all_that_it_changes(head, old, new, tail):
    file_type = file_type_of("a.js")
    structure = Lexed(file_type, head + old + tail)
    kept = [structure.spans(line) for line in range(len(head + old + tail))]
    kept[len(head) : len(head + old)] = [None] * len(new)
    changed = structure.replace(len(head), len(head + old), new)
    kept[changed.start : changed.stop] = map(structure.spans, changed)
    fresh = Lexed(file_type, head + new + tail)
    assert kept == [fresh.spans(line) for line in range(len(kept))]


@pytest.mark.parametrize("piece", ["{", '{"a":', "`${"])
def test_deep_nesting_is_not_taken_for_minified_code(piece):
    assert not why_passed_over("a.js", piece * 2000)


@pytest.mark.parametrize(("seconds", "expected"), [(-1, True), (60, False)])
@pytest.mark.parametrize("name", ["a.js", "a.html"])
def test_a_reading_says_that_it_ran_out_of_time(monkeypatch, name, seconds, expected):
    monkeypatch.setattr(parsing, "_SECONDS", seconds)
    document = check("<script>\n// We recieve it.\n</script>", name)[0]
    assert document.reading().has_timed_out is expected
