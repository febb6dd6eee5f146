"""The library for other languages, on Debian's dictionaries."""

import random

import pytest
from rapidfuzz.distance import OSA

from spellbayes.detectors.hunspell.reasons import REASONS
from spellbayes_lexicon.corrector import Corrector
from spellbayes_lexicon.hunspell.files import find_dictionary
from spellbayes_lexicon.hunspell.frequent_words import FrequentWords
from spellbayes_lexicon.hunspell.letters import bare
from spellbayes_lexicon.hunspell.slips import HunspellSlips
from spellbayes_lexicon.hunspell.speller import HunspellSpeller, speller_of
from spellbayes_lexicon.hunspell.verdict import MODEL, HunspellJudge, Occurrence
from spellbayes_lexicon.hunspell.workspace_words import WorkspaceWords, ending_pairs
from spellbayes_lexicon.weights import shipped_weights


def judge(tag, **more):
    return HunspellJudge(speller_of(find_dictionary(tag)), **more)


def test_the_corrector_takes_a_hunspell_speller(dictionaries):
    speller = speller_of(find_dictionary("de"))
    assert [speller.knows(word) for word in ("haus", "größe", "beispeil", "ħaus")] == [
        True,
        True,
        False,
        False,
    ]
    assert Corrector(speller).suggest("beispeil")[0].word == "Beispiel"
    assert Corrector(speller, banned=["Beispiel"]).suggest("Beispeil")[0].word != "Beispiel"
    assert Corrector(speller, words=["Zorblaxer"]).suggest("Zorblxer")[0].word == "Zorblaxer"


@pytest.mark.parametrize(
    ("tag", "typo", "fix"),
    [
        ("de", "möglichkeit", "Möglichkeit"),
        ("de", "VErzeichnis", "Verzeichnis"),
        ("de", "ACHTUGN", "ACHTUNG"),
        ("de", "Strasse", "Straße"),
        ("de", "zurueck", "zurück"),
        ("de", "Speicherverwaltungseinhiet", "Speicherverwaltungseinheit"),
        ("de", "Reqeust", "Request"),
        ("fr", "deja", "déjà"),
        ("fr", "coeur", "cœur"),
        ("fr", "cest", "c'est"),
        ("ru", "пpoгpaммa", "программа"),
        ("ru", "Pythоn", "Python"),
        ("ru", "бвстро", "быстро"),
        ("el", "ανθρωπος", "άνθρωπος"),
        ("pl", "zrodlo", "źródło"),
        ("gl", "configruación", "configuración"),
    ],
)
def test_the_first_fix(dictionaries, tag, typo, fix):
    fixes = judge(tag).suggest(Occurrence(typo))
    assert fixes[0].word == fix
    assert sum(each.probability for each in fixes) <= 1 + 1e-9


def test_the_endings_of_the_workspace_choose_among_forms(dictionaries):
    lines = [f"{article} {noun}".split() for article, noun in [("las", "casas"), ("una", "semana")] * 30]
    spanish = judge("es", workspace=WorkspaceWords.of({}, ending_pairs(lines)))
    firsts = [spanish.suggest(Occurrence("ventanaz", left))[0].word for left in ("las", "una")]
    assert firsts == ["ventanas", "ventana"]


def test_a_word_that_recurs_in_several_forms_is_less_of_a_typo(dictionaries):
    files = {"пропсы": 12, "пропсов": 9, "пропсами": 4}
    alone, among = (judge("ru", workspace=WorkspaceWords.of(own, {})) for own in ({}, files))
    assert among.probability(Occurrence("пропсы")) < alone.probability(Occurrence("пропсы")) / 5


def test_a_dictionary_in_an_encoding_that_python_names_otherwise(write):
    folder = write({"bg.aff": "SET microsoft-cp1251\n", "bg.dic": "2\nкнига\nмолив\n".encode("cp1251")})
    speller = HunspellSpeller(find_dictionary("bg", [str(folder)]))
    assert [speller.knows(word) for word in ("книга", "кнгиа")] == [True, False]


@pytest.mark.parametrize("words", ["haus\nbaum\n", "4x4\nb2b\n"])
def test_a_tiny_dictionary_of_a_language_without_frequencies(write, words):
    folder = write({"qaa.aff": "SET UTF-8\n", "qaa.dic": f"2\n{words}"})
    tiny = HunspellJudge(HunspellSpeller(find_dictionary("qaa", [str(folder)])))
    assert 0 < tiny.probability(Occurrence("huas")) < 1
    assert ("haus" in [fix.word for fix in tiny.suggest(Occurrence("huas"))]) == ("haus" in words)


def test_every_weight_has_a_reason_and_every_reason_a_weight():
    assert set(shipped_weights(MODEL)) == set(REASONS)


def test_the_search_for_near_words_misses_none():
    rng = random.Random(0)
    words = sorted({"".join(rng.choices("abcdeéß", k=rng.randint(1, 8))).casefold() for _ in range(800)})
    frequent = FrequentWords.of([(words, -10.0)])
    for word in ("".join(rng.choices("abcdeèz", k=rng.randint(1, 9))) for _ in range(100)):
        for edits in (0, 1, 2):
            near = {other for other in words if OSA.distance(bare(word), bare(other)) <= edits}
            assert set(frequent.near(word, edits, len(words))) == near


def test_any_two_words_have_a_rate_and_plain_slips_the_higher():
    rng, slips = random.Random(0), HunspellSlips([("f", "ph")])
    for _ in range(3000):
        first, second = ("".join(rng.choices("aeéèßsfph 'иё", k=rng.randint(1, 7))) for _ in range(2))
        assert -150 < slips.log_probability(first, second) <= 0
    rates = [
        slips.log_probability("téléphone", typed)
        for typed in ("telephone", "téléfone", "téléphome", "téléphoqe")
    ]
    assert rates == sorted(rates, reverse=True)
