"""What a file's directives and the user's patterns take out of checking."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING

from spellbayes.detectors.policy import Policy
from spellbayes.text.directives import Directive, Scope
from spellbayes.text.extents import Extents
from spellbayes.text.regexes import from_javascript
from spellbayes.text.tokens import name_around
from spellbayes_lexicon.words import fold

if TYPE_CHECKING:
    import regex

PATTERN_SECONDS = 1.0
"""How long one of the user's patterns may search one file."""
_Position = tuple[int, int]


@dataclass
class Exemptions:
    """The stretches and the words of one text that are not to be reported."""

    name_patterns: Sequence[str]
    slow_patterns: set[str]
    """These are not run, and one that runs out of time joins them."""
    extents: dict[int, Extents] = field(default_factory=dict)
    file_words: set[str] = field(default_factory=set)
    line_words: dict[int, set[str]] = field(default_factory=dict)

    @property
    def problems(self) -> list[str]:
        return [
            f"the pattern {pattern!r} was stopped after {PATTERN_SECONDS:g} s and is not applied"
            for pattern in sorted(self.slow_patterns)
        ]

    def cover(self, number: int, line: str, start: int, end: int) -> bool:
        if number in self.extents and self.extents[number].overlap(start, end):
            return True
        words = self.file_words | self.line_words[number] if number in self.line_words else self.file_words
        if not (words or self.name_patterns):
            return False
        forms = {line[start:end], *(line[slice(*name_around(line, start, end, j))] for j in ("", "_", "_-"))}
        # A finding of several words is accepted by any one of them.
        if not words.isdisjoint(map(fold, (*forms, *line[start:end].split()))):
            return True
        # In a script without spaces, a word has no edges to look it up by.
        if not line[start:end].isascii() and any(
            word in line[max(start - len(word) + 1, 0) : end + len(word) - 1]
            for word in words
            if word.lower() == word.upper()
        ):
            return True
        return any(self.matches(pattern, form) for pattern in self.name_patterns for form in forms)

    def matches(self, pattern: str, text: str) -> list[tuple[int, int]]:
        if pattern not in self.slow_patterns:
            try:
                found = _compiled(pattern).finditer(text, timeout=PATTERN_SECONDS)
                return [match.span() for match in found if match[0]]
            except TimeoutError:
                self.slow_patterns.add(pattern)
        return []


def exemptions_of(
    lines: Sequence[str],
    noted: Container[int],
    directives: Sequence[tuple[int, Directive]],
    policy: Policy,
    slow_patterns: set[str],
) -> Exemptions | None:
    """Good for the `noted` lines. None if nothing is exempt."""
    if not (directives or policy.ignored_text or policy.ignored_names):
        return None
    exemptions = Exemptions(policy.ignored_names, slow_patterns)
    written = {pattern for _, own in directives if own.scope is Scope.PATTERN for pattern in own.words}
    patterns = [*policy.ignored_text, *filter(None, map(_translated, sorted(written)))]
    stretches = [*_follow(lines, directives, exemptions), *_search(lines, patterns, exemptions)]
    extents = defaultdict(list)
    for (first, start), (last, end) in stretches:
        for number in filter(noted.__contains__, range(first, last + 1)):
            extents[number].append(
                (start if number == first else 0, end if number == last else len(lines[number]))
            )
    exemptions.extents = {number: Extents(own) for number, own in extents.items()}
    return exemptions


def _follow(
    lines: Sequence[str], directives: Sequence[tuple[int, Directive]], exemptions: Exemptions
) -> Iterator[tuple[_Position, _Position]]:
    """Yields the stretches that the directives exempt, and enters the words that they accept."""
    disabled_at = None
    for number, (start, end, scope, words) in directives:
        yield (number, start), (number, end)
        if scope is Scope.FILE:
            exemptions.file_words.update(map(fold, words))
        elif scope is Scope.FROM_HERE:
            disabled_at = disabled_at or (number, start)
        elif scope is Scope.UNTIL_HERE and disabled_at:
            yield disabled_at, (number, end)
            disabled_at = None
        elif scope in (Scope.LINE, Scope.NEXT_LINE):
            target = number
            if scope is Scope.NEXT_LINE:
                # A formatter puts a blank line after a comment in Markdown, so cspell reaches across one.
                target = min(number + 1 + (list(lines[number + 1 : number + 2]) == [""]), len(lines) - 1)
            if words:
                exemptions.line_words.setdefault(target, set()).update(map(fold, words))
            else:
                yield (number, 0 if target == number else start), (target, len(lines[target]))
    if disabled_at:
        yield disabled_at, (len(lines) - 1, len(lines[-1]))


def _search(
    lines: Sequence[str], patterns: Sequence[str], exemptions: Exemptions
) -> Iterator[tuple[_Position, _Position]]:
    if not patterns:
        return
    text = "\n".join(lines)
    starts = list(accumulate((len(line) + 1 for line in lines), initial=0))

    def position(offset: int) -> _Position:
        number = bisect_right(starts, offset) - 1
        return number, offset - starts[number]

    for pattern in patterns:
        for start, end in exemptions.matches(pattern, text):
            yield position(start), position(end)


@lru_cache(maxsize=256)
def _translated(written: str) -> str:
    """A directive's pattern for the `regex` package. One that is not valid is dropped, as cspell drops it."""
    import regex

    try:
        return _compiled(from_javascript(written)).pattern
    except (regex.error, ValueError, RecursionError):
        return ""


@lru_cache(maxsize=256)
def _compiled(pattern: str) -> "regex.Pattern[str]":
    import regex

    return regex.compile(pattern)
