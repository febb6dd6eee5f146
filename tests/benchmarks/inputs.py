"""The published packages that the benchmarks run on, and the checkers that they are compared with.

Neither the lexicon nor the verdict has learned from the English ones.
"""

import re
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import psutil

from lexicon.build.packages import DOWNLOADS, Package
from tests.lsp.client import environment

PROJECTS = (
    Package("pypi", "tox", "4.67.13", "MIT"),
    Package("npm", "pino", "10.4.0", "MIT"),
    Package("debian", "golang-github-dgraph-io-badger-dev", "2.2007.2-3", "Apache-2.0"),
    Package("debian", "librust-h2-dev", "0.3.13-2", "MIT"),
    Package("debian", "libarchive-dev", "3.6.2-1+deb12u5", "BSD-2-Clause"),
    Package("debian", "ruby-sinatra", "3.0.5-3+deb12u1", "MIT"),
)
LARGE = Package("pypi", "sympy", "1.14.0", "BSD-3-Clause")
CHINESE = Package("debian", "debian-reference-zh-cn", "2.100", "GPL-2.0")

PEERS = DOWNLOADS / "peers"
SPELLBAYES = [sys.executable, "-P", "-m", "spellbayes"]
# Each peer's command, and the pattern of its findings' path, line, word and first fix.
CHECKERS = {
    "typos": (
        [PEERS / "bin/typos", "--format", "brief"],
        r"(.+?):(\d+):\d+: (?:error: )?`(.+?)`(?: should be `(.+?)`)?",
    ),
    "codespell": ([PEERS / "bin/codespell"], r"(.+?):(\d+): (.+?) ==> ([^,|\n]*)"),
    "cspell": (
        [PEERS / "node_modules/.bin/cspell", "--no-progress", "."],
        r"(.+?):(\d+):\d+ - [\w ]+\((.+?)\)(?: fix: \(([^,)]+))?",
    ),
}
_SCRATCH = tempfile.TemporaryDirectory(prefix="spellbayes-benchmark-")


class Run(NamedTuple):
    output: str
    seconds: float
    megabytes: float
    """The peak of the process and its children together, sampled ten times a second."""


def scratch(copy_of=None):
    folder = Path(tempfile.mkdtemp(dir=_SCRATCH.name))
    if copy_of:
        shutil.copytree(copy_of, folder, symlinks=True, dirs_exist_ok=True)
    return folder


@cache
def home():
    return scratch()


@cache
def install_peers():
    if not PEERS.exists():
        subprocess.run([sys.executable, "-m", "venv", PEERS], check=True)
        subprocess.run([PEERS / "bin/pip", "install", "-q", "typos==1.53.0", "codespell==2.4.3"], check=True)
    if not (PEERS / "node_modules/harper.js").exists():
        packages = ["cspell@9.8.0", "harper.js@2.10.0"]
        subprocess.run(["npm", "install", "--silent", "--prefix", PEERS, *packages], check=True)


def run(command, folder, stdin=""):
    started, peak, ended = time.perf_counter(), 0, threading.Event()
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    process = psutil.Popen(command, cwd=folder, env=environment(home()), **pipes)

    def watch():
        nonlocal peak
        while not ended.wait(0.1):
            peak = max(peak, megabytes(process))

    threading.Thread(target=watch).start()
    output, errors = process.communicate(stdin.encode())
    ended.set()
    assert b"Traceback" not in errors, errors.decode()
    return Run(output.decode(errors="replace"), time.perf_counter() - started, peak)


def megabytes(process):
    """Of a process and its children, with shared pages counted once."""
    total = 0
    with suppress(psutil.Error):
        for each in (process, *process.children(recursive=True)):
            memory = each.memory_full_info()
            total += getattr(memory, "pss", memory.uss)
    return total / 2**20


def table(*rows):
    head, *body = ("| " + " | ".join(map(str, row)) + " |" for row in rows)
    print(head, "|---" * len(rows[0]) + "|", *body, "", sep="\n", flush=True)


def chinese_text():
    pages = sorted(CHINESE.unpacked().rglob("ch*.html"))
    paragraphs = (
        found for page in pages for found in re.findall(r"(?s)<p>(.*?)</p>", page.read_text("utf-8"))
    )
    return [" ".join(re.sub(r"<[^>]*>", "", paragraph).split()) for paragraph in paragraphs]
