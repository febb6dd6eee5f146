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


# NAME is each place that a rename changes, and `name` each that it leaves.
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", "def NAME(): ...\n__all__ = ['NAME']\né = f'{NAME()} name', names  # name"),
        ("a.py", "class NAME: ...\nx: 'list[NAME]'\ny: Optional['NAME']\nz: Literal['name']"),
        ("a.py", "import lib\ndef f(NAME): lib.a.name, lib.f(name=NAME), f(NAME=1)"),
        ("a.py", "from name import name as other\nNAME = 1"),
        ("a.py", "def f(stat):\n NAME = stat.name\n stat.call(name=NAME)"),
        ("a.py", "class A:\n def f(self, b):\n  self.NAME = b.NAME + getattr(b, 'NAME')"),
        ("a.py", "@dataclass\nclass A:\n NAME: int\nA(NAME=1).NAME"),
        ("a.py", "try:\n from lib import name\nexcept ImportError:\n name = None"),
        ("a.py", "def f(name): ...\ndef g():\n import name\n name.call()"),
        ("a.py", "class NAME: ...\nA = Union[str, 'NAME'], TypeVar('T', bound='NAME'), table['name']"),
        ("a.go", 'package a\nimport "x/name"\nvar _ = name.F\nfunc f(name int) {}'),
        ("a.rs", "fn f<'NAME>(x: &'NAME u8) {}"),
        ("a.js", "exports.NAME = 1; exports.NAME + 1;"),
        ("other.py", "import lib\nfrom name import NAME as other\nlib.NAME(x.NAME)"),
        ("a.js", "import lib, {name as b} from 'name';\nconst NAME = lib.name; `${NAME}`; x = {NAME};"),
        ("a.js", "const NAME = response.name; fetch({name: NAME});"),
        ("a.js", "import lib from 'lib';\nconst name = 1; lib.call({name});"),
        ("a.js", "class A { #NAME; f() { return this.#NAME } }"),
        ("a.ts", "interface A { NAME: string }\nconst a: A = {NAME: 'name'}; const {NAME} = a; a['NAME'];"),
        ("a.tsx", "const NAME = () => <NAME>name</NAME>;"),
        ("a.go", 'package a\nimport "x/lib"\ntype T struct{ NAME int }\nvar _ = T{NAME: lib.name}.NAME'),
        ("a.go", "package a\nfunc f() { NAME: for { break NAME } }"),
        ("a.rs", 'fn f(NAME: u8) { println!("name {NAME} {{name}} {:NAME$}", NAME); std::name(x.name); }'),
        ("a.rs", "fn f(name: u8) -> Other { Other { name } }"),
        ("a.c", 'int NAME;\n#define TWICE (NAME * 2) "name" // name\nint x = stat.name;'),
        ("a.cpp", "struct A { void NAME(); };\nvoid A::NAME() { std::name(); this->NAME(); }"),
        ("A.java", "import x.Lib;\nclass A { int NAME; int f() { return this.NAME + Lib.name; } }"),
        ("a.cs", 'class A { int NAME; string F() => $"{NAME} name" + nameof(NAME); }'),
        ("a.rb", 'attr_reader :NAME\ndef f(NAME:) = @NAME = "#{NAME} name"\nf(NAME: 1)'),
        ("a.php", '<?php function f($NAME) { return "$NAME name"; } f(NAME: 1);'),
        ("a.php", "<?php $NAME = $response->name;"),
        ("a.rb", "NAME = response.name\ncall(:name, name: NAME)"),
        ("a.cs", "class A { void F() { var NAME = response.name; } }"),
        ("a.cs", "class A { int NAME { get; } int F(A other) => other.NAME; }"),
        ("a.jsx", "const NAME = 1; <input name={NAME} />;"),
        ("a.lua", "local lib = require('name')\nlocal NAME = lib.name\nprint(NAME)"),
        ("a.sh", 'NAME=1\necho name "$NAME ${NAME}" $((NAME + 1))\nread NAME'),
        ("a.sh", "NAME() { :; }\nNAME name\ntrap NAME EXIT"),
        ("a.css", ":root { --NAME: red; --name-two: var(--NAME) }"),
        ("a.md", "The name."),
    ],
)
def test_uses(name, text):
    expected = [
        (number, column)
        for number, line in enumerate(text.split("\n"))
        for column in range(len(line))
        if line.startswith("NAME", column)
    ]
    structure = read(file_type_of(name), text.replace("NAME", "name").split("\n"))
    assert list(structure.uses("name")) == expected


def test_an_imported_name_changes_even_where_it_is_defined_too():
    structure = read(file_type_of("a.py"), ["import lib", "name = lib.name"])
    assert structure.uses("name") == [(1, 0)]
    assert structure.uses("name", is_imported=True) == [(1, 0), (1, 11)]


def test_is_taken():
    structure = read(file_type_of("a.py"), ["value = call('text')  # remark"])
    names = ["value", "call", "while", "None", "text", "remark", "val", "identifier"]
    assert [name for name in names if structure.is_taken(name)] == ["value", "call", "while", "None"]
