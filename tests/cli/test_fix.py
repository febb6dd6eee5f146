import os
import shutil
import subprocess

import pytest

TEXT = "Notes\n\nWe recieve it, “definately” and a mesage too"
FIXED = "Notes\n\nWe receive it, “definately” and a message too"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_every_other_byte_and_the_mode_stay(run, write, tmp_path, encoding, end):
    write({"a.md": TEXT.replace("\n", end).encode(encoding)})
    (tmp_path / "a.md").chmod(0o750)
    mode = (tmp_path / "a.md").stat().st_mode
    done = run("check --fix --format json")
    assert (tmp_path / "a.md").read_bytes() == FIXED.replace("\n", end).encode(encoding)
    assert ((tmp_path / "a.md").stat().st_mode, os.listdir(tmp_path)) == (mode, ["a.md"])
    assert (done.status, done.column("word")) == (1, ["definately"])


def test_what_remains_is_reported_where_it_now_stands(run, write):
    write({"a.md": 'A mesage and a mesage on "definately".\n'})
    assert (
        run("check --fix --format json").column("column")
        == run("check --format json").column("column")
        == [29]
    )


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_the_diff_applies_and_writes_nothing_itself(run, write, tmp_path):
    write({"d/a.md": TEXT.replace("\n", "\r\n")})
    done = run("check --diff")
    assert (done.status, (tmp_path / "d/a.md").read_text("utf-8")) == (1, TEXT)
    subprocess.run(["git", "apply"], input=done.data, cwd=tmp_path, check=True)
    assert (tmp_path / "d/a.md").read_bytes() == FIXED.replace("\n", "\r\n").encode()


def test_standard_input_is_fixed_to_standard_output(run):
    assert run("check --fix -", stdin="We recieve it.\r\n")[:2] == (0, b"We receive it.\r\n")
    assert run("check --fix -", stdin="All is well.\n")[:2] == (0, b"All is well.\n")


def test_a_mention_of_another_files_name_stays(run, write, tmp_path):
    write(
        {".git/HEAD": "", "a.py": "def recieve():\n    pass\n", "a.md": "You can call recieve to get it.\n"}
    )
    run("check --fix a.md")
    assert "recieve" in (tmp_path / "a.md").read_text()


def test_a_read_only_file_is_named_and_left(run, write, tmp_path):
    write({"a.md": TEXT, "b.md": TEXT})
    (tmp_path / "a.md").chmod(0o444)
    done = run("check --fix")
    assert (done.status, "a.md: the file is read-only" in done.errors) == (2, True)
    assert [(tmp_path / name).read_text("utf-8") for name in ("a.md", "b.md")] == [TEXT, FIXED]


def test_a_stray_byte_is_never_lost(run, write, tmp_path):
    data = "请先阅读这个文件的说明。\n".encode() * 30 + b"\x81\xff\n\nWe recieve it.\n"
    write({"a.md": data})
    run("check --fix")
    assert (tmp_path / "a.md").read_bytes() in (data, data.replace(b"recieve", b"receive"))


def test_a_form_of_a_listed_word_stays(run, write):
    write({".spellbayes-words.txt": "kubeflarb\n", "a.md": "We like the kubeflarbs too.\n"})
    assert run("check --diff").output == ""


@pytest.mark.parametrize(("encoding", "word"), [("latin-1", "café"), ("koi8-r", "привет")])
def test_english_in_a_declared_encoding_is_fixed_and_the_rest_stays(run, write, tmp_path, encoding, word):
    data = f"# coding: {encoding}\n# {word}: we recieve it\n".encode(encoding)
    write({"a.py": data})
    assert run("check --fix").status == 0
    assert (tmp_path / "a.py").read_bytes() == data.replace(b"recieve", b"receive")
