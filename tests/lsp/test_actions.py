"""Code actions and hovers."""

import pytest

from tests.lsp.client import PUSH, eventually, extent, merged, words
from tests.lsp.editing import applied

LIST = ".spellbayes-words.txt"
APPLIES = merged(PUSH, {"workspace": {"applyEdit": True}})
DEFINITION = "def recieve_all():\n    return recieve_all\n"


def titled(actions, part):
    return [action for action in actions if part in action["title"]]


def run(client, action):
    return client.request("workspace/executeCommand", action["command"])


def test_likely_corrections_with_the_best_preferred_anywhere_in_the_word(client, root):
    client.open(file := root / "a.md", "We Recieve it.\n")
    for column in (3, 6, 10):
        actions = client.actions(file, extent(0, column))
        assert actions[0]["title"] == 'Change "Recieve" to "Receive"'
        assert [action for action in actions if action.get("isPreferred")] == actions[:1]
    assert len(titled(actions, "Change ")) == 1  # No absurd alternative follows a near-certain fix.
    assert [action["title"] for action in actions[1:]] == [
        f'Add "Recieve" to the project\'s dictionary ({LIST})',
        'Add "Recieve" to your user dictionary',
        'Ignore "Recieve" in this file',
        "Discover the workspace's terms",
    ]


def test_the_word_nearest_the_cursor_comes_first(client):
    found = client.open("untitled:1", "We recieve it and the mesage is definately here.\n")
    for column, word in ((0, "recieve"), (19, "mesage"), (24, "mesage"), (47, "definately")):
        actions = client.actions("untitled:1", extent(0, column), diagnostics=found)
        assert actions[0]["title"].startswith(f'Change "{word}"')
        assert sum(bool(action.get("isPreferred")) for action in actions) == 1
    assert client.actions("untitled:1", extent(0, 15)) == []


def test_only_the_kinds_asked_for_and_nothing_on_save(client, root):
    client.open(file := root / "a.md", "We recieve it.\n")

    def kinds(**context):
        return {action["kind"].split(".")[0] for action in client.actions(file, extent(0, 4), **context)}

    assert kinds(only=["quickfix"]) == kinds(triggerKind=2) == {"quickfix"}
    assert kinds(only=["source"]) == {"source"}
    assert kinds(only=["source.fixAll", "quick"]) == kinds(only=["source"], triggerKind=2) == set()


def test_an_editor_that_does_not_say_who_asks_gets_discovery_only_beside_a_finding(client, root):
    client.open(file := root / "a.md", "We recieve it.\nAll is well.\n")
    assert client.actions(file, extent(1, 0), triggerKind=None, only=["", "source"]) == []
    assert titled(client.actions(file, extent(0, 4), triggerKind=None), "Discover")
    assert titled(client.actions(file, extent(1, 0)), "Discover")


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_every_occurrence_and_ignoring_keep_the_line_ends(client, root, end):
    text = f"# Recieve it, we recieve it.{end}print(other.recieve){end}x = 'we recieve it'"
    client.open(file := root / "a.py", text, "python")
    actions = client.actions(file, extent(0, 3))
    (every,), (ignore,) = titled(actions, "every"), titled(actions, "Ignore")
    assert applied(text, every["edit"], file) == text.replace("ecieve it", "eceive it", 2)
    ignoring = applied(text, ignore["edit"], file)
    assert ignoring == f"{text}{end}# spellbayes:ignore recieve"
    assert client.change(file, {"text": ignoring}) == []


def test_fixes_never_break_code(client, root):
    client.open(file := root / "a.py", text := f"{DEFINITION}x = 'it doesnt work'\n", "python")
    assert not [
        action for action in titled(client.actions(file, extent(0, 5)), "receive") if "edit" in action
    ]
    assert "'it doesn\\'t work'" in applied(text, client.actions(file, extent(2, 10))[0]["edit"], file)
    client.change(file, {"range": extent(3, 0), "text": "receive_all = 1\n"})
    actions = client.actions(file, extent(0, 5))
    assert not titled(actions, '"receive_all"') and not any(action.get("isPreferred") for action in actions)


@pytest.mark.parametrize("is_cell", [False, True], ids=["file", "notebook cell"])
def test_a_name_that_others_may_use_is_never_edited(launch, root, is_cell):
    uri = (root / "a.ipynb").as_uri().replace("file://", "vscode-notebook-cell:") + "#W0"
    uri = uri if is_cell else (root / "a.py").as_uri()
    plain = launch().initialize(root)
    renaming = launch().initialize(
        root, capabilities=merged(PUSH, {"experimental": {"spellbayesRename": True}})
    )
    for client in (plain, renaming):
        client.open(uri, DEFINITION, "python")
        best, *others = client.actions(uri, extent(0, 5))
        assert not any("edit" in action for action in titled([best, *others], "receive"))
        assert best["command"]["arguments"] == [
            {"uri": uri, "range": extent(0, 4, 15), "oldName": "recieve_all", "newName": "receive_all"}
        ]
        assert best["title"].startswith("Rename") == bool(best.get("isPreferred")) == (client is renaming)
    run(plain, best)
    assert '"recieve_all" should be "receive_all"' in plain.shown()[0]
    assert plain.received("workspace/applyEdit") == []


