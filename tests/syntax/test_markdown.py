"""Our reader of Markdown against markdown-it-py, which follows CommonMark, on this project's manual."""

import re
from collections import Counter
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from spellbayes.syntax.lookup import file_type_of
from spellbayes.syntax.readers import read
from spellbayes.text.spans import Role

WORD = re.compile(r"[A-Za-z]{4,}")
PAGES = [Path("README.md"), *sorted(Path("docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_the_same_words_are_prose(page):
    text = page.read_text(encoding="utf-8")
    lines = text.split("\n")
    structure = read(file_type_of(page.name), lines)
    ours = Counter(
        word
        for number, line in enumerate(lines)
        for start, end, role in structure.spans(number)
        for word in WORD.findall(line[start:end])
        if role is Role.PROSE
    )
    inlines = [token for block in MarkdownIt().enable("table").parse(text) for token in block.children or ()]
    theirs = Counter(
        w for token in inlines if token.type in ("text", "image") for w in WORD.findall(token.content)
    )
    # Maths and other extensions are ours alone.
    assert (ours - theirs).total() + (theirs - ours).total() <= theirs.total() / 50
