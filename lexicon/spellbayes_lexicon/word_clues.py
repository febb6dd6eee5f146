"""Works out the clues that depend on a word and its corrections."""

import math
import re
from collections.abc import Mapping
from string import ascii_lowercase

from rapidfuzz.distance import OSA, LCSseq, Postfix, Prefix

from spellbayes_lexicon.english.clues import FixClues, NearestClues, SpreadClues, WordClues
from spellbayes_lexicon.english.word_index import LOG_UNSEEN
from spellbayes_lexicon.lexicon import Lexicon
from spellbayes_lexicon.term_story import Story

_LOG_COMPOUND_SHARE, _LOG_DERIVATION_SHARE = -1.0, -4.0
_FAR = 30.0
_NO_VOWELS = str.maketrans("", "", "aeiouy")
_DOUBLED = re.compile(r"(.)\1+")
_LARGEST_WORKSPACE = 16
"""In bits. Beyond this the size says no more, and the trees would only learn projects by it."""


def word_clues(word: str, story: Story, fix: str, log_typo: float, lexicon: Lexicon) -> WordClues:
    compound, derivation = story.compound + _LOG_COMPOUND_SHARE, story.derivation + _LOG_DERIVATION_SHARE
    log_term = math.log(math.exp(story.letters) + math.exp(compound) + math.exp(derivation))
    log_web = max(lexicon.log_web_frequency(word), lexicon.log_web_frequency(word.removesuffix("s")))
    return WordClues(
        len(word),
        log_typo,
        log_typo - log_term,
        story.letters / (len(word) + 1),
        math.exp(compound - log_term),
        math.exp(derivation - log_term),
        min(log_typo - derivation, _FAR),
        _is_inflection(word, story.stem, lexicon),
        min(map(len, story.parts), default=0),
        max(map(lexicon.log_frequency, story.parts), default=0.0),
        lexicon.log_affinity(*story.parts[:2]) if story.parts else 0.0,
        lexicon.is_misspelling(word),
        lexicon.packages_using(word),
        log_web,
        log_web - log_typo if log_web > LOG_UNSEEN else LOG_UNSEEN,
        not word.isascii() and fix.isascii(),
    )


def _is_inflection(word: str, stem: str, lexicon: Lexicon) -> bool:
    root = stem.removesuffix("e")
    forms = {f"{stem}s", f"{root}ed", f"{root}ing"}
    return bool(stem) and word in forms and any(map(lexicon.knows, forms))


def nearest_clues(word: str, nearest: str) -> NearestClues:
    return NearestClues(
        OSA.distance(word, nearest),
        len(nearest) - len(word),
        Prefix.similarity(word, nearest),
        Postfix.similarity(word, nearest),
        len(set(word).symmetric_difference(nearest)),
    )


def fix_clues(word: str, fix: str, log_channel: float, lexicon: Lexicon) -> FixClues:
    growth = len(fix) - len(word)
    start, end = Prefix.similarity(word, fix), Postfix.similarity(word, fix)
    return FixClues(
        edits := OSA.distance(word, fix),
        edits / len(word),
        log_channel,
        min(map(lexicon.log_frequency, fix.split())),
        growth * (start == len(word)),
        growth * (end == len(word)),
        -growth * (start == len(fix)),
        -growth * (end == len(fix)),
        _lacks_letters(word, fix),
        lacks_only_vowels(word, fix),
        not growth and sorted(word) == sorted(fix),
        abs(growth) <= 2 and _DOUBLED.sub(r"\1", word) == _DOUBLED.sub(r"\1", fix),
        start,
        end,
        " " in fix,
        "'" in fix and "'" not in word,
        lexicon.is_name(fix),
        " " not in fix and not lexicon.knows(fix),
    )


def lacks_only_vowels(word: str, fix: str) -> bool:
    return _lacks_letters(word, fix) and word.translate(_NO_VOWELS) == fix.translate(_NO_VOWELS)


def _lacks_letters(word: str, fix: str) -> bool:
    return len(fix) > len(word) == LCSseq.similarity(word, fix)


def spread_clues(word: str, files: Mapping[str, int], total: int, lexicon: Lexicon) -> SpreadClues:
    other_form = word[:-1] if word.endswith("s") else f"{word}s"
    head, tail = word[:-1], word[1:]
    siblings = files.keys() & {near for letter in ascii_lowercase for near in (head + letter, letter + tail)}
    return SpreadClues(
        math.log2(1 + files.get(word, 1)),
        0.0 if lexicon.knows(other_form) else math.log2(1 + files.get(other_form, 0)),
        sum(sibling != word and not lexicon.knows(sibling) for sibling in siblings),
        min(total.bit_length(), _LARGEST_WORKSPACE),
    )
