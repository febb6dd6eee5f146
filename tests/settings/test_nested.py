"""The settings of folders below the top of a workspace."""

import json

import pytest

from spellbayes.settings.snapshot import Settings
from tests.lsp.client import Client, eventually, words

LIST = ".spellbayes-words.txt"
TEXT = "We recieve a mesage, definately.\n"
ACCEPTING = [
    {LIST: "mesage"},
    {"spellbayes.toml": 'words = ["mesage"]'},
    {"pyproject.toml": '[tool.spellbayes]\nwords = ["mesage"]'},
    {"cspell.json": '{"import": "../shared.json"}', "../shared.json": '{"words": ["mesage"]}'},
    {".vscode/cspell.json": '{"words": ["mesage"]}'},
    {".vscode/settings.json": '{"cSpell.words": ["mesage"]}'},
    {"package.json": '{"cspell": {"words": ["mesage"]}}'},
    {"Cargo.toml": '[package.metadata.typos.default.extend-words]\nmesage = "mesage"'},
    {"setup.cfg": "[codespell]\nignore-words-list = mesage"},
]


def accepted(policy):
    return policy.words | policy.ignored


@pytest.mark.parametrize("top", [".git/HEAD", "README"])
@pytest.mark.parametrize("files", ACCEPTING, ids=lambda files: next(iter(files)))
def test_words_add_up_from_the_top_wherever_one_starts(write, tmp_path, files, top):
    write({top: "", LIST: "recieve", "pkg/deep/a.md": ""})
    write(files, tmp_path / "pkg")
    for start, path in ((".", "pkg/deep/a.md"), ("pkg", "deep/a.md"), ("pkg/deep", "a.md")):
        assert accepted(Settings.load(tmp_path / start).policy_for(path)) == {"recieve", "mesage"}
    listed = ["a.md", "pkg/deep/a.md", *(f"pkg/{name}" for name in files if ".." not in name)]
    policies = Settings.load(tmp_path).policies_below("", listed)
    assert [accepted(policies[path]) for path in listed[:2]] == [{"recieve"}, {"recieve", "mesage"}]


def test_the_nearest_value_wins_whoever_set_it(write):
    root = write(
        {
            "spellbayes.toml": 'language = "en-GB"\nchinese = false\nseverity.typo = "error"',
            "a/cspell.json": '{"language": "en-US"}',
            "a/b/spellbayes.toml": 'chinese = true\nseverity.unknown = "off"',
        }
    )
    settings = Settings.load(root)
    policies = [settings.policy_for(path) for path in ("x", "a/x", "a/b/x")]
    assert [(each.dialect, each.chinese) for each in policies] == [
        ("en-GB", False),
        ("en-US", False),
        ("en-US", True),
    ]
    assert settings.display_for("a/b/x").severity == {"typo": "error", "unknown": "off"}


@pytest.mark.parametrize(
    "files",
    [
        {"spellbayes.toml": 'exclude = ["/old", "*.tmp"]'},
        {"cspell.json": '{"ignorePaths": ["/old", "*.tmp"]}'},
        {".config/cspell.json": '{"ignorePaths": ["/old", "*.tmp"]}'},
        {"typos.toml": 'files.extend-exclude = ["/old", "*.tmp"]'},
        {"typos.toml": "", ".ignore": "/old\n*.tmp"},
        {".codespellrc": "[codespell]\nskip = ./old,*.tmp"},
    ],
)
def test_globs_start_at_their_own_folder_and_exclusions_add_up(write, tmp_path, files):
    write({"spellbayes.toml": 'exclude = ["/pkg/gone"]'})
    write(files, tmp_path / "pkg")
    paths = ["pkg/old/a", "pkg/b/a.tmp", "pkg/gone/a", "old/a", "a.tmp", "pkg/b/old/a", "pkg2/a.tmp"]
    settings, inner = Settings.load(tmp_path), Settings.load(tmp_path / "pkg")
    assert [path for path in paths if not settings.policy_for(path)] == paths[:3]
    assert not any(inner.policy_for(path.removeprefix("pkg/")) for path in paths[:3])


def test_the_globs_of_an_import_from_above_keep_their_folder(write):
    shared = json.dumps({"ignorePaths": ["/docs", "pkg/old"]})
    root = write({".git/HEAD": "", "shared.json": shared, "pkg/cspell.json": '{"import": "../shared.json"}'})
    settings = Settings.load(root)
    assert [bool(settings.policy_for(path)) for path in ("pkg/docs/a", "pkg/old/a")] == [True, False]


def test_only_the_folders_that_are_asked_about_are_read(write):
    broken = dict.fromkeys(["a/spellbayes.toml", "b/spellbayes.toml", "fixtures/c/spellbayes.toml"], "[")
    settings = Settings.load(write(broken | {"spellbayes.toml": 'exclude = ["fixtures"]'}))
    assert settings.errors == []
    settings.policy_for("a/x"), settings.policy_for("fixtures/c/x")
    assert (len(settings.errors), settings.messages(["other"])) == (1, ([], []))


@pytest.mark.parametrize("files", ACCEPTING, ids=lambda files: next(iter(files)))
def test_new_changed_and_removed_settings_are_noticed_but_not_other_files(write, tmp_path, files):
    def loaded():
        settings = Settings.load(tmp_path)
        settings.policy_for("pkg/deep/a.md")
        return settings.sources

    name = next(iter(files))
    write({".git/HEAD": "", "pkg/deep/a.md": "", "pkg/package.json": "{}"})
    sources = loaded()
    write({"pkg/b.md": "", "pkg/deep/c.md": ""})
    assert not sources.have_changed()
    for change in (files, {name: files[name] + "\n"}, None):
        write(change, tmp_path / "pkg") if change else (tmp_path / "pkg" / name).unlink()
        assert sources.have_changed()
        sources = loaded()


def test_settings_cannot_point_into_the_home_folder_that_a_command_runs_in(write, home):
    config = {"dictionaries": ["a"], "dictionaryDefinitions": [{"name": "a", "path": "../private"}]}
    settings = Settings.load(write({"private": "hunter2", "download/cspell.json": json.dumps(config)}, home))
    assert not settings.policy_for("download/a.md").words
    assert "outside the workspace" in settings.notices[0]


def test_the_editor_follows_nested_settings_as_they_change(write, home, tmp_path):
    write(
        {
            ".git/HEAD": "",
            LIST: "recieve",
            "pkg/deep/a.md": TEXT,
            "pkg/sub/.git/HEAD": "",
            "pkg/sub/a.md": TEXT,
        }
    )
    client = Client(home).initialize(tmp_path / "pkg")
    file = tmp_path / "pkg/deep/a.md"
    try:
        assert words(client.open(file, TEXT)) == ["mesage", "definately"]
        assert words(client.open(tmp_path / "pkg/sub/a.md", TEXT)) == ["recieve", "mesage", "definately"]
        write({"pkg/deep/cspell.json": '{"words": ["mesage"]}'})
        client.until_flagged(file, ["definately"])
        write({"pkg/deep/spellbayes.toml": 'severity.typo = "off"\nwrods = []'})
        client.until_flagged(file, [])
        eventually(lambda: any("wrods" in message for message in client.shown()))
    finally:
        client.stop()
