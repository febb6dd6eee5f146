import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spellbayes_lexicon.english.term_models import SYMBOLS
from spellbayes_lexicon.lexicon import Lexicon
from spellbayes_lexicon.tables import STEPS_PER_NAT
from spellbayes_lexicon.term_story import TermStory

STORY = TermStory(Lexicon.shipped())


def test_the_letter_model_is_a_distribution_after_every_history():
    costs = np.array(Lexicon.shipped().arrays["letter_costs"], float).reshape(-1, SYMBOLS)
    assert np.exp(-costs / STEPS_PER_NAT).sum(axis=1) == pytest.approx(1, abs=0.06)


def test_plausible_letters_are_likelier():
    assert STORY.explain("blorter").letters > STORY.explain("btlrroe").letters + 3


@pytest.mark.parametrize(
    "parts", [("n", "fields"), ("current", "pos"), ("rel", "cache"), ("max", "queue", "depth")]
)
def test_compounds(parts):
    story = STORY.explain("".join(parts))
    assert story.parts == parts
    assert story.compound > story.letters


@pytest.mark.parametrize(
    ("word", "stem"),
    [
        ("gzippable", "gzip"),
        ("unparseable", "parseable"),
        ("tooltipped", "tooltip"),
        ("webhooked", "webhook"),
        ("proxiable", "proxy"),
        ("regexing", "regex"),
        ("precanonicalized", "canonicalize"),
        ("untarrable", "tar"),
    ],
)
def test_regular_derivations(word, stem):
    story = STORY.explain(word)
    assert story.stem == stem
    assert story.derivation > -math.inf


@pytest.mark.parametrize(
    "word",
    "commited formated basicaly reasonible splitted freezed shiping queueeing entrys boxs compileing "
    "symbolicly convertable unforgetable filess loadeded dependancy".split(),
)
def test_broken_rules_are_no_derivation(word):
    assert STORY.explain(word).derivation == -math.inf


def test_the_rules_hold_without_the_list_of_misspellings():
    story = TermStory(Lexicon.from_corpus("blit zorbic snarpy frobe glimit glimitted"))
    good = "blitted zorbically snarpies frobing frobeable"
    bad = "blited zorbicly snarpys frobeing glimited"
    assert all(story.explain(word).stem for word in good.split())
    assert not any(story.explain(word).stem for word in bad.split())


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.text(st.characters()) | st.lists(st.sampled_from("a b e i y s ed ly un ing able".split())).map("".join)
)
def test_any_string_has_a_story(word):
    story = STORY.explain(word)
    assert -math.inf < story.letters <= 0
    assert "".join(story.parts) in ("", word.removesuffix("'s"))
    assert (story.compound > -math.inf) == bool(story.parts)
    assert (story.derivation > -math.inf) == bool(story.stem)
