"""Fits the weights of Chinese terms: `python -m lexicon.build.chinese.term_weights`.

The examples are the new phrases of some manuals, and the terms among them are those of THUOCL's list of IT terms.
A manual is never judged by a list of terms that it helped to make.
"""

import json
from collections.abc import Collection

import numpy as np

from spellbayes_lexicon.chinese.phrase_text import PhraseText
from spellbayes_lexicon.chinese.phrases import find_phrases
from spellbayes_lexicon.chinese.term_signs import LOOSE, TERM_MODEL, ManualTerms, term_signs

from .fitting import Lesson, fit_signs, save_weights
from .sources import HELD_OUT, MANUALS, THUOCL, text_of
from .tables import terms_of

# The next two are not fitted. They were chosen on the tests' pages and on nine books: Dive into Deep Learning, The
# Rust Programming Language and the seven that `typo_weights` names.
_CHOSEN = {"glossed": 1.7, "shortness": 0.5, "familiarity": -0.5}  # the examples say nothing of these
_LIFTS = {"bias": -0.15, "words": 0.5, LOOSE: -1.0}
"""Added after the fit. The list lacks many good terms, the long ones most of all, and holds phrases that a text
uses too seldom for them to be its terms."""

_FOLDS = 2
_BOOK_SIZES = range(70_000, 400_000)  # in characters: a manual that is as long as a book
_LONGEST = 300_000  # characters of one manual that are read


def build() -> None:
    (path,) = THUOCL.unpacked().rglob("THUOCL.json")
    listed = frozenset(json.loads(path.read_bytes())["IT"])
    texts = [text_of(manual) for manual in MANUALS]
    books = [text for text in texts if len(text) in _BOOK_SIZES]
    lessons = []
    for left_out in (*(books[fold::_FOLDS] for fold in range(_FOLDS)), [*map(text_of, HELD_OUT)]):
        known = ManualTerms.of(terms_of([text for text in texts if text not in left_out]))
        lessons += [_lesson(text[:_LONGEST], known, listed) for text in left_out]
    save_weights(TERM_MODEL, fit_signs(lessons, _CHOSEN), _LIFTS)


def _lesson(manual: str, known: ManualTerms, listed: Collection[str]) -> Lesson:
    text = PhraseText.of([manual])
    phrases = find_phrases(text)
    spellings = text.spell(phrases.first, phrases.length)
    signs = term_signs(phrases, text.size, known, known.rows(spellings))
    is_example = (phrases.words > 1) & np.array(["x" not in spelling for spelling in spellings])
    return Lesson(signs, np.array([spelling in listed for spelling in spellings]), 1.0 * is_example)


if __name__ == "__main__":
    build()
