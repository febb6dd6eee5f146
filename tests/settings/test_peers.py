import json

import pytest
import regex

from spellbayes.detectors.policy import Policy
from spellbayes.settings.snapshot import Settings
from spellbayes.text.regexes import from_javascript, from_rust


@pytest.fixture
def load(write):
    def load_files(files, editor=None):
        texts = {name: json.dumps(text) if isinstance(text, dict) else text for name, text in files.items()}
        settings = Settings.load(write(texts), editor)
        assert settings.errors == []
        return settings

    return load_files


def excluded(settings, *paths):
    return [path for path in paths if settings.policy_for(path) is None]


def skipped_text(policy, text):
    return [match[0] for pattern in policy.ignored_text for match in regex.finditer(pattern, text)]


def dictionary(path, **more):
    return {"dictionaries": ["ours"], "dictionaryDefinitions": [{"name": "ours", "path": path, **more}]}


@pytest.mark.parametrize(
    "files",
    [
        {"cspell.json": '\ufeff// Ours\r\n{"words": ["zlib", /* and */ "no",],}'},
        {".vscode/cspell.json": {"words": ["zlib", "no"]}},
        {".config/cspell.config.yaml": "words:\n  - zlib  # why\n  - no\n"},
        {"cspell.config.toml": 'words = ["zlib", "no"]'},
        {"package.json": {"cspell": {"words": ["zlib", "no"]}}, "cspell.json": {"words": ["later"]}},
        {"package.json": {"devDependencies": {"cspell": "9"}}, "cspell.json": {"words": ["zlib", "no"]}},
        {".vscode/settings.json": '{"cSpell.words": ["zlib"], // x\n"cSpell.userWords": ["no"]}'},
        {
            ".vscode/settings.json": {
                "cSpell.customDictionaries": {"a": {"path": "${workspaceFolder}/a.txt"}}
            },
            "a.txt": "zlib\nno",
        },
    ],
)
def test_cspells_words_are_found_in_each_of_its_places(load, files):
    settings = load(files)
    assert (settings.policy_for("a").words, settings.notices) == ({"zlib", "no"}, [])


def test_cspells_kinds_of_words(load):
    config = {"words": ["GitHub", "!bad"], "ignoreWords": ["Fo"]}
    config["flagWords"] = ["", "can't", "hte: the", "colour->color, hue"]
    policy = load({"cspell.json": config}).policy_for("a")
    assert (policy.words, policy.ignored) == ({"GitHub"}, {"Fo"})
    assert dict(policy.forbidden) == {"bad": (), "can't": (), "hte": ("the",), "colour": ("color", "hue")}


@pytest.mark.parametrize(
    ("language", "dialect"),
    [("en", "en"), ("en-GB", "en-GB"), ("en_US", "en-US"), ("en, en-GB", "en"), ("nl", "en")],
)
def test_cspells_language(load, language, dialect):
    assert load({"cspell.json": {"language": language}}).policy_for("a").dialect == dialect


def test_cspells_dictionaries_are_read_and_not_checked(load):
    definitions = [{"name": name, "path": f"../words/{name}.txt"} for name in ("on", "off", "unused")]
    definitions += [{"path": "nameless.txt"}, {"name": "quiet", "words": ["fo"], "noSuggest": True}]
    definitions += [{"name": "code", "path": "../words/code.txt", "type": "C"}]
    config = {
        "dictionaryDefinitions": definitions,
        "dictionaries": ["!off", "off", "!!on", "!on", "quiet", "code"],
    }
    lists = {"on": "# Ours\r\nZlib # why\r\n!bad\r\n*joined+\r\n~loose", "off": "no", "code": "XMLFoo_bar"}
    settings = load({".vscode/cspell.json": config} | {f"words/{name}.txt": lists[name] for name in lists})
    policy = settings.policy_for("a")
    assert policy.words == {"Zlib", "joined", "loose", "XML", "Foo", "bar"}
    assert (policy.ignored, policy.forbidden, settings.notices) == ({"fo"}, {("bad", ())}, [])
    assert excluded(settings, "words/on.txt", "words/unused.txt", "words/a.md") == [
        "words/on.txt",
        "words/unused.txt",
    ]


