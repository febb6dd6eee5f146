import json
import pickle
import subprocess
import sys
from importlib import resources
from pathlib import Path

import jsonschema
import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from spellbayes.detectors.policy import Policy
from spellbayes.settings.names import PROJECT_LIST
from spellbayes.settings.options import FILE_KEYS, KEYS, OwnTable
from spellbayes.settings.snapshot import Settings
from spellbayes.settings.wordlists import add_words, user_list
from spellbayes.text.spans import Role

SCHEMA = json.loads(resources.files("spellbayes.workspace").joinpath("schema.json").read_text())
EVERY_KEY = """
language = "en-GB"
chinese = false
check = ["comments", "prose"]
words = ["zlib"]
ignore-words = ["fo"]
forbid = ["blacklist -> denylist, blocklist", "can't"]
exclude = ["vendor/", "*.{svg,po}", "!keep.po", "./top.md"]
ignore-patterns = ['ID-\\w+']
severity = { typo = "warning" }
max-diagnostics = 50
disabled-languages = ["json"]
[[overrides]]
files = ["docs/**"]
language = "en-US"
check = []
words = ["sphinx"]
"""


@pytest.mark.parametrize(
    "files",
    [
        {"spellbayes.toml": EVERY_KEY},
        {"spellbayes.toml": EVERY_KEY.replace("\n", "\r\n").encode("utf-16")},
        {"pyproject.toml": "\ufeff[tool.spellbayes]" + EVERY_KEY.replace("[[", "[[tool.spellbayes.")},
    ],
)
def test_every_key_applies_and_survives_pickling(write, files):
    settings = pickle.loads(pickle.dumps(Settings.load(write(files))))
    policy = Policy(
        dialect="en-GB",
        chinese=False,
        roles=frozenset({Role.COMMENT, Role.PROSE}),
        words=frozenset({"zlib"}),
        ignored=frozenset({"fo"}),
        forbidden=frozenset({("blacklist", ("denylist", "blocklist")), ("can't", ())}),
        ignored_text=(r"ID-\w+",),
    )
    assert settings.errors == settings.notices == []
    assert [settings.policy_for(path) for path in ("", "keep.po", "a/top.md")] == [policy] * 3
    assert [settings.policy_for(path) for path in ("a/vendor/b/c", "a/b.svg", "top.md")] == [None] * 3
    in_docs = policy._replace(dialect="en-US", roles=frozenset(), words=frozenset({"zlib", "sphinx"}))
    assert settings.policy_for("docs/a/b.md") == in_docs
    assert settings.display_for("").severity == {"typo": "warning", "unknown": "hint"}
    assert (settings.display_for("").max_diagnostics, settings.display_for("").disabled_languages) == (
        50,
        {"json"},
    )


def test_equal_rules_are_one_object(write):
    overrides = "".join(f'[[overrides]]\nfiles = ["*.{kind}"]\nchinese = false\n' for kind in "ab")
    settings = Settings.load(write({"spellbayes.toml": overrides}))
    assert settings.policy_for("x.a") is settings.policy_for("y.b") != settings.policy_for("z.c")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('wrods = ["a"]', 'unknown key "wrods"; did you mean "words"?'),
        ("ignore_words = []", 'did you mean "ignore-words"?'),
        ('language = "en-gb"', 'language: "en-gb" is not one of en, en-US, en-GB; did you mean "en-GB"?'),
        ('check = ["coments"]', 'did you mean "comments"?'),
        ('words = "zlib"', 'words: expected a list, not "zlib"'),
        ('words = ["a\\nb"]', "is not a word or phrase"),
        ("max-diagnostics = true", "max-diagnostics: expected a whole number"),
        ('severity.typos = "off"', 'severity: unknown key "typos"; did you mean "typo"?'),
        ('ignore-patterns = ["(a"]', 'ignore-patterns: "(a" is not a valid pattern'),
        ('ignore-patterns = ["((a{1000}){1000}){1000}"]', "repeats something more than"),
        ('exclude = ["{1..99999999}"]', "exclude: a glob is not valid"),
        ('[[overrides]]\nwords = ["a"]', 'override 1: "files" is missing'),
        ("words = [", "not valid TOML"),
        pytest.param("words = " + "[" * 20_000, "not valid TOML", id="nested"),
    ],
)
def test_a_broken_setting_is_named_and_the_default_applies(write, line, message):
    root = write({"spellbayes.toml": line})
    settings = Settings.load(root)
    [error] = settings.errors
    assert error.startswith(str(root / "spellbayes.toml"))
    assert message in error
    assert settings.policy_for("a.py") == Policy()


def test_a_bad_value_leaves_the_others_in_force(write):
    settings = Settings.load(write({"spellbayes.toml": 'chinese = 3\nwords = ["zlib", 4]'}))
    assert len(settings.errors) == 2
    assert settings.policy_for("").words == {"zlib"}


def test_the_editors_settings_lie_beneath_the_files(write):
    editor = {"language": "en-US", "chinese": False, "maxDiagnostics": 7, "ignoreWords": ["fo"], "check": []}
    editor |= {"severity": {"typo": "error", "unknown": None}, "path": "x", "trace": {}, "exclude": None}
    settings = Settings.load(write({"spellbayes.toml": 'language = "en-GB"'}), editor)
    assert settings.errors == []
    assert settings.policy_for("a") == Policy("en-GB", chinese=False, ignored=frozenset({"fo"}))
    assert (settings.display_for("").max_diagnostics, settings.display_for("").severity) == (
        7,
        {"typo": "error", "unknown": "hint"},
    )


