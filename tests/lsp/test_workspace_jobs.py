"""Discovery and the index: the work of the child process."""

import os
import re
import sys

import psutil
import pytest

from spellbayes.settings.wordlists import entry_of
from tests.lsp.client import PUSH, eventually, has_ended, merged, words
from tests.lsp.editing import applied

LIST = ".spellbayes-words.txt"
QUESTION, APPLY, EXECUTE = "window/showMessageRequest", "workspace/applyEdit", "workspace/executeCommand"
FULL = merged(
    PUSH,
    {
        "workspace": {"applyEdit": True},
        "window": {"showDocument": {"support": True}, "workDoneProgress": True},
    },
)
DISCOVER = {"command": "spellbayes.discoverTerms", "arguments": []}


def choosing(launch, root, choice):
    client = launch().initialize(root, capabilities=FULL)
    client.answers[QUESTION] = lambda _: {"title": choice}
    client.answers[APPLY] = lambda _: {"applied": True}
    return client


def progress(client):
    return [(params["token"], params["value"]["kind"]) for params in client.received("$/progress")]


def suspended_worker(client):
    """A worker that cannot finish by itself."""
    (worker,) = eventually(
        lambda: [child for child in client.children() if "worker" in " ".join(child.cmdline())]
    )
    worker.suspend()
    return worker


def test_discovery_answers_without_waiting_for_the_user(launch, glossary):
    client = launch().initialize(glossary, capabilities=FULL)
    client.held.add(QUESTION)
    terms = client.command("discoverTerms")["terms"]
    assert {(term["term"], term["status"]) for term in terms} == {
        ("zorbix", "offered"),
        ("quuxel", "offered"),
    }
    example = terms[0]["example"]
    assert example["uri"] == (glossary / example["path"]).as_uri()
    assert [action["title"] for action in client.first(QUESTION)["actions"]] == [
        "Add all",
        "Review",
        "Not now",
    ]
    token = client.first("window/workDoneProgress/create")["token"]
    assert list(dict.fromkeys(progress(client))) == [(token, "begin"), (token, "report"), (token, "end")]
    assert client.children() == []
    assert not (glossary / LIST).exists()


def test_no_progress_is_sent_under_a_token_that_the_editor_refused(launch, glossary):
    client = launch().initialize(glossary, capabilities=FULL)
    client.answers["window/workDoneProgress/create"] = None
    assert client.command("checkWorkspace")["typos"] == 1
    assert progress(client) == []


def test_near_misses_are_given_on_request_and_no_offer_is_made(client, glossary):
    for name in ("north", "south", "east"):
        (glossary / f"{name}.txt").write_text(f"The {name} side will recieve it from {name}.\n")
    terms = client.command("discoverTerms", {"offer": False, "nearMisses": True})["terms"]
    assert [(term["term"], term["fix"]) for term in terms if term["status"] == "near-miss"] == [
        ("recieve", "receive")
    ]
    assert client.received(QUESTION) == client.received("$/progress") == []


def test_add_all_clears_the_terms_and_keeps_the_typo(launch, glossary):
    client = choosing(launch, glossary, "Add all")
    file = glossary / "new.md"
    assert words(client.open(file, "We recieve a zorbix.\n")) == ["recieve", "zorbix"]
    client.command("discoverTerms")
    client.until_flagged(file, ["recieve"])
    assert sorted((glossary / LIST).read_text().split()) == ["quuxel", "zorbix"]
    assert client.command("discoverTerms") == {"terms": [], "findings": 1}
    eventually(lambda: "no new terms" in client.shown()[-1])


def test_review_adds_to_the_open_list_and_writes_nothing(launch, glossary):
    (glossary / LIST).write_text("saved\n")
    client = choosing(launch, glossary, "Review")
    client.open(glossary / LIST, unsaved := "saved\r\nquuxel")
    client.command("discoverTerms")
    assert client.first("window/showDocument")["uri"] == (glossary / LIST).as_uri()
    reviewed = applied(unsaved, client.first(APPLY)["edit"], glossary / LIST)
    assert re.fullmatch(r"saved\r\nquuxel\r\nzorbix  # 12 times: [\w ]+ zorbix [\w ]+\.\r\n", reviewed)
    assert (glossary / LIST).read_text() == "saved\n"


def test_an_example_stays_one_plain_comment(launch, glossary):
    for page in glossary.iterdir():
        page.write_text(
            page.read_text().replace("\n\n", "\n").replace(".\n", " \x1b\x85\u2028\u202e\f vim: ft=c.\n"),
            "utf-8",
        )
    client = choosing(launch, glossary, "Review")
    client.command("discoverTerms")
    lines = applied("", client.first(APPLY)["edit"], glossary / LIST).splitlines()
    assert {"quuxel", "zorbix"} <= set(map(entry_of, lines))
    assert all(line.isprintable() and "  # " in line and "vim : ft" in line for line in lines)


def test_an_editor_that_cannot_ask_goes_to_review_and_a_dismissed_offer_does_nothing(launch, glossary):
    client = choosing(launch, glossary, "Not now")
    client.command("discoverTerms")
    client.first(QUESTION)
    client.answers[QUESTION] = client.answers["window/showDocument"] = None
    client.command("discoverTerms")
    assert "unsaved" in client.first("window/showMessage")["message"]
    (review,) = client.received(APPLY)
    assert sorted(map(entry_of, applied("", review["edit"], glossary / LIST).splitlines())) == [
        "quuxel",
        "zorbix",
    ]
    assert not (glossary / LIST).exists()


