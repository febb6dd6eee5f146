"""Real Neovim, set up with the very lines of the manual and no plugin."""

import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

from tests.lsp.client import environment

HERE = Path(__file__).parent
NEOVIM = os.environ.get("SPELLBAYES_NVIM") or shutil.which("nvim")


@pytest.mark.skipif(not NEOVIM and not os.environ.get("CI"), reason="Neovim is not installed")
def test_flag_fix_add_and_discover(glossary, home):
    assert NEOVIM, "put nvim on PATH, or name it in SPELLBAYES_NVIM"
    manual = (HERE.parents[1] / "docs" / "editors.md").read_text("utf-8")
    (home / "nvim" / "lsp").mkdir(parents=True)
    (home / "nvim" / "lsp" / "spellbayes.lua").write_text(re.search(r"(?s)```lua\n(.*?)```", manual)[1])
    (glossary / ".git").mkdir()
    (glossary / "notes.md").write_text("😀 We recieve the mesage.\nA zorbix has a quuxel.\n", "utf-8")
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])

    options = ["--clean", "--headless", "-i", "NONE", "-n", "--cmd", "set runtimepath+=$HOME/nvim"]
    done = subprocess.run(
        [NEOVIM, *options, "-l", HERE / "neovim.lua"],
        cwd=glossary,
        env=environment(home) | {"PATH": path},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=300,
    )

    assert done.returncode == 0, done.stderr.decode(errors="replace")
    assert (glossary / ".spellbayes-words.txt").read_text().splitlines() == ["zorbix", "quuxel"]
    assert [path.read_text() for path in home.rglob("words.txt")] == ["mesage\n"]
