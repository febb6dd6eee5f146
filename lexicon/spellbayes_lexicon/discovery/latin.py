"""How a workspace uses its unknown Latin words: their figures, the slips among them, and their fixed phrases."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import OSA

from spellbayes_lexicon.discovery.ngrams import EDGE, count_ngrams
from spellbayes_lexicon.discovery.term import Status, Term
from spellbayes_lexicon.discovery.word_text import WordText
from spellbayes_lexicon.lexicon import Lexicon
from spellbayes_lexicon.words import fold

LONGEST_PHRASE = 5
_SLIP_RATIO = 4
_SHORTEST_SLIP = 6
_DIGITS = 10
_LEAST_PHRASE_COUNT = 3
_LEAST_PHRASE_SCORE = 0.3
_LOG_FREQUENCY_OF_COMMON_WORDS = math.log(1e-4)


class WordCorpus(NamedTuple):
    """Texts as one sequence of words."""

    symbols: NDArray[np.int32]
    text_starts: NDArray[np.int64]
    line_ends: NDArray[np.int64]
    words: list[str]


def uses(corpus: WordCorpus, written: Iterable[str]) -> dict[str, int]:
    """How often the corpus has each of these words, in any casing."""
    counts = dict(zip(corpus.words, np.bincount(corpus.symbols).tolist(), strict=False))
    return {word: counts.get(fold(word), 0) for word in written}


def slips(terms: Mapping[str, Term], outside_names: Set[str], accepted: Mapping[str, int]) -> dict[str, Term]:
    """Near misses of terms that are used far more, even if too few files hold those for the verdict to know them.

    Those are the offered terms, and the `accepted` ones, which come with their uses. Names come in families that
    differ by a letter, and words take affixes. So only a word that is in no name counts, and only an edit within it.
    """
    offered = {term.term: term.count for term in terms.values() if term.status is Status.OFFERED}
    by_ends: dict[tuple[str, str], list[tuple[int, str, str]]] = defaultdict(list)
    for written, times in (*offered.items(), *accepted.items()):
        if times >= _SLIP_RATIO and len(word := fold(written)) >= _SHORTEST_SLIP:
            for last in word[-2:]:  # Its last two letters may be swapped.
                by_ends[word[0], last].append((times, written, word))
    found = {}
    for word in outside_names & terms.keys():
        term = terms[word]
        meant = [
            (times, written)
            for times, written, other in by_ends.get((word[0], word[-1]), ())
            if times >= _SLIP_RATIO * term.count
            and OSA.distance(word, other, score_cutoff=1) == 1
            and not (other.startswith(word) or word.startswith(other))
        ]
        if meant:
            times, fix = max(meant)
            found[word] = term._replace(
                status=Status.NEAR_MISS, fix=fix, score=term.score * term.count / times
            )
    return found


def fixed_phrases(
    terms: Mapping[str, Term], places: Callable[[str], Sequence[tuple[str, int]]]
) -> dict[str, Term]:
    """An offered word that only ever stands in one cohesive phrase, as "facto" does, gives way to that phrase.

    It then stays unknown elsewhere. `places` gives the line and column of each place of a word.
    """
    changed: dict[str, Term] = {}
    phrases = (t for t in terms.values() if t.length > 1 and t.count >= _LEAST_PHRASE_COUNT)
    for phrase in sorted(phrases, key=lambda phrase: (-phrase.score, phrase.term)):
        parts = phrase.term.split()
        if phrase.score < _LEAST_PHRASE_SCORE or any(
            len(edge) < 2 or _is_common(edge) for edge in (parts[0], parts[-1])
        ):
            continue
        if any(part in terms and terms[part].status is Status.NEAR_MISS for part in parts):
            continue
        for at, word in enumerate(parts):
            term = changed.get(word) or terms.get(word)
            if not term or term.status is not Status.OFFERED or term.count != phrase.count:
                continue
            offset = sum(len(part) + 1 for part in parts[:at])
            starts = ((line, column - offset) for line, column in places(word))
            written = Counter(line[max(start, 0) : start + len(phrase.term)] for line, start in starts)
            if all(fold(form) == phrase.term for form in written):
                whole = changed.get(phrase.term, phrase)
                changed[word] = term._replace(status=Status.WEAK, removes=0)
                changed[phrase.term] = whole._replace(
                    term=written.most_common(1)[0][0],
                    score=max(whole.score, term.score),
                    status=Status.OFFERED,
                    removes=whole.removes + term.removes,
                    group=term.group,
                )
    return changed


def _is_common(word: str) -> bool:
    lexicon = Lexicon.shipped()
    # Two letters are too few to tell "of" from the "de" of "de facto" by anything but a far higher frequency.
    bound = _LOG_FREQUENCY_OF_COMMON_WORDS + (math.log(5) if len(word) == 2 else 0)
    return lexicon.knows(word) and lexicon.log_frequency(word) > bound


def statistics(
    corpus: WordCorpus, unknown: Mapping[str, object], lexicon: Lexicon, everything: bool
) -> Iterator[Term]:
    """The unknown words and their cohesive phrases, or with `everything` all n-grams. None is offered yet."""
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
            yield Term._make(
                (
                    phrase,
                    length,
                    *figures,
                    Status.WEAK if is_new else Status.KNOWN,
                    example,
                    *Term._field_defaults.values(),
                )
            )


def join(texts: Sequence[WordText]) -> WordCorpus:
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
    return WordCorpus(symbols, starts, line_ends, [""] * WordText.FIRST_WORD + list(numbers))
