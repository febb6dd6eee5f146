import re

import pytest

JSON = "suggest --format json"


def first_fixes(done):
    return [suggestions[0]["word"] if suggestions else None for suggestions in done.column("suggestions")]


def test_suggest_answers_each_word_in_order(run):
    done = run(JSON, "Speling", "poetry", "zzqxjkvw")
    assert done.column("known") == [False, True, False]
    assert first_fixes(done) == ["Spelling", None, None]
    assert len(done.records[0]["suggestions"]) == 5


def test_suggest_reads_contexts_from_standard_input(run):
    done = run(JSON, stdin="thn\tis larger\tthat\r\n\nthn\tif so, and only\t\n")
    assert done.column("word") == ["thn", "", "thn"]
    assert first_fixes(done)[0] == "than"


def test_a_known_word_gets_fixes_only_where_a_slip_is_likelier(run):
    done = run(JSON, stdin="nee\twe do not\tto\nneed\twe do not\tto\nform\nthen\n")
    assert (done.column("known"), first_fixes(done)) == ([True] * 4, ["need", None, None, None])


def test_a_corpus_replaces_the_vocabulary(run, write):
    write({"corpus.txt": "zorblax feeds the quuxel\n" * 5})
    done = run(JSON, "--corpus", "corpus.txt", "zorbalx", "quuxel", "poetry")
    assert (first_fixes(done)[0], done.column("known")) == ("zorblax", [False, True, False])
    assert run(JSON, "--corpus", "missing.txt", "a").status == 2


def test_suggest_knows_the_workspaces_words(run, write):
    write({".spellbayes-words.txt": "Zorblax\n"})
    assert run("suggest zorblax zorbalx").output.startswith("zorblax: known\nzorbalx: Zorblax (")


def test_explain(run):
    assert run("explain poetry").output == "poetry: known, in the dictionary\n"
    text = run("explain recieve").output
    assert re.match(r"recieve: typo, >?9\d% likely", text)
    assert "fixes: receive (" in text
    assert run("explain --format json zorblax").column("kind") == ["unknown"]
    assert run("explain 123").status == 2


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_completion(run, shell):
    assert "no-cache" in run("completion", shell).output
