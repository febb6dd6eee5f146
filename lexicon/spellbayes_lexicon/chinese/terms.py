"""Discovers the Chinese terms of some texts.

`phrases` finds the candidates. Their score is ten times a probability, from a logistic regression on
the signs of `term_signs`.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain, combinations, compress

import numpy as np

from spellbayes_lexicon.chinese.alphabet import alphabet
from spellbayes_lexicon.chinese.clauses import clauses
from spellbayes_lexicon.chinese.general_words import general_words
from spellbayes_lexicon.chinese.grammar import TermPart, has_glue
from spellbayes_lexicon.chinese.near_misses import near_misses
from spellbayes_lexicon.chinese.phrase_text import PhraseText
from spellbayes_lexicon.chinese.phrases import Phrases, find_phrases
from spellbayes_lexicon.chinese.regression import sum_signs
from spellbayes_lexicon.chinese.term_signs import LOOSE, TERM_MODEL, manual_terms, term_signs
from spellbayes_lexicon.discovery.ngrams import Flags
from spellbayes_lexicon.discovery.term import Status, Term
from spellbayes_lexicon.weights import shipped_weights
from spellbayes_lexicon.words import fold

_WORTH_OFFERING = 1.4
_PAGE = 1000  # characters; a shorter text counts as one
_EVERYDAY_COST = 12.0  # −log P of a general word, below which it is nobody's term
_RARE_WORD_COST = 15.0  # the same for a word of two characters
_LEAST_KEYNESS = 6.5  # log of how much more often the texts use a general word than others do


def discover(texts: Sequence[str], known: Collection[str] = (), everything: bool = False) -> list[Term]:
    """The offered terms and the near misses, best first; with `everything`, weak and known ones too."""
    text = PhraseText.of(texts)
    size = max(text.size, _PAGE)
    phrases = find_phrases(text)
    spellings = text.spell(phrases.first, phrases.length)
    rows = manual_terms().rows(spellings)
    signs = term_signs(phrases, size, manual_terms(), rows)
    scores = 10 / (1 + np.exp(-sum_signs(signs, shipped_weights(TERM_MODEL))))
    accepted = set(map(fold, known))
    is_known = _is_general(phrases, spellings, size) | np.array(
        [word.lower() in accepted for word in spellings], np.bool_
    )
    is_good = (scores >= _WORTH_OFFERING) & np.logical_not(signs[LOOSE])
    is_good[is_good] = ~clauses(phrases.where(is_good), list(compress(spellings, is_good)))
    fixes = _fixes(phrases, spellings, is_good, is_known, frozenset(known))

    statuses = np.where(is_known, Status.KNOWN, Status.WEAK).astype(object)
    for index in np.flatnonzero(is_good & ~is_known):
        if not any(part in fixes for part in _parts(spellings[index])):
            statuses[index] = Status.OFFERED
    statuses[np.array([word in fixes for word in spellings], np.bool_)] = Status.NEAR_MISS

    wanted = np.flatnonzero(everything | (statuses == Status.OFFERED) | (statuses == Status.NEAR_MISS))
    words = [spellings[index] for index in wanted.tolist()]
    columns = phrases.length, scores, phrases.uses, phrases.files, phrases.pmi
    terms = map(
        Term,
        words,
        *(column[wanted].tolist() for column in (*columns, phrases.left_entropy, phrases.right_entropy)),
        map(Status, statuses[wanted]),
        text.locate(phrases.first[wanted]),
        (fixes.get(word, "") for word in words),
    )
    return sorted(terms, key=lambda term: (-term.score, term.term))


def _is_general(phrases: Phrases, spellings: list[str], size: int) -> Flags:
    """A general word can still be a term, like 神经网络, if it is an uncommon noun that the texts dwell on."""
    keyness = np.log(phrases.uses / size) + phrases.word_cost
    is_uncommon = phrases.word_cost >= np.where(phrases.length > 2, _EVERYDAY_COST, _RARE_WORD_COST)
    is_special = is_uncommon & (keyness >= _LEAST_KEYNESS) & (phrases.first_part == TermPart.NOUN)
    is_general: Flags = phrases.words == 1
    for index in np.flatnonzero(is_general & is_special):
        word = spellings[index]
        starts_with_word = len(word) > 2 and general_words().row(alphabet().symbols(word[:2]))
        is_general[index] = has_glue(word[2:] if starts_with_word else word)  # 目前为止, but not 基本块
    return is_general


def _fixes(
    phrases: Phrases, spellings: list[str], is_good: Flags, is_known: Flags, known: Collection[str]
) -> dict[str, str]:
    """The near misses among the candidates, with the word that each misses."""
    technical = manual_terms().row_of
    is_suspect = ~is_known & (phrases.words > 1) & (phrases.agreement > 0.5) & (phrases.glossed == 0)
    is_suspect &= phrases.alone > 0
    suspects = [word for word in compress(spellings, is_suspect) if word not in technical]
    everyday = alphabet().spell(general_words().keys.sorted[general_words().cost < _EVERYDAY_COST])
    rivals = chain(compress(spellings, is_good | is_known | (phrases.words == 1)), technical, everyday)
    uses = dict(zip(spellings, phrases.uses.tolist(), strict=True))
    return near_misses(suspects, rivals, uses, known, terms=set(compress(spellings, is_good)))


def _parts(word: str) -> Iterator[str]:
    return (word[start:end] for start, end in combinations(range(len(word) + 1), 2))
