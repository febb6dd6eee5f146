import json

import pytest

JSON = "check --format json"
FINE = "All is well.\n"


def found(run, *arguments):
    return [(r["path"], r["word"]) for r in run(JSON, *arguments).records if r["rule"] == "file-name"]


def test_a_name_is_reported_at_the_start_of_its_file_beside_what_stands_there(run, write):
    write({"doc/how-to-recieve-a-mesage.md": "Definately so.\n"})
    done = run(JSON)
    assert [
        (r["word"], r["rule"], r["line"], r["column"], r["suggestions"][0]["word"]) for r in done.records
    ] == [
        ("recieve", "file-name", 1, 1, "receive"),
        ("mesage", "file-name", 1, 1, "message"),
        ("Definately", "spelling", 1, 1, "Definitely"),
    ]
    assert run("check").output.splitlines()[:4] == [
        'doc/how-to-recieve-a-mesage.md:1:1: typo: "recieve" should be "receive", in the file\'s name',
        "     |",
        "name | doc/how-to-recieve-a-mesage.md",
        "     |            ^^^^^^^",
    ]
    result = json.loads(run("check --format sarif").output)["runs"][0]["results"][0]
    assert set(result["locations"][0]["physicalLocation"]["region"].values()) == {1}


def test_a_folder_is_reported_once_even_across_settings(run, write):
    write(dict.fromkeys(["recieved/a.md", "recieved/b/c.md", "src/SendMesage.java"], ""))
    write({"recieved/b/.spellbayes-words.txt": "zlib"})
    assert found(run) == [("recieved/a.md", "recieved"), ("src/SendMesage.java", "Mesage")]
    assert run("check").status == 1


def test_fix_renames_nothing(run, write, tmp_path):
    write({"recieve.md": "We recieve it.\n"})
    assert found(run, "--fix") == [("recieve.md", "recieve")]
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"recieve.md": "We receive it.\n"}


@pytest.mark.parametrize(
    "files",
    [
        {".spellbayes-words.txt": "recieve"},
        {"spellbayes.toml": 'check = ["prose"]'},
        {"spellbayes.toml": "file-names = false"},
        {"spellbayes.toml": 'exclude = ["recieve*"]'},
        {"spellbayes.toml": "fail-from = 1"},
        {"spellbayes.toml": "ignore-patterns = ['rec\\w+_data']"},
        {"typos.toml": "default.check-filename = false"},
        {"recieve_data.md": "<!-- spellbayes:ignore recieve -->\n"},
        {"recieve_data.md": b"\0\1\2"},
    ],
)
def test_what_accepts_a_word_or_passes_a_file_over_does_so_for_its_name(run, write, files):
    write({"recieve_data.md": FINE} | files)
    assert found(run, "--strict") == []


def test_names_that_are_data_or_somebody_elses_are_left_and_so_are_unknown_words(run, write):
    names = [
        "vendor/recieve.py",
        "tests/fixtures/recieve/a.py",
        "po/locale/recieve.md",
        "recieve.csv",
        ".recieve",
    ]
    write(dict.fromkeys([*names, "a.recieve", "zorblax.md", "mesage/data/recieve.py"], ""))
    assert found(run, "--strict") == [("mesage/data/recieve.py", "mesage")]


def test_a_forbidden_word_counts(run, write):
    write({"spellbayes.toml": 'forbid = ["blacklist -> denylist"]', "blacklist.py": ""})
    assert found(run) == [("blacklist.py", "blacklist")]


def test_cached_names_follow_renames_and_new_words(run, write, tmp_path):
    write(dict.fromkeys([f"{n}.md" for n in range(120)], FINE) | {"recieve.md": FINE})
    assert found(run) == found(run) == [("recieve.md", "recieve")]
    (tmp_path / "recieve.md").rename(tmp_path / "mesage.md")
    assert found(run) == [("mesage.md", "mesage")]
    write({".spellbayes-words.txt": "mesage"})
    assert found(run) == []


def test_since_reports_only_new_names(run, commit, write):
    commit({"recieved/old_mesage.md": FINE})
    write({"recieved/old_mesage.md": FINE * 2, "recieved/langauge.md": "", "definately/a.md": ""})
    assert found(run, "--since", "HEAD") == [
        ("definately/a.md", "definately"),
        ("recieved/langauge.md", "langauge"),
    ]
