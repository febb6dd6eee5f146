"""What a file's directives and the user's patterns take out of checking."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING

from spellbayes.checker.rules import Rules
from spellbayes.checker.sightings import Extents
from spellbayes.syntax.directives import Directive, Scope
from spellbayes.syntax.tokens import name_around
from spellbayes_lexicon.words import fold

if TYPE_CHECKING:
    import regex

PATTERN_SECONDS = 1.0
"""How long one of the user's patterns may search one file."""


class Exemptions:
    def __init__(
        self, lines: Sequence[str], directives: Iterable[tuple[int, Directive]], rules: Rules, slow: set[str]
    ) -> None:
        """Patterns in `slow` are not run, and those that run out of time are added to it."""
        self._lines = lines
        self._name_patterns = rules.ignored_names
        self._slow = slow
        self._file_words: set[str] = set()
        self._line_words: dict[int, set[str]] = defaultdict(set)
        self._extents: dict[int, list[tuple[int, int]]] = defaultdict(list)
        self._sorted: dict[int, Extents] = {}
        self._follow(directives)
        if rules.ignored_text:
            self._search(rules.ignored_text)

    def __bool__(self) -> bool:
        return bool(self._extents or self._name_patterns)

    def cover(self, number: int, start: int, end: int) -> bool:
        if number in self._extents:
            if number not in self._sorted:
                self._sorted[number] = Extents(self._extents[number])
            if self._sorted[number].overlap(start, end):
                return True
        if not (self._file_words or self._name_patterns or number in self._line_words):
            return False
        line = self._lines[number]
        forms = {line[start:end], *(line[slice(*name_around(line, start, end, j))] for j in ("", "_", "_-"))}
        folded = set(map(fold, forms))
        if folded & self._file_words or folded & self._line_words.get(number, set()):
            return True
        return any(self._matches(pattern, form) for pattern in self._name_patterns for form in forms)

    def extents(self, number: int) -> list[tuple[int, int]]:
        """The exempt stretches of a line, for Chinese, whose words have no edges to look them up by."""
        line = self._lines[number]
        found = list(self._extents.get(number, ()))
        for word in self._file_words | self._line_words.get(number, set()):
            at = -1
            while not word.isascii() and (at := line.find(word, at + 1)) >= 0:
                found.append((at, at + len(word)))
        return found

    def _follow(self, directives: Iterable[tuple[int, Directive]]) -> None:
        disabled_at = None
        for number, (start, end, scope, words) in directives:
            self._extents[number].append((start, end))
            if scope is Scope.FILE:
                self._file_words.update(map(fold, words))
            elif scope is Scope.FROM_HERE:
                disabled_at = disabled_at or (number, start)
            elif scope is Scope.UNTIL_HERE and disabled_at:
                self._exempt(disabled_at, (number, end))
                disabled_at = None
            elif scope in (Scope.LINE, Scope.NEXT_LINE):
                target = min(number + (scope is Scope.NEXT_LINE), len(self._lines) - 1)
                if words:
                    self._line_words[target].update(map(fold, words))
                else:
                    self._exempt(
                        (number, 0 if target == number else start), (target, len(self._lines[target]))
                    )
        if disabled_at:
            self._exempt(disabled_at, (len(self._lines) - 1, len(self._lines[-1])))

    def _search(self, patterns: Sequence[str]) -> None:
        text = "\n".join(self._lines)
        starts = list(accumulate((len(line) + 1 for line in self._lines), initial=0))

        def position(offset: int) -> tuple[int, int]:
            number = bisect_right(starts, offset) - 1
            return number, offset - starts[number]

        for pattern in patterns:
            for start, end in self._matches(pattern, text):
                self._exempt(position(start), position(end))

    def _matches(self, pattern: str, text: str) -> list[tuple[int, int]]:
        if pattern not in self._slow:
            try:
                return [
                    found.span()
                    for found in _compiled(pattern).finditer(text, timeout=PATTERN_SECONDS)
                    if found[0]
                ]
            except TimeoutError:
                self._slow.add(pattern)
        return []

    def _exempt(self, first: tuple[int, int], last: tuple[int, int]) -> None:
        for number in range(first[0], last[0] + 1):
            start = first[1] if number == first[0] else 0
            self._extents[number].append((start, last[1] if number == last[0] else len(self._lines[number])))


@lru_cache(maxsize=256)
def _compiled(pattern: str) -> "regex.Pattern[str]":
    import regex

    return regex.compile(pattern)
