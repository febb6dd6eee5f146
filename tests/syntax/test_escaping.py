import pytest

from spellbayes.syntax.lookup import file_type_of
from spellbayes.syntax.readers import read


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.py", "x = 'it HERE'", "isn\\'t"),
        ("a.py", "x = f'{x} HERE'", "isn\\'t"),
        ("a.py", "x = 'a' \"it HERE\"", "isn't"),
        ("a.py", "x = '''it\nHERE'''", "isn't"),
        ("a.py", "'HERE a docstring'", "isn\\'t"),
        ("a.py", "x = r'it HERE'", ""),
        ("a.py", "x = f'{call(\"it HERE\")}'", ""),
        ("a.py", "x = 'never closed HERE", "isn\\'t"),
        ("a.py", "x = ('a'  # 'HERE'\n 'b')", "isn't"),
        ("a.py", "HERE = 1", ""),
        ("a.js", "x = `it ${call('HERE')}`", "isn\\'t"),
        ("a.js", "x = `it 'HERE'`", "isn't"),
        ("a.jsx", "<a title='it HERE' />", "isn&#39;t"),
        ("a.jsx", "<a title={'it HERE'} />", "isn\\'t"),
        ("a.rs", '#[doc = "it HERE"] fn f() {}', "isn't"),
        ("a.rb", "x = 'it HERE'", "isn\\'t"),
        ("a.php", "<?php $x = 'it HERE';", "isn\\'t"),
        ("a.lua", "x = 'it HERE'", "isn\\'t"),
        ("a.lua", "x = [[it 'HERE']]", "isn't"),
        ("a.css", "a { content: 'it HERE' }", "isn\\'t"),
        ("a.sh", "echo 'it HERE'", "isn'\\''t"),
        ("a.sh", "echo $'it HERE'", "isn\\'t"),
        ("a.sh", 'echo "it HERE"', "isn't"),
        ("a.sh", "echo it HERE", "isn\\'t"),
        ("a.sh", 'echo "$(echo it HERE)"', "isn\\'t"),
        ("a.sh", "cat <<END\nit HERE\nEND", "isn't"),
        ("a.yaml", "x: 'it\n  HERE'", "isn''t"),
        ("a.yaml", "x: it HERE", "isn't"),
        ("a.toml", "x = 'it HERE'", ""),
        ("a.toml", "x = '''it HERE'''", "isn't"),
        ("a.html", "<img alt='it HERE'>", "isn&#39;t"),
        ("a.html", "<p>it 'HERE'</p>", "isn't"),
        ("a.md", "---\ntitle: 'it HERE'\n---", "isn''t"),
        ("a.md", "---\ntitle: it's 'so' HERE\n---", "isn't"),
        ("a.md", "title: 'it HERE'", "isn't"),
    ],
)
def test_an_apostrophe_is_escaped(name, text, expected):
    before = text.partition("HERE")[0].split("\n")
    structure = read(file_type_of(name), text.split("\n"))
    assert structure.escape(len(before) - 1, len(before[-1]), "isn't") == expected


def test_bytes_cannot_hold_an_accent():
    structure = read(file_type_of("a.py"), ["x = b'word', 'word'"])
    assert [structure.escape(0, column, "café") for column in (6, 14)] == ["", "café"]
