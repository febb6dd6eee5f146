import math
import pickle
import string

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spellbayes_lexicon.corrector import Corrector, Usage
from spellbayes_lexicon.english.channel import edits
from spellbayes_lexicon.lexicon import Lexicon
from spellbayes_lexicon.words import fold

ENGLISH = Lexicon.shipped()
CORRECTOR = Corrector(ENGLISH)
CLASSICS = {
    "speling": "spelling",
    "korrectud": "corrected",
    "bycycle": "bicycle",
    "inconvient": "inconvenient",
    "arrainged": "arranged",
    "peotry": "poetry",
    "peotryy": "poetry",
}


def fixes(word, *context, corrector=CORRECTOR, **options):
    return [suggestion.word for suggestion in corrector.suggest(word, *context, **options)]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *CLASSICS.items(),
        ("fisiks", "physics"),
        ("alot", "a lot"),
        ("inthe", "in the"),
        ("transfered", "transferred"),
        ("data-base", "database"),
        ("some thing", "something"),
        ("doesnt", "doesn't"),
        ("does’nt", "doesn’t"),
        ("custmer's", "customer's"),
        ("clichéé", "cliché"),
        ("cafè", "café"),
        ("Recieved", "Received"),
        ("LENGHT", "LENGTH"),
        ("gihtub", "GitHub"),
        ("eurpoe", "Europe"),
    ],
)
def test_first_fix(typed, meant):
    assert fixes(typed)[0] == meant


def test_a_corpus_is_corrected_by_the_same_model():
    text = " ".join([*CLASSICS.values(), "spewing corrupted recycle convenient pottery"])
    corrector = Corrector(Lexicon.from_corpus(text))
    assert {typed: fixes(typed, corrector=corrector)[0] for typed in CLASSICS} == CLASSICS
    assert fixes("recieve", corrector=corrector) in ([], ["recycle"])


@pytest.mark.parametrize("text", ["", "...", "a", "x" * 5000])
def test_a_corpus_without_words_suggests_nothing(text):
    assert Corrector(Lexicon.from_corpus(text)).suggest("speling") == []


@pytest.mark.parametrize(
    "word", ["", "xqzjkvw", "asdfghjkl", "zzzzzzz", "神经网络", "神经", "1234", "a" * 5000]
)
def test_gibberish_gets_no_fix(word):
    assert CORRECTOR.suggest(word) == []


def test_posteriors_are_ordered_and_sum_to_one():
    probabilities = [suggestion.probability for suggestion in CORRECTOR.suggest("thn", limit=100)]
    assert probabilities == sorted(probabilities, reverse=True)
    assert sum(probabilities) == pytest.approx(1)
    assert len(CORRECTOR.suggest("thn")) == 5


def test_neighbours_decide():
    assert fixes("thn", "it is larger")[0] == "than"
    assert fixes("thn", "first this, and", "we stop")[0] == "then"
    assert fixes("lne", "on the command")[0] == "line"
    assert fixes("lne", "only", "of them")[0] == "one"


def test_the_workspace_decides_but_one_file_does_not():
    candidates = CORRECTOR.candidates("shaer")
    assert CORRECTOR.weigh(candidates)[0][0] == "share"
    assert CORRECTOR.weigh(candidates, usage=Usage({"shader": 400}, 20_000))[0][0] == "shader"
    assert CORRECTOR.weigh(candidates, usage=Usage({"shader": 1}, 1)) == CORRECTOR.weigh(candidates)


def test_own_words_are_suggested_as_written():
    corrector = Corrector(ENGLISH, words=["ZorbLax", "frobnitz", "de zacto", ""])
    typed = ("zorblx", "xorblax", "Frobnizt", "zorblx's", "dezacto")
    expected = ["ZorbLax", "ZorbLax", "Frobnitz", "ZorbLax's", "de zacto"]
    assert [fixes(word, corrector=corrector)[0] for word in typed] == expected


@pytest.mark.parametrize("typed", ["mastre", "masterof", "mastre's", "masters"])
def test_banned_words_are_never_suggested(typed):
    suggested = fixes(typed, corrector=Corrector(ENGLISH, banned=["Master"]), limit=100)
    assert not {"master", "master of", "master's"} & set(suggested)


@pytest.mark.parametrize(("typed", "rude"), [("shiit", "shit"), ("fcuk", "fuck"), ("bitchh", "bitch")])
def test_obscenities_are_known_but_not_suggested(typed, rude):
    assert ENGLISH.knows(rude)
    assert rude not in fixes(typed, limit=100)


@pytest.mark.parametrize(
    ("american", "british"),
    [
        ("color", "colour"),
        ("centers", "centres"),
        ("gray", "grey"),
        ("traveled", "travelled"),
    ],
)
def test_the_other_dialects_spelling_comes_first(american, british):
    assert fixes(british, corrector=Corrector(Lexicon.shipped("en-US")))[0] == american
    assert fixes(american, corrector=Corrector(Lexicon.shipped("en-GB")))[0] == british


def test_technical_words_have_british_spellings():
    assert Lexicon.shipped("en-GB").knows("deserialised")
    assert fixes("deserialised", corrector=Corrector(Lexicon.shipped("en-US")))[0] == "deserialized"


@pytest.mark.parametrize("word", ["window", "configuration", "keyboard"])
def test_the_screen_finds_every_single_slip(word):
    cuts = [(word[:at], word[at:]) for at in range(len(word) + 1)]
    slips = {head + tail[1:2] + tail[:1] + tail[2:] for head, tail in cuts}
    for key in ["", *string.ascii_lowercase]:
        slips |= {head + key + rest for head, tail in cuts for rest in (tail, tail[1:])}
    for slip in slips - {word}:
        assert word in dict(CORRECTOR.candidates(slip, thorough=False)), slip


def test_the_channel_knows_the_keyboard_and_common_errors():
    def log_channel(typed, meant):
        return dict(CORRECTOR.candidates(typed))[meant]

    assert log_channel("qindow", "window") > log_channel("pindow", "window") + 2
    assert log_channel("giraffs", "giraffes") > log_channel("iraffes", "giraffes")


def test_candidates_can_be_sent_to_another_process():
    candidates = CORRECTOR.candidates("speling")
    assert candidates and pickle.loads(pickle.dumps(candidates)) == candidates


@pytest.mark.parametrize(
    ("meant", "typed", "expected"),
    [
        ("the", "teh", [("t", "he", "eh", "$")]),
        ("phone", "fone", [("^", "ph", "f", "o")]),
        ("separate", "seperatte", [("p", "a", "e", "r"), ("t", "", "t", "e")]),
    ],
)
def test_edits(meant, typed, expected):
    assert edits(meant, typed) == expected


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.text(st.characters(), max_size=8) | st.text("aeiostnrcl'^$ -", max_size=12),
    st.text(max_size=8),
    st.sampled_from(["en", "en-US", "en-GB"]),
)
def test_any_suggestion_is_a_known_word(word, context, dialect):
    lexicon = Lexicon.shipped(dialect)
    corrector = Corrector(lexicon)
    assert all(-math.inf < candidate.log_channel <= 0 for candidate in corrector.candidates(fold(word)))
    for fix, probability in corrector.suggest(word, context, context):
        assert fold(fix) != fold(word) and 0 <= probability <= 1
        assert all(map(lexicon.knows, fold(fix).split()))
