import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from spellbayes.disk.errors import WorkspaceError
from spellbayes.settings.globs import Globs
from spellbayes.workspace import listing


def walk(folder):
    found = listing.list_files(folder)
    return sorted(found.paths), found.errors


def test_hidden_files_are_listed_but_not_tools_folders(write):
    listed = [".github/ci.yml", "b/env/a.py", "z.md"]
    left_out = [".git/config", "node_modules/a.js", "any/pyvenv.cfg", "any/a.py", "target/CACHEDIR.TAG"]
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


def test_links_are_not_followed_and_pipes_not_opened(write, make_pipe):
    root = write({"a/file": ""})
    (root / "a/loop").symlink_to(root)
    (root / "link").symlink_to(root / "a/file")
    make_pipe(root / "pipe")
    make_pipe(root / ".gitignore")
    assert walk(root) == ([".gitignore", "a/file", "a/loop", "link", "pipe"], [])


def test_a_folder_that_cannot_be_read_is_reported(tmp_path):
    paths, [error] = walk(tmp_path / "gone")
    assert not paths
    assert "gone" in error


def test_too_many_files_is_an_error(write, monkeypatch):
    monkeypatch.setattr(listing, "MAX_FILES", 2)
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


@settings(derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(globs, max_size=5), st.lists(globs, max_size=2))
def test_a_walk_finds_the_files_that_git_lists(write, git, home, outer, inner):
    root = write(dict.fromkeys(TREE, "") | {".gitignore": "\n".join(outer), "a/.gitignore": "\n".join(inner)})
    if not (home / "elsewhere").exists():
        git("init -q --bare", home / "elsewhere")
    listed = git("--git-dir", home / "elsewhere", "--work-tree=.", "ls-files", "-oz", "--exclude-standard")
    expected = sorted(listed.decode().split("\0")[:-1])
    assert walk(root) == (expected, [])
    if not inner:
        assert [Globs.parse(outer).covers(path) for path in TREE] == [path not in expected for path in TREE]
