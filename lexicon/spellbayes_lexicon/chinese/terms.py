"""Discovers the Chinese terms of some texts.

`phrases` finds the candidates. Their score is ten times a probability, from a logistic regression on the
plain score, PMI times boundary entropy, and on the signs that tell a term from a frequent phrase.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import chain, combinations, compress

import numpy as np

from spellbayes_lexicon.chinese import grams
from spellbayes_lexicon.chinese.alphabet import alphabet
from spellbayes_lexicon.chinese.corpus import Corpus
from spellbayes_lexicon.chinese.evidence import Evidence, weigh
from spellbayes_lexicon.chinese.grammar import Role, has_glue
from spellbayes_lexicon.chinese.near_misses import near_misses
from spellbayes_lexicon.chinese.phrases import Phrases, find_phrases
from spellbayes_lexicon.chinese.vocabulary import vocabulary
from spellbayes_lexicon.discovery.ngrams import Flags, Floats
from spellbayes_lexicon.discovery.term import Status, Term
from spellbayes_lexicon.words import fold

STRENGTH_STEPS = 4
_WORTH_OFFERING = 2.0
_LEAST_USES = 3
_LEAST_FREEDOM = 0.27  # a neighbour that goes with more than two uses in three is part of the term
_BOOK = 250_000  # characters, in the texts that the weights were fitted on
_PAGE = 1000
_FOR_EACH_NAT_SHORTER = 0.4
_EVERYDAY_COST = 12.0  # −log P of a general word, below which it is nobody's term
_RARE_COST = 15.0
_LEAST_KEYNESS = 6.5  # log of how much more often the texts use a general word than others do

_WEIGHTS = {
    "bias": -1.08,
    "plain_score": 0.73,
    "right_entropy": 0.73,
    "loyalty": 0.19,
    "agreement": 0.44,
    "alone": 0.31,
    "burstiness": 0.17,
    "technical": 0.85,
    "technical_and_free": -0.61,
    "words": -0.73,
    "starts_nouns": 0.90,
    "ends_open": -1.10,
    "prefixed": 0.70,
    "has_marginal": -0.67,
    "ends_badly": -0.77,
}


def discover(texts: Sequence[str], known: Collection[str] = (), everything: bool = False) -> list[Term]:
    """The offered terms and the near misses, best first; with `everything`, weak and known ones too."""
    corpus = Corpus(texts)
    size = max(int(np.count_nonzero(corpus.symbols)), _PAGE)
    phrases = find_phrases(corpus)
    spellings = corpus.spell(phrases.first, phrases.length)
    scores = _scores(phrases, spellings, size)
    accepted = set(map(fold, known))
    is_known = _is_general(phrases, spellings, size) | np.array(
        [word.lower() in accepted for word in spellings], np.bool_
    )
    is_good = (scores >= _WORTH_OFFERING) & _stands_alone(phrases, spellings)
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
        corpus.locate(phrases.first[wanted]),
        (fixes.get(word, "") for word in words),
    )
    return sorted(terms, key=lambda term: (-term.score, term.term))


@cache
def technical_terms() -> dict[str, float]:
    """The terms of some technical manuals, with the strength of each there."""
    data = grams.load("terms")
    strengths = data["strengths"] / STRENGTH_STEPS
    return dict(zip(data["terms"].tobytes().decode().split(), strengths.tolist(), strict=True))


def _scores(phrases: Phrases, spellings: list[str], size: int) -> Floats:
    # A few uses mean more in a short text, and an everyday word is less of a term however it is used.
    shortness = _FOR_EACH_NAT_SHORTER * math.log(_BOOK / size)
    familiarity = np.maximum(_RARE_COST - phrases.word_cost, 0) / 2
    evidence = _evidence(phrases, spellings)
    scores: Floats = 10 / (1 + np.exp(familiarity - shortness - weigh(evidence, _WEIGHTS)))
    return scores


def _evidence(phrases: Phrases, spellings: list[str]) -> Evidence:
    technical = np.array([technical_terms().get(spelling, 0.0) for spelling in spellings])
    is_compound = phrases.words > 1
    ends_in_verb = (phrases.last_role == Role.VERB) & (phrases.last_size == 1)
    return {
        "bias": 1.0,
        "plain_score": np.log(np.maximum(phrases.pmi * phrases.freedom, 0) + 0.2),
        "right_entropy": phrases.right_entropy,
        "loyalty": phrases.loyalty,
        "agreement": phrases.agreement,
        "alone": np.log1p(phrases.alone),
        "burstiness": np.log(phrases.uses / phrases.files),
        "technical": technical,
        "technical_and_free": technical * phrases.freedom,  # either stands in for the other
        "words": np.maximum(phrases.words, 2),
        "starts_nouns": phrases.starts_nouns,
        "ends_open": phrases.ends_open,
        "prefixed": is_compound & np.isin(phrases.first_role, (Role.PREFIX, Role.SUFFIX)),
        "has_marginal": phrases.has_marginal,
        "ends_badly": ends_in_verb | (phrases.last_role == Role.MARGINAL),
    }


def _is_general(phrases: Phrases, spellings: list[str], size: int) -> Flags:
    """A general word can still be a term, like 神经网络, if it is an uncommon noun that the texts dwell on."""
    keyness = np.log(phrases.uses / size) + phrases.word_cost
    is_uncommon = phrases.word_cost >= np.where(phrases.length > 2, _EVERYDAY_COST, _RARE_COST)
    is_special = is_uncommon & (keyness >= _LEAST_KEYNESS) & (phrases.first_role == Role.NOUN)
    is_general: Flags = phrases.words == 1
    for index in np.flatnonzero(is_general & is_special):
        is_general[index] = has_glue(spellings[index])  # such as 目前为止
    return is_general


def _stands_alone(phrases: Phrases, spellings: list[str]) -> Flags:
    is_free = (phrases.freedom >= _LEAST_FREEDOM) & (phrases.alone > 0)
    ends_in_latin = np.array([spelling[-1].isascii() for spelling in spellings], np.bool_)
    is_clause = (ends_in_latin & (phrases.first_role == Role.VERB)) | (
        phrases.last_role == Role.MARGINAL
    )  # 安装CUDA
    stands_alone: Flags = is_free & ~is_clause & (phrases.uses >= _LEAST_USES)
    return stands_alone


def _fixes(
    phrases: Phrases, spellings: list[str], is_good: Flags, is_known: Flags, known: Collection[str]
) -> dict[str, str]:
    """The near misses among the candidates, with the word that each misses."""
    technical = technical_terms()
    is_suspect = ~is_known & (phrases.words > 1) & (phrases.agreement > 0.5) & (phrases.alone > 0)
    suspects = [word for word in compress(spellings, is_suspect) if word not in technical]
    everyday = alphabet().spell(vocabulary().keys.sorted[vocabulary().cost < _EVERYDAY_COST])
    rivals = chain(compress(spellings, is_good | is_known), technical, everyday)
    return near_misses(suspects, rivals, dict(zip(spellings, phrases.uses.tolist(), strict=True)), known)


def _parts(word: str) -> Iterator[str]:
    return (word[start:end] for start, end in combinations(range(len(word) + 1), 2))