def test_cspells_imports_merge_beneath_the_importer_even_in_a_cycle(load):
    base = {
        "import": "../cspell.json",
        "language": "en-US",
        "words": ["base"],
        "ignorePaths": ["*.x", "../top"],
    }
    settings = load(
        {
            "cspell.json": {"import": ["./a/base.json", "shared/ext.json"], "language": "en-GB"},
            "a/base.json": base | dictionary("list.txt"),
            "a/list.txt": "listed",
            "node_modules/shared/ext.json": {"words": ["shared"]},
        }
    )
    assert settings.policy_for("b") == Policy("en-GB", words=frozenset({"base", "listed", "shared"}))
    assert excluded(settings, "a/b/c.x", "c.x", "top", "a/base.json") == ["a/b/c.x", "top", "a/base.json"]


def test_cspells_ignored_paths(load):
    globs = ["dist", "/top", "./dot/*.md", "**/*.{svg,snap}", "docs/(a|b)/**", "${cwd}/here"]
    settings = load({".vscode/cspell.json": {"ignorePaths": globs}})
    ignored = ["x/dist/a", "top", "dot/a.md", ".hidden/a.svg", "docs/b/c", "here/a"]
    assert excluded(settings, *ignored, "x/top", "docs/c/c", "distant", "x/here") == ignored


def test_cspells_overrides_and_patterns(load):
    overrides = [
        {"filename": "*.md", "words": ["prose"], "language": "en-GB", "ignoreRegExpList": ["ticket", "Urls"]},
        {"filename": ["*.csv", "gen/**"], "enabled": False},
    ]
    patterns = [{"name": "Ticket", "pattern": ["/T-\\w+/", "bug-\\w+"]}]
    settings = load({"cspell.json": {"overrides": overrides, "patterns": patterns}})
    policy = settings.policy_for("a/b.md")
    assert (policy.words, policy.dialect) == ({"prose"}, "en-GB")
    assert skipped_text(policy, "T-one t-two BUG-three Urls") == ["T-one", "BUG-three"]
    assert excluded(settings, "a.csv", "gen/a", "a.py") == ["a.csv", "gen/a"]
    assert settings.policy_for("a.py") == Policy()


def test_what_is_not_honoured_is_said_once_for_the_file(load):
    config = {"language": "en,ko", "allowCompoundWords": True, "enableFiletypes": [], "words": ["zlib", 4]}
    config |= {
        "import": "@cspell/dict-de/cspell-ext.json",
        "dictionaries": ["npm"],
        "ignoreRegExpList": ["(a"],
    }
    settings = load({"cspell.json": config})
    [notice] = settings.notices
    for part in ("cspell.json", "language ko", "allowCompoundWords", "dict-de", "npm", "(a", "words"):
        assert part in notice
    assert "enableFiletypes" not in notice
    assert settings.policy_for("a").words == {"zlib"}


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("cspell.config.js", "module.exports = {words: ['a']}", "never run"),
        ("cspell.json", '{\n"words": ["a"\n "b"]}', "not valid JSON: see line 3"),
        ("cspell.json", "[]", "table"),
        ("cspell.json", "[" * 100_000, "not valid JSON"),
        ("cspell.yaml", "[" * 100_000, "not valid YAML"),
        ("cspell.yaml", "words: [a", "not valid YAML"),
        ("typos.toml", "[default", "not valid TOML"),
        (".codespellrc", "skip = a\n[codespell]", "not valid"),
    ],
    ids=lambda value: value[:20],
)
def test_an_unreadable_config_is_a_notice(load, name, text, cause):
    settings = load({name: text})
    [notice] = settings.notices
    assert name in notice
    assert cause in notice
    assert settings.policy_for("a") == Policy()


def test_a_pipe_or_huge_file_as_dictionary_is_a_notice(load, tmp_path, make_pipe):
    make_pipe(tmp_path / "pipe")
    assert "pipe: not a regular file" in load({"cspell.json": dictionary("pipe")}).notices[0]
    assert (
        "huge: larger than" in load({"cspell.json": dictionary("huge"), "huge": "a\n" * 3_000_000}).notices[0]
    )


@pytest.mark.parametrize("way", ["absolute", "relative", "symlink"])
def test_files_outside_the_workspace_are_not_revealed(load, write, home, tmp_path, way):
    write({"private": '{"words": ["hunter2"]}'}, home)
    (tmp_path / "link.add").symlink_to(home / "private")
    name = {"absolute": str(home / "private"), "relative": f"../{home.name}/private", "symlink": "link.add"}[
        way
    ]
    codespell = f"[codespell]\nignore-words = {name}\nexclude-file = {name}"
    files = {"cspell.json": dictionary(name) | {"import": name}, ".codespellrc": codespell}
    settings = load(files, {"spellfile": [name]})
    assert settings.policy_for("a") == Policy()
    assert ["outside the workspace" in notice for notice in settings.notices] == [True] * 3


