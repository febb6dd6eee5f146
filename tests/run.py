"""Sets up an environment in .venv, then runs every check: `python3 tests/run.py`.

Neovim and VS Code come from conda-forge where micromamba is on PATH, and Chromium from apt when this runs as
root. Hunspell dictionaries come from apt too.
The tests of an editor or a dictionary that cannot be had are skipped, unless CI is set: then they fail.

With `--lowest`, it runs only the Python tests, on the lowest version of each library that pyproject.toml allows.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
IS_LOWEST = "--lowest" in sys.argv[1:]
ENVIRONMENT = ROOT / (".venv/lowest" if IS_LOWEST else ".venv")
LONGEST_STEP_SECONDS = 30 * 60
SCRIPTS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
DICTIONARIES = ENVIRONMENT / "dictionaries"
DICTIONARY_PACKAGES = "de-de-frami el es fr-classical gl it nl pl pt-br ru".split()
EDITORS = {"SPELLBAYES_NVIM": ("nvim", "0.12"), "SPELLBAYES_CODE_SERVER": ("code-server", "4.114")}


def run(*command, folder=ROOT):
    print(f"$ {' '.join(map(str, command))}", flush=True)
    program = shutil.which(command[0]) or sys.exit(f"{command[0]} is needed, and is not on PATH")
    if status := subprocess.run([program, *command[1:]], cwd=folder, timeout=LONGEST_STEP_SECONDS).returncode:
        sys.exit(status)


def install_python_packages():
    if not SCRIPTS.exists():
        venv.create(ENVIRONMENT, with_pip=True)
    os.environ["PATH"] = f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # The tests start hundreds of processes.
    versions = lowest_versions() if IS_LOWEST else ["--constraint", "constraints.txt"]
    run("python", "-m", "pip", "install", "--quiet", *versions, "--editable", ".[dev]")


def lowest_versions():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    needs = [*project["dependencies"], *project["optional-dependencies"]["languages"]]
    return [re.sub(r"[>~=]=([\d.]+)[^;]*", r"==\1", need, count=1) for need in needs]


def install_editors():
    for variable, (name, version) in EDITORS.items():
        prefix = ENVIRONMENT / "editors" / name
        if variable not in os.environ and shutil.which("micromamba"):
            if not prefix.exists():
                run(
                    "micromamba", "create", "-y", "-q", "-p", prefix, "-c", "conda-forge", f"{name}={version}"
                )
            os.environ[variable] = str(prefix / "bin" / name)
    if not shutil.which("chromium") and shutil.which("apt-get") and os.geteuid() == 0:
        run("apt-get", "update", "-qq")
        run("apt-get", "install", "-y", "-qq", "chromium", "fonts-noto-cjk")


def install_dictionaries():
    """They are only unpacked, so that what the system has plays no part."""
    if not DICTIONARIES.exists() and shutil.which("apt-get"):
        if os.geteuid() == 0:
            run("apt-get", "update", "-qq")
        with tempfile.TemporaryDirectory(dir=ENVIRONMENT) as staging:
            run(
                "apt-get",
                "download",
                "-qq",
                *(f"hunspell-{name}" for name in DICTIONARY_PACKAGES),
                folder=staging,
            )
            for package in Path(staging).glob("*.deb"):
                run("dpkg", "-x", package, "files", folder=staging)
            Path(staging, "files/usr/share/hunspell").rename(DICTIONARIES)


def main():
    install_python_packages()
    if IS_LOWEST:
        run("pytest", "--quiet", "--numprocesses", "auto")
        return
    install_editors()
    install_dictionaries()
    run("ruff", "check")
    run("ruff", "format", "--check")
    run("mypy")
    run("lint-imports")
    run("spellbayes", "check", "--no-cache")
    run("pytest", "--quiet", "--numprocesses", "auto")
    for script in (["ci"], ["run", "check"], ["run", "package"], ["test"]):
        run("npm", *script, folder=ROOT / "client-vscode")


if __name__ == "__main__":
    main()
