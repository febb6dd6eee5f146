import os
import shutil
import subprocess

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from spellbayes.disk.errors import WorkspaceError
from spellbayes.settings.globs import Globs
from spellbayes.workspace import walking as files
from spellbayes.workspace.walking import walk


def test_hidden_files_are_listed_but_not_tools_folders_or_word_lists(write):
    listed = [".github/ci.yml", "b/env/a.py", "z.md"]
    left_out = [".git/config", "node_modules/a.js", "any/pyvenv.cfg", "any/a.py", "target/CACHEDIR.TAG"]
    left_out += [".spellbayes-words.txt", "b/cspell.json", "_typos.toml", "spellbayes.toml", "en.utf-8.add"]
    assert walk(write(dict.fromkeys(listed + left_out, ""))) == (listed, [])


def test_ignore_files_apply_without_a_repository_and_in_any_line_ends(write):
    root = write({".gitignore": "\ufeff*.log\r\n/out/\r\n", "a/.gitignore": "!keep.log\n"})
    write(dict.fromkeys(["x.log", "out/x", "a/out/x", "a/keep.log", "a/x.log"], ""))
    assert walk(root)[0] == [".gitignore", "a/.gitignore", "a/keep.log", "a/out/x"]


def test_ignore_files_above_apply_up_to_the_repository(write):
    root = write({".gitignore": "*.md", "repo/.gitignore": "/a/b/x", "repo/.git/info/exclude": "y"})
    write(dict.fromkeys(["x", "y", "z.md"], ""), root / "repo/a/b")
    assert walk(root / "repo/a")[0] == ["b/z.md"]
    assert walk(root / "repo")[0] == [".gitignore", "a/b/z.md"]


def test_symlinks_and_pipes_are_passed_over(write, make_pipe):
    root = write({"a/file": ""})
    (root / "a/loop").symlink_to(root)
    (root / "link").symlink_to(root / "a/file")
    make_pipe(root / "pipe")
    make_pipe(root / ".gitignore")
    assert walk(root) == (["a/file"], [])


def test_a_folder_that_cannot_be_read_is_reported(tmp_path):
    paths, [error] = walk(tmp_path / "gone")
    assert not paths
    assert "gone" in error


def test_too_many_files_is_an_error(write, monkeypatch):
    monkeypatch.setattr(files, "MAX_FILES", 2)
    with pytest.raises(WorkspaceError, match="more than 2 files"):
        walk(write(dict.fromkeys("abc", "")))


TREE = [
    "a/a/a",
    "a/a/b.c",
    "a/b/ab",
    "a/ab",
    "b.c",
    "ab/b/a",
    "ab/.a",
    "b/a/b/b.c",
    "b/b",
    "a b",
    "(a)",
    "{a,b}",
]
NAMES = ["a", "b", "ab", "*", "**", "*.c", "a*", "?", "[ab]", "[!a]*", ".*", r"a\ b", "(a)", "{a,b}", "*b"]
globs = st.builds(
    lambda start, names, end: start + "/".join(names) + end,
    st.sampled_from(["", "", "/", "!", "!/", "#"]),
    st.lists(st.sampled_from(NAMES), min_size=1, max_size=3),
    st.sampled_from(["", "", "/", " "]),
)


@pytest.mark.skipif(not shutil.which("git"), reason="git is the reference")
@settings(derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(globs, max_size=5), st.lists(globs, max_size=2))
def test_the_files_are_those_that_git_lists(write, outer, inner):
    root = write(dict.fromkeys(TREE, "") | {".gitignore": "\n".join(outer), "a/.gitignore": "\n".join(inner)})
    if not os.path.exists(root / ".git"):
        subprocess.run(["git", "init", "-q"], cwd=root, check=True)
    listed = subprocess.check_output(["git", "ls-files", "-oz", "--exclude-standard"], cwd=root, text=True)
    expected = sorted(listed.split("\0")[:-1])
    assert walk(root) == (expected, [])
    if not inner:
        assert [Globs(outer).covers(path) for path in TREE] == [path not in expected for path in TREE]
