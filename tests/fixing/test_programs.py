"""The programs of `edits.jsonl` are run before and after each edit that a real server offers for their `word`.

Those that are `local` must be offered a rename.
"""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.lsp.client import Client
from tests.lsp.editing import applied, covered, edits_by_uri

CASES = [json.loads(line) for line in Path(__file__).with_name("edits.jsonl").read_text().splitlines()]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Each program's folder is a repository of its own."""
    client = Client(tmp_path_factory.mktemp("home")).initialize()
    yield client
    client.stop()
    assert "Traceback" not in client.log.read_text()


def output(case, folder):
    command = re.sub("^python", lambda _: f'"{sys.executable}" -B', case["run"])
    done = subprocess.run(command, shell=True, cwd=folder, capture_output=True, text=True, timeout=120)
    return done.returncode, done.stdout


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_a_program_survives_every_edit(case, server, write):
    if not shutil.which(tool := case["run"].split()[0].replace("python", sys.executable)):
        pytest.skip(f"{tool} is not installed")
    folder = write(case["files"] | {".git/HEAD": ""})
    file, text = folder / case["open"], case["files"][case["open"]]
    flagged = [
        found for found in server.open(file, language="") if covered(text, found["range"]) == case["word"]
    ]
    actions = [
        action
        for found in flagged
        for action in server.actions(file, found["range"], diagnostics=[found])
        if "edit" in action
    ]
    server.close(file)
    before = output(case, folder)
    assert flagged and before[0] == 0
    for edit in {json.dumps(action["edit"]) for action in actions}:
        assert [*edits_by_uri(json.loads(edit))] == [file.as_uri()]
        file.write_text(applied(text, json.loads(edit), file))
        assert output(case, folder) == before, edit
    assert any(action["title"].startswith("Rename") for action in actions) or not case.get("local")
