"""Findings that depend on the words around them. A few forbidden words stand in, so that no model decides."""

import sys

import pytest

from tests.lsp.client import extent, words
from tests.lsp.editing import applied

SERVER = """
from spellbayes.detectors import forbidden
from spellbayes.detectors.findings import Advice
from spellbayes.lsp.main import serve
from spellbayes_lexicon.words import Suggestion

fixes = {"then": "than", "need": "need to", "very": ""}
forbidden.FORBIDDEN = forbidden.FORBIDDEN._replace(needs_context=True)
forbidden.Forbidden.advise = lambda _, found: Advice(f'"{found.word}"', [Suggestion(fixes[found.word], 1)])
serve()
"""


@pytest.fixture
def client(launch):
    client = launch(command=[sys.executable, "-P", "-c", SERVER])
    return client.initialize(initializationOptions={"forbid": ["then", "need", "very"], "realWords": False})


@pytest.mark.parametrize(
    ("text", "title", "fixed"),
    [
        ("You need restart it.\n", 'Change "need" to "need to"', "You need to restart it.\n"),
        ("Its very unique.\n", 'Remove "very"', "Its unique.\n"),
    ],
)
def test_a_fix_may_be_several_words_or_none_and_only_the_place_can_be_ignored(client, text, title, fixed):
    client.open("untitled:1", text * 2, "markdown")
    best, *_, ignore = actions = client.actions("untitled:1", extent(0, 5))
    assert (best["title"], applied(text * 2, best["edit"], "untitled:1")) == (title, fixed + text)
    assert [action for action in actions if action["title"].startswith(("Add", "Ignore"))] == [ignore]
    left = client.change("untitled:1", {"text": applied(text * 2, ignore["edit"], "untitled:1")})
    assert [found["range"]["start"]["line"] for found in left] == [1]


@pytest.mark.parametrize("ending", [" it ", ".", "save", "elsewhere"])
def test_the_end_of_a_sentence_waits_until_it_is_finished_or_left(client, ending):
    client.open("untitled:1", "Larger \n")
    assert not any(client.type("untitled:1", 0, 7, "then"))
    if ending == "save":
        client.save("untitled:1")
    elif ending == "elsewhere":
        client.type("untitled:1", 1, 0, "A")
    else:
        assert not any(client.type("untitled:1", 0, 11, ending)[:-1])
    client.until_flagged("untitled:1", ["then"])


def test_it_waits_through_a_pause_but_not_within_a_sentence(client):
    client.open("untitled:1", "Larger then \nLarger  it.\n")
    client.type("untitled:1", 0, 12, "recieve")
    client.until_flagged("untitled:1", ["recieve"])
    assert words(client.type("untitled:1", 1, 7, "then ")[-1]) == ["then", "recieve", "then"]
