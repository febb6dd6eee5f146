"""Finds a space that is a letter off (`chec kwhether`), inside a word (`config uration`), or left out (`upto`)."""

from collections.abc import Iterator

from spellbayes_lexicon.english.context.reading import TokenizedText
from spellbayes_lexicon.english.context.slips import JOINED, MISPLACED_SPACE
from spellbayes_lexicon.english.context.suspicion import SUREST, Suspicion
from spellbayes_lexicon.english.context.symbols import CAPITALISED, LOWER
from spellbayes_lexicon.english.word_index import WordIndex

_LOG_SLIP = -11.0
# Roughly how likely a word that no dictionary has is to be meant, as a name or a term.
_LOG_TERM, _LOG_LETTER = -6.0, -2.0
_LOG_COMMON_SHORT_WORD = -8.0  # nearly every short string is some abbreviation
# The lexicon knows these from code. Other joined pairs (`isempty`, `oneof`) are mostly names even in a sentence.
_RUN_TOGETHER = {
    pair.replace(" ", ""): pair
    for pair in ("instead of", "up to", "kind of", "the other", "no more", "in order")
}
_BEFORE_NAMES = frozenset("a an the called named".split())
_AFTER_NAMES = frozenset("and or is keyword operator method function option traversal".split())
_RUN_TOGETHER_LOG_ODDS = 2.5  # it fails a check even in a careful workspace, but is not mended unattended


def misplaced_spaces(reading: TokenizedText, lexicon: WordIndex) -> Iterator[Suspicion]:
    """Only pairs with a word that the model does not know are tried. It judges the others itself."""
    is_plain = reading.is_word & (reading.shapes <= CAPITALISED)
    is_unknown = (reading.fillers == 0) & (reading.shapes == LOWER)
    firsts = is_plain[:-1] & is_plain[1:] & (reading.shapes[1:] == LOWER) & (is_unknown[:-1] | is_unknown[1:])
    for start in firsts.nonzero()[0].tolist():
        first, last = reading.piece(start).lower(), reading.piece(start + 1)
        # A rare plural is no misplaced space: `indeterminates and`.
        if (lexicon.knows(first) or lexicon.knows(first.removesuffix("s"))) and lexicon.knows(last):
            continue
        options = [[first + last], [first[:-1], first[-1] + last], [first + last[0], last[1:]]]
        options = [words for words in options if all(_is_usual(word, lexicon) for word in words)]
        if options:
            best = max(options, key=lambda words: _log_probability(words, lexicon))
            log_ratio = _log_probability(best, lexicon) - _log_probability([first, last], lexicon)
            yield Suspicion(
                start,
                start + 2,
                " ".join(best),
                min(log_ratio + _LOG_SLIP, SUREST),
                MISPLACED_SPACE,
                log_ratio,
            )


def missing_spaces(reading: TokenizedText, lexicon: WordIndex) -> Iterator[Suspicion]:
    """Phrases that are run together between two words, unless those show that a name is meant."""
    if _RUN_TOGETHER.keys().isdisjoint(reading.pieces):
        return
    places = [at for at, piece in enumerate(reading.pieces) if piece in _RUN_TOGETHER]
    for token in reading.origins.searchsorted(places).tolist():
        before, word, after = (reading.piece(token + step).lower() for step in (-1, 0, 1))
        is_in_sentence = reading.is_word[token - 1] and (reading.is_word[token + 1] or after.isdigit())
        if is_in_sentence and before not in _BEFORE_NAMES and after not in _AFTER_NAMES:
            fix = _RUN_TOGETHER[word]
            log_ratio = _log_probability(fix.split(), lexicon) - _log_probability([word], lexicon)
            yield Suspicion(token, token + 1, fix, _RUN_TOGETHER_LOG_ODDS, JOINED, log_ratio)


def _is_usual(word: str, lexicon: WordIndex) -> bool:
    if len(word) < 2:
        return word == "a"
    return lexicon.knows(word) and (len(word) > 3 or lexicon.log_frequency(word) > _LOG_COMMON_SHORT_WORD)


def _log_probability(words: list[str], lexicon: WordIndex) -> float:
    alone = (
        lexicon.log_frequency(word) if lexicon.knows(word) else _LOG_TERM + _LOG_LETTER * len(word)
        for word in words
    )
    return sum(alone) + (lexicon.log_affinity(*words) if len(words) == 2 else 0)
