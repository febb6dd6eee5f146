"""Finds a workspace's own Latin words and fixed phrases.

The caller says which words are unknown and how likely each is to be a typo. The n-gram engine adds how the
workspace uses them. A word that only ever stands in one cohesive phrase, as "facto" does, is offered as that
phrase, so that it stays unknown elsewhere.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import compress, count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import OSA

from spellbayes_lexicon.discovery.ngrams import EDGE, count_ngrams
from spellbayes_lexicon.discovery.term import Status, Term
from spellbayes_lexicon.discovery.word_text import WordText
from spellbayes_lexicon.lexicon import Lexicon
from spellbayes_lexicon.term_story import TermStory
from spellbayes_lexicon.verdict import LONG_MISSPELLING
from spellbayes_lexicon.words import fold

LONGEST_PHRASE = 5
NEAR_MISS_FROM = 0.2
"""Accepting in bulk is how typos get into dictionaries, so a word is held back well before it is a typo."""
_LONE_TERM_BELOW = 0.02
_SLIP_RATIO = 4
_SHORTEST_SLIP = 6
_DIGITS = 10
_LEAST_PHRASE_COUNT = 3
_LEAST_PHRASE_SCORE = 0.3
_LOG_FREQUENCY_OF_COMMON_WORDS = math.log(1e-4)


class Place(NamedTuple):
    """Where an unknown word was seen."""

    text: int
    line_number: int
    line: str
    start: int
    end: int
    typo_probability: float
    in_name: bool
    """A name's casing follows a convention, and says nothing of the word's own."""


class Corpus(NamedTuple):
    """Texts as one sequence of words."""

    symbols: NDArray[np.int32]
    text_starts: NDArray[np.int64]
    line_ends: NDArray[np.int64]
    words: list[str]

    def repeated(self) -> set[str]:
        counts = np.zeros(len(self.words), np.int32)
        np.add.at(counts, self.symbols, np.int32(1))
        return set(compress(self.words, counts > 1))


def discover(
    corpus: Corpus,
    places: Mapping[str, Sequence[Place]],
    lexicon: Lexicon,
    everything: bool = False,
) -> list[Term]:
    """Best first. Without `everything`, only the offered terms and the near misses that recur."""
    statistics = list(_statistics(corpus, places, lexicon, everything))
    singles = {term.term: term for term in statistics if term.length == 1}
    phrases_of: dict[str, list[Term]] = defaultdict(list)
    for phrase in statistics:
        if phrase.length > 1 and phrase.count >= _LEAST_PHRASE_COUNT and phrase.score >= _LEAST_PHRASE_SCORE:
            for word in phrase.term.split():
                if word in places and singles[word].count == phrase.count:
                    phrases_of[word].append(phrase)

    terms = {term.term: term for term in statistics}
    unknown = places.keys() & singles.keys()
    for word in unknown:
        terms[word] = _judged(singles[word], places[word], lexicon)
    terms |= _slips({word: terms[word] for word in unknown}, places)
    for word in unknown:
        term = terms[word]
        if term.status is Status.OFFERED and (
            fixed := _fixed_phrase(phrases_of[word], places, word, lexicon)
        ):
            terms[fold(fixed.term)] = fixed._replace(score=max(fixed.score, term.score), example=term.example)
            terms[word] = term._replace(status=Status.WEAK)
    shown = (t for t in terms.values() if everything or t.status is Status.OFFERED or _is_repeated_typo(t))
    return sorted(shown, key=lambda term: (-term.score, term.term))


def _is_repeated_typo(term: Term) -> bool:
    return term.status is Status.NEAR_MISS and term.count > 1


def _judged(term: Term, places: Sequence[Place], lexicon: Lexicon) -> Term:
    word = term.term
    in_prose = [place for place in places if not place.in_name]
    casings = Counter(place.line[place.start : place.end] for place in in_prose)
    usual = next((written for written, _ in casings.most_common() if fold(written) == word), word)
    doubt = max(place.typo_probability for place in places)
    if doubt >= NEAR_MISS_FROM or (len(word) >= LONG_MISSPELLING and lexicon.is_misspelling(word)):
        status = Status.NEAR_MISS
    elif term.count > 1 or (doubt < _LONE_TERM_BELOW and (usual != word or _is_well_formed(word, lexicon))):
        status = Status.OFFERED
    else:
        status = Status.WEAK
    example = (in_prose or places)[0]
    score = term.score * (1 - doubt)
    return term._replace(term=usual, score=score, status=status, example=(example.text, example.line_number))


def _slips(terms: Mapping[str, Term], places: Mapping[str, Sequence[Place]]) -> dict[str, Term]:
    """Near misses of the workspace's own terms, which the verdict cannot know until those are accepted.

    Names come in families that differ by a letter, and words take affixes. So only a word that is in no name
    counts, and only an edit within it.
    """
    by_ends: dict[tuple[str, str], list[str]] = defaultdict(list)
    for word, term in terms.items():
        if term.status is Status.OFFERED and term.count >= _SLIP_RATIO and len(word) >= _SHORTEST_SLIP:
            by_ends[word[0], word[-1]].append(word)
            by_ends[word[0], word[-2]].append(word)  # Its last two letters may be swapped.
    slips = {}
    for word, term in terms.items():
        if term.status is Status.NEAR_MISS or any(place.in_name for place in places[word]):
            continue
        meant = [
            terms[other]
            for other in by_ends.get((word[0], word[-1]), ())
            if terms[other].count >= _SLIP_RATIO * term.count
            and OSA.distance(word, other, score_cutoff=1) == 1
            and not (other.startswith(word) or word.startswith(other))
        ]
        if meant:
            best = max(meant, key=lambda other: (other.count, other.term))
            score = term.score * term.count / best.count
            slips[word] = term._replace(status=Status.NEAR_MISS, fix=best.term, score=score)
    return slips


def _is_well_formed(word: str, lexicon: Lexicon) -> bool:
    """A word that is seen once, and is no name, needs more in its favour than being unlike any other."""
    story = TermStory(lexicon).explain(word)
    return max(story.compound, story.derivation) > story.letters or lexicon.packages_using(word) > 0


def _fixed_phrase(
    phrases: Sequence[Term], places: Mapping[str, Sequence[Place]], word: str, lexicon: Lexicon
) -> Term | None:
    """The best phrase that stands, spaces and all, at every place of the word. It holds no likely typo."""
    for phrase in sorted(phrases, key=lambda phrase: (-phrase.score, phrase.term)):
        parts = phrase.term.split()
        if any(len(edge) < 2 or _is_common(edge, lexicon) for edge in (parts[0], parts[-1])):
            continue
        if any(place.typo_probability >= NEAR_MISS_FROM for part in parts for place in places.get(part, ())):
            continue
        offset = sum(len(part) + 1 for part in parts[: parts.index(word)])
        written = Counter(
            place.line[max(place.start - offset, 0) : place.start - offset + len(phrase.term)]
            for place in places[word]
        )
        if all(fold(form) == phrase.term for form in written):
            return phrase._replace(term=written.most_common(1)[0][0], status=Status.OFFERED)
    return None


def _is_common(word: str, lexicon: Lexicon) -> bool:
    # Two letters are too few to tell "of" from the "de" of "de facto" by anything but a far higher frequency.
    bound = _LOG_FREQUENCY_OF_COMMON_WORDS + (math.log(5) if len(word) == 2 else 0)
    return lexicon.knows(word) and lexicon.log_frequency(word) > bound


def _statistics(
    corpus: Corpus, unknown: Mapping[str, object], lexicon: Lexicon, everything: bool
) -> Iterator[Term]:
    symbols, text_starts, line_ends, words = corpus
    is_unknown = np.array([word in unknown for word in words])
    levels = count_ngrams(symbols, text_starts, LONGEST_PHRASE, None if everything else is_unknown)
    for length, level in enumerate(levels, 1):
        # The last bits of a sum depend on how the words are numbered, and that on what the cache holds.
        left, right = level.left_entropy.round(_DIGITS), level.right_entropy.round(_DIGITS)
        freedom = np.minimum(left, right)
        if length == 1:
            score = np.log10(2 * level.count * level.files) + freedom
            shown = np.array(
                [words[s] in unknown or not lexicon.knows(words[s]) for s in symbols[level.first]], bool
            )
        else:
            score = level.pmi * freedom
            shown = (level.count >= _LEAST_PHRASE_COUNT) & (score >= _LEAST_PHRASE_SCORE) | everything
        first = level.first[shown]
        parts = symbols[first[:, None] + np.arange(length)]
        texts = np.searchsorted(text_starts, first, side="right") - 1
        lines = np.searchsorted(line_ends, first) - np.searchsorted(line_ends, text_starts[texts])
        columns = (score, level.count, level.files, level.pmi, left, right)
        for part, is_new, example, *figures in zip(
            parts.tolist(),
            is_unknown[parts].any(axis=1).tolist(),
            zip(texts.tolist(), lines.tolist(), strict=True),
            *(column[shown].tolist() for column in columns),
            strict=True,
        ):
            phrase = " ".join([words[symbol] for symbol in part])
            yield Term._make((phrase, length, *figures, Status.WEAK if is_new else Status.KNOWN, example, ""))


def join(texts: Sequence[WordText]) -> Corpus:
    numbers: dict[str, int] = defaultdict(count(WordText.FIRST_WORD).__next__)
    tables = {
        words: np.array([*range(WordText.FIRST_WORD), *map(numbers.__getitem__, words.split())], np.int32)
        for words in dict.fromkeys(text.words for text in texts)
    }
    symbols = np.empty(sum(len(text.symbols) // 4 + 1 for text in texts), np.int32)
    starts = np.zeros(len(texts), np.int64)
    end = 0
    for number, text in enumerate(texts):
        own = np.frombuffer(text.symbols + WordText.pack([WordText.LINE_END]), np.int32)
        # Code is full of edges, and one in a row does as well as many.
        needed = own != WordText.EDGE
        needed[1:] |= own[:-1] >= WordText.FIRST_WORD
        kept = tables[text.words].take(own.compress(needed))
        starts[number], end = end, end + len(kept)
        symbols[starts[number] : end] = kept
    symbols = symbols[:end]
    line_ends = np.flatnonzero(symbols == WordText.LINE_END)
    symbols[line_ends] = EDGE
    return Corpus(symbols, starts, line_ends, [""] * WordText.FIRST_WORD + list(numbers))
