"""Reads one line for the words that need a verdict."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence, Set
from itertools import accumulate
from typing import NamedTuple

from spellbayes.checker.clues import MENTION, Place, place_clues
from spellbayes.checker.vocabulary import Vocabulary
from spellbayes.syntax.foreign import is_foreign
from spellbayes.syntax.nonwords import nonwords
from spellbayes.syntax.spans import Role, Span
from spellbayes.syntax.tokens import Token, tokens

_NEARBY = 10
_JOINS = frozenset({"", " ", "  ", "_", "-", "\u00a0"})


class Sighting(NamedTuple):
    """An unknown or forbidden word in a checked span."""

    start: int
    end: int
    word: str
    role: Role
    left: str = ""
    right: str = ""
    clues: tuple[str, ...] = ()
    strangers: tuple[str, ...] = ()
    """The other unknown words near it."""
    forbidden_entry: str = ""
    is_mention: bool = False
    """It only repeats a name that is defined elsewhere. That is worth reporting as a typo, but not as a hint."""


class Extents:
    """Stretches of a line, which may overlap."""

    def __init__(self, extents: Sequence[tuple[int, int]]) -> None:
        ordered = sorted(extents)
        self._starts = [start for start, _ in ordered]
        self._reach = list(accumulate((end for _, end in ordered), max, initial=-1))

    def overlap(self, start: int, end: int) -> bool:
        return self._reach[bisect_right(self._starts, end - 1)] > start


class LineReader(NamedTuple):
    vocabulary: Vocabulary
    in_foreign_file: bool
    in_unparsed_code: bool

    def read(self, line: str, spans: Sequence[Span], wanted: Set[str]) -> tuple[list[Sighting], list[str]]:
        """The line's sightings of the wanted words, and those of them that it uses as code."""
        in_span: dict[Span, list[Token]] = {}
        in_code = []
        remaining = iter(spans)
        span = next(remaining, None)
        for token in tokens(line):
            while span and span.end <= token.start:
                span = next(remaining, None)
            if span and span.start <= token.start and token.end <= span.end:
                in_span.setdefault(span, []).append(token)
            elif token.word in wanted:
                in_code.append(token.word)
        sightings: list[Sighting] = []
        skipped = None
        for span, words in in_span.items():
            if span.role not in self.vocabulary.rules.roles or not any(t.word in wanted for t in words):
                continue
            if span.role is not Role.IDENTIFIER:
                skipped = skipped or Extents(nonwords(line))
                in_code += [t.word for t in words if t.word in wanted and skipped.overlap(t.start, t.end)]
                words = [token for token in words if not skipped.overlap(token.start, token.end)]
            sightings += self._sight(line, span, words, wanted)
        return sightings, in_code

    def _sight(self, line: str, span: Span, words: list[Token], wanted: Set[str]) -> Iterator[Sighting]:
        vocabulary = self.vocabulary
        covered = 0
        for at, token in enumerate(words):
            if token.word not in wanted or token.start < covered:
                continue
            if forbidden := vocabulary.forbids(line, token):
                entry, start, covered = forbidden
                yield Sighting(start, covered, token.word, span.role, forbidden_entry=entry)
                continue
            if not vocabulary.is_unknown(token.word) or vocabulary.explains(line, token):
                continue
            nearby = {other.word for other in words[max(at - _NEARBY, 0) : at + _NEARBY + 1]}
            strangers: tuple[str, ...] = ()
            if span.role is not Role.IDENTIFIER:
                strangers = tuple(sorted(filter(vocabulary.is_unknown, nearby - {token.word})))
                if is_foreign(nearby, len(strangers) + 1, self.in_foreign_file):
                    continue
            before = words[at - 1] if at and line[words[at - 1].end : token.start] in _JOINS else None
            last = at + 1 == len(words)
            after = words[at + 1] if not last and line[token.end : words[at + 1].start] in _JOINS else None
            clues = tuple(
                place_clues(Place(line, span, token, before, after, len(nearby), self.in_unparsed_code))
            )
            left, right = before.word if before else "", after.word if after else ""
            is_mention = MENTION in clues and span.role is not Role.PROSE
            yield Sighting(*token, span.role, left, right, clues, strangers, is_mention=is_mention)
