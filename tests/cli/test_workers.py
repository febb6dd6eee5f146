"""Batch commands on several cores, however Python starts its processes."""

import multiprocessing
import os
import subprocess
import sys

import pytest

from tests.cli.test_check import random_project

# It sends every stage that takes any time to two workers, however little there is to do.
LAUNCHER = """
import multiprocessing, os, sys
from spellbayes.workspace import screening, workers

if os.environ.get("KILL_WORKERS"):
    screening._screen_together = lambda *_: os.kill(os.getpid(), 9)
if __name__ == "__main__":
    multiprocessing.set_start_method(sys.argv.pop(1))
    workers.cores = lambda: 2
    workers._WORTH_STARTING = workers._WORTH_SENDING = 0
    workers._SHORTEST_BATCH_SECONDS = workers._LONGEST_BATCH_SECONDS = 1e-7
    from spellbayes.cli.main import main
    sys.exit(main())
"""
SHADOWS = ["signal", "types", "enum", "pickle", "threading", "struct", "multiprocessing", "argparse"]
UNFORKED = sorted({"spawn", "forkserver"}.intersection(multiprocessing.get_all_start_methods()))


@pytest.fixture
def launch(write, home, tmp_path):
    write({"launcher.py": LAUNCHER}, home)

    def launch(method, arguments, **environment):
        # pipx starts programs with -E.
        command = [sys.executable, "-E", home / "launcher.py", method, *arguments.split(), "--no-cache"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, env=os.environ | environment)

    return launch


def trap(names):
    return {f"{name}.py": "open('ran', 'w')\n" for name in names}


@pytest.mark.parametrize("arguments", ["check --strict --format json", "check --diff", "terms --all"])
def test_spawned_workers_give_the_same_results(launch, run, write, arguments):
    write(random_project(0, 6))
    spawned, usual = launch("spawn", arguments), run(arguments)
    assert (spawned.returncode, spawned.stdout) == (usual.status, usual.data), spawned.stderr.decode()
    assert usual.data


@pytest.mark.parametrize("method", UNFORKED)
def test_workers_run_no_module_of_the_workspace(launch, write, tmp_path, method):
    write(trap(SHADOWS) | {"a.md": "We recieve it.\n"})
    done = launch(method, "check")
    assert (done.returncode, b"Traceback" in done.stderr, (tmp_path / "ran").exists()) == (1, False, False)


def test_nor_does_python_dash_m(run, write, tmp_path):
    write(trap(["argparse", "signal", "pickle", "platformdirs"]))
    assert (run("check").status, (tmp_path / "ran").exists()) == (0, False)


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_a_killed_worker_is_an_error(launch, write, method):
    write(random_project(0, 6))
    done = launch(method, "check", KILL_WORKERS="1")
    assert (done.returncode, b"Traceback" in done.stderr) == (2, False)
    assert b"error: a worker process was killed" in done.stderr
