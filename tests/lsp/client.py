"""A small editor for tests: it drives a real server process, and can send what no real editor would."""

import contextlib
import itertools
import json
import os
import subprocess
import sys
import threading
import time

import psutil

TIMEOUT = 60
SERVER = [sys.executable, "-P", "-m", "spellbayes", "lsp"]
PUBLISH = "textDocument/publishDiagnostics"

PUSH = {"textDocument": {"publishDiagnostics": {}}}
PULL = {"textDocument": {"diagnostic": {}}, "workspace": {"diagnostics": {"refreshSupport": True}}}
_UNSUPPORTED = {"code": -32601, "message": "Method not found"}


def merged(*tables):
    result = {}
    for key, value in itertools.chain.from_iterable(table.items() for table in tables):
        result[key] = merged(result.get(key, {}), value) if isinstance(value, dict) else value
    return result


def position(line, character):
    return {"line": line, "character": character}


def extent(line, start, end=None):
    return {"start": position(line, start), "end": position(line, start if end is None else end)}


def words(diagnostics):
    """The flagged words, which every message quotes first."""
    return [diagnostic["message"].split('"')[1] for diagnostic in diagnostics]


def eventually(condition):
    deadline = time.monotonic() + TIMEOUT
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return result


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def environment(home):
    """Keeps the server away from the real user's words, settings and cache."""
    kinds = {f"XDG_{kind}_HOME": str(home / kind.lower()) for kind in ("CONFIG", "DATA", "CACHE", "STATE")}
    return (
        os.environ
        | kinds
        | dict.fromkeys(["HOME", "USERPROFILE", "WIN_PD_OVERRIDE_LOCAL_APPDATA"], str(home))
    )


class Client:
    def __init__(self, home, command=SERVER, cwd=None):
        self.home = home
        self.log = home / f"server-{id(self)}.log"
        with self.log.open("wb") as log:
            self.process = subprocess.Popen(
                command, cwd=cwd or home, env=environment(home), stdin=-1, stdout=-1, stderr=log
            )
        self.messages = []
        self.answers = {}
        """For a method that the server requests, a function of its params, or None to refuse it."""
        self.held = set()
        """Methods that are not answered at all."""
        self.versions = {}
        self._ids = itertools.count(1)
        self._arrived = threading.Condition()
        self._writing = threading.Lock()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def initialize(self, *roots, capabilities=PUSH, **params):
        folders = [{"uri": root.as_uri(), "name": root.name} for root in roots]
        params = {"processId": None, "workspaceFolders": folders, "capabilities": capabilities} | params
        self.capabilities = self.request("initialize", params)["capabilities"]
        self.notify("initialized", {})
        return self

    def stop(self):
        with contextlib.suppress(OSError):
            self.process.stdin.close()
        try:
            self.process.wait(TIMEOUT)
        finally:
            self.process.kill()
            self._reader.join()
            self.process.stdout.close()

    def write(self, *bodies):
        with self._writing:
            self.process.stdin.write(b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(b), b) for b in bodies))
            self.process.stdin.flush()

    def send(self, *messages):
        self.write(*(json.dumps({"jsonrpc": "2.0", **message}).encode() for message in messages))

    def notify(self, method, params):
        self.send({"method": method, "params": params})

    def start(self, method, params):
        self.send({"id": (key := next(self._ids)), "method": method, "params": params})
        return key

    def reply(self, key):
        return self.wait(lambda message: message.get("id") == key and "method" not in message)

    def request(self, method, params):
        reply = self.reply(self.start(method, params))
        assert "error" not in reply, reply["error"]
        return reply["result"]

    def command(self, name, *arguments):
        return self.request(
            "workspace/executeCommand", {"command": f"spellbayes.{name}", "arguments": arguments}
        )

    def wait(self, is_wanted):
        """The first such message, whether it has come already or is yet to."""
        with self._arrived:
            found = self._arrived.wait_for(lambda: next(filter(is_wanted, self.messages), None), TIMEOUT)
        assert found, f"nothing came; the last were {self.messages[-3:]}\n{self.log.read_text()}"
        return found

    def received(self, method):
        return [message.get("params") for message in self.messages if message.get("method") == method]

    def first(self, method):
        return self.wait(lambda message: message.get("method") == method).get("params")

    def shown(self):
        return [params["message"] for params in self.received("window/showMessage")]

    def open(self, file, text=None, language="plaintext", wait=True):
        uri = _uri(file)
        self.versions[uri] = version = self.versions.get(uri, 0) + 1
        text = file.read_bytes().decode() if text is None else text
        item = {"uri": uri, "languageId": language, "version": version, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": item})
        return self.published(uri) if wait else None

    def change(self, file, *changes, wait=True):
        self.send(self.change_message(file, *changes))
        return self.published(file) if wait else None

    def change_message(self, file, *changes):
        self.versions[uri := _uri(file)] += 1
        params = {"textDocument": {"uri": uri, "version": self.versions[uri]}, "contentChanges": changes}
        return {"method": "textDocument/didChange", "params": params}

    def type(self, file, line, column, keys):
        """The diagnostics after each key."""
        return [
            self.change(file, {"range": extent(line, at), "text": key}) for at, key in enumerate(keys, column)
        ]

    def save(self, file):
        self.notify("textDocument/didSave", _about(file))

    def close(self, file):
        self.notify("textDocument/didClose", _about(file))

    def published(self, file):
        """The first publication for the current version."""
        uri = _uri(file)
        wanted = uri, self.versions[uri]
        return self.wait(
            lambda m: (
                m.get("method") == PUBLISH and (m["params"]["uri"], m["params"].get("version")) == wanted
            )
        )["params"]["diagnostics"]

    def publications(self, file):
        return [params["diagnostics"] for params in self.received(PUBLISH) if params["uri"] == _uri(file)]

    def until_flagged(self, file, expected):
        eventually(lambda: (all_ := self.publications(file)) and words(all_[-1]) == expected)

    def pull(self, file):
        return self.request("textDocument/diagnostic", _about(file))["items"]

    def actions(self, file, where, **context):
        params = _about(file) | {"range": where, "context": {"diagnostics": [], "triggerKind": 1} | context}
        return self.request("textDocument/codeAction", params)

    def hover(self, file, line, character):
        return self.request("textDocument/hover", _about(file) | {"position": position(line, character)})

    def children(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def _read(self):
        stream = self.process.stdout
        while header := stream.readline():
            assert header.startswith(b"Content-Length: "), header
            while stream.readline().strip():
                pass
            message = json.loads(stream.read(int(header.split()[1])))
            if "id" in message and "method" in message and message["method"] not in self.held:
                answer = self.answers.get(message["method"], lambda _: None)
                reply = {"result": answer(message.get("params"))} if answer else {"error": _UNSUPPORTED}
                with contextlib.suppress(OSError, ValueError):
                    self.send({"id": message["id"], **reply})
            with self._arrived:
                self.messages.append(message)
                self._arrived.notify_all()


def _uri(file):
    return file if isinstance(file, str) else file.as_uri()


def _about(file):
    return {"textDocument": {"uri": _uri(file)}}
