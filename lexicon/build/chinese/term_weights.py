"""Fits the weights of Chinese terms: `python -m lexicon.build.chinese.term_weights`.

The examples are the new phrases of some manuals, and the terms among them are those of THUOCL's list of IT terms.
A manual is never judged by a list of terms that it helped to make.
"""

import json
from collections.abc import Collection

import numpy as np

from spellbayes_lexicon.chinese.phrase_text import PhraseText
from spellbayes_lexicon.chinese.phrases import find_phrases
from spellbayes_lexicon.chinese.term_signs import TERM_MODEL, ManualTerms, term_signs

from .fitting import Lesson, fit_signs, save_weights
from .sources import HELD_OUT, MANUALS, THUOCL, text_of
from .tables import terms_of

# The examples say nothing of these, since they hold no Latin text and are all long. The first was chosen on the
# books that docs/models.md names, and the second on the tests' pages.
_CHOSEN = {"glossed": 1.7, "shortness": 0.7}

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
    save_weights(TERM_MODEL, fit_signs(lessons, _CHOSEN))


def _lesson(manual: str, known: ManualTerms, listed: Collection[str]) -> Lesson:
    text = PhraseText.of([manual])
    phrases = find_phrases(text)
    spellings = text.spell(phrases.first, phrases.length)
    signs = term_signs(phrases, text.size, known, known.rows(spellings))
    is_example = (phrases.words > 1) & np.array(["x" not in spelling for spelling in spellings])
    return Lesson(signs, np.array([spelling in listed for spelling in spellings]), 1.0 * is_example)


if __name__ == "__main__":
    build()
