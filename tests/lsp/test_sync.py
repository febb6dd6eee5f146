"""The server's copy of a text, and positions in it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lsprotocol.types import Position

from spellbayes.lsp.editor_text import EditorText
from spellbayes.lsp.positions import Encoding
from tests.lsp.client import PULL, Client, extent, merged, position, words
from tests.lsp.editing import CODECS, applied, covered, replaced, width

PIECES = [
    *("recieve", "mesage", "zorbix", "the", "e", " ", " ", "\n", "\n", "\r\n", "\r", "\f", "\u2028"),
    *("😀", "é", "\ud83d ", "# ", '"', '"""', "`", "```", "def ", "(", "):", "/*", "*/", "<!--", "-->"),
    *("spellbayes:ignore recieve", "spellbayes:disable-line"),
]
texts = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)
places = st.tuples(st.integers(0, 4), st.integers(0, 24))
extents = st.tuples(places, places | st.none()).map(lambda pair: sorted([pair[0], pair[1] or pair[0]]))
changes = st.builds(
    lambda ends, text: {"range": {"start": position(*ends[0]), "end": position(*ends[1])}, "text": text},
    extents,
    st.sampled_from(["", *PIECES]) | texts,
)


@pytest.fixture(scope="module", params=CODECS)
def speaker(request, tmp_path_factory):
    """A server for each encoding."""
    client = Client(tmp_path_factory.mktemp("home"))
    client.initialize(capabilities=merged(PULL, {"general": {"positionEncodings": ["utf-7", request.param]}}))
    assert client.capabilities["positionEncoding"] == request.param
    yield client, request.param
    client.stop()
    assert client.log.read_text() == ""


@settings(derandomize=True, deadline=None, max_examples=300)
@given(texts, st.lists(changes, max_size=6), st.sampled_from(Encoding))
def test_the_line_store_follows_any_edits(text, edits, encoding):
    store = EditorText(text, encoding)
    for edit in edits:
        start, end = (
            encoding.point(store.lines, Position(**edit["range"][side])) for side in ("start", "end")
        )
        store.replace(start, end, edit["text"])
        text = replaced(text, edit["range"], edit["text"], encoding)
        assert (str(store), store.lines) == (text, EditorText(text, encoding).lines)


@settings(derandomize=True, deadline=None, max_examples=80)
@given(
    text=texts,
    versions=st.lists(st.lists(changes, min_size=1, max_size=3), max_size=6),
    language=st.sampled_from(["python", "markdown", "c", "plaintext"]),
)
def test_any_edits_give_the_diagnostics_of_the_final_text(speaker, text, versions, language):
    client, encoding = speaker
    client.open("untitled:edited", text, language, wait=False)
    for version in versions:
        client.pull("untitled:edited")
        client.change("untitled:edited", *version, wait=False)
        for change in version:
            text = replaced(text, change["range"], change["text"], encoding)
    client.save("untitled:edited")  # As a pause in typing does, without the wait.
    client.open("untitled:fresh", text, language, wait=False)
    fresh = client.pull("untitled:fresh")
    assert client.pull("untitled:edited") == fresh
    assert [covered(text, diagnostic["range"], encoding) for diagnostic in fresh] == words(fresh)
    client.messages.clear()


def test_a_long_line_with_many_findings(speaker):
    client, encoding = speaker
    piece = "We recieve the 😀 and " + "so on " * 30
    client.open("untitled:1", piece * 900, wait=False)
    starts = [diagnostic["range"]["start"]["character"] for diagnostic in client.pull("untitled:1")]
    assert starts == [3 + number * width(piece, encoding) for number in range(900)]


def test_only_three_line_ends_count(speaker):
    client, encoding = speaker
    text = "a\fb\vc\x1cd\x85e\u2028f\u2029 recieve\rthe mesage\r\nis definately here\n"
    client.open("untitled:1", text, wait=False)
    found = client.pull("untitled:1")
    assert [diagnostic["range"]["start"]["line"] for diagnostic in found] == [0, 1, 2]
    assert [covered(text, d["range"], encoding) for d in found] == ["recieve", "mesage", "definately"]


def test_a_column_past_the_end_means_the_end_of_the_line(speaker):
    client, _ = speaker
    client.open("untitled:1", "😀 we\r\nall\n", wait=False)
    client.change("untitled:1", {"range": extent(0, 999), "text": " recieve"}, wait=False)
    found = client.pull("untitled:1")
    assert (words(found), found[0]["range"]["end"]["line"]) == (["recieve"], 0)


def test_a_fix_after_wide_characters_changes_only_the_typo(speaker):
    client, encoding = speaker
    text = "😀 中文 é We recieve it.\n"
    client.open("untitled:1", text, wait=False)
    best, *_ = client.actions("untitled:1", client.pull("untitled:1")[0]["range"])
    assert applied(text, best["edit"], "untitled:1", encoding) == "😀 中文 é We receive it.\n"


def test_many_changes_at_once_and_a_whole_new_text(speaker):
    client, _ = speaker
    client.open("untitled:1", "We get it.\n" * 100, wait=False)
    assert client.pull("untitled:1") == []
    client.change(
        "untitled:1", *({"range": extent(n, 3, 6), "text": "recieve"} for n in range(100)), wait=False
    )
    assert words(client.pull("untitled:1")) == ["recieve"] * 100
    client.change("untitled:1", {"text": "a mesage"}, wait=False)
    assert words(client.pull("untitled:1")) == ["mesage"]


@pytest.mark.parametrize(
    "text",
    ["something " * 200_000 + "recieve", "x" + "ab" * 2500 + " we recieve", "(" * 20_000 + "\n# we recieve"],
    ids=["long line", "long word", "deep nesting"],
)
def test_no_input_ends_the_server(client, text):
    assert words(client.open("untitled:1", text, "markdown" if "(" not in text else "python")) == ["recieve"]
