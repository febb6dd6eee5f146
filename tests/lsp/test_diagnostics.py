"""When diagnostics are sent, and what they hold."""

import json
import subprocess
from itertools import pairwise

from tests.lsp.client import PUBLISH, PULL, PUSH, SERVER, environment, eventually, extent, merged, words

REFRESH = "workspace/diagnostic/refresh"


def test_a_typo_names_its_fix_and_an_unknown_word_is_a_hint(client, root):
    typo, unknown = client.open(root / "a.md", "We recieve the zorbixquux.\n")
    assert typo == {
        "range": extent(0, 3, 10),
        "severity": 3,
        "code": "typo",
        "source": "spellbayes",
        "message": '"recieve" should be "receive"',
        "data": {"rule": "spelling", "fails": True},
    }
    assert (unknown["code"], unknown["severity"]) == ("unknown", 4)
    assert "diagnosticProvider" not in client.capabilities
    client.close(root / "a.md")
    client.until_flagged(root / "a.md", [])


def test_a_doubtful_typo_is_a_hint_that_goes_off_with_the_sure_ones(launch, root):
    (root / "a.md").write_text("We recieve it.\n")
    client = launch().initialize(root, initializationOptions={"failFrom": 1, "severity": {"typo": "error"}})
    (found,) = client.open(root / "a.md")
    assert (found["code"], found["severity"], found["data"]["fails"]) == ("typo", 4, False)
    assert client.command("checkWorkspace") == {"typos": 0, "files": 0, "doubtful": 1}
    off = {"failFrom": 1, "severity": {"typo": "off"}}
    client.notify("workspace/didChangeConfiguration", {"settings": {"spellbayes": off}})
    client.until_flagged(root / "a.md", [])


def test_keys_in_a_very_long_line_move_its_findings_until_a_pause(client):
    client.open("untitled:1", "We  recieve it" + " and so on" * 6000)
    assert client.type("untitled:1", 0, 3, "definately")[-1][0]["range"] == extent(0, 14, 21)
    client.until_flagged("untitled:1", ["definately", "recieve"])


def test_the_word_being_typed_waits_for_its_end(client):
    client.open("untitled:1", "A mesage, we \n")
    *while_typing, ended = client.type("untitled:1", 0, 13, "recieve ")
    assert [words(found) for found in while_typing] == [["mesage"]] * 7
    assert words(ended) == ["mesage", "recieve"]
    assert words(client.change("untitled:1", {"range": extent(0, 20, 21), "text": ""})) == ["mesage"]
    assert words(client.type("untitled:1", 1, 0, "a")[0]) == ["mesage", "recieve"]


def test_an_apostrophe_does_not_end_a_word_and_a_paste_is_not_typing(client):
    client.open("untitled:1", "It \n")
    assert not any(client.type("untitled:1", 0, 3, "doesn't "))
    assert words(client.change("untitled:1", {"range": extent(0, 11), "text": "recieve"})) == ["recieve"]


def test_a_pause_flags_the_word_being_typed(client):
    client.open("untitled:1", "We \n")
    assert client.type("untitled:1", 0, 3, "recieve")[-1] == []
    client.until_flagged("untitled:1", ["recieve"])
    assert client.received(PUBLISH)[-1]["version"] == client.versions["untitled:1"]


def test_a_pulling_editor_gets_no_pushes_but_a_refresh_after_a_pause(launch):
    client = launch().initialize(capabilities=merged(PUSH, PULL))
    assert "diagnosticProvider" in client.capabilities
    client.open("untitled:1", "We reciev\n", wait=False)
    client.change("untitled:1", {"range": extent(0, 9), "text": "e"}, wait=False)
    assert client.pull("untitled:1") == []
    client.first(REFRESH)
    assert words(client.pull("untitled:1")) == ["recieve"]
    client.close("untitled:1")
    assert client.pull("untitled:1") == []
    assert client.received(PUBLISH) == []


def test_an_editor_that_cannot_refresh_gets_pushes(launch):
    client = launch().initialize(capabilities=merged(PUSH, {"textDocument": {"diagnostic": {}}}))
    assert "diagnosticProvider" not in client.capabilities
    assert words(client.open("untitled:1", "We recieve")) == ["recieve"]


def test_superseded_versions_are_dropped_and_the_last_is_published(client):
    client.open("untitled:1", "We recieve the mesage.\n" * 300)
    edits = [client.change_message("untitled:1", {"range": extent(0, 0), "text": " "}) for _ in range(500)]
    client.send(*edits)
    assert client.published("untitled:1")[0]["range"] == extent(0, 503, 510)
    assert len(client.publications("untitled:1")) < 250


def test_past_the_limit_hints_go_first_and_it_is_said_once(launch):
    client = launch().initialize(initializationOptions={"maxDiagnostics": 3})
    found = client.open("untitled:1", "A zorbixquux.\nA quuxelblat.\nWe recieve it.\nThe mesage is here.\n")
    assert words(found) == ["zorbixquux", "recieve", "mesage"]
    client.type("untitled:1", 4, 0, "  ")
    (said,) = client.shown()
    assert "only 3 findings" in said


def test_it_agrees_with_the_command_line_once_the_index_is_there(launch, glossary, home):
    (glossary / ".git").mkdir()
    for number in range(12):
        (glossary / f"{number}.md").write_text(
            f"Part {number} is the {'big small red'.split()[number % 3]} mesager.\n"
        )
    file = glossary / "a.py"
    file.write_text('# 😀 The zorbix and a mesager definately recieve it.\nquuxel_cuont = "a mesage here"\n')
    command = [*SERVER[:-1], "check", "--strict", "--format", "json", "a.py"]
    output = subprocess.run(command, cwd=glossary, env=environment(home), capture_output=True).stdout
    expected = [
        (f["line"] - 1, f["column"] - 1, f["word"], f["kind"]) for f in map(json.loads, output.splitlines())
    ]
    assert len(expected) >= 6

    client = launch().initialize(
        glossary, capabilities=merged(PUSH, {"general": {"positionEncodings": ["utf-32"]}})
    )
    client.open(file, language="python")

    def latest():
        found = client.publications(file)[-1]
        return [
            (*d["range"]["start"].values(), word, d["code"])
            for d, word in zip(found, words(found), strict=True)
        ]

    client.command("discoverTerms", {"offer": False})
    eventually(lambda: latest() == expected)
    publications = client.publications(file)
    assert all(before != after for before, after in pairwise(publications))


def test_a_lone_file_is_its_own_evidence_as_on_the_command_line(launch, root, home):
    uses = [
        f"{verb}中间键{end}。"
        for verb in ("按下", "点击", "松开", "使用")
        for end in ("即可", "两次", "粘贴")
    ]
    file = root / "a.md"
    file.write_text("\n\n".join(["请先安装这个应用程续。", "滚轮被认为是中间键。", *uses]), encoding="utf-8")
    command = [*SERVER[:-1], "check", "--strict", "--format", "json", "a.md"]
    output = subprocess.run(command, cwd=root, env=environment(home), capture_output=True).stdout
    expected = [finding["word"] for finding in map(json.loads, output.splitlines())]

    client = launch().initialize()
    assert expected
    client.open(file)
    client.until_flagged(file, expected)
