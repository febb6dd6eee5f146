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

pytestmark = pytest.mark.skipif(not NEOVIM and not os.environ.get("CI"), reason="Neovim is not installed")


def run(scenario, root, home):
    assert NEOVIM, "put nvim on PATH, or name it in SPELLBAYES_NVIM"
    manual = (HERE.parents[1] / "docs" / "editors.md").read_text("utf-8")
    (home / "nvim" / "lsp").mkdir(parents=True)
    (home / "nvim" / "lsp" / "spellbayes.lua").write_text(re.search(r"(?s)```lua\n(.*?)```", manual)[1])
    subprocess.run(["git", "init", "--quiet", root], check=True)
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    options = ["--clean", "--headless", "-i", "NONE", "-n", "--cmd", "set runtimepath+=$HOME/nvim"]
    done = subprocess.run(
        [NEOVIM, *options, "-S", HERE / "neovim" / "steps.lua", "-l", HERE / "neovim" / scenario],
        cwd=root,
        env=environment(home) | {"PATH": path},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stderr.decode(errors="replace")


def test_flag_fix_add_discover_check_and_hover(glossary, home):
    (glossary / "notes.md").write_text("😀 We recieve the mesage.\nA zorbix has a quuxel.\n", "utf-8")
    run("words.lua", glossary, home)
    assert re.fullmatch(
        r"zorbix  # 13 times: .*zorbix.*\nquuxel\n", (glossary / ".spellbayes-words.txt").read_text()
    )
    assert [path.read_text() for path in home.rglob("words.txt")] == ["mesage\n"]


def test_edits_reach_the_right_line_and_add_no_blank_one(root, home, write):
    files = {
        "cr.md": "One\rwe recieve it.\nThe mesage is here.\n",
        "bytes.md": b"\xff\xe4\xb8 We recieve it.\n",
        "ignored.py": "# We recieve it.\n# The mesage is here.\n",
        "untyped": "We recieve it.\n",
    }
    run("lines.lua", write(files, root), home)


def test_a_name_goes_to_the_rename_of_a_second_server(root, home, write):
    renamed = {
        "mail.py": "def recieve_all():\n    return 1\n",
        "one.py": "from mail import recieve_all\n\nrecieve_all()\n",
        "two.py": "import mail\n\nprint('😀', mail.recieve_all())\n",
    }
    unrelated = {"other.py": "def use(client):\n    return client.recieve_all()\n"}
    run("rename.lua", write(renamed | unrelated, root), home)
    expected = {name: text.replace("recieve", "receive") for name, text in renamed.items()} | unrelated
    assert {name: (root / name).read_text("utf-8") for name in expected} == expected
