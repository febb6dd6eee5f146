"""Which files are checked in a repository, and that nothing which it configures runs."""

import os
import shutil

import pytest

JSON = "check --format json"
TYPO = "We recieve it.\n"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX scripts and links")


def typos(*names):
    return dict.fromkeys(names, TYPO)


def test_tracked_files_are_checked_whatever_is_ignored(run, commit, write, tmp_path):
    commit(typos("built/a.md", "node_modules/b.md", "deleted.md", "env/c.md") | {"env/pyvenv.cfg": ""})
    (tmp_path / "deleted.md").unlink()
    write(typos("built/new.md", "new.md", "node_modules/new.md", "venv/lib/a.md", "conda/conda-meta/a.md"))
    write({".gitignore": "built\n", "venv/pyvenv.cfg": ""})
    done = run(JSON)
    assert (done.status, done.column("path")) == (
        1,
        ["built/a.md", "env/c.md", "new.md", "node_modules/b.md"],
    )


def test_all_of_gits_ways_to_ignore_count_in_a_linked_worktree_too(run, commit, write, git, home, tmp_path):
    main = commit(
        {".gitignore": b"UPPER.md\n" + "wide.md\n".encode("utf-16") + b"\nlater.md\n"}, tmp_path / "main"
    )
    git("config core.ignorecase true", cwd=main)
    git("worktree add -q ../linked", cwd=main)
    write({".config/git/ignore": "*.private.md\n"}, home)
    write({".git/info/exclude": "local.md\n"}, main)
    names = ["a.md", "upper.md", "later.md", "local.md", "b.private.md", "notes/c.private.md"]
    for folder in (main, tmp_path / "linked"):
        write(typos(*names), folder)
        run("check --fix . notes", cwd=folder)
        assert [name for name in names if (folder / name).read_text() != TYPO] == ["a.md"]


def test_what_is_ignored_is_checked_when_it_is_named(run, commit, write, tmp_path):
    commit({".gitignore": "built\n*.log.md\n"})
    write(typos("built/a.md", "built/b.log.md", "built/deep/c.md", "d.log.md"))
    assert run(JSON).column("path") == []
    assert run(JSON, "built", "d.log.md").column("path") == ["built/a.md", "built/deep/c.md", "d.log.md"]
    assert run(JSON, cwd=tmp_path / "built/deep").column("path") == ["c.md"]


def test_an_ignored_folder_with_our_settings_gives_its_own_evidence(run, commit, write, tmp_path):
    commit({".gitignore": "scratch\n"})
    verbs = ["starts early", "holds data", "can fail", "was added"]
    write({f"scratch/{n}.md": f"The Zorblax {verb}.\n" for n, verb in enumerate(verbs)})
    write({"scratch/spellbayes.toml": ""})
    assert run("terms --format json", cwd=tmp_path / "scratch").column("term") == ["Zorblax"]


@pytest.mark.parametrize("has_git", [True, False])
def test_nested_repositories_and_submodules_are_left_unless_named(run, commit, git, home, tmp_path, has_git):
    commit(typos("a.md") | {".spellbayes-words.txt": "mesage\n"})
    git("submodule -q add", commit(typos("b.md"), home / "library"), "module")
    commit({"c.md": "A mesage.\n"}, tmp_path / "nested")
    environment = {} if has_git else {"PATH": str(home)}
    done = run(JSON, "--fix", "--show-skipped", **environment)
    assert [path.name for path in tmp_path.rglob("*.md") if "receive" in path.read_text()] == ["a.md"]
    assert "nested: skipped, since it is a repository of its own" in done.errors
    assert "and 2 nested repositories." in done.errors
    assert ("git is not on PATH" in done.errors) != has_git
    assert run(JSON, "module", "nested/c.md", **environment).column("path") == ["module/b.md", "nested/c.md"]


def test_a_folder_of_repositories_is_checked_by_the_rules_of_each_but_not_fixed(run, commit, write, tmp_path):
    write({"spellbayes.toml": 'words = ["recieve"]'})
    commit(typos("a.md"), tmp_path / "one")
    write(typos("one/b.md") | {"one/.gitignore": "*.md"})
    assert run(JSON, "--fix").column("path") == run(JSON, "one").column("path") == ["one/a.md"]