def test_review_of_a_new_list_is_untitled_where_the_editor_edits_only_files_that_exist(launch, glossary):
    client = choosing(launch, glossary, "Review")
    client.answers[APPLY] = lambda params: {
        "applied": next(iter(params["edit"]["changes"])).startswith("untitled:")
    }
    client.command("discoverTerms")
    assert client.first("window/showDocument")["uri"] == (glossary / LIST).as_uri().replace(
        "file://", "untitled:"
    )
    assert not (glossary / LIST).exists()


@pytest.mark.parametrize("operations", [["create"], []])
def test_review_of_a_new_list_in_an_editor_that_edits_only_what_it_has_created(launch, glossary, operations):
    edits = {"workspace": {"workspaceEdit": {"documentChanges": True, "resourceOperations": operations}}}
    client = launch().initialize(glossary, capabilities=merged(FULL, edits))
    client.answers[QUESTION] = lambda _: {"title": "Review"}
    client.answers[APPLY] = lambda params: {"applied": "kind" in params["edit"]["documentChanges"][0]}
    client.command("discoverTerms")
    said = client.first("window/showMessage")["message"]
    if operations:
        creation, _ = client.received(APPLY)[-1]["edit"]["documentChanges"]
        assert creation == {"kind": "create", "uri": (glossary / LIST).as_uri()}
    assert ("unsaved" if operations else "terms --interactive") in said
    assert not (glossary / LIST).exists()


@pytest.mark.parametrize("method", ["$/cancelRequest", "window/workDoneProgress/cancel"])
def test_cancelling_ends_the_work_and_typing_goes_on_meanwhile(client, glossary, method):
    key = client.start(EXECUTE, DISCOVER | {"workDoneToken": "token"})
    worker = suspended_worker(client)
    client.open("untitled:1", "We ")
    assert words(client.type("untitled:1", 0, 3, "recieve ")[-1]) == ["recieve"]
    client.notify(method, {"id": key, "token": "token"})
    assert client.reply(key)["error"]["code"] == -32800
    assert has_ended(worker)
    assert progress(client)[-1] == ("token", "end")
    assert client.command("discoverTerms", {"offer": False})["terms"]


def test_shutdown_during_a_command(client, glossary):
    client.start(EXECUTE, DISCOVER)
    worker = suspended_worker(client)
    assert client.request("shutdown", None) is None
    client.notify("exit", None)
    assert client.process.wait(30) == 0
    assert has_ended(worker)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_the_worker_is_nice_has_its_own_streams_and_ends_with_a_killed_server(client, glossary):
    for number in range(40):
        (glossary / f"{number}.txt").write_text(f"Some text with a zorbix{'x' * number} in it.\n" * 20_000)
    client.start(EXECUTE, DISCOVER | {"workDoneToken": "token"})
    eventually(lambda: ("token", "report") in progress(client))
    family = client.children()
    ours = {
        f"pipe:[{os.fstat(pipe.fileno()).st_ino}]" for pipe in (client.process.stdin, client.process.stdout)
    }
    family[0].suspend()
    assert family[0].nice() >= max(psutil.Process().nice(), 10)
    folder = f"/proc/{family[0].pid}/fd"
    assert ours.isdisjoint(os.readlink(f"{folder}/{name}") for name in os.listdir(folder))
    client.process.kill()
    family[0].resume()
    eventually(lambda: all(map(has_ended, family)))


def test_a_worker_that_dies_is_reported(client, glossary):
    key = client.start(EXECUTE, DISCOVER)
    suspended_worker(client).kill()
    assert client.reply(key)["result"] is None
    assert "ended early" in client.shown()[0]
    assert client.command("discoverTerms", {"offer": False})["terms"]


@pytest.mark.parametrize("flag", ["-P", "-I"])
def test_no_module_of_the_workspace_is_imported(launch, glossary, monkeypatch, flag):
    for name in ("spellbayes", "pickle", "platformdirs", "signal", "types", "sitecustomize"):
        (glossary / f"{name}.py").write_text("open(__file__ + '.ran', 'w')\n")
    if (
        flag == "-I"
    ):  # As the VS Code extension starts it, perhaps from a shell that is set up for the project.
        monkeypatch.setenv("PYTHONPATH", str(glossary))
    client = launch(command=[sys.executable, flag, "-m", "spellbayes", "lsp"], cwd=glossary)
    assert client.initialize(glossary).command("discoverTerms", {"offer": False})["terms"]
    assert not list(glossary.glob("*.ran"))


def test_the_index_follows_saves_and_is_otherwise_idle(client, root):
    def index_times():
        return [path.stat().st_mtime_ns for path in client.home.rglob("*.files")]

    (root / "a.md").write_text("One.\n")
    client.open(root / "a.md")
    before = eventually(index_times)
    (root / "a.md").write_text("Two.\n")
    client.save(root / "a.md")
    eventually(lambda: index_times() != before and not client.children())
    event = {"uri": (root / ".git" / "index").as_uri(), "type": 1}
    client.notify("workspace/didChangeWatchedFiles", {"changes": [event]})
    client.type(root / "a.md", 0, 4, " We reciev")
    client.until_flagged(root / "a.md", ["reciev"])  # A pause has gone by.
    assert client.children() == []
    assert "Traceback" not in client.log.read_text()
