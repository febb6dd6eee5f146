import os
import stat
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spellbayes.disk.errors import WorkspaceError
from spellbayes.disk.reading import MAX_FILE_BYTES, decode, read_bytes
from spellbayes.disk.writing import encode_like, write_atomically
from spellbayes.settings.root import find_root

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's system calls")
WESTERN = ["café\n", "it’s", "a — b\r\n", "José\nBjörk\n", "“hi” there", "# coding: latin-1\n# naïve teh\n"]
CHINESE = ["你好", "卷积层\n", "kubectl\r\n神经网络\r\n", "x = 1  # 测试", "# coding: gbk\n# 中\n"]
MARKED = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


@pytest.mark.parametrize(
    ("text", "mark", "encoding"),
    [(text, "", encoding) for text in WESTERN for encoding in ("utf-8", "cp1252")]
    + [(text, "", encoding) for text in CHINESE for encoding in ("utf-8", "gbk")]
    + [(text, "\ufeff", encoding) for text in WESTERN + CHINESE for encoding in MARKED]
    + [("plain words with no mark\n", "", encoding) for encoding in ("ascii", "utf-16-le", "utf-16-be")],
)
def test_every_encoding_gives_the_same_text_and_is_written_back_alike(text, mark, encoding):
    data = (mark + text).encode(encoding)
    decoded = decode(data)
    assert decoded.text == text
    assert encode_like(data, decoded, text + "more") == (mark + text + "more").encode(encoding)


