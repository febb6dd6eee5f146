from spellbayes.syntax.lookup import file_type_of
from spellbayes.syntax.readers import read
from tests.checker.checking import check

SCRIPT = """// We recieve the
// mesage here.
function calcualteSum(adress) { return 'It was sucessful'; }"""


def places(text, path):
    return [(f.line, f.start, f.word, f.role, f.probability) for f in check(text, path)[2]]


def test_a_script_in_a_page_gives_the_findings_of_its_own_file():
    alone = places(f"\n{SCRIPT}", "a.js")
    assert len(alone) == 5
    assert places(f"<script>\n{SCRIPT}\n</script>", "a.html") == alone


def test_a_place_is_governed_by_its_innermost_region():
    line = "<p>a</p><script lang='ts'>f('b')</script><style>c{}</style>"
    page = read(file_type_of("a.html"), [line])
    names = [page.file_type_at(0, line.index(text)).name for text in ("a<", "b'", "c{")]
    assert names == ["html", "typescript", "css"]
    assert page.escape(0, line.index("b'"), "isn't") == "isn\\'t"
    manual = read(file_type_of("a.md"), ["Text", "```go", "// remark", "```"])
    assert [(manual.file_type_at(n, 3).name, manual.is_listing(n, 3)) for n in (0, 2)] == [
        ("markdown", False),
        ("go", True),
    ]


def test_a_paragraph_runs_on_within_a_region():
    page = read(file_type_of("a.html"), ["<script>", *SCRIPT.split("\n"), "</script>"])
    assert [page.joins(line) for line in (1, 2)] == [(False, True), (True, False)]
