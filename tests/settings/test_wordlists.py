import os
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spellbayes.disk.errors import WorkspaceError
from spellbayes.settings.names import PROJECT_LIST
from spellbayes.settings.wordlists import add_words, addition, entry_of, read_words, user_list

PRELUDE = "import os, sys, pathlib\nfrom spellbayes.settings.wordlists import add_words\n"
PRELUDE += "path = pathlib.Path(sys.argv[1])\n"


@pytest.fixture
def path(tmp_path):
    return tmp_path / PROJECT_LIST


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding", "word"),
    [("", "utf-8", "神经网络"), ("", "cp1252", "Björk"), ("", "gbk", "神经网络")]
    + [("\ufeff", encoding, "Björk") for encoding in ("utf-8", "utf-16-le", "utf-16-be")],
)
def test_adding_appends_a_line_and_keeps_comments_order_encoding_and_line_ends(
    path, end, mark, encoding, word
):
    lines = ["# Our words", "zlib  # why", "", word, "  de   facto ", "C#", ""]
    before = (mark + end.join(lines)).encode(encoding)
    path.write_bytes(before)
    assert add_words(path, ["kubectl"]) == ["kubectl"]
    assert path.read_bytes() == before + f"kubectl{end}".encode(encoding)
    assert read_words(path) == ["zlib", word, "de facto", "C#", "kubectl"]


def test_a_new_list_holds_only_the_words():
    add_words(user_list(), ["zlib", "asyncio"])
    assert user_list().read_bytes() == b"zlib\nasyncio\n"


def test_an_unended_last_line_is_ended_first():
    assert addition("a\r\n# note", ["zlib"]) == "\r\nzlib\r\n"


def test_covered_words_are_not_added_again():
    words = ["Zlib", "ZLIB", "GitHub", "GITHUB", "github", "github", "it’s"]
    assert addition("zlib\nGitHub\nit's\n", words) == ""
    assert addition("", words) == "Zlib\nGitHub\nit’s\n"
    assert addition("zlib", ["zlib"]) == ""


@pytest.mark.parametrize(
    "word", ["a\nb", "a\n", "a\rb", "a\u2028b", "a\x85b", "#tag", "a #b", "", " ", "a\0", "\ud800", "a" * 201]
)
def test_a_word_that_would_not_read_back_is_refused_with_the_rest(path, word):
    with pytest.raises(WorkspaceError, match=PROJECT_LIST):
        add_words(path, ["fine", word])
    assert not path.exists()


@settings(derandomize=True, deadline=None)
@given(st.text("ab #\r\n\t\x0cé\ufeff"), st.text("abcA #\u2028é\ufeff", max_size=4))
def test_an_addition_keeps_every_entry_and_needs_no_repeat(text, word):
    def entries(text):
        return [entry for line in text.splitlines() if (entry := entry_of(line))]

    try:
        longer = text + addition(text, [word])
    except WorkspaceError:
        return
    assert entries(longer) in (entries(text), [*entries(text), " ".join(word.split())])
    assert addition(longer, [word]) == ""


def test_a_malformed_line_is_skipped_with_a_notice(path):
    path.write_text("zlib\nbad\x1b[0m\n" + "x" * 999 + "\nasyncio\n")
    notices = []
    assert read_words(path, notices) == ["zlib", "asyncio"]
    assert notices == [f"{path}: line 2 is not a word or phrase and was skipped, as were 1 more"]


@pytest.mark.parametrize("before", ["José\nBjörk\n".encode("cp1252"), b"\x89PNG\r\n\x1a\n\0\0"])
def test_a_list_that_cannot_take_the_word_is_left_alone(path, before):
    path.write_bytes(before)
    with pytest.raises(WorkspaceError, match=PROJECT_LIST):
        add_words(path, ["神经网络"])
    assert path.read_bytes() == before


def test_a_read_only_list_gives_an_error(path):
    path.write_text("zlib\n")
    path.chmod(0o444)
    with pytest.raises(WorkspaceError, match="read-only"):
        add_words(path, ["asyncio"])
    assert path.read_text() == "zlib\n"


@pytest.mark.parametrize("target", ["profile", "not-there-yet"])
def test_a_symlink_cannot_lead_a_write_out_of_the_workspace(path, home, write, target):
    write({"profile": "old\n"}, home)
    path.symlink_to(home / target)
    with pytest.raises(WorkspaceError, match="outside the workspace"):
        add_words(path, ["zlib"], inside=path.parent)
    assert {file.name: file.read_text() for file in home.iterdir()} == {"profile": "old\n"}


def test_the_users_list_may_be_a_symlink(path):
    path.write_text("zlib\n")
    user_list().parent.mkdir(parents=True)
    user_list().symlink_to(path)
    add_words(user_list(), ["asyncio"])
    assert user_list().is_symlink()
    assert read_words(path) == ["zlib", "asyncio"]


def test_four_processes_lose_nothing_even_where_the_cache_is_unwritable(path, home, write):
    write({"file": ""}, home)
    script = PRELUDE + "print(flush=True); sys.stdin.read()\n"
    script += "for number in range(25): add_words(path, [f'{sys.argv[2]}{number}'])"
    caches = {"a": home / "cache", "b": home / "cache", "c": home / "other", "d": home / "file/cache"}
    writers = [
        subprocess.Popen(
            [sys.executable, "-c", script, path, name],
            env=os.environ | {"XDG_CACHE_HOME": str(cache)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        for name, cache in caches.items()
    ]
    for writer in writers:
        writer.stdout.readline()
        writer.stdout.close()
    for writer in writers:
        writer.stdin.close()
    assert [writer.wait(60) for writer in writers] == [0] * 4
    assert sorted(read_words(path)) == sorted(f"{name}{number}" for name in caches for number in range(25))
    assert os.listdir(path.parent) == [PROJECT_LIST]


def test_a_kill_in_mid_write_loses_nothing_and_blocks_nobody(path):
    before = "".join(f"word{number}\n" for number in range(20_000)).encode()
    path.write_bytes(before)
    script = PRELUDE + "os.fsync = lambda _: (print(flush=True), sys.stdin.read())\nadd_words(path, ['lost'])"
    command = [sys.executable, "-c", script, path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
        assert writer.stdout.readline()
        writer.kill()
    assert path.read_bytes() == before
    add_words(path, ["zlib"])
    assert path.read_bytes() == before + b"zlib\n"
    assert os.listdir(path.parent) == [PROJECT_LIST]


@pytest.mark.parametrize(
    ("encoding", "word"),
    [
        *(("gbk", word) for word in ("卷积层", "张量", "哈希表", "协程")),
        *(("cp1252", word) for word in ("café", "Größe", "Ångström", "São")),
    ],
)
def test_one_entry_among_many_english_ones_keeps_its_encoding(tmp_path, encoding, word):
    entries, path = [*(["asyncio", "de facto", "kubectl"] * 20), word], tmp_path / "words.txt"
    path.write_bytes(data := "\r\n".join([*entries, ""]).encode(encoding))
    assert read_words(path) == entries
    new = {"gbk": "微服务", "cp1252": "Björk"}[encoding]
    assert add_words(path, [word, new]) == [new]
    assert path.read_bytes() == data + f"{new}\r\n".encode(encoding)