TYPOS = """
[PREFIXfiles]
extend-exclude = ["*.snap", "!keep.snap", "/vendor"]
[PREFIXdefault]
locale = "en-gb"
extend-ignore-re = ["(?Rm)^.*# quiet$"]
extend-ignore-identifiers-re = ["^Attr.*"]
extend-words = { Teh = "teh", adress = "address", utilize = "" }
extend-identifiers = { HasHmap = "HasHmap" }
[PREFIXtype.rust]
extend-words = { ser = "ser" }
[PREFIXtype.data]
extend-glob = ["*.tsv"]
check-file = false
"""


@pytest.mark.parametrize(
    ("name", "prefix"),
    [("_typos.toml", ""), ("Cargo.toml", "workspace.metadata.typos."), ("pyproject.toml", "tool.typos.")],
)
def test_the_settings_of_typos(load, name, prefix):
    settings = load({name: TYPOS.replace("PREFIX", prefix)})
    policy = settings.policy_for("a.py")
    assert (policy.dialect, policy.ignored, settings.notices) == ("en-GB", {"teh", "HasHmap"}, [])
    assert dict(policy.forbidden) == {"adress": ("address",), "utilize": ()}
    assert skipped_text(policy, "a\r\nb # quiet\r\nc") == ["b # quiet"]
    assert regex.search(policy.ignored_names[0], "AttrFoo")
    assert settings.policy_for("src/a.rs").ignored == {"teh", "HasHmap", "ser"}
    assert excluded(settings, "a/b.snap", "keep.snap", "vendor/a", "a.tsv") == [
        "a/b.snap",
        "vendor/a",
        "a.tsv",
    ]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_the_settings_of_codespell_in_any_line_ends(load, end):
    files = {
        "pyproject.toml": '[tool.codespell]\nignore-words-list = ["replaced"]\nignore-regex = "^> .*e"',
        "setup.cfg": "[codespell]\nskip = ./docs/*.html,*.po,\n  */gen/*, build\ncount =\nexclude-file = lines",
        ".codespellrc": '[codespell]\nignore-words-list = "fo, Ans"\nignore-words = words.txt',
        "words.txt": "teh\n\nnd\n",
        "lines": "  a (teh)  \n",
    }
    settings = load({name: text.replace("\n", end) for name, text in files.items()})
    policy = settings.policy_for("a.py")
    assert (policy.ignored, settings.notices) == ({"fo", "Ans", "teh", "nd"}, [])
    text = "  a (teh)\r\n  a (teh)\n  a (teh) b\n> quote\n"
    assert skipped_text(policy, text) == ["  a (teh)", "  a (teh)", "> quote"]
    skipped = ["docs/a/b.html", "a/b.po", "a/b/gen/c/d", "a/build/b", "words.txt", "lines"]
    assert excluded(settings, *skipped, "a/docs/b.html", "builder") == skipped


def test_vims_lists_in_the_usual_place_and_where_the_editor_says(load, write, home):
    usual = "/encoding=utf-8\n#oops\nzlib\nde facto\nGitHub/=\nrare/?\nbad\nbad/!\n*star\n"
    write({".config/nvim/spell/en.utf-8.add": usual, "more.utf-8.add": "mine"}, home)
    editor = {"spellfile": ["~/more.utf-8.add", "spell/project.add"]}
    policy = load({"spell/project.add": "ours"}, editor).policy_for("a")
    assert policy.words == {"zlib", "de facto", "GitHub", "*star", "mine", "ours"}
    assert (policy.ignored, policy.forbidden) == ({"rare"}, {("bad", ())})


def test_hunspells_personal_lists(load, write, home, monkeypatch):
    write({".hunspell_en_US": "zlib\r\nFoo/Bar\r\n*bad\r\n", "named": "mine"}, home)
    monkeypatch.setenv("WORDLIST", str(home / "named"))
    policy = load({}).policy_for("a")
    assert (policy.words, policy.forbidden) == ({"zlib", "Foo", "mine"}, {("bad", ())})


