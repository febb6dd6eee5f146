import os
import random

import pytest

JSON = "check --format json"
TYPO = "We recieve it.\n"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files and signals")


def test_text_output_marks_the_word(run, write):
    write({"doc/a.md": "Fine.\n\n字😀 We recieve it.\n"})
    done = run("check")
    assert done.output.splitlines()[:4] == [
        'doc/a.md:3:7: typo: "recieve" should be "receive"',
        "  |",
        "3 | 字😀 We recieve it.",
        "  |         ^^^^^^^",
    ]
    assert (done.status, done.errors.strip()) == (1, "Found 1 typo in 1 file.")


def test_json_is_one_object_a_finding_in_file_order(run, write):
    write({"b.md": TYPO, "a/z.md": "A mesage.\n" + TYPO, ".github/x.md": TYPO})
    records = run(JSON).records
    assert [(r["path"], r["line"], r["column"]) for r in records] == [
        (".github/x.md", 1, 4),
        ("a/z.md", 1, 3),
        ("a/z.md", 2, 4),
        ("b.md", 1, 4),
    ]
    assert list(records[0]) == [
        "path",
        "line",
        "column",
        "word",
        "kind",
        "rule",
        "fails",
        "probability",
        "suggestions",
    ]
    assert records[0]["suggestions"][0]["word"] == "receive"


def test_unknown_words_show_and_fail_only_when_strict(run, write):
    write({"a.md": "Start the zorblax now.\n"})
    assert run(JSON)[:2] == (0, b"")
    assert (run(JSON, "--strict").status, run(JSON, "--strict").column("kind")) == (1, ["unknown"])


def test_ignored_and_excluded_files_and_word_lists_are_not_checked(run, write):
    files = dict.fromkeys(["a.md", "built/b.md", "vendor/c.md", ".git/d"], TYPO)
    write(files | {".gitignore": "built\n", "spellbayes.toml": 'exclude = ["vendor"]', "cspell.json": "{}"})
    assert run(JSON).column("path") == ["a.md"]
    assert run(JSON, "built/b.md", "vendor/c.md").column("path") == ["built/b.md"]


def test_paths_are_relative_to_the_working_directory(run, write, tmp_path):
    write({".spellbayes-words.txt": "mesage\n", "a/one.md": "A mesage.\n" + TYPO, "b/two.md": TYPO})
    assert run(JSON, ".", "../b", cwd=tmp_path / "a").column("path") == ["one.md", "../b/two.md"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252", "gbk"])
@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_encodings_and_line_ends_give_the_same_findings(run, write, encoding, end):
    text = "Notes\n\n" + ("请先阅读这个文件的说明，然后 " if encoding == "gbk" else "“Café” — €5. ") + TYPO
    write({"clean.md": text, "saved.md": text.replace("\n", end).encode(encoding)})
    clean, saved = run(JSON).records
    assert saved == clean | {"path": "saved.md"}


@posix_only
def test_binary_files_pipes_and_loops_are_passed_over(run, write, tmp_path):
    write({"a.md": TYPO, "b.dat": b"recieve\0\1\2\xff" * 99})
    with (tmp_path / "huge.dat").open("wb") as file:
        file.truncate(40 << 20)
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "loop").symlink_to(tmp_path)
    assert (run(JSON).status, run(JSON).column("path")) == (1, ["a.md"])
    named = run(JSON, "pipe", "b.dat")
    assert (named.status, named.output, "pipe: skipped" in named.errors) == (0, "", True)


def test_what_cannot_be_read_is_named_and_the_rest_is_checked(run, write):
    write({"a.md": TYPO, "big.md": b"some text\n" * (4 << 20)})
    done = run(JSON, "a.md", "missing.md", "gone.min.js", "big.md")
    assert (done.status, done.column("path")) == (2, ["a.md"])
    assert all(part in done.errors for part in ("missing.md", "gone.min.js", "big.md: larger than the limit"))


def test_a_broken_setting_never_counts_as_clean(run, write):
    write({"a.md": "Fine.\n", "spellbayes.toml": 'langauge = "en-GB"'})
    done = run("check")
    assert done.status == 2
    assert "did you mean" in done.errors.lower()


