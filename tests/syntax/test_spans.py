import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spellbayes.syntax.filetypes import latex
from spellbayes.syntax.lookup import file_type_of
from spellbayes.syntax.markup.inline import by_line, on_line, prose
from spellbayes.syntax.readers import read
from spellbayes.text.spans import Role
from tests.syntax.samples import SAMPLES, file_type_for, marked, unmarked

DELIMITERS = ['"', "'", '"""', "`", "```", "/*", "*/", "#", "//", "{", "}", "(", "::", "$$", "<!--", "<code>"]
ODDITIES = ["", "\n", "\n\n", "    ", "\\", "\0", "\f", "\ud800", "\u2028", "é", "---", ">>> ", "word "]


def all_spans(structure, lines):
    spans = [list(structure.spans(number)) for number in range(len(lines))]
    for line, found in zip(lines, spans, strict=True):
        edges = [0, *(edge for span in found for edge in span[:2]), len(line)]
        assert edges == sorted(edges)
        assert all(span.start < span.end for span in found)
    for number, line in enumerate(lines):
        both = sorted([*structure.mentions(number), *spans[number]])
        edges = [0, *(edge for extent in both for edge in extent[:2]), len(line)]
        assert edges == sorted(edges)
    return spans


@pytest.mark.parametrize("title", SAMPLES)
def test_what_is_checked(title):
    assert marked(title, unmarked(SAMPLES[title])) == SAMPLES[title]


@pytest.mark.parametrize("title", SAMPLES)
@settings(derandomize=True, deadline=None, max_examples=15, database=None)
@given(data=st.data())
def test_edits_end_as_a_fresh_reading_does(title, data):
    lines = unmarked(SAMPLES[title])
    structure = read(file_type_for(title), lines)
    spans = all_spans(structure, lines)
    for _ in range(4):
        start = data.draw(st.integers(0, len(lines)))
        end = data.draw(st.integers(start, min(start + 2, len(lines))))
        text = "\n".join(lines[start:end])
        cut = data.draw(st.integers(0, len(text)))
        text = text[:cut] + data.draw(st.sampled_from(DELIMITERS + ODDITIES)) + text[cut + 1 :]
        lines[start:end] = inserted = text.split("\n") if text else []

        changed = structure.replace(start, end, inserted)
        previous, spans = spans, all_spans(structure, lines)
        assert changed.start <= start <= start + len(inserted) <= changed.stop <= len(lines)
        previous[start:end] = [None] * len(inserted)
        assert spans[: changed.start] == previous[: changed.start]
        assert spans[changed.stop :] == previous[changed.stop :]
    if structure.settle():
        spans = all_spans(structure, lines)
    fresh = read(file_type_for(title), lines)
    assert spans[::-1] == [list(fresh.spans(number)) for number in reversed(range(len(lines)))]


@pytest.mark.parametrize(
    ("name", "lines", "edited"),
    [
        ("a.rs", ["impl Shape {", "", "", "fn area() {}", "}"], "impl Area for Shape {"),
        ("a.py", ["@other", "", "", "def area(): ...", ""], "@override"),
        ("a.js", ["load(", "", "", "'module'", ")"], "require("),
        ("a.rs", ["/// Text", "///", "///", "/// more", ""], "/// ```"),
        ("a.rst", ["Text:", "", "", "    more", ""], "Text::"),
    ],
)
def test_an_edit_reaches_the_lines_whose_meaning_it_changes(name, lines, edited):
    structure = read(file_type_of(name), lines)
    assert structure.spans(3)
    assert 3 in structure.replace(0, 1, [edited])
    assert not structure.spans(3)


@pytest.mark.parametrize(
    ("name", "line"),
    [("a.py", "value = 1  # text"), ("a.md", "Some `text`"), ("a.rst", "Some text"), ("a.tex", "Some $x$")],
)
def test_a_keystroke_reaches_only_nearby_lines(name, line):
    structure = read(file_type_of(name), [line] * 1000)
    assert len(structure.replace(500, 501, [line + "s"])) < 50
    assert not structure.settle()


def test_the_lines_are_copied():
    lines = ["# text"]
    structure = read(file_type_of("a.py"), lines)
    structure.replace(0, 1, ["pass"])
    assert lines == ["# text"]


@pytest.mark.parametrize(
    ("name", "comment"), [("a.py", "#"), ("a.js", "//"), ("a.md", ""), ("a.rst", ""), ("a.tex", "%")]
)
@pytest.mark.parametrize(
    "brackets", ["(" * 20_000, "[" * 20_000 + "]" * 20_000, "{" * 20_000, '""' * 20_001], ids='([{"'
)
def test_text_after_deep_nesting_is_checked(name, comment, brackets):
    line = f"{brackets} {comment} word"
    structure = read(file_type_of(name), [line])
    assert structure.spans(0)[-1].end == len(line)
    assert structure.escape(0, len(line) - 4, "word") == "word"


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(["word", " ", "\n", "$", "%", "\\cite{", "}", "\\emph{"])).map("".join))
def test_one_line_of_a_paragraph_reads_as_it_does_among_the_others(text):
    spans, lines = list(prose(latex.MARKUP.inline, text, Role.PROSE, 0, len(text))), text.split("\n")
    assert [on_line(spans, lines, row) for row in range(len(lines))] == by_line(spans, lines)
