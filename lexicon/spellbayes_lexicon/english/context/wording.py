"""Turns a suspicion about tokens into an edit of plain words on one line, and says why."""

import re
from functools import cached_property
from math import exp
from typing import NamedTuple

from spellbayes_lexicon.english.context.reading import PADDING, TokenizedText
from spellbayes_lexicon.english.context.slips import ARTICLE, DOUBLED, EXTRA, MISPLACED_SPACE, MISSING
from spellbayes_lexicon.english.context.suspicion import Suspicion
from spellbayes_lexicon.english.context.symbols import BREAK, CAPITALISED, EDGE, PIECE
from spellbayes_lexicon.words import match_case

_PLAIN_WORDS = re.compile(r"[A-Za-z'’]+(?: +[A-Za-z'’]+)?")
_PLURAL_POSSESSIVE = re.compile(r"(?<=[^s]s')s$")
_MOST_TIMES = 100_000  # the network cannot tell larger ratios apart


class Replacement(NamedTuple):
    """A stretch of a text, and what is to stand there."""

    start: int
    end: int
    text: str


class Wording:
    """Words the suspicions of one text."""

    def __init__(self, text: str, reading: TokenizedText) -> None:
        self._text = text
        self._reading = reading

    def replacement(self, suspicion: Suspicion) -> Replacement | None:
        """None where markup or a line's end is in the way. A word is added or dropped along with its neighbour."""
        start, end, fix = suspicion[:3]
        if start == end:
            if word := self._words(start - 1, start):
                return word._replace(text=f"{word.text} {fix}")
            word = self._words(start, start + 1)
            return word and word._replace(text=f"{fix} {word.text}")
        words = self._words(start, end)
        if not words:
            return None
        if fix:
            fix = _PLURAL_POSSESSIVE.sub("", fix)
            return words._replace(text=match_case(words.text, re.sub(r"^i\b", "I", fix)))
        if pair := self._words(start - 1, end):
            return pair._replace(text=pair.text.split()[0])
        if suspicion.kind != DOUBLED and (pair := self._words(start, end + 1)):
            return pair._replace(text=match_case(words.text, pair.text.split()[1]))
        return words._replace(text="") if words.text.islower() else None

    def reason(self, suspicion: Suspicion) -> str:
        reading, (start, end, fix, _, kind, log_ratio, leans_left) = self._reading, suspicion
        before, after = self._neighbour(start - 1, -1), self._neighbour(end, 1)
        if kind == ARTICLE:
            return f'"{after}" starts with a {"vowel" if fix == "an" else "consonant"} sound'
        if kind == DOUBLED:
            return f'"{reading.piece(start)}" is written twice'
        if kind == MISPLACED_SPACE:
            return "the space is in the wrong place"
        times = _times(log_ratio)
        if kind == MISSING:
            return f'between "{before}" and "{after}", "{fix}" is {times} likelier than nothing'
        if kind == EXTRA:
            return f'the sentence is {times} likelier without "{reading.piece(start)}"'
        place = f'after "{before}"' if before and (leans_left or not after) else f'before "{after}"'
        return f'{place}, "{_PLURAL_POSSESSIVE.sub("", fix)}" is {times} likelier'

    def _neighbour(self, token: int, step: int) -> str:
        token += step * (self._reading.symbols[token] == BREAK)
        return "" if self._reading.symbols[token] == EDGE else self._reading.piece(token).strip("`\"'")

    def _words(self, first: int, end: int) -> Replacement | None:
        """One or two tokens as they stand, if they are plain words with only spaces between them."""
        reading = self._reading
        if not (reading.is_word[first:end] & (reading.shapes[first:end] <= CAPITALISED)).all():
            return None
        start, stop = self._spans[reading.origins[first]][0], self._spans[reading.origins[end - 1]][1]
        text = self._text[start:stop]
        return Replacement(start, stop, text) if _PLAIN_WORDS.fullmatch(text) else None

    @cached_property
    def _spans(self) -> list[tuple[int, int]]:
        pieces = PIECE.finditer(f"{PADDING}{self._text}{PADDING}")
        return [(piece.start(1) - len(PADDING), piece.end(1) - len(PADDING)) for piece in pieces]


def _times(log_ratio: float) -> str:
    times = float(f"{exp(min(max(log_ratio, 1), 20)):.0e}")
    return f"over {_MOST_TIMES:,} times" if times > _MOST_TIMES else f"{times:,.0f} times"
