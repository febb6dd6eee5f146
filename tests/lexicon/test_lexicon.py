import math
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spellbayes_lexicon import packing, tables
from spellbayes_lexicon.english.word_index import LOG_UNSEEN
from spellbayes_lexicon.lexicon import Lexicon
from spellbayes_lexicon.words import fold, match_case

ENGLISH = Lexicon.shipped()


@pytest.mark.parametrize(
    "word",
    "the doesn't it's user's café cafe naïve naive color colour paris github async stdout kubernetes "
    "middleware nakamura serializable".split(),
)
def test_known_words(word):
    assert ENGLISH.knows(word)


@pytest.mark.parametrize(
    "word",
    ["", "'s", "doesn't's", *"teh adn yuo wil hve doesnt alot recieve recieve's eturns efault".split()],
)
def test_unknown_words(word):
    assert not ENGLISH.knows(word)


@pytest.mark.parametrize(("american", "british"), [("color", "colour"), ("center", "centre")])
def test_a_dialect_narrows_the_spellings(american, british):
    us, gb = Lexicon.shipped("en-US"), Lexicon.shipped("en-GB")
    assert us.knows(american) and not us.knows(british)
    assert gb.knows(british) and not gb.knows(american)


def test_an_unknown_dialect_is_refused():
    with pytest.raises(ValueError, match="en-US"):
        Lexicon.shipped("fr")


def test_frequencies_are_a_distribution():
    words = ENGLISH.words.between(1, len(ENGLISH.marks))
    assert sum(math.exp(ENGLISH.log_frequency(word)) for word in words) == pytest.approx(1, abs=0.1)
    ranked = [ENGLISH.log_frequency(word) for word in ("the", "user", "user's", "qzxv")]
    assert ranked == sorted(ranked, reverse=True)
    assert ranked[-1] == LOG_UNSEEN


def test_every_word_is_found_despite_equal_checksums():
    words = ENGLISH.words.between(1, len(ENGLISH.marks))
    assert [ENGLISH.number(word) for word in words] == list(range(1, len(words) + 1))
    assert not Lexicon.from_corpus("plumless").knows("buckeroo")  # these two have the same CRC-32


def test_affinity_speaks_only_of_known_words():
    assert ENGLISH.log_affinity("command", "line") > 2
    assert ENGLISH.log_affinity("the", "of") < -2
    assert ENGLISH.log_affinity("qzxv", "the") == pytest.approx(0, abs=0.01)


def test_names_and_misspellings():
    assert ENGLISH.is_name("paris") and not ENGLISH.is_name("table")
    assert ENGLISH.is_misspelling("recieve") and not ENGLISH.is_misspelling("receive")


def test_packages_vouch_for_terms_but_not_for_typos():
    assert ENGLISH.packages_using("thead") > 1
    assert [ENGLISH.packages_using(word) for word in ("teh", "recieve", "the", "qzxvk")] == [0, 0, 0, 0]


def test_a_corpus_gives_the_whole_vocabulary():
    lexicon = Lexicon.from_corpus("The cat’s cat sat. The Zyx sat")
    assert lexicon.knows("zyx") and lexicon.knows("cat's") and not lexicon.knows("dog")
    assert lexicon.log_frequency("the") == pytest.approx(math.log(2 / 7), abs=0.05)
    assert lexicon.log_affinity("the", "zyx") > 0 > lexicon.log_affinity("sat", "the")


def test_looking_words_up_loads_no_heavy_library():
    code = (
        "import sys; from spellbayes_lexicon import corrector, lexicon;"
        "corrector.Corrector(lexicon.Lexicon.shipped()).lexicon.knows('a');"
        "print({'numpy', 'rapidfuzz'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.dictionaries(st.text(), st.integers(1, 2**32 - 1)))
def test_a_packed_table_reads_back(tmp_path_factory, values):
    path = tmp_path_factory.mktemp("tables") / "test.index"
    arrays = {**packing.strings("keys", list(values)), **packing.hash_table("table", values.items())}
    packing.replace_file(path, packing.serialise(arrays))
    mapped = tables.map_arrays(str(path))
    keys, table = tables.Strings(mapped, "keys"), tables.HashTable(mapped, "table")
    assert {keys.at(number): table.get(keys.at(number)) for number in range(len(values))} == values


def test_fold():
    assert fold("CAFE\u0301’s") == "café's"


@pytest.mark.parametrize(
    ("original", "correction", "expected"),
    [
        ("teh", "the", "the"),
        ("Teh", "the", "The"),
        ("TEH", "the", "THE"),
        ("Alot", "a lot", "A lot"),
        ("Ive", "I've", "I've"),
        ("pariss", "Paris", "Paris"),
        ("Iphoen", "iPhone", "iPhone"),
        ("GIHTUB", "GitHub", "GITHUB"),
        ("JSNO's", "json's", "JSON's"),
        ("JSNO’s", "json’s", "JSON’s"),
        ("Teh", "", ""),
    ],
)
def test_match_case(original, correction, expected):
    assert match_case(original, correction) == expected
