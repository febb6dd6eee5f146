import pytest

JSON = "check --format json"
LIST = ".spellbayes-words.txt"
TEXT = "We recieve a mesage, and it is definately the last one.\n"
FILES = {
    LIST: "recieve\n",
    f"pkg/{LIST}": "mesage\n",
    "pkg/cspell.json": '{"ignorePaths": ["old"]}',
    **dict.fromkeys(["a.md", "pkg/doc/a.md", "pkg/old/a.md"], TEXT),
}


@pytest.mark.parametrize("is_repository", [True, False])
def test_a_file_is_judged_and_fixed_alike_wherever_the_command_runs(
    run, write, commit, tmp_path, is_repository
):
    (commit if is_repository else write)(FILES)
    (expected,) = [record | {"path": ""} for record in run(JSON).records if record["path"].startswith("pkg")]
    assert expected["word"] == "definately"
    for folder, path in ((".", "pkg/doc/a.md"), ("pkg", "."), ("pkg/doc", "."), ("pkg/old", "../doc")):
        assert [record | {"path": ""} for record in run(JSON, path, cwd=tmp_path / folder).records] == [
            expected
        ]
    assert run(JSON, "-", stdin=TEXT, cwd=tmp_path / "pkg/doc").column("word") == ["definately"]
    run("check --fix")
    assert [(tmp_path / f"pkg/{name}/a.md").read_text() for name in ("doc", "old")] == [
        TEXT.replace("definately", "definitely"),
        TEXT,
    ]


def test_settings_count_even_if_git_ignores_them(run, commit):
    commit(FILES | {".gitignore": f"{LIST}\ncspell.json\n"})
    assert run(JSON).column("path") == ["a.md", "a.md", "pkg/doc/a.md"]


def test_broken_settings_stop_only_the_checks_that_they_govern(run, write):
    write(FILES | {"pkg/spellbayes.toml": "["})
    assert [run(JSON, path).status for path in (".", "pkg/doc/a.md", "a.md")] == [2, 2, 1]


def test_terms_go_to_the_nearest_list(run, commit, tmp_path):
    verbs = ["starts early", "holds data", "can fail", "was added"]
    commit(
        {f"pkg/doc/{n}.md": f"The Zorblax {verb}.\n" for n, verb in enumerate(verbs)} | {f"pkg/{LIST}": ""}
    )
    run("terms --add", cwd=tmp_path / "pkg/doc")
    assert ((tmp_path / "pkg" / LIST).read_text(), (tmp_path / LIST).exists()) == ("Zorblax\n", False)
