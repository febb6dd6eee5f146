"""Tells a verb with its object (运行程序, 安装CUDA) or with its subject (函数接受) from a compound noun.

A verb can also modify a noun, as in 命名空间 and 熔解曲线, so its tag is not enough. The texts decide, by what
they put before the phrase. Where they give no sign, the shipped model says how the verb is mostly used.
"""

import numpy as np

from spellbayes_lexicon.chinese.character_model import log_probabilities_after
from spellbayes_lexicon.chinese.general_words import general_words
from spellbayes_lexicon.chinese.grammar import TermPart, term_parts
from spellbayes_lexicon.chinese.grams import BITS, ORDER
from spellbayes_lexicon.chinese.phrases import Phrases
from spellbayes_lexicon.discovery.ngrams import Flags, Floats, Integers

_MOSTLY_A_VERB = 0.6  # log odds, in the texts
_USUAL_HEAD = 12  # general nouns that end in it
_RATHER_A_VERB = 0.5  # log odds in general, for a rare word: theirs scatter around 0
_RARE_VERB_COST = 12.0
_PLAINLY_A_VERB = 2.5  # log odds in general, whatever its tag


def clauses(phrases: Phrases, spellings: list[str]) -> Flags:
    is_compound = phrases.words > 1
    first = _first_words(phrases)
    odds = _verb_odds(first)
    starts_with_verb = np.isin(term_parts()[first], (TermPart.VERB, TermPart.MARGINAL)) | (
        odds > _PLAINLY_A_VERB
    )
    starts_with_verb |= is_compound & (phrases.starts_with_verb > 2 * _MOSTLY_A_VERB)
    least_odds = _RATHER_A_VERB * (general_words().cost[first] > _RARE_VERB_COST)
    acts = (phrases.as_verb > phrases.determined) | ((phrases.as_noun == 0) & (odds > least_odds))
    has_object = starts_with_verb & acts & (phrases.last_size > 1) & (first > 0)
    ends_in_latin = np.array([spelling[-1].isascii() for spelling in spellings], np.bool_)
    has_object |= ends_in_latin & (phrases.first_part == TermPart.VERB)

    has_subject = (phrases.last_part == TermPart.VERB) & (phrases.ends_with_verb > _MOSTLY_A_VERB)
    has_subject &= (phrases.alone < phrases.uses / 2) & (phrases.as_noun < phrases.uses / 2)
    has_subject &= general_words().compounds[phrases.last_word] < _USUAL_HEAD  # 自然语言处理
    has_subject |= (phrases.first_part == TermPart.SUFFIX) & (phrases.last_part == TermPart.VERB)  # 值相加
    is_unfinished = has_subject | (phrases.last_part == TermPart.MARGINAL)
    found: Flags = (has_object | (is_compound & is_unfinished)) & (phrases.glossed == 0)
    return found


def _first_words(phrases: Phrases) -> Integers:
    """The dictionary lists some clauses (读取数据) as words, so the first half of a long word counts too."""
    keys = general_words().keys
    half = keys.rows(keys.sorted[phrases.first_word] >> 2 * BITS) * (phrases.length == ORDER)
    return np.where(phrases.words > 1, phrases.first_word, half)


def _verb_odds(rows: Integers) -> Floats:
    """How much likelier each word is after an auxiliary verb than after 的, in nats."""
    distinct, index = np.unique(rows, return_inverse=True)
    keys = general_words().keys.sorted[distinct]
    can, must, of = (log_probabilities_after(context, keys) for context in ("可以", "需要", "的"))
    odds: Floats = np.logaddexp(can, must) - np.log(2) - of
    return odds[index]
