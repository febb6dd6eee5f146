"""Which settings and words apply to a text, and how their changes arrive."""

from urllib.parse import quote

from tests.lsp.client import PUSH, eventually, extent, merged, words

LIST = ".spellbayes-words.txt"
TEXT = "We recieve the mesage.\n"
ASKS = merged(PUSH, {"workspace": {"configuration": True}})


def scopes(client, uri):
    actions = client.actions(uri, extent(0, 16))
    return [
        action["command"]["arguments"][0]["scope"] for action in actions if action["title"].startswith("Add")
    ]


def test_the_innermost_folder_wins_and_folders_come_and_go(client, root):
    (inner := root / "inner").mkdir()
    (root / LIST).write_text("recieve\n")
    assert words(client.open(inner / "a.md", TEXT)) == ["mesage"]
    folder = {"uri": inner.as_uri(), "name": "inner"}
    client.notify("workspace/didChangeWorkspaceFolders", {"event": {"added": [folder], "removed": []}})
    client.command("addWords", {"words": ["mesage"], "scope": "project", "uri": (inner / "a.md").as_uri()})
    client.until_flagged(inner / "a.md", [])
    assert words(client.open(root / "a.md", TEXT)) == ["mesage"]
    client.notify("workspace/didChangeWorkspaceFolders", {"event": {"added": [], "removed": [folder]}})
    client.command("addWords", {"words": ["zlib"], "scope": "project", "uri": (inner / "a.md").as_uri()})
    assert [(folder / LIST).read_text() for folder in (root, inner)] == ["recieve\nzlib\n", "mesage\n"]


def test_a_root_uri_alone_names_the_folder(launch, root):
    (root / "cspell.json").write_text('{"words": ["recieve"]}')
    client = launch().initialize(rootUri=root.as_uri(), workspaceFolders=None)
    assert words(client.open(root / "a.md", TEXT)) == ["mesage"]


def test_a_lone_file_finds_its_workspace_or_has_only_the_users_dictionary(launch, root, tmp_path):
    (root / LIST).write_text("recieve\n")
    client = launch().initialize()
    assert words(client.open(root / "docs" / "a.md", TEXT)) == ["mesage"]
    assert scopes(client, root / "docs" / "a.md") == ["project", "user"]
    assert words(client.open(tmp_path / "a.md", TEXT)) == ["recieve", "mesage"]
    assert scopes(client, tmp_path / "a.md") == ["user"]


def test_texts_that_are_no_files(launch, root, tmp_path):
    (root / LIST).write_text("recieve\n")
    client = launch().initialize(tmp_path / "other", root)
    cell = (root / "a b.ipynb").as_uri().replace("file://", "vscode-notebook-cell:") + "#W1sZmlsZQ%3D%3D"
    assert words(client.open(cell, f"#{TEXT}print(zorblax)\n", "python")) == ["mesage"]
    box = f"vscode-scm:git/scm0/input?rootUri={quote(root.as_uri(), safe='')}"
    for uri in (box, box.replace("%", "%25").replace("=", "%3D")):
        assert words(client.open(uri, TEXT, "scminput")) == ["mesage"]
    assert scopes(client, cell) == scopes(client, box) == ["project", "user"]
    for uri in ("untitled:Untitled-1", "file://", "odd://[/"):
        assert words(client.open(uri, TEXT)) == ["recieve", "mesage"]
        assert scopes(client, uri) == ["user"]


def test_an_untitled_text_borrows_the_words_of_the_only_folder(client, root):
    (root / LIST).write_text("recieve\n")
    assert words(client.open("untitled:1", TEXT)) == ["mesage"]
    assert scopes(client, "untitled:1") == ["user"]


def test_the_home_folder_is_not_indexed(launch, home):
    client = launch().initialize(home)
    assert words(client.open(home / "a.md", TEXT)) == ["recieve", "mesage"]
    assert client.command("discoverTerms") is None
    assert "no workspace" in client.shown()[0]
    assert not list(home.rglob("*.index"))


def test_changed_lists_and_settings_are_noticed_without_any_event(client, root):
    files = root / "a.md", root / "b.md"
    for file in files:
        client.open(file, TEXT)
    (root / LIST).write_text("recieve\nmesage\n")
    for file in files:
        client.until_flagged(file, [])
    (root / LIST).write_text("mesage\n")
    (root / "spellbayes.toml").write_text('exclude = ["b.md"]\nseverity.typo = "warning"\n')
    eventually(lambda: [d["severity"] for d in client.publications(files[0])[-1]] == [2])
    assert client.open(files[1], TEXT) == []


def test_a_broken_setting_is_shown_once_and_checking_goes_on(launch, root):
    (root / "spellbayes.toml").write_text('langage = "en"\n')
    (root / LIST).write_bytes(b"mesage\nbad\x01entry\n")
    client = launch().initialize(root)
    assert words(client.open(root / "a.md", TEXT)) == ["recieve"]
    client.command("addWords", {"words": ["recieve"], "scope": "user"})
    client.until_flagged(root / "a.md", [])
    (error,) = client.received("window/showMessage")
    assert error["type"] == 1 and 'did you mean "language"' in error["message"]
    (notice,) = client.received("window/logMessage")
    assert "line 2" in notice["message"]


def test_a_slow_pattern_is_named_once(client, root):
    (root / "spellbayes.toml").write_text("ignore-patterns = ['(a|aa)+$']\n")
    assert "recieve" in words(client.open(root / "a.md", f"We recieve it.\n{'a' * 60}!\n"))
    client.type(root / "a.md", 2, 0, "  ")
    (said,) = client.shown()
    assert "(a|aa)+$" in said


def test_editor_settings_are_asked_for_on_change_and_never_awaited(launch, root):
    client = launch()
    client.held.add("workspace/configuration")
    client.initialize(root, capabilities=ASKS, initializationOptions={"spellbayes": {"words": ["mesage"]}})
    assert words(client.open(root / "a.md", TEXT)) == ["recieve"]
    client.first("workspace/configuration")
    client.held.clear()
    client.answers["workspace/configuration"] = lambda params: [
        {"cSpell": {"words": ["recieve"]}} if "scopeUri" in item else None for item in params["items"]
    ]
    client.notify("workspace/didChangeConfiguration", {"settings": None})
    client.until_flagged(root / "a.md", ["mesage"])
    client.type(root / "a.md", 1, 0, "and more")
    assert len(client.received("workspace/configuration")) == 2


def test_pushed_settings_turn_languages_and_kinds_off_and_on(client):
    def configure(**settings):
        client.notify("workspace/didChangeConfiguration", {"settings": {"spellbayes": settings}})

    client.open("untitled:1", "We recieve the zorbixquux.\n", "markdown")
    configure(disabledLanguages=["markdown"])
    client.until_flagged("untitled:1", [])
    assert client.change("untitled:1", {"range": extent(1, 0), "text": "A mesage.\n"}) == []
    configure(severity={"unknown": "off"})
    client.until_flagged("untitled:1", ["recieve", "mesage"])
    assert client.actions("untitled:1", extent(0, 18)) == []
