import os
import shutil
import subprocess

import pytest


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Keeps the real user's lists and cache out of every test."""
    folder = tmp_path_factory.mktemp("home")
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder))
    for name in (
        "XDG_CONFIG_HOME",
        "XDG_CACHE_HOME",
        "XDG_DATA_HOME",
        "LOCALAPPDATA",
        "WORDLIST",
        "GITHUB_WORKSPACE",
    ):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(folder))
    return folder


@pytest.fixture
def write(tmp_path):
    """Writes files, given by path and text or bytes, into the test's folder or another one."""

    def write_files(files, folder=tmp_path):
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return folder

    return write_files


@pytest.fixture
def git(tmp_path):
    """Runs git in the test's folder or another one, and returns its output."""
    if not shutil.which("git"):
        pytest.skip("needs git")

    def run_git(arguments, *more, cwd=tmp_path, given=b""):
        settings = ["user.name=Test", "user.email=test@example.com", "protocol.file.allow=always"]
        command = ["git", *(part for each in settings for part in ("-c", each)), *arguments.split(), *more]
        return subprocess.run(command, cwd=cwd, input=given, stdout=subprocess.PIPE, check=True).stdout

    return run_git


@pytest.fixture
def commit(write, git, tmp_path):
    """Writes files and commits the whole folder, which becomes a repository if it is none."""

    def commit_files(files, folder=tmp_path):
        write(files, folder)
        for arguments in ("init -q", "add -A", "commit -q --allow-empty -m change"):
            git(arguments, cwd=folder)
        return folder

    return commit_files


@pytest.fixture
def make_pipe():
    if not hasattr(os, "mkfifo"):
        pytest.skip("no named pipes on this system")
    return os.mkfifo


@pytest.fixture
def dictionaries(monkeypatch):
    """Debian's Hunspell dictionaries, as tests/run.py has unpacked them, in DICPATH."""
    folder = os.path.join(os.path.dirname(os.path.dirname(__file__)), ".venv", "dictionaries")
    if not os.path.isdir(folder) and not os.environ.get("CI"):
        pytest.skip("tests/run.py has not fetched the Hunspell dictionaries")
    monkeypatch.setenv("DICPATH", folder)
    return folder