@pytest.mark.parametrize(
    "data",
    [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", bytes(range(256)), b"\xde\x12\x04\x95" + b"\0\0\0\0\x1c\0" * 20],
)
def test_binary_data_is_not_text(data):
    assert decode(data) is None


def test_a_file_with_a_stray_byte_is_read_but_never_rewritten():
    data = "神经网络 teh\n".encode() * 5 + b"\xff"
    decoded = decode(data)
    assert decoded.text == "神经网络 teh\n" * 5 + "\ufffd"
    assert encode_like(data, decoded, decoded.text) is None


def test_text_that_the_encoding_lacks_is_not_encoded():
    data = "a café\n".encode("cp1252")
    assert encode_like(data, decode(data), "神经") is None


@settings(derandomize=True, deadline=None)
@given(st.sampled_from([b"", b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf"]), st.binary(max_size=30))
def test_unchanged_text_gives_the_same_bytes_or_none(mark, data):
    decoded = decode(mark + data)
    assert decoded is None or encode_like(mark + data, decoded, decoded.text) in (None, mark + data)


def test_a_missing_or_huge_file_is_named(tmp_path):
    with pytest.raises(WorkspaceError, match="gone"):
        read_bytes(tmp_path / "gone")
    with open(tmp_path / "huge", "wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(WorkspaceError, match=r"huge: .*32 MB"):
        read_bytes(tmp_path / "huge")


def test_a_pipe_is_neither_read_nor_replaced(tmp_path, make_pipe):
    make_pipe(tmp_path / "pipe")
    with pytest.raises(WorkspaceError, match="not a regular file"):
        read_bytes(tmp_path / "pipe")
    with pytest.raises(WorkspaceError, match="not a regular file"):
        write_atomically(tmp_path / "pipe", b"")


def test_writing_keeps_the_mode_and_the_symlink(write):
    root = write({"run.sh": "old"})
    (root / "run.sh").chmod(0o750)
    mode = stat.S_IMODE((root / "run.sh").stat().st_mode)
    (root / "link").symlink_to("run.sh")
    write_atomically(root / "link", b"new")
    assert (root / "link").is_symlink()
    assert (root / "run.sh").read_bytes() == b"new"
    assert stat.S_IMODE((root / "run.sh").stat().st_mode) == mode


def test_a_failed_write_leaves_the_old_file_and_nothing_else(write, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    root = write({"a.txt": "old"})
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(WorkspaceError, match=r"a\.txt: .*No space"):
        write_atomically(root / "a.txt", b"new")
    assert {path.name: path.read_text() for path in root.iterdir()} == {"a.txt": "old"}


def test_a_file_that_changes_while_it_is_being_replaced_is_left(write, monkeypatch):
    root = write({"a.txt": "old"})
    monkeypatch.setattr(os, "fsync", lambda _: write({"a.txt": "odd"}))
    with pytest.raises(WorkspaceError, match=r"a\.txt: .*changed"):
        write_atomically(root / "a.txt", b"new", expected=b"old")
    assert {path.name: path.read_text() for path in root.iterdir()} == {"a.txt": "odd"}


@linux_only
def test_a_file_that_is_open_for_writing_is_left_but_not_one_that_is_read(write):
    path = write({"a.txt": "old"}) / "a.txt"
    with open(path, "a"), pytest.raises(WorkspaceError, match="writing to it"):
        write_atomically(path, b"new", expected=b"old")
    with open(path):
        write_atomically(path, b"new", expected=b"old")
    assert path.read_text() == "new"


def test_a_replacement_that_a_reader_blocks_is_tried_again(write, monkeypatch):
    refusals, replace = [PermissionError(13, "Access is denied")] * 2, os.replace

    def as_on_windows(*paths):
        if refusals:
            raise refusals.pop()
        replace(*paths)

    root = write({"a.txt": "old"})
    monkeypatch.setattr(os, "replace", as_on_windows)
    write_atomically(root / "a.txt", b"new")
    assert {path.name: path.read_text() for path in root.iterdir()} == {"a.txt": "new"}


def test_a_hard_link_is_never_split(write):
    root = write({"a.txt": "old"})
    os.link(root / "a.txt", root / "b.txt")
    with pytest.raises(WorkspaceError, match="hard links"):
        write_atomically(root / "a.txt", b"new", expected=b"old")
    write_atomically(root / "a.txt", b"older", expected=b"old")
    assert {path.name: path.read_text() for path in root.iterdir()} == {"a.txt": "older", "b.txt": "older"}


@linux_only
def test_extended_attributes_stay_or_the_file_does(write, monkeypatch):
    def refuse(*_):
        raise PermissionError(1, "Operation not permitted")

    path = write({"a.txt": "old"}) / "a.txt"
    try:
        os.setxattr(path, "user.colour", b"red")
    except OSError:
        pytest.skip("this file system has no extended attributes")
    write_atomically(path, b"new")
    monkeypatch.setattr(os, "setxattr", refuse)
    with pytest.raises(WorkspaceError, match=r"user\.colour"):
        write_atomically(path, b"newer")
    assert (path.read_text(), os.getxattr(path, "user.colour")) == ("new", b"red")


@pytest.mark.parametrize(
    "mark",
    [
        {".git/HEAD": ""},
        {".git": "gitdir: elsewhere"},
        {"spellbayes.toml": ""},
        {".spellbayes-words.txt": ""},
        {"pyproject.toml": "[tool.spellbayes]\nbroken ="},
        {"pyproject.toml": "[project]\r[[tool.spellbayes.overrides]]\r"},
        {"pyproject.toml": "[tool]\nspellbayes.words = []"},
    ],
)
def test_without_a_repository_the_outermost_marked_folder_is_the_root(write, tmp_path, mark):
    write({"a/b/pyproject.toml": '[project]\ndependencies = ["spellbayes"]', "a/b/c/spellbayes.toml": ""})
    assert find_root(tmp_path / "a/b") is None
    write(mark, tmp_path / "a")
    assert find_root(tmp_path / "a/b/c/d.py") == find_root(tmp_path / "a") == tmp_path / "a"


def test_the_nearest_repository_is_the_root(write, tmp_path):
    write({"spellbayes.toml": "", "a/.git/HEAD": "", "a/b/spellbayes.toml": "", "a/b/c/.git": "gitdir: x"})
    known = {}
    for folder, root in (("a/b/c/d", "a/b/c"), ("a/b", "a"), (".", "."), ("a/b/c", "a/b/c"), ("a/e", "a")):
        assert find_root(tmp_path / folder) == find_root(tmp_path / folder, known) == tmp_path / root


def test_the_home_folder_is_no_root(write, home):
    write({".git/HEAD": "", "notes/a.md": ""}, home)
    assert find_root(home / "notes") != home
