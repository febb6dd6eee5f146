import json
import os
import subprocess
import sys
from typing import NamedTuple

import pytest


class Run(NamedTuple):
    status: int
    data: bytes
    errors: str

    @property
    def output(self):
        return self.data.decode().replace(os.linesep, "\n")

    @property
    def records(self):
        return [json.loads(line) for line in self.output.splitlines()]

    def column(self, key):
        return [record[key] for record in self.records]


@pytest.fixture
def run(tmp_path):
    """Runs the real command, in the test's folder unless told otherwise."""

    def run(arguments, *more, stdin=b"", cwd=tmp_path, **environment):
        done = subprocess.run(
            [sys.executable, "-m", "spellbayes", *arguments.split(), *more],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            cwd=cwd,
            env=os.environ | {"PYTHONUTF8": "1"} | environment,
            timeout=120,
        )
        assert b"Traceback" not in done.stderr, done.stderr.decode()
        return Run(done.returncode, done.stdout, done.stderr.decode(errors="replace"))

    return run
