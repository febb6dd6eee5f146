"""A document that takes a new policy reads as a fresh one does."""

from hypothesis import given, settings
from hypothesis import strategies as st

from spellbayes.checker.document import Document
from spellbayes.detectors.policy import Policy
from spellbayes.text.spans import Role

WRITTEN = [
    *("zorbix", "Zorbixes", "quuxSQL", "quux-blat", "blorf&eacute;", "blorfé", "zor\u00adbix", "doesnt_go"),
    *("recieve", "the", "we", "\n", "应用程续"),
]
ENTRIES = ["zorbix", "QuuxSQL", "quuxblat", "blorfé", "we recieve", "quux", "程续"]
lists = st.frozensets(st.sampled_from(ENTRIES), max_size=2)
policies = st.builds(
    lambda words, ignored, roles: Policy(words=words, ignored=ignored, roles=roles),
    lists,
    lists,
    st.sampled_from([frozenset(Role)] * 4 + [frozenset({Role.COMMENT})]),
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from(WRITTEN), max_size=12), policies, policies)
def test_any_change_of_the_lists(written, old, new):
    text = " ".join(written) + "\n\nA plain line of color." * 80
    document = Document(text, old, "a.md")
    document.reading()
    document.change_policy(new)
    assert document.reading() == Document(text, new, "a.md").reading()


def test_a_new_word_has_only_the_lines_around_it_read_again(monkeypatch):
    document = Document("We recieve it.\n" * 100 + "A zorbix.\n", Policy(), "a.md")
    document.reading()
    asked, paragraphs = [], document.paragraphs
    monkeypatch.setattr(document, "paragraphs", lambda number: asked.append(number) or paragraphs(number))
    document.change_policy(Policy(words=frozenset({"zorbix"})))
    assert len(document.reading().lines) == 100
    assert asked == [99]
