"""The server's life, and messages that are wrong."""

import json
import subprocess
import sys

import pytest

from tests.lsp.client import PUSH, eventually, extent, merged, position, words

SERVE = "from spellbayes.lsp.main import serve; raise SystemExit(serve())"


def with_fault(code):
    """A server in which `code` runs before each reading of a document, which is `self`."""
    patch = f"""
from spellbayes.checker.document import Document
reading = Document.reading
def faulty(self):
    {code}
    return reading(self)
Document.reading = faulty
"""
    return [sys.executable, "-P", "-c", patch + SERVE]


def test_requests_before_initialize_and_after_shutdown_are_refused(launch):
    client = launch()
    assert client.reply(client.start("textDocument/hover", {}))["error"]["code"] == -32002
    client.initialize()
    assert client.request("shutdown", None) is None
    assert client.reply(client.start("textDocument/hover", {}))["error"]["code"] == -32600
    client.notify("exit", None)
    assert client.process.wait(30) == 0
    assert client.log.read_text() == ""


def test_every_malformed_request_gets_a_reply(client):
    client.open("untitled:1", "We recieve it.\n")
    about = {"textDocument": {"uri": "untitled:1"}}
    for method, params in [
        ("textDocument/codeAction", None),
        ("textDocument/codeAction", about | {"range": {"start": 1}}),
        ("textDocument/hover", about | {"position": {"line": "1"}}),
        ("textDocument/diagnostic", []),
        ("workspace/executeCommand", {"command": "other"}),
        ("workspace/executeCommand", {"command": "spellbayes.addWords", "arguments": ["word"]}),
        ("workspace/executeCommand", {"command": "spellbayes.addWords", "arguments": [{"words": [1]}]}),
        (
            "workspace/executeCommand",
            {"command": "spellbayes.dictionaryUri", "arguments": [{"scope": "all"}]},
        ),
    ]:
        assert client.reply(client.start(method, params))["error"]["code"] == -32602, (method, params)
    assert client.reply(client.start("textDocument/other", {}))["error"]["code"] == -32601


def test_garbage_is_passed_over(launch):
    client = launch().initialize()
    client.write(b"{not json", b"[1]", b"\xff\xfe\x00", b'{"id": [], "result": 1}', b'{"method": 3}')
    client.send({"id": 99, "result": None}, {"id": 98, "error": "no"}, {"method": "$/cancelRequest"})
    client.notify("textDocument/didOpen", {"textDocument": {"uri": 1}})
    client.notify("textDocument/didChange", {"textDocument": {"uri": "untitled:never", "version": 1}})
    assert words(client.open("untitled:\ud800", "We recieve it.\n")) == ["recieve"]


@pytest.mark.parametrize("header", [b"content-length: %d", b"CONTENT-LENGTH:%d \r\ncontent-type: a/b"])
def test_a_header_may_be_written_in_any_way(client, header):
    client.open("untitled:1", "We recieve it.\n")
    edit = client.change_message("untitled:1", {"range": extent(0, 0), "text": "\n"})
    body = json.dumps({"jsonrpc": "2.0", **edit}).encode()
    client.process.stdin.write(header % len(body) + b"\r\n\r\n" + body)
    client.process.stdin.flush()
    assert client.published("untitled:1")[0]["range"] == extent(1, 3, 10)


@pytest.mark.parametrize("invalid", [b"\xff", b"\xe4\xb8", b"\xed\xa0\x80"])
def test_each_byte_of_invalid_utf8_is_one_column(launch, invalid):
    client = launch().initialize(capabilities=merged(PUSH, {"general": {"positionEncodings": ["utf-8"]}}))
    client.open("untitled:1", "We recieve it.\n")
    edit = client.change_message("untitled:1", {"range": extent(0, 0), "text": "@ é "})
    client.write(json.dumps({"jsonrpc": "2.0", **edit}, ensure_ascii=False).encode().replace(b"@", invalid))
    assert client.published("untitled:1")[0]["range"]["start"] == position(0, len(invalid) + 7)


def test_what_the_protocol_does_not_allow_is_forgiven_where_it_does_not_concern_us(launch):
    odd = {
        "textDocument": {
            "publishDiagnostics": {"tagSupport": True},
            "documentSymbol": {"symbolKind": {"valueSet": [99]}},
            "hover": {"contentFormat": ["markdown"]},
        },
        "window": [],
    }
    client = launch().initialize(capabilities=odd, trace="loud")
    (ours,) = client.open("untitled:1", "We recieve it.\n")
    others = [{"range": extent(0, 0), "message": "a", "tags": [7]}, {"message": "no range"}]
    best, *_ = client.actions("untitled:1", extent(0, 2**32 - 1), diagnostics=[*others, ours], triggerKind=9)
    assert best["diagnostics"] == [ours]
    assert client.hover("untitled:1", 0, 4)["contents"]["kind"] == "markdown"


