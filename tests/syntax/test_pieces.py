import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spellbayes.syntax.code import Code
from spellbayes.syntax.lookup import file_type_of
from spellbayes.syntax.pieces import Pieces
from spellbayes.syntax.readers import read

PYTHON = file_type_of("a.py")
DEFINITIONS = [
    'def plain(first):\n    """Says so.\n\n    def quoted(): pass\n    """\n    return first  # A remark.',
    "@decorated\nclass Thing(Base):\n    size = 1\n\n    @property\n    def width(self):\n        self.depth = 'deep'",
    "class Bare:\n\n    async def run(self):\n        pass",
    "CODE = '''\n\ndef within(text):\n    pass\n\nclass Also:\n    pass\n'''",
    "if ready:\n\n    def either(one):\n        pass\nelse:\n\n    def other(two):\n        pass",
    "def outer():\n    value = 1\n\n    def inner():\n        pass\n    return value",
    'QUOTE = \'"""\'',
]
FILLER = ["# A line."] * 150


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from(DEFINITIONS), min_size=1, max_size=8))
def test_a_long_file_reads_the_same_in_pieces_as_whole(definitions):
    lines = [*FILLER, *"".join(f"\n{text}\n" for text in definitions).split("\n")]
    structure, whole = read(PYTHON, lines), Code(PYTHON, lines)
    rows = range(len(FILLER) - 1, len(lines))
    assert [list(structure.spans(row)) for row in rows] == [list(whole.spans(row)) for row in rows]


@pytest.mark.parametrize(
    ("definition", "is_answered"), [("def sound(): pass", True), ("def broken(: pass", False)]
)
def test_only_a_piece_that_parses_answers(definition, is_answered):
    lines = [*FILLER, "", definition]
    assert (Pieces(PYTHON, lines).around(len(lines) - 1) is not None) is is_answered


@pytest.mark.parametrize("typed", ["values = [first(", "def half(", "if value", "class"])
def test_a_half_typed_line_leaves_the_other_definitions_as_they_were(typed):
    lines = [*FILLER, "", "def first():", "    pass", "", *"\n\n".join(DEFINITIONS[:3]).split("\n")]
    structure, rows = read(PYTHON, lines), range(len(FILLER) + 4, len(lines))
    before = [structure.spans(row) for row in rows]
    structure.replace(len(FILLER) + 2, len(FILLER) + 3, [f"    {typed}"])
    assert [structure.spans(row) for row in rows] == before