def test_a_slow_pattern_is_named_once_it_is_stopped(run, write):
    write({"a.md": "a" * 60 + "! " + TYPO, "spellbayes.toml": "ignore-patterns = ['(a|aa)+$']"})
    done = run(JSON)
    assert (done.status, done.column("word")) == (2, ["recieve"])
    assert "(a|aa)+$" in done.errors


@pytest.mark.parametrize(
    "middle", ["word " * 400_000, "x" + "y" * 5000, "(" * 20_000, "\"'" * 10_000, "a.b/" * 50_000], ids=len
)
def test_extreme_lines_hide_no_typo(run, write, middle):
    write({"a.txt": f"We recieve it {middle} and a mesage too.\n"})
    assert run(JSON).column("word") == ["recieve", "mesage"]


def random_project(seed, files):
    rng = random.Random(seed)
    words = "the of a file value start message send zorblax strat nnodes mesage teh recieve 程续 程序 应用".split()

    def sentence():
        return " ".join(rng.choices(words, k=rng.randint(1, 9)))

    code = {
        f"src/{n}.py": f"def {rng.choice(words)}_x():\n    # {sentence()}\n    pass\n" for n in range(files)
    }
    return (
        code
        | {f"{n}.md": "\n\n".join(sentence() for _ in range(4)) for n in range(files)}
        | {".git/HEAD": ""}
    )


@pytest.mark.parametrize("seed", range(3))
def test_every_way_of_checking_agrees(run, write, tmp_path, seed):
    files = random_project(seed, 4)
    write(files)
    for strict in ([], ["--strict"]):
        everything = run(JSON, *strict).records
        assert everything == run(JSON, *strict).records == run(JSON, "--no-cache", *strict).records
    typos = [record | {"fails": True} for record in run(JSON).records]  # Under --strict all fail.
    assert typos == [record for record in everything if record["kind"] == "typo"]
    for path in ("0.md", "src/1.py"):
        own = [record for record in everything if record["path"] == path]
        assert run(JSON, "--strict", path).records == own
        assert run(JSON, "--strict", "--stdin-filename", path, stdin=files[path]).records == own
    write({"0.md": files["1.md"], "new.md": files["0.md"]})
    (tmp_path / "src/2.py").unlink()
    assert run(JSON, "--strict").records == run(JSON, "--strict", "--no-cache").records


def test_a_damaged_cache_is_rebuilt_and_an_unwritable_one_done_without(run, write, home):
    write(random_project(1, 3))
    expected = run(JSON).records
    sections = [path for path in home.rglob("*") if path.is_file()]
    assert sections
    for at, path in enumerate(sections):
        data = path.read_bytes()
        path.write_bytes([b"", data[:-9], data[:20] + b"!" + data[21:]][at % 3])
    assert run(JSON).records == expected
    assert run(JSON, XDG_CACHE_HOME=str(sections[0]))[:2] == run(JSON)[:2]


def test_an_edit_that_keeps_size_and_time_is_seen(run, write, tmp_path):
    write({"a.md": "We receive it.\n"})
    os.utime(tmp_path / "a.md", (1000, 1000))
    assert run(JSON).status == 0
    write({"a.md": TYPO})
    os.utime(tmp_path / "a.md", (1000, 1000))
    assert run(JSON).status == 1 or os.name != "posix"


def test_a_workspace_without_chinese_loads_none_of_the_heavy_libraries(run, write):
    write({"a.py": "# " + TYPO})
    imported = run("check", PYTHONPROFILEIMPORTTIME="1").errors
    assert [name for name in ("lexicon.chinese", "pygls", "lsprotocol") if name in imported] == []


def test_options_may_stand_between_operands(run, write):
    write({"a.md": TYPO, "b.md": TYPO})
    assert run("check a.md --format json b.md").column("path") == ["a.md", "b.md"]
    assert run("suggest teh --format json adn").column("word") == ["teh", "adn"]


@pytest.mark.parametrize(
    "arguments", ["check a.md --stirct", "explain a b", "check --stdin-filename b.md a.md"]
)
def test_an_argument_is_never_ignored(run, write, arguments):
    write({"a.md": TYPO})
    assert run(arguments)[:2] == (2, b"")
