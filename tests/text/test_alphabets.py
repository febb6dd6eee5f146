import random

import pytest

from spellbayes.text.alphabets import parts_of, words_in_any_script, written_words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Größe, слово; λέξη!", ["Größe", "слово", "λέξη"]),
        ("Gro\u0308ße Sil\u00adbe", ["Größe", "Silbe"]),
        ("Gr&ouml;&szlig;e&nbsp;f\\u00fcr\\nmich", ["Größe", "für", "mich"]),
        ("l’eau d\\'or qu''il l&#39;an", ["l'eau", "d'or", "qu'il", "l'an"]),
        ("E-Mail col·lecció 'Wort' _betont_", ["E", "Mail", "col·lecció", "Wort", "betont"]),
        ("utf8 snake_case Da&tei 中文", []),
        ("zur\\\"uck caract\\'ere gro\\ss{}e", []),
    ],
)
def test_words(text, words):
    assert written_words(text) == words


def test_places_hold_their_words_and_both_readings_agree():
    rng = random.Random(0)
    pieces = [*"aéЖλ '’ʼ-_1&;\\n\u0301\u00ad\u00a0中l·", "&eacute;", "\\u00fc", "''", "&#39;", "&amp;", " "]
    for _ in range(4000):
        text = "".join(rng.choices(pieces, k=rng.randint(0, 12)))
        words = words_in_any_script(text)
        assert [word.written for word in words] == written_words(text)
        edges = [edge for word in words for part in parts_of(text, word) for edge in part]
        assert edges == sorted(edges) and all(0 <= edge <= len(text) for edge in edges)
        assert all(len(parts_of(text, word)) == word.written.count("'") + 1 for word in words), text
