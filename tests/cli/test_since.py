import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spellbayes.workspace.history import _added

TYPO = "We recieve it.\n"
PAGE = "".join(f"Part {n} is fine.\n\n" for n in range(5))


def since(run, *arguments, revision="HEAD", **more):
    records = run("check --format json --since", revision, *arguments, **more).records
    return [(record["path"], record["line"]) for record in records]


def test_committed_staged_unstaged_and_untracked_lines_count(run, commit, write, git, tmp_path):
    commit(dict.fromkeys(["d/old.md", "d/a.md", "d/b.md", "d/c.md"], TYPO))
    commit({"d/a.md": "A mesage.\n\n" + TYPO})
    write({"d/b.md": TYPO + "\n" + TYPO})
    git("add d/b.md")
    write({"d/c.md": "We recieve them.\n", "d/new.md": TYPO})
    assert since(run, revision="HEAD~") == [("d/a.md", 1), ("d/b.md", 3), ("d/c.md", 1), ("d/new.md", 1)]
    assert since(run, "a.md", "c.md", cwd=tmp_path / "d") == [("c.md", 1)]
    assert run("check --since HEAD d/old.md").status == 0


def test_the_evidence_is_the_whole_workspaces(run, commit, write):
    verbs = ["starts", "stops", "holds", "moves", "feeds", "checks", "waits", "runs"]
    commit({f"{verb}.md": f"Our {verb} zorblax {verb} often.\n" for verb in verbs})
    write({"new.md": "The zorblax has a mesage.\n"})
    everything = run("check --strict --format json new.md").records
    assert run("check --strict --format json --since HEAD").records == everything


@pytest.mark.parametrize(("encoding", "end"), [("utf-8-sig", "\r\n"), ("utf-16", "\n"), ("cp1252", "\r")])
def test_saving_a_file_another_way_changes_no_line(run, commit, write, encoding, end):
    commit({"a.md": f"Café.\n\n{TYPO}"})
    write({"a.md": f"Café.\n\n{TYPO}\nA mesage.".replace("\n", end).encode(encoding)})
    assert since(run) == [("a.md", 5)]


def test_a_moved_file_keeps_its_old_lines(run, commit, write, tmp_path):
    commit({"a.md": PAGE + TYPO})
    (tmp_path / "a.md").unlink()
    write({"d/b.md": f"{PAGE}{TYPO}\nA mesage.\n", "other.md": f"Something else.\n\n{TYPO}"})
    assert since(run) == [("d/b.md", 13), ("other.md", 3)]


def test_what_another_branch_has_fixed_since_is_not_ours(run, commit, git):
    commit({"a.md": TYPO})
    git("checkout -q -b theirs")
    commit({"a.md": "We receive it.\n"})
    git("checkout -q -")
    commit({"b.md": TYPO})
    assert since(run, revision="theirs") == [("b.md", 1)]


def test_only_new_lines_are_fixed_in_files_and_standard_input(run, commit, write, tmp_path):
    commit({"a.md": TYPO})
    new, fixed = f"{TYPO}\nThey recieve it too.\n", f"{TYPO}\nThey receive it too.\n"
    assert run("check --fix --since HEAD --stdin-filename a.md", stdin=new).output == fixed
    write({"a.md": new})
    assert (run("check --fix --since HEAD").status, (tmp_path / "a.md").read_text()) == (0, fixed)


@pytest.mark.parametrize("revision", ["nothing", "", "HEAD~9", "HEAD..HEAD", "--all", "HEAD:a.md", "0" * 40])
def test_an_unknown_revision_is_an_error(run, commit, revision):
    commit({"a.md": TYPO})
    done = run("check", f"--since={revision}")
    assert (done.status, done.output, "no such revision" in done.errors) == (2, "", True)


def test_so_is_having_no_repository_or_no_git(run, commit, write, home):
    write({"a.md": TYPO})
    done = run("check --since HEAD")
    assert (done.status, "not in a git repository" in done.errors) == (2, True)
    commit({})
    done = run("check --since HEAD", PATH=str(home))
    assert (done.status, "git is not on PATH" in done.errors) == (2, True)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from("abc")), st.lists(st.sampled_from("abcd")), st.integers(0, 20))
def test_as_many_of_each_line_are_new_as_were_inserted(old, inserted, at):
    new = old[:at] + inserted + old[at:]
    assert sorted(new[number] for number in _added(old, new)) == sorted(inserted)
    assert not _added(new, old)


def test_of_equal_lines_the_one_among_new_neighbours_is_new():
    assert _added(["a", "same", "b"], ["c", "same", "d", "a", "same", "b"]) == {0, 1, 2}