def test_ignoring_here_leaves_the_word_flagged_elsewhere_and_a_changed_text_alone(launch, root):
    client = launch().initialize(root, capabilities=APPLIES)
    client.open(file := root / "a.py", text := "# We recieve it.\nx = 1\n# They recieve more.\n")
    run(client, *(here := titled(client.actions(file, extent(2, 8)), '"recieve" here')))
    ignoring = applied(text, client.first("workspace/applyEdit")["edit"], file)
    assert [found["range"] for found in client.change(file, {"text": ignoring})] == [extent(0, 5, 12)]
    run(client, *here)
    assert "has changed" in client.shown()[0] and len(client.received("workspace/applyEdit")) == 1


def test_adding_a_word_writes_one_line_there_and_rechecks_every_document(client, root):
    (root / LIST).write_bytes(b"# Ours\r\nzebrax")
    files = root / "a.md", root / "b.md"
    for file in files:
        client.open(file, "We recieve the mesage.\n")
    run(client, *titled(client.actions(files[0], extent(0, 4)), "project's"))
    run(client, *titled(client.actions(files[0], extent(0, 16)), "user dictionary"))
    for file in files:
        client.until_flagged(file, [])
    assert (root / LIST).read_bytes() == b"# Ours\r\nzebrax\r\nrecieve\r\n"
    (user_list,) = client.home.rglob("words.txt")
    assert user_list.read_text() == "mesage\n"
    assert client.command("dictionaryUri", {"scope": "user"}) == user_list.as_uri()
    assert client.command("dictionaryUri", {"scope": "project"}) == (root / LIST).as_uri()
    assert client.command("dictionaryUri", {"scope": "project", "uri": (root.parent / "a").as_uri()}) is None


@pytest.mark.parametrize("scheme", ["file://", "untitled:"])
def test_a_word_goes_into_a_list_that_is_open_and_unsaved(launch, root, scheme):
    if scheme == "file://":
        (root / LIST).write_text("")
    client = launch().initialize(root, capabilities=APPLIES)
    client.answers["workspace/applyEdit"] = lambda _: {"applied": True}
    client.open(uri := (root / LIST).as_uri().replace("file://", scheme), "")
    client.change(uri, {"text": "zebrax"})
    assert client.command("addWords", {"words": ["recieve"], "scope": "project"}) == {"added": ["recieve"]}
    assert applied("zebrax", client.first("workspace/applyEdit")["edit"], uri) == "zebrax\nrecieve\n"
    assert "Save it" in client.shown()[0]
    assert not any(path.read_text() for path in root.iterdir())


def test_what_cannot_be_added_gives_a_visible_error_and_changes_nothing(client, root):
    (root / LIST).write_text("zebrax\n")
    assert client.command("addWords", {"words": ["two\nlines"], "scope": "project"}) is None
    (root / LIST).chmod(0o444)
    assert client.command("addWords", {"words": ["recieve"], "scope": "project"}) is None
    broken, read_only = client.shown()
    assert "line break" in broken and "read-only" in read_only
    assert (root / LIST).read_text() == "zebrax\n"


def test_only_actions_that_work_are_offered(client, root, tmp_path):
    (tmp_path / "outside.txt").write_text("")
    (root / LIST).symlink_to(tmp_path / "outside.txt")
    (root / "spellbayes.toml").write_text('forbid = ["whitelist -> allowlist"]\n')
    file = root / "a.md"
    assert words(client.open(file, "We recieve a whitelist.\n")) == ["recieve", "whitelist"]
    assert [a["title"] for a in titled(client.actions(file, extent(0, 4)), "Add")] == [
        'Add "recieve" to your user dictionary'
    ]
    assert not titled(client.actions(file, extent(0, 15)), "Add")
    assert client.command("addWords", {"words": ["recieve"], "scope": "project"}) is None
    assert (tmp_path / "outside.txt").read_text() == ""


def test_servers_that_add_at_once_lose_nothing(launch, root):
    clients = [launch() for _ in range(4)]
    added = {
        f"word{one}{other}": client for one, client in zip("abcd", clients, strict=True) for other in "abcde"
    }
    for client in clients:
        client.initialize(root)
    for word, client in added.items():
        params = {"command": "spellbayes.addWords", "arguments": [{"words": [word], "scope": "project"}]}
        client.start("workspace/executeCommand", params)
    eventually(lambda: (root / LIST).exists() and sorted((root / LIST).read_text().split()) == sorted(added))


def test_hover_explains_flagged_and_listed_words_only(launch, root):
    (root / LIST).write_text("zorbix\n")
    markdown = {"textDocument": {"hover": {"contentFormat": ["markdown"]}}}
    client = launch().initialize(root, capabilities=merged(PUSH, markdown))
    client.open(file := root / "a.md", "We recieve the zorbix.\n")
    flagged = client.hover(file, 0, 5)
    assert flagged["range"] == extent(0, 3, 10)
    assert "Fixes: receive (" in flagged["contents"]["value"] and "%" in flagged["contents"]["value"]
    assert ">99%" in flagged["contents"]["value"] and "\\" not in flagged["contents"]["value"]
    assert "word lists" in client.hover(file, 0, 16)["contents"]["value"]
    assert client.hover(file, 0, 12) is client.hover(file, 9, 9) is None
