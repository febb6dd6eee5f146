import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spellbayes.text.directives import Scope, directives
from spellbayes.text.foreign import is_foreign_file
from spellbayes.text.nonwords import RECOGNISERS, nonwords
from spellbayes.text.tokens import lines_holding, split_lines, tokens, word_sequences, words_in

PIECES = [
    *"aAbZnts019 _-'’\\&;#\n\r\t\f.é\u0301\u00ad字😀\u2028\x85\ud800",
    "&shy;",
    "&apos;",
    "\\u00e9",
    "URLs",
    "n't",
]
texts = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)


def words(line):
    return [token.word for token in tokens(line)]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("parseHTTPResponse snake_case SCREAMING_CASE", "parse http response snake case screaming case"),
        ("listCPUsAndURLs", "list cpu s and url s"),
        ("isn't they've John's ISN'T does'nt", "isn't they ve john s isn't does'nt"),
        ("isn’t isn&apos;t isn&#39;t isn\\'t isn''t", "isn't " * 5),
        ("f'Hello' rb'raw' b'r'", "f hello rb raw b r"),
        ("one\\ntwo\\tthree\\\\name", "one two three name"),
        ("café cafe\u0301 caf&eacute; caf\\u00e9", "café " * 4),
        ("con&shy;fig con\u00adfig a&nbsp;b", "config config a b"),
        ("使用JavaScript编写 Привет", "java script"),
        ("utf8 sha256sum 0xDEADBEEF #fadbec 4e1195df0 deccade", "utf sha sum deccade"),
        ("wCwLll4COr7oCPK1SNjVGTqLUg", ""),
        ("x" + "y" * 5000, ""),
    ],
)
def test_splits(line, expected):
    assert words(line) == expected.split()


NONWORDS = {
    "url": "https://example.org/shwadv?x=1#frg",
    "address or handle": "jdoe@exmple.org",
    "uuid": "4fbdceaa-7bcd-4efa-9dbe-cfadbe01ecfb",
    "network address": "fe80::abcd:dead:beef",
    "dotted name": "os.getpgid",
    "extension": ".gitignr",
    "path": "/usr/lcl/shr",
    "terminal colour": "\\x1b[31m",
    "escaped bytes": "caf\\xc3\\251s",
    "format field": "%-8s",
    "variable": "$hme",
    "short options": "-xzvf",
    "letter class": "[Ww]arning",
}


@pytest.mark.parametrize("kind", RECOGNISERS)
def test_each_kind_of_nonword_is_recognised_whole(kind):
    assert (4, 4 + len(NONWORDS[kind])) in nonwords(f"see {NONWORDS[kind]} here")


@pytest.mark.parametrize(
    "line",
    [
        "maximumNumberOfRetriesBeforeTheConectionIsClosed",
        "test_that_a_user_is_not_able_to_log_in_twice",
        "read/wirte access, wait...then stop. A well-knwon fact -- 100% sure",
        "//commnet and /*commnet*/ and <b>wrod</b>",
    ],
)
def test_prose_and_long_names_are_words(line):
    assert nonwords(line) == []


@settings(derandomize=True, max_examples=400)
@given(texts)
def test_tokens_are_ordered_and_the_fast_paths_agree_with_them(text):
    lines = split_lines(text)
    for line in lines:
        edges = [edge for token in tokens(line) for edge in token[:2]]
        assert edges == sorted(edges)
        assert all(0 <= edge <= len(line) for edge in edges)
    everything = {word for line in lines for word in words(line)}
    assert words_in(text) == everything == set(word_sequences([text])[0].words.split())
    for word in everything:
        holders = [number for number, line in enumerate(lines) if word in words(line)]
        assert holders == lines_holding(lines, {word}) == lines_holding(lines, {word, *map(str, range(999))})


@pytest.mark.parametrize(
    ("line", "scope", "listed"),
    [
        ("# spellbayes:ignore a b", Scope.FILE, ("a", "b")),
        ("<!-- cSpell::words a, b; c --> d", Scope.FILE, ("a", "b", "c")),
        ("// spell-checker:ignore (names) a", Scope.FILE, ("names", "a")),
        ("/* spellchecker: disable-line */", Scope.LINE, ()),
        ("# cspell:disable-next-line -- because", Scope.NEXT_LINE, ()),
        ("# spellbayes:ignore-line a", Scope.LINE, ("a",)),
        ("# codespell:ignore a,b", Scope.LINE, ("a", "b")),
        ("# spellchecker:off", Scope.FROM_HERE, ()),
        ("# spell:enable", Scope.UNTIL_HERE, ()),
    ],
)
def test_directives(line, scope, listed):
    assert [(found.scope, found.words) for found in directives(line)] == [(scope, listed)]


def test_a_sentence_about_spelling_is_no_directive():
    assert directives("It is hard to spell: on the whole, I mispell: disable it.") == []


def test_foreign_files_are_told_by_their_words_or_their_place():
    german = "Die Datei wird nicht gelesen, wenn sie mit einer anderen auf dem Server ist und der Pfad fehlt."
    assert is_foreign_file("a.md", german)
    assert is_foreign_file("app/locales/pt-BR/menu.json", "")
    assert not is_foreign_file("app/locales/en-GB/menu.json", "")
    assert not is_foreign_file("a.md", "The file is not read when it has moved, and de facto it is lost.")
