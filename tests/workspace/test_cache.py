import os
import random

import pytest

import spellbayes
import spellbayes_lexicon
from spellbayes.syntax import parsing
from spellbayes.workspace import cache
from spellbayes.workspace.cache import Cache
from spellbayes.workspace.index import open_index
from spellbayes.workspace.project import projects_of
from spellbayes.workspace.survey import check
from spellbayes.workspace.workers import Workers


@pytest.fixture
def installed(write, tmp_path, monkeypatch):
    """Stands for the two packages and the libraries."""
    write(
        dict.fromkeys(
            ["server/a/b/query.scm", "server/a/b.py", "lexicon/data/a.index", "site-packages/a"], "x"
        )
    )
    monkeypatch.setattr(spellbayes, "__path__", [str(tmp_path / "server")])
    monkeypatch.setattr(spellbayes_lexicon, "__path__", [str(tmp_path / "lexicon")])
    monkeypatch.syspath_prepend(tmp_path / "site-packages")
    os.utime(tmp_path / "site-packages", (1000, 1000))
    cache._installation.cache_clear()
    yield tmp_path
    cache._installation.cache_clear()


@pytest.mark.parametrize(
    ("path", "is_kept"),
    [
        ("server/a/b/query.scm", False),
        ("server/a/b.py", False),
        ("server/a/new.py", False),
        ("lexicon/data/a.index", False),
        ("site-packages/new", False),
        ("server/a/__pycache__/b.pyc", True),
    ],
)
def test_any_change_of_code_queries_data_or_libraries_renews_it(installed, write, path, is_kept):
    Cache.of("key").save("section", [1])
    write({path: "y"})
    os.utime(installed / path, (1000, 1000))  # Even one to an older file.
    cache._installation.cache_clear()
    assert Cache.of("key").load("section") == ([1] if is_kept else None)


def test_a_failed_write_leaves_nothing_behind(home, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "replace", full_disk)
    Cache.of("key").save("section", [1])
    assert [path for path in home.rglob("*") if path.is_file()] == []


def test_the_poorer_reading_of_a_parse_that_ran_out_of_time_is_not_kept(write, monkeypatch):
    def words():
        ((project, targets),) = projects_of([str(root)])
        with Workers(1) as workers, open_index(project, workers) as index:
            return [
                finding.word
                for report in check(index, index.select(targets)[0])
                for finding in report.findings
            ]

    root = write({"a.js": "function recieveData() {} // A mesage.\n" + "send(1);\n" * 500})
    os.utime(root / "a.js", (1000, 1000))
    with monkeypatch.context() as hurried:
        hurried.setattr(parsing, "_SECONDS", -1)
        assert words() == ["mesage"]
    assert words() == ["recieve", "mesage"]


@pytest.mark.parametrize("strict", [False, True])
def test_after_any_edit_the_cache_gives_what_a_first_run_would(write, strict):
    def reports(use_cache):
        ((project, targets),) = projects_of([str(root)])
        with Workers(1) as workers, open_index(project, workers, use_cache) as index:
            return check(index, index.select(targets)[0], strict)

    def text():
        return "We have to read the {} of this {} before it is sent.\n".format(*rng.sample(words, 2))

    rng = random.Random(0)
    words = "mesage message massage zorblax zorblx zorblaxes lenght length strat start argd argc file".split()
    root = write({f"{n}.md": text() for n in range(24)} | {"long.md": " ".join(map(str, range(99)))})
    for step in range(30):
        for path in root.glob("*.md"):
            if path.stat().st_mtime > 1e6:  # A file that has only just changed is never trusted.
                os.utime(path, (step, step))
        assert reports(use_cache=True) == reports(use_cache=False)
        path = root / f"{rng.randrange(26)}.md"
        if step % 7 == 6:
            path.unlink(missing_ok=True)
        else:
            path.write_text(text() * rng.randint(1, 4))
