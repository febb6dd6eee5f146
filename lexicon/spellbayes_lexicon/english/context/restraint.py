"""Which suspicions are left unsaid: the model has no say in code, other languages, terse style or unfinished text."""

from collections.abc import Iterable
from itertools import takewhile

from spellbayes_lexicon.english.context.reading import TokenizedText
from spellbayes_lexicon.english.context.slips import ARTICLE, DOUBLED, EXTRA, MISPLACED_SPACE, MISSING
from spellbayes_lexicon.english.context.suspicion import Suspicion
from spellbayes_lexicon.english.context.symbols import (
    BREAK,
    EDGE,
    FIRST_WORD,
    FOREIGN,
    LOWER,
    OPERATOR,
    QUESTION,
    QUOTE,
    STOP,
)

_REACH = 6  # tokens on each side that show the language
_USUAL_WORDS = FIRST_WORD + 9000
_MOST_UNUSUAL_SHARE = 0.3
_FEWEST_NEIGHBOURS = 3  # in its sentence; with fewer, a word is a label or a name
_SENTENCE_ENDS = EDGE, BREAK, STOP, QUESTION
_LONGEST_MENTION = 3
_LONGEST_SENTENCE = 60
_FEWEST_WORDS_OF_FULL_SENTENCE = 9
_ARTICLES = frozenset({"a", "an", "the"})
_SPREAD = 2  # a mistake makes the tokens this near to it look wrong too


def is_worth_saying(suspicion: Suspicion, reading: TokenizedText) -> bool:
    start, end = suspicion.start, suspicion.end
    signs = (token for token in range(start - 2, end + 2) if reading.symbols[token] == OPERATOR)
    if any(reading.piece(token) != "`" for token in signs) or _is_foreign(suspicion, reading):
        return False
    if start < end and reading.piece(start)[-1] in "'’":  # as likely the end of a quotation
        return False
    if _is_mentioned(start, end, reading) or (suspicion.kind == ARTICLE and _starts_type(start, reading)):
        return False
    if (reading.piece(start), reading.piece(start + 1)) == ("of", "course"):  # not `would of`
        return False
    if suspicion.kind == MISSING and suspicion.fix in _ARTICLES and _is_terse(start, reading):
        return False
    is_label = (
        len(_tokens_around(start, end, reading, _FEWEST_NEIGHBOURS, _SENTENCE_ENDS)) < _FEWEST_NEIGHBOURS
    )
    if is_label and suspicion.kind not in (ARTICLE, DOUBLED, MISPLACED_SPACE):
        return False
    return not _may_be_unfinished(suspicion, reading)


def strongest(suspicions: Iterable[Suspicion]) -> list[list[Suspicion]]:
    """The best account of each mistake, in the order of the text, each followed by other fixes of the same place."""
    groups: dict[int, list[Suspicion]] = {}
    for suspicion in sorted(
        suspicions, key=lambda suspicion: (-suspicion.log_odds, -suspicion.kind, suspicion.start)
    ):
        near = range(suspicion.start - _SPREAD, suspicion.end + _SPREAD)
        rival = next((groups[start] for start in near if start in groups), None)
        if rival is None:
            groups[suspicion.start] = [suspicion]
        elif rival[0][:2] == suspicion[:2] and all(other.fix != suspicion.fix for other in rival):
            rival.append(suspicion)
    return [groups[start] for start in sorted(groups)]


def _may_be_unfinished(suspicion: Suspicion, reading: TokenizedText) -> bool:
    """Whether the paragraph stops, with no mark, so soon that the next keys could make it right."""
    after = reading.symbols[suspicion.end : suspicion.end + 2].tolist()
    if after[0] == EDGE:
        return True
    if after[1] != EDGE or STOP <= after[0] < FIRST_WORD or suspicion.kind in (DOUBLED, MISPLACED_SPACE):
        return False
    if suspicion.kind == ARTICLE:
        return len(reading.piece(suspicion.end)) < 4  # `an h` may become `an hour`
    return suspicion.kind in (EXTRA, MISSING) or not suspicion.leans_left


def _is_mentioned(start: int, end: int, reading: TokenizedText) -> bool:
    """Whether the place is an emphasised word, a `[tag]`, or in a quotation of a few words, like an example."""
    first, last = reading.origins[start], reading.origins[end - 1]
    before, after = reading.pieces[first - 1], reading.pieces[last + 1]
    if start < end and (before == after == "*" or (after == "]" and before in ("[", ","))):
        return True
    quoted = _tokens_around(start, end, reading, _LONGEST_MENTION, (QUOTE, EDGE))
    edges = min([start, *quoted]) - 1, max([end - 1, *quoted]) + 1
    return len(quoted) < _LONGEST_MENTION and all(reading.symbols[edge] == QUOTE for edge in edges)


def _starts_type(article: int, reading: TokenizedText) -> bool:
    """Whether a sign follows that is spoken: `a []int` is a slice, and `a *Error` a pointer."""
    after = reading.pieces[reading.origins[article] + 1 : reading.origins[article] + 4]
    return after[:2] == ["[", "]"] or (after[0] == "*" and after[2] != "*")


def _is_foreign(suspicion: Suspicion, reading: TokenizedText) -> bool:
    words = unusual = 0
    for token in _tokens_around(suspicion.start, suspicion.end, reading, _REACH, (EDGE,)):
        symbol = reading.symbols[token]
        if symbol == FOREIGN or (reading.is_word[token] and reading.shapes[token] == LOWER):
            words += 1
            unusual += not FIRST_WORD <= symbol < _USUAL_WORDS
    return unusual > _MOST_UNUSUAL_SHARE * words


def _is_terse(gap: int, reading: TokenizedText) -> bool:
    """Whether the sentence is short, has no full stop, or does without articles elsewhere too."""
    tokens = _tokens_around(gap, gap, reading, _LONGEST_SENTENCE, _SENTENCE_ENDS)
    return (
        len(tokens) < _FEWEST_WORDS_OF_FULL_SENTENCE
        or reading.symbols[max(tokens) + 1] in (EDGE, BREAK)
        or _ARTICLES.isdisjoint(reading.piece(token).lower() for token in tokens)
    )


def _tokens_around(
    start: int, end: int, reading: TokenizedText, reach: int, stops: tuple[int, ...]
) -> list[int]:
    sides = range(start - 1, start - 1 - reach, -1), range(end, end + reach)
    return [token for side in sides for token in takewhile(lambda at: reading.symbols[at] not in stops, side)]