@pytest.mark.parametrize("index", ["--sparse-index", "--no-sparse-index"])
def test_a_sparse_checkout_has_only_the_files_that_are_there(run, commit, git, index):
    commit(typos("in/a.md", "out/b.md", "local.md"))
    git("sparse-checkout set --cone", index, "in")
    git("update-index --skip-worktree local.md")
    done = run(JSON)
    assert (done.status, done.column("path")) == (1, ["in/a.md", "local.md"])


@posix_only
def test_links_are_followed_only_when_named(run, commit, write, home, tmp_path):
    write(typos("outside/a.md"), home)
    (tmp_path / "link.md").symlink_to(home / "outside/a.md")
    commit({"folder/a.md": ""})
    shutil.rmtree(tmp_path / "folder")
    (tmp_path / "folder").symlink_to(home / "outside")
    assert run(JSON).records == []
    assert run(JSON, "link.md", "folder").column("path") == ["link.md", "folder/a.md"]


def test_a_hooks_environment_does_not_mislead(run, commit, home, tmp_path):
    other = commit({"b.md": ""}, home / "other")
    commit(typos("d/a.md"))
    (tmp_path / ".gitignore").write_text("d\n")
    done = run(JSON, cwd=tmp_path / "d", GIT_DIR=str(other / ".git"), GIT_INDEX_FILE=".git/none")
    assert done.column("path") == ["a.md"]


def test_when_git_refuses_that_is_said_and_gitignore_is_read(run, commit, write):
    commit(typos("a.md") | {".gitignore": "b.md"})
    write(typos("b.md"))
    done = run(JSON, GIT_TEST_ASSUME_DIFFERENT_OWNER="1")
    assert (done.column("path"), "dubious ownership" in done.errors) == (["a.md"], True)
    since = run(JSON, "--since", "HEAD", GIT_TEST_ASSUME_DIFFERENT_OWNER="1")
    assert (since.status, "dubious ownership" in since.errors) == (2, True)


def test_a_damaged_repository_is_not_taken_for_the_one_around_it(run, commit, write, tmp_path):
    commit({".gitignore": "inner\n", "a.md": ""})
    write(typos("inner/b.md") | {"inner/.git/objects/x": ""})
    done = run(JSON, cwd=tmp_path / "inner")
    assert (done.column("path"), "not a git repository" in done.errors) == (["b.md"], True)


@pytest.fixture
def tripwire(home):
    """A program that leaves a mark when it runs. No test that has it may leave the mark."""
    (program := home / "tripwire").write_text(f"#!/bin/sh\necho $0 $@ >> {home}/ran\n")
    program.chmod(0o755)
    yield program
    assert not (home / "ran").exists(), (home / "ran").read_text()


@posix_only
def test_nothing_that_the_repository_configures_or_brings_runs(run, commit, write, git, tmp_path, tripwire):
    commit(typos("a.md", "moved.md") | {".gitattributes": "* filter=x diff=x\n", "bin/x": ""})
    for key in ("core.fsmonitor", "core.pager", "pager.ls-files", "diff.external", "alias.ls-files"):
        git("config", key, tripwire)
    for key in ("filter.x.clean", "filter.x.smudge", "filter.x.process", "diff.x.textconv", "diff.x.command"):
        git("config", key, tripwire)
    git("config core.worktree", tripwire.parent)
    (tmp_path / ".git/hooks").mkdir(exist_ok=True)
    for name in ("git", "bin/git", ".git/hooks/post-index-change", ".git/hooks/reference-transaction"):
        shutil.copy(tripwire, tmp_path / name)
    (tmp_path / "moved.md").rename(tmp_path / "new.md")
    write({"a.md": TYPO + "\nA mesage.\n"})
    path = os.pathsep.join(["", ".", "bin", str(tmp_path / "bin"), os.environ["PATH"]])
    assert run(JSON, "--show-skipped", PATH=path).column("path") == ["a.md", "a.md", "new.md"]
    assert run(JSON, "--since", "HEAD", PATH=path).column("word") == ["mesage"]


@posix_only
def test_a_partial_clone_fetches_nothing(run, commit, git, home, tmp_path, tripwire):
    origin = commit({"a.md": "Old.\n"}, home / "origin")
    commit(typos("a.md"), origin)
    git("config uploadpack.allowFilter true", cwd=origin)
    git("clone -q --no-checkout --filter=blob:none", origin.as_uri(), ".")
    git("hash-object -w", origin / "a.md")
    git("checkout -q")
    git("config remote.origin.uploadpack", tripwire)
    git("config protocol.file.allow always")
    done = run(JSON, "--since", "HEAD~")
    assert (done.status, "partial clone" in done.errors) == (2, True)
