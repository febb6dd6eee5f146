import pytest

from spellbayes.checker.document import Document, Suspects
from spellbayes.detectors.policy import Policy


@pytest.mark.parametrize("others", [(), ("zorblax",)])
def test_a_word_is_sampled_at_the_same_places_whichever_others_are_read(others):
    text = "The quuxel starts.\n\nThen the quuxel meets the zorblax.\n"
    only = {"spelling": Suspects(frozenset({"quuxel", *others}), sample=1)}
    notes = Document(text, Policy(), "a.md", only=only).reading().notes["spelling"]
    assert [number for number, seen in notes if seen.word == "quuxel"] == [0]
