import os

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