@pytest.mark.parametrize(
    ("translate", "pattern", "text", "found"),
    [
        (from_javascript, "^id", "ID\nid", ["ID", "id"]),
        (from_javascript, r"/a\/b/g", "a/b A/B", ["a/b"]),
        (from_javascript, r"/(?<q>['`]).*?\k<q>/", "'a` b' c", ["'a` b'"]),
        (from_javascript, r"/(?<=key\s+)\w+/", "key  abc中", ["abc"]),
        (from_javascript, r"/<[^]*?>/", "<a\nb>", ["<a\nb>"]),
        (from_javascript, r"/\\begin{e}/", r"\begin{e} \begin", [r"\begin{e}"]),
        (from_javascript, r"/[[\w-]{2}\e/", "[ae", ["[ae"]),
        (from_javascript, r"/\u{1F600}\p{Script=Han}\cJ/u", "😀中\n", ["😀中\n"]),
        (from_javascript, r"/\bx$/m", "中x\r\nxx", ["x"]),
        (from_javascript, r"/[$]a # note/x", "$a", ["$a"]),
        (from_rust, r"(?s)off.*?on", "off\na on", ["off\na on"]),
        (from_rust, r"(?R)a(?i)b", "aB AB", ["aB"]),
        (from_rust, r"(?-u:\b)[a-z&&[^x]]+\z", "ab\ncd", ["cd"]),
        (from_rust, r"\<[[:upper:]$]\x{4e2d}\pL\>", "A中b", ["A中b"]),
    ],
)
def test_patterns_keep_their_meaning(translate, pattern, text, found):
    assert [match[0] for match in regex.finditer(translate(pattern), text)] == found


@pytest.mark.parametrize(
    ("name", "manifest", "file"),
    [
        ("@scope/pkg", {"exports": {".": "./ext.json"}}, "ext.json"),
        ("@scope/pkg", {"exports": {"require": "./ext.json"}}, "ext.json"),
        ("@scope/pkg", {"main": "lib/ext.yaml"}, "lib/ext.yaml"),
        ("@scope/pkg", {}, "cspell-ext.json"),
        ("@scope/pkg/cspell", {"exports": {"./cspell": {"default": "./ext.json"}}}, "ext.json"),
        ("@scope/pkg/ext", {}, "ext.json"),
    ],
)
def test_cspell_imports_a_package_from_any_node_modules_above(load, name, manifest, file):
    package = {"package.json": manifest, file: {"words": ["shared"]}}
    files = {f"node_modules/@scope/pkg/{path}": content for path, content in package.items()}
    settings = load(files | {".git/HEAD": "", "app/cspell.json": {"import": [name]}})
    assert (settings.policy_for("app/a").words, settings.notices) == ({"shared"}, [])


@pytest.mark.parametrize(
    ("config", "count"),
    [(None, 0), ("", 2), ("files.ignore-dot = false", 0), ("files.ignore-files = false", 0)],
)
def test_ignore_files_count_where_typos_would_read_them(load, config, count):
    settings = load(
        {".ignore": "*.a", "d/.ignore": "/b"} | ({} if config is None else {"typos.toml": config})
    )
    assert excluded(settings, "x.a", "d/b", "b") == ["x.a", "d/b"][:count]


def test_typos_checks_only_the_types_that_are_turned_back_on(load):
    config = (
        "[default]\ncheck-file = false\n[type.cmake]\ncheck-file = true\n[type.md]\ncheck-filename = false"
    )
    paths = ["a/CMakeLists.txt", "a/b.cmake", "a/b.md", "b.cmake/c.py"]
    assert excluded(load({"typos.toml": config}), *paths) == paths[2:]


def test_typos_types_are_of_files_and_can_spare_their_names(load):
    settings = load({"typos.toml": "[type.make]\ncheck-file = false\n[type.md]\ncheck-filename = false"})
    assert excluded(settings, "a/GNUmakefile", "Makefile.am", "Makefile/a.c") == [
        "a/GNUmakefile",
        "Makefile.am",
    ]
    assert [settings.policy_for(path).file_names for path in ("a.md", "a.py")] == [False, True]


def test_codespells_wildcards_cross_slashes(load):
    settings = load({".codespellrc": "[codespell]\nskip = ./t*.md,a?b,*gen*,./[xy]/,{c}"})
    skipped = ["t.md", "tests/deep/a.md", "a/b", "src/regen/a.c", "x/a", "d/{c}"]
    assert excluded(settings, *skipped, "src/t.md", "tests/a.py", "d/x/a", "c") == skipped
