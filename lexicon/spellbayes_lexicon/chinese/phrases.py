"""The repeated n-grams that have the shape of a term, and what the text says about each.

The engine finds what repeats. Dividing the same text into general words then rules out fragments, whose
edges fall inside words, and phrases, which hold a word of grammar such as 的 or 和.
"""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spellbayes_lexicon.chinese.general_words import general_words
from spellbayes_lexicon.chinese.grammar import Cue, TermPart, cues, term_parts
from spellbayes_lexicon.chinese.phrase_text import PhraseText
from spellbayes_lexicon.discovery.ngrams import EDGE, Flags, Floats, Integers, Level, count_in_parts

_LONGEST = 8
_LEAST_AGREEMENT = 0.2
# English in brackets, as in 卷积层（convolutional layer）. It is found by its bracket, which is quicker.
_GLOSS = re.compile(r"[（(][*_“]{0,3}[A-Za-z][A-Za-z' -]{2,60}[*_”]{0,3}[）)，,]")
_HEADING = re.compile(r"\n#{1,6} ")


class Phrases(NamedTuple):
    """The repeated phrases of a text, in parallel arrays."""

    first: Integers
    length: Integers
    uses: Integers
    files: Integers
    pmi: Floats
    left_entropy: Floats
    right_entropy: Floats
    agreement: Floats  # the share of its uses that start and end between words
    alone: Floats  # its uses with grammar or an edge on both sides
    determined: Floats  # its uses after a determiner
    as_noun: Floats  # those, and its uses after a preposition or as a heading
    as_verb: Floats  # its uses after a word such as 可以
    glossed: Floats  # its uses, whole, before an English gloss
    word_cost: Floats  # −log P if it is one general word, else infinite
    words: Integers
    first_word: Integers  # a row of the general words
    last_word: Integers
    last_size: Integers
    has_marginal: Flags
    starts_with_verb: Floats  # the log odds that its first word is used as a verb and not as a noun, anywhere
    ends_with_verb: Floats
    ends_open: Floats  # how often its last word starts a phrase, anywhere

    def where(self, wanted: Flags) -> "Phrases":
        return Phrases._make(column[wanted] for column in self)

    @property
    def freedom(self) -> Floats:
        return np.minimum(self.left_entropy, self.right_entropy)

    @property
    def first_part(self) -> NDArray[np.uint8]:
        return term_parts()[self.first_word]

    @property
    def last_part(self) -> NDArray[np.uint8]:
        return term_parts()[self.last_word]


def find_phrases(text: PhraseText) -> Phrases:
    cued = _CuedText.of(text)
    levels = count_in_parts(text.symbols, text.text_starts, cued.reach)
    parts = [cued.describe(level, length) for length, level in levels]
    return Phrases._make(np.concatenate(column) for column in zip(*parts, strict=True))


class _CuedText(NamedTuple):
    """What the words of a text tell. The last two arrays go by row of the general words, the others by symbol."""

    word: NDArray[np.int32]
    part: NDArray[np.uint8]
    cue: NDArray[np.uint8]
    is_start: Flags
    is_edge: Flags
    is_break: Flags
    starts_gloss: Flags
    starts_heading: Flags
    reach: NDArray[np.uint8]  # the length of the longest phrase that can start there
    verb_odds: Floats
    after_break: Floats

    @classmethod
    def of(cls, text: PhraseText) -> "_CuedText":
        part, cue, is_edge = term_parts()[text.word], cues()[text.word], text.symbols == EDGE
        is_bound = (np.roll(cue, 1) & Cue.BINDS_CHARACTER.value > 0) & np.roll(text.is_start, -1)
        is_start = text.is_start & ~(is_bound & ~is_edge)
        is_break = (part >= TermPart.MARGINAL) | is_edge

        is_open = (part != TermPart.GLUE) & ~is_edge
        goes_on = is_start & (part != TermPart.ENDING)
        reach = np.zeros(len(is_open), np.uint8)
        for step in range(_LONGEST):
            goes_on &= np.roll(is_open, -step)
            reach += goes_on

        words = text.word[text.is_start]
        before, after = np.roll(cue[text.is_start], 1), np.roll(cue[text.is_start], -1)
        as_verb = _shares(words, (before & Cue.VERB_FOLLOWS.value | after & Cue.VERB_PRECEDES.value) > 0)
        as_noun = _shares(words, before & Cue.NOUN_FOLLOWS.value > 0)
        verb_odds = np.log((as_verb + 0.02) / (as_noun + 0.05))
        after_break = _shares(words, np.roll(is_break[text.is_start], 1))
        marks = _edges_of(_GLOSS, text), _edges_of(_HEADING, text)
        return cls(text.word, part, cue, is_start, is_edge, is_break, *marks, reach, verb_odds, after_break)

    def describe(self, level: Level, length: int) -> Phrases:
        before, after = level.offsets - 1, level.offsets + length
        agrees = self.is_start[level.offsets] & self.is_start[after]
        agreement = level.total(agrees) / level.count
        # Its words are those of its last use that agrees with them.
        at = np.maximum.reduceat(level.offsets * agrees, np.cumsum(level.count) - level.count)
        kept = np.flatnonzero(
            (agreement >= _LEAST_AGREEMENT)
            & (self.reach[at] >= length)
            & (self.part.take(at + length - 1, mode="clip") != TermPart.PREFIX)
        )
        span = at[kept, None] + np.arange(length)
        first, last, is_start = self.word[span[:, 0]], self.word[span[:, -1]], self.is_start[span]
        words = is_start.sum(axis=1)

        opens = self.is_break[before]
        cue = self.cue[before] * agrees
        is_noun = cue & (Cue.NOUN_FOLLOWS | Cue.OBJECT_FOLLOWS).value > 0
        is_noun |= self.starts_heading[before] & self.is_edge[after]
        return Phrases(
            first=level.first[kept],
            length=np.full(len(kept), length),
            uses=level.count[kept],
            files=level.files[kept],
            pmi=level.pmi[kept],
            left_entropy=level.left_entropy[kept],
            right_entropy=level.right_entropy[kept],
            agreement=agreement[kept],
            alone=level.total(opens & self.is_break[after])[kept],
            determined=level.total(cue & Cue.NOUN_FOLLOWS.value > 0)[kept],
            as_noun=level.total(is_noun)[kept],
            as_verb=level.total(cue & Cue.VERB_FOLLOWS.value > 0)[kept],
            glossed=level.total(opens & agrees & self.starts_gloss[after])[kept],
            word_cost=np.where(words == 1, general_words().cost[first], np.inf).astype(np.float64),
            words=words,
            first_word=first.astype(np.int64),
            last_word=last.astype(np.int64),
            last_size=is_start[:, ::-1].argmax(axis=1) + 1,
            has_marginal=(self.part[span] == TermPart.MARGINAL).any(axis=1),
            starts_with_verb=self.verb_odds[first],
            ends_with_verb=self.verb_odds[last],
            ends_open=self.after_break[last],
        )


def _edges_of(pattern: re.Pattern[str], text: PhraseText) -> Flags:
    """For each symbol, whether it is the edge in which a match starts."""
    offsets = np.array([match.start() for match in pattern.finditer(text.text)], np.uint32)
    found = np.zeros(len(text.symbols), np.bool_)
    found[text.offsets.searchsorted(offsets, "right") - 1] = True
    return found


def _shares(words: NDArray[np.int32], happens: Flags) -> Floats:
    """By row of the general words, drawn towards the mean for a word with few uses."""
    uses = np.bincount(words)
    return (np.bincount(words[happens], minlength=len(uses)) + 2 * float(happens.mean())) / (uses + 2)
