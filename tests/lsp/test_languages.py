"""The server in other languages, with Debian's dictionaries."""

from tests.lsp.client import eventually, extent, words
from tests.lsp.editing import applied

TEXT = "😀 Die Anwendung speichret ihre Einstellungen in einer Datei.\n\nYou will recieve a message.\n"


def test_diagnostics_fixes_hover_and_typing(dictionaries, launch, root):
    (root / "spellbayes.toml").write_text('language = ["en", "de"]\n')
    client = launch().initialize(root)
    client.open(file := root / "a.md", TEXT, "markdown")
    client.until_flagged(file, ["speichret", "recieve"])
    fix, *others = client.actions(file, extent(0, 20))
    assert applied(TEXT, fix["edit"], file) == TEXT.replace("speichret", "speichert")
    hover = client.hover(file, 0, 20)["contents"]
    assert "speichert" in str(hover) and "for a typo" in str(hover)
    assert words(client.type(file, 0, 17, "imemr ")[-1]) == ["imemr", "speichret", "recieve"]
    add = next(action for action in others if "project's dictionary" in action["title"])
    client.request("workspace/executeCommand", add["command"])
    client.until_flagged(file, ["imemr", "recieve"])
    assert "Traceback" not in client.log.read_text()


def test_the_workspace_is_checked_and_its_terms_are_cleared(dictionaries, launch, root, write):
    verbs = "создаёт", "меняет", "читает", "удаляет", "хранит"
    pages = {
        f"{n}.md": f"Здесь система {verb} зорбикс, когда он уже не нужен.\n" for n, verb in enumerate(verbs)
    }
    write(pages | {"spellbayes.toml": 'language = "ru"', "x.md": "Проверьте настрйоки в этом файле.\n"}, root)
    client = launch().initialize(root)
    client.command("checkWorkspace")
    client.until_flagged(root / "x.md", ["настрйоки"])
    assert not any(client.publications(root / "0.md"))
    assert "зорбикс" in str(client.command("discoverTerms", {"offer": False}))


def test_a_missing_dictionary_is_told_once_and_english_is_still_checked(launch, root):
    (root / "spellbayes.toml").write_text('language = ["en", "qaa"]\n')
    client = launch().initialize(root)
    for name in ("a.md", "b.md"):
        assert words(client.open(root / name, TEXT, "markdown")) == ["recieve"]
    eventually(client.shown)
    (message,) = client.shown()
    assert "apt install hunspell-qaa" in message
