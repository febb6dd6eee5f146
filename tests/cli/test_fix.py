import os
import shutil
import subprocess
import threading

import pytest

TEXT = "Notes\n\nWe recieve it, “definately” and a mesage too"
FIXED = "Notes\n\nWe receive it, “definately” and a message too"
ENDS = ["\n", "\r\n", "\r"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ENDS)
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


@pytest.mark.parametrize("tool", [["git", "apply"], ["patch", "-p1", "--binary"]])
def test_the_diff_applies_whatever_the_name_and_encoding_and_writes_nothing_itself(
    run, write, tmp_path, tool
):
    if not shutil.which(tool[0]):
        pytest.skip(f"needs {tool[0]}")
    names = ["d/a.md", "a b.md", "a\u00a0b.md", "说明.md", "d e/ f.md"]
    names += ['a"b\\.md', "a\tb.md", "a\nb\x1b.md"] * (os.name == "posix")
    lines = [f"We recieve it{'.' * n}" if n in (0, 3, 10, 18, 29) else f"Line {n}" for n in range(30)]
    files = {name: "\n\n".join(lines).encode() for name in names}
    for encoding in ("utf-8-sig", "cp1252", "gb18030", "utf-16"):
        text = "请先阅读这个文件的说明。\n\n" * (encoding == "gb18030") + TEXT
        files |= {f"{encoding}{n}.md": text.replace("\n", end).encode(encoding) for n, end in enumerate(ENDS)}
    write(files)
    done = run("check --diff")
    assert (done.status, {name: (tmp_path / name).read_bytes() for name in files}) == (1, files)
    subprocess.run(tool, input=done.data, cwd=tmp_path, check=True)
    patched = {name: (tmp_path / name).read_bytes() for name in files}
    write(files)
    run("check --fix")
    assert patched == {name: (tmp_path / name).read_bytes() for name in files}
    assert all(patched[name] != files[name] for name in files)


def test_a_diff_of_many_like_lines_holds_each_change_once(run, write):
    write({"a.md": "We recieve it.\n\n" * 5000})
    lines = run("check --diff").output.splitlines()
    assert [lines.count(line) for line in ("-We recieve it.", "+We receive it.", " ")] == [5000] * 3


def test_no_line_is_lost_that_is_appended_meanwhile(run, write, tmp_path):
    write({"a.md": "We recieve it.\n\n" * 3000, "b.md": TEXT})
    has_ended, appended = threading.Event(), []

    def append():
        while not has_ended.wait(0.02):
            with open(tmp_path / "a.md", "a") as file:
                appended.append(file.write("More.\n"))

    (writer := threading.Thread(target=append)).start()
    try:
        done = run("check --fix")
    finally:
        has_ended.set()
        writer.join()
    assert (tmp_path / "a.md").read_text() == "We recieve it.\n\n" * 3000 + "More.\n" * len(appended)
    assert (done.status, "a.md: left alone, since it has changed" in done.errors) == (2, True)
    assert (tmp_path / "b.md").read_text("utf-8") == FIXED


def test_a_hard_linked_file_is_named_and_left(run, write, tmp_path, home):
    os.link(write({"a.md": TEXT}) / "a.md", home / "twin.md")
    done = run("check --fix")
    assert (done.status, "a.md: left alone" in done.errors) == (2, True)
    assert (tmp_path / "a.md").samefile(home / "twin.md")


def test_others_code_is_fixed_only_where_it_is_named(run, write, tmp_path):
    write(dict.fromkeys(["vendor/a/a.md", "vendor/b/b.md", "c/vendor/c.md"], TEXT))
    run("check --fix . c vendor/a")
    assert [path.name for path in tmp_path.rglob("*.md") if path.read_text("utf-8") == FIXED] == ["a.md"]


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
