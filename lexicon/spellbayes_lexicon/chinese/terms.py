"""Discovers the Chinese terms of some texts.

`phrases` finds the candidates. Their score is ten times a probability, from a logistic regression on the
plain score, PMI times boundary entropy, and on the signs that tell a term from a frequent phrase.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import chain, combinations, compress

import numpy as np

from spellbayes_lexicon.chinese.alphabet import alphabet
from spellbayes_lexicon.chinese.clauses import clauses
from spellbayes_lexicon.chinese.corpus import Corpus
from spellbayes_lexicon.chinese.evidence import Evidence, weigh
from spellbayes_lexicon.chinese.grammar import Role, has_glue
from spellbayes_lexicon.chinese.index import load
from spellbayes_lexicon.chinese.near_misses import near_misses
from spellbayes_lexicon.chinese.phrases import Phrases, find_phrases
from spellbayes_lexicon.chinese.vocabulary import vocabulary
from spellbayes_lexicon.discovery.ngrams import Flags, Floats, Integers
from spellbayes_lexicon.discovery.term import Status, Term
from spellbayes_lexicon.words import fold

_WORTH_OFFERING = 1.8
_LEAST_USES = 3
# A neighbour that goes with most uses is part of the term, unless it is grammar. Two of three may be chance.
_LEAST_FREEDOM, _LEAST_FREEDOM_OF_THREE = 0.3, 0.27
_BOOK = 250_000  # characters, in the texts that the weights were fitted on
_PAGE = 1000
_FOR_EACH_NAT_SHORTER = 0.5
_EVERYDAY_COST = 12.0  # −log P of a general word, below which it is nobody's term
_RARE_COST = 15.0
_LEAST_KEYNESS = 6.5  # log of how much more often the texts use a general word than others do

_WEIGHTS = {
    "bias": -2.0,
    "plain_score": 0.39,
    "right_entropy": 0.60,
    "agreement": 0.76,
    "technical": 1.11,
    "glossed": 1.50,
    "as_noun": 0.49,
    "words": -0.94,
    "usual_head": 0.18,
    "starts_with_verb": -0.18,
    "ends_open": -0.72,
    "prefixed": 0.46,
    "has_marginal": -1.59,
}


def discover(texts: Sequence[str], known: Collection[str] = (), everything: bool = False) -> list[Term]:
    """The offered terms and the near misses, best first; with `everything`, weak and known ones too."""
    corpus = Corpus(texts)
    size = max(int(np.count_nonzero(corpus.symbols)), _PAGE)
    phrases = find_phrases(corpus)
    spellings = corpus.spell(phrases.first, phrases.length)
    manuals = np.array([technical_terms().get(spelling, 0) for spelling in spellings], np.int64)
    scores = _scores(phrases, manuals, size)
    accepted = set(map(fold, known))
    is_known = _is_general(phrases, spellings, size) | np.array(
        [word.lower() in accepted for word in spellings], np.bool_
    )
    is_good = (scores >= _WORTH_OFFERING) & _stands_alone(phrases, manuals)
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
        corpus.locate(phrases.first[wanted]),
        (fixes.get(word, "") for word in words),
    )
    return sorted(terms, key=lambda term: (-term.score, term.term))


@cache
def technical_terms() -> dict[str, int]:
    """The terms of some technical manuals, with the number of manuals that use each."""
    data = load("terms")
    return dict(zip(data["terms"].tobytes().decode().split(), data["manuals"].tolist(), strict=True))


def _scores(phrases: Phrases, manuals: Integers, size: int) -> Floats:
    # A few uses mean more in a short text, and an everyday word is less of a term however it is used.
    shortness = _FOR_EACH_NAT_SHORTER * math.log(_BOOK / size)
    familiarity = np.maximum(_RARE_COST - phrases.word_cost, 0) / 2
    evidence = _evidence(phrases, manuals)
    scores: Floats = 10 / (1 + np.exp(familiarity - shortness - weigh(evidence, _WEIGHTS)))
    return scores


def _evidence(phrases: Phrases, manuals: Integers) -> Evidence:
    compounds = vocabulary().compounds[phrases.last_word] * (phrases.last_size > 1)
    return {
        "bias": 1.0,
        "plain_score": np.log(np.maximum(phrases.pmi * phrases.freedom, 0) + 0.2),
        "right_entropy": phrases.right_entropy,
        "agreement": phrases.agreement,
        "technical": np.log1p(manuals),
        "glossed": phrases.glossed > 0,
        "as_noun": phrases.as_noun > 0,
        "words": np.maximum(phrases.words, 2),
        "usual_head": np.log1p(compounds, dtype=np.float64),
        "starts_with_verb": phrases.starts_with_verb,
        "ends_open": phrases.ends_open * (phrases.words > 1),
        "prefixed": (phrases.words > 1) & (phrases.first_role == Role.PREFIX),
        "has_marginal": phrases.has_marginal,
    }


def _is_general(phrases: Phrases, spellings: list[str], size: int) -> Flags:
    """A general word can still be a term, like 神经网络, if it is an uncommon noun that the texts dwell on."""
    keyness = np.log(phrases.uses / size) + phrases.word_cost
    is_uncommon = phrases.word_cost >= np.where(phrases.length > 2, _EVERYDAY_COST, _RARE_COST)
    is_special = is_uncommon & (keyness >= _LEAST_KEYNESS) & (phrases.first_role == Role.NOUN)
    is_general: Flags = phrases.words == 1
    for index in np.flatnonzero(is_general & is_special):
        word = spellings[index]
        starts_with_word = len(word) > 2 and vocabulary().row(alphabet().symbols(word[:2]))
        is_general[index] = has_glue(word[2:] if starts_with_word else word)  # 目前为止, but not 基本块
    return is_general


def _stands_alone(phrases: Phrases, manuals: Integers) -> Flags:
    is_free = phrases.freedom >= np.where(phrases.uses == 3, _LEAST_FREEDOM_OF_THREE, _LEAST_FREEDOM)
    is_free |= 3 * phrases.alone >= 2 * phrases.uses
    is_free &= phrases.alone + phrases.as_noun > 0
    is_free |= (manuals > 1) & (phrases.freedom > 0)  # it stands alone there
    stands_alone: Flags = is_free & (phrases.uses >= _LEAST_USES)
    return stands_alone


def _fixes(
    phrases: Phrases, spellings: list[str], is_good: Flags, is_known: Flags, known: Collection[str]
) -> dict[str, str]:
    """The near misses among the candidates, with the word that each misses."""
    technical = technical_terms()
    is_suspect = ~is_known & (phrases.words > 1) & (phrases.agreement > 0.5) & (phrases.glossed == 0)
    is_suspect &= phrases.alone > 0
    suspects = [word for word in compress(spellings, is_suspect) if word not in technical]
    everyday = alphabet().spell(vocabulary().keys.sorted[vocabulary().cost < _EVERYDAY_COST])
    rivals = chain(compress(spellings, is_good | is_known | (phrases.words == 1)), technical, everyday)
    uses = dict(zip(spellings, phrases.uses.tolist(), strict=True))
    return near_misses(suspects, rivals, uses, known, terms=set(compress(spellings, is_good)))


def _parts(word: str) -> Iterator[str]:
    return (word[start:end] for start, end in combinations(range(len(word) + 1), 2))
