"""The typos of files that are not open, after a check of the workspace."""

import json

import pytest

from tests.lsp.client import PULL, PUSH, merged, words


@pytest.mark.parametrize("capabilities", [PUSH, PULL], ids=["push", "pull"])
def test_the_workspaces_typos_are_shown_for_closed_files_and_kept_current(launch, glossary, capabilities):
    typo, other = glossary / "typo.md", glossary / "other.md"
    other.write_text("The 😀 mesage is here.\n", "utf-8")
    client = launch().initialize(glossary, capabilities=capabilities)
    assert client.command("checkWorkspace") == {"typos": 2, "files": 2, "doubtful": 0}
    assert client.publications(other)[0][0]["range"]["start"] == {"line": 0, "character": 7}
    assert client.publications(glossary / "north.md") == []
    client.open(typo, "Unsaved.\n", wait=False)
    client.until_flagged(typo, [])
    client.close(typo)
    client.until_flagged(typo, ["recieve"])
    other.unlink()
    client.notify("workspace/didChangeWatchedFiles", {"changes": [{"uri": other.as_uri(), "type": 3}]})
    client.until_flagged(other, [])
    client.command("addWords", {"words": ["recieve"], "scope": "project"})
    client.until_flagged(typo, [])


def test_a_typo_that_is_fixed_and_saved_does_not_return_when_its_file_is_closed(client, root):
    (file := root / "a.md").write_text("We recieve the mesage.\n")
    client.command("checkWorkspace")
    client.open(file)
    client.change(file, {"text": (fixed := "\nWe receive the mesage.\n")})
    file.write_text(fixed)
    client.messages.clear()
    client.save(file)
    client.close(file)
    client.command("checkWorkspace")
    shown = client.publications(file)
    assert shown[-1][0]["range"]["start"]["line"] == 1
    assert {word for found in shown for word in words(found)} == {"mesage"}


@pytest.mark.parametrize(
    ("globs", "listed"),
    [({}, ["a.ts"]), ({"json": ["*.json"], "jsonc": ["*.jsonc", "tsconfig.json"]}, ["a.json", "a.ts"])],
    ids=["by file type", "by the editor's globs"],
)
def test_languages_that_are_turned_off_are_not_listed(launch, root, write, globs, listed):
    scripts = dict.fromkeys(["a.sh", "deploy"], "#!/bin/sh\n# We recieve it.\n")
    others = dict.fromkeys(["a.ts", "a.tsx", "a.json", "a.jsonc", "tsconfig.json"], '["We recieve it."]\n')
    client = launch().initialize(
        write(scripts | others, root),
        capabilities=merged(PUSH, {"experimental": {"spellbayesLanguages": globs}}),
        initializationOptions={"disabledLanguages": ["typescriptreact", "shellscript", "jsonc"]},
    )
    assert client.command("checkWorkspace")["files"] == len(listed)
    assert [path.name for path in sorted(root.iterdir()) if client.publications(path)] == listed


def test_a_notebooks_typo_is_listed_at_its_file_or_at_its_open_cell_but_never_twice(client, root):
    def save(source):
        cells = [{"cell_type": "markdown", "source": [text], "metadata": {}} for text in ("Hello.", source)]
        file.write_text(json.dumps({"cells": cells, "metadata": {}, "nbformat": 4}, indent=1))

    file = root / "a.ipynb"
    save("We recieve it.")
    client.command("checkWorkspace")
    assert [found["data"]["cell"] for found in client.publications(file)[-1]] == [2]
    cell = file.as_uri().replace("file://", "vscode-notebook-cell:") + "#W1"
    assert words(client.open(cell, "We recieve it.", "markdown")) == ["recieve"]
    save("We get it.")
    client.notify("workspace/didChangeWatchedFiles", {"changes": [{"uri": file.as_uri(), "type": 2}]})
    client.close(cell)
    client.command("checkWorkspace")
    assert client.publications(file)[1:] == [[]]


def test_an_unread_file_is_never_counted_as_clean(client, root):
    with (root / "huge.txt").open("wb") as file:
        file.write(b"words " * 20_000)
        file.truncate(40 << 20)
    client.command("checkWorkspace")
    assert "huge.txt" in client.shown()[0]
