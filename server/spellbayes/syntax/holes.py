"""Cuts out of spans the stretches that are not text, such as the fields of a format string."""

import re
from collections.abc import Iterable, Iterator, Sequence

from spellbayes.syntax.filetype import FileType, StringsChecked
from spellbayes.text.phrases import is_phrase, is_sentence
from spellbayes.text.spans import Role, Span

_FIELD = re.compile(
    r"""\$?\{\{[^{}]*+\}\} | \{%[^{%]*+%\} | \$\{[^{}]*+\} | \{[\w.\[\]]*+(?:[!:,][^{}\s]*+)?\}
      | %\(\w++\)[-\#\d.]*+[a-zA-Z] | \$[a-zA-Z_]\w*+ | %[-+\#\d.]*+\[\d++\][a-zA-Z]
      | \(\?P?<\w++> | \\[pP]\{\w++\}""",
    re.VERBOSE,
)
_QUOTE = re.compile("[\"'`]")
_REACH = 200

Interval = tuple[int, int]


def fields(text: str, spans: Iterable[Span]) -> list[Interval]:
    """Those within the strings among the spans of a line."""
    strings = (span for span in spans if span.role is Role.STRING)
    return [field.span() for start, end, _ in strings for field in _FIELD.finditer(text, start, end)]


def subtract(spans: Iterable[Span], holes: list[Interval]) -> Iterator[Span]:
    """What is left of sorted, disjoint spans."""
    holes = sorted(holes, reverse=True)
    covered = 0
    for start, end, role in spans:
        while holes and holes[-1][0] < end:
            hole_start, hole_end = holes.pop()
            if max(start, covered) < hole_start:
                yield Span(max(start, covered), hole_start, role)
            covered = max(covered, hole_end)
        if max(start, covered) < end:
            yield Span(max(start, covered), end, role)


def skipped(file_type: FileType, lines: Sequence[str], line: int) -> list[Interval]:
    """What a type's `skips` matches in a line. A match may start in the line above, as after `@override`."""
    if not file_type.skips:
        return []
    above = lines[line - 1][-_REACH:] + "\n" if line else ""
    found = re.finditer(file_type.skips, above + lines[line], re.VERBOSE | re.MULTILINE)
    return [
        (max(own.start() - len(above), 0), own.end() - len(above)) for own in found if own.end() > len(above)
    ]


def unphrased(file_type: FileType, text: str, spans: Iterable[Span]) -> list[Interval]:
    """The strings among the spans of a line that are not worded as its type asks."""
    if file_type.strings is StringsChecked.ALL:
        return []
    strings: list[list[Interval]] = []
    for start, end, role in spans:
        if role is Role.STRING:
            # Between two strings stands a quote; within one, only a field or an escape.
            if (
                strings
                and start - strings[-1][-1][1] > 1
                and not _QUOTE.search(text, strings[-1][-1][1], start)
            ):
                strings[-1].append((start, end))
            else:
                strings.append([(start, end)])
    is_worded = is_phrase if file_type.strings is StringsChecked.PHRASES else is_sentence
    return [own for parts in strings if not is_worded(" ".join(text[a:b] for a, b in parts)) for own in parts]