def test_a_stray_print_does_not_break_the_protocol(launch):
    client = launch(command=with_fault("print('stray', flush=True)")).initialize()
    assert words(client.open("untitled:1", "We recieve it.\n")) == ["recieve"]
    assert "stray" in client.log.read_text()


def test_a_fault_in_one_document_is_shown_once_and_passes(launch):
    client = launch(command=with_fault("assert 'poison' not in self.lines")).initialize()
    assert client.open("untitled:1", "poison\nWe recieve it.\n") == []
    assert client.type("untitled:1", 2, 0, "  ") == [[], []]
    assert words(client.open("untitled:2", "A mesage.\n")) == ["mesage"]
    assert words(client.change("untitled:1", {"range": extent(0, 0, 6), "text": ""})) == ["recieve"]
    (said,) = client.shown()
    assert "untitled:1: not checked" in said


def test_diagnostics_do_not_wait_for_the_slow_models(launch, tmp_path):
    patch = f"""
import os, time
from spellbayes.checker.checker import Checker
def slowly(self):
    while not os.path.exists({str(tmp_path / "loaded")!r}):
        time.sleep(0.01)
Checker.warm_up = slowly
"""
    *python, code = with_fault("print(self.policy.is_hurried, flush=True)")
    client = launch(command=[*python, patch + code]).initialize()
    assert words(client.open("untitled:1", "We recieve it.\n")) == ["recieve"]
    assert words(client.type("untitled:1", 1, 0, "A mesage ")[-1]) == ["recieve", "mesage"]
    assert set(client.log.read_text().split()) == {"True"}
    (tmp_path / "loaded").touch()
    eventually(lambda: client.log.read_text().split()[-1] == "False")


def test_edits_leave_nothing_behind(launch):
    count = (
        "import asyncio, concurrent.futures as c, gc; futures = (asyncio.Future, c.Future, asyncio.Handle)"
    )
    report = (
        "'count' in self.lines and print(sum(isinstance(o, futures) for o in gc.get_objects()), flush=True)"
    )
    client = launch(command=with_fault(f"{count}; {report}")).initialize()
    client.open("untitled:1", "")
    client.type("untitled:1", 0, 0, "a b " * 150)
    client.open("untitled:2", "count")
    assert int(client.log.read_text().split()[0]) < 200


def test_checkers_are_let_go_with_their_settings_and_kept_while_the_evidence_stays(launch, root):
    # The one that loads the models, on another thread, has no words.
    (root / ".spellbayes-words.txt").write_text("flibber\n")
    count = "import gc; checkers = [o for o in gc.get_objects() if type(o).__name__ == 'Checker' and o.policy.words]"
    report = "print(*(vars(c).setdefault('born', os.urandom(4).hex()) for c in checkers), flush=True)"
    client = launch(command=with_fault(f"import os; {count}; {report}")).initialize(root)
    (root / "a.md").write_text("We recieve it.\n")
    client.open(root / "a.md")
    for word in ("zorbix", "quuxel", "blorfs"):
        client.command("addWords", {"words": [word], "scope": "project"})
    for _ in range(2):
        client.command("checkWorkspace")
        client.type(root / "a.md", 0, 0, "a ")
    alive = client.log.read_text().splitlines()
    assert max(len(line.split()) for line in alive) == 1
    assert alive[-3] == alive[-2] == alive[-1] != ""


@pytest.mark.parametrize("how", ["exit", "end of input"])
def test_it_ends_without_shutdown(client, how):
    client.notify("exit", None) if how == "exit" else client.process.stdin.close()
    assert client.process.wait(30) == 1


def test_it_ends_at_the_end_of_input_even_when_stuck(launch):
    client = launch(
        command=with_fault("import time; print('stuck', flush=True); time.sleep(600)")
    ).initialize()
    client.open("untitled:1", "text", wait=False)
    client.process.stdin.close()
    assert client.process.wait(30) == 1


def test_it_ends_with_the_editors_process(launch):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as editor:
        client = launch().initialize(processId=editor.pid)
        client.open("untitled:1", "We ")
        client.type("untitled:1", 0, 3, "recieve")
        client.until_flagged("untitled:1", ["recieve"])
        editor.kill()
        assert client.process.wait(30) == 1


def test_an_editor_whose_process_cannot_be_seen_is_served(launch):
    client = launch().initialize(processId=2**31 - 2)
    client.open("untitled:1", "We ")
    client.type("untitled:1", 0, 3, "recieve")
    client.until_flagged("untitled:1", ["recieve"])