def test_word_lists_of_all_scopes_are_a_union(write):
    root = write(
        {"spellbayes.toml": 'words = ["own"]', PROJECT_LIST: "project", "cspell.json": '{words:["peer"]}'}
    )
    add_words(user_list(), ["user"])
    editor = {"words": ["editor"], "cSpell": {"words": ["code"], "userWords": ["mine"], "flagWords": None}}
    words = Settings.load(root, editor).policy_for("a").words
    assert words == {"own", "project", "peer", "user", "editor", "code", "mine"}


def test_without_a_workspace_the_users_words_apply():
    add_words(user_list(), ["zlib"])
    assert Settings.load(None).policy_for("").words == {"zlib"}


def test_a_removed_word_is_gone_on_reload(write):
    assert Settings.load(write({PROJECT_LIST: "one\ntwo"})).policy_for("").words == {"one", "two"}
    assert Settings.load(write({PROJECT_LIST: "one"})).policy_for("").words == {"one"}


def test_sources_include_files_that_do_not_exist_yet(write, home):
    root = write(
        {
            "cspell.json": '{import: "base.json", dictionaries: ["a"], dictionaryDefinitions: '
            '[{name: "a", path: "a.txt"}]}'
        }
    )
    names = [
        "spellbayes.toml",
        "pyproject.toml",
        PROJECT_LIST,
        ".cspell.json",
        "base.json",
        "a.txt",
        "typos.toml",
    ]
    expected = {user_list(), home / ".hunspell_en_US", *(root / name for name in names)}
    assert expected <= set(Settings.load(root).sources)


def test_a_file_does_not_flag_the_words_that_it_forbids(write):
    settings = Settings.load(write({"pyproject.toml": '[tool.spellbayes]\nforbid = ["utilize"]'}))
    assert settings.policy_for("pyproject.toml").ignored == {"utilize"}
    assert not settings.policy_for("a.py").ignored


def test_a_shadowed_section_gets_a_notice(write):
    settings = Settings.load(
        write({"spellbayes.toml": "", "pyproject.toml": "[tool.spellbayes]\nchinese=false"})
    )
    assert "[tool.spellbayes]" in settings.notices[0]
    assert settings.policy_for("").chinese


@pytest.mark.parametrize(
    "name", ["spellbayes.toml", "pyproject.toml", PROJECT_LIST, "cspell.json", ".codespellrc"]
)
def test_a_symlink_does_not_reveal_a_file_outside(write, home, tmp_path, name):
    write({"private": "hunter2 = 1\n[tool.spellbayes]\nhunter2 = 1\n[codespell]\nhunter2"}, home)
    (tmp_path / name).symlink_to(home / "private")
    settings = Settings.load(tmp_path)
    [message] = settings.errors + settings.notices
    assert "outside the workspace" in message
    assert settings.policy_for("") == Policy()


def test_an_unreadable_word_list_is_an_error(write):
    [error] = Settings.load(write({f"{PROJECT_LIST}/folder": ""})).errors
    assert PROJECT_LIST in error


def test_no_parser_is_imported_without_need(write):
    root = write({"pyproject.toml": "[project]", "package.json": "{}", PROJECT_LIST: "zlib"})
    script = "import sys, pathlib; from spellbayes.settings.snapshot import Settings\n"
    script += "Settings.load(pathlib.Path(sys.argv[1])); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script, root], text=True).split()
    assert not {"yaml", "pyjson5", "regex", "difflib", "tomllib", "chardet", "filelock", "wcmatch"} & set(
        loaded
    )


def test_the_schema_has_the_same_keys_and_defaults():
    jsonschema.Draft7Validator.check_schema(SCHEMA)
    keys = SCHEMA["properties"]
    assert set(keys) == set(KEYS)
    assert set(keys["overrides"]["items"]["properties"]) == {"files", *FILE_KEYS}
    settings = Settings.load(None)
    assert settings.display_for("").max_diagnostics == keys["max-diagnostics"]["default"]
    assert settings.display_for("").severity == {
        kind: key["default"] for kind, key in keys["severity"]["properties"].items()
    }
    defaults = {key: SCHEMA["definitions"][key]["default"] for key in FILE_KEYS}
    assert Settings.load(None, defaults).policy_for("") == Policy()


def test_the_extension_has_the_same_defaults():
    """VS Code sends them all, so one that differed would part the editor from the command line."""
    manifest = json.loads((Path(__file__).parents[2] / "client-vscode/package.json").read_text("utf-8"))
    sent = {"severity": {}}
    for name, setting in manifest["contributes"]["configuration"]["properties"].items():
        table, _, key = name.removeprefix("spellbayes.").rpartition(".")
        (sent[table] if table else sent)[key] = setting["default"]
    del sent["path"]
    settings, plain = Settings.load(None, sent), Settings.load(None)
    assert sent["failFrom"] == Policy().fail_from and settings.errors == []
    assert settings.policy_for("") == plain.policy_for("")
    assert settings.display_for("") == plain.display_for("")


plain = st.sampled_from(
    [True, False, 0, 1, 2.5, "en", "en-US", "en-GB", "prose", "strings", "off", "hint", "x"]
)
values = plain | st.lists(plain, max_size=2)
values |= st.dictionaries(st.sampled_from(["typo", "unknown", "x"]), plain, max_size=2)
values |= st.lists(st.dictionaries(st.sampled_from(["files", *KEYS]), values, max_size=2), max_size=1)


@hypothesis_settings(derandomize=True, deadline=None, max_examples=500)
@given(st.sampled_from(KEYS), values)
def test_the_schema_accepts_what_the_code_accepts(key, value):
    errors = []
    options = OwnTable.checked({key: value}, "here", errors, None)
    list(options.layers()), options.severity(), options.max_diagnostics(), options.disabled_languages()
    assert jsonschema.Draft7Validator(SCHEMA).is_valid({key: value}) == (not errors)
