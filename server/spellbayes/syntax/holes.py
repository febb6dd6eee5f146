"""Cuts out of spans the stretches that are not text, such as the fields of a format string."""

import re
from collections.abc import Iterable, Iterator

from spellbayes.text.spans import Role, Span

_FIELD = re.compile(
    r"""\$?\{\{[^{}]*+\}\} | \{%[^{%]*+%\} | \$\{[^{}]*+\} | \{[\w.\[\]]*+(?:[!:,][^{}\s]*+)?\}
      | %\(\w++\)[-\#\d.]*+[a-zA-Z] | \$[a-zA-Z_]\w*+ | %[-+\#\d.]*+\[\d++\][a-zA-Z]
      | \(\?P?<\w++> | \\[pP]\{\w++\}""",
    re.VERBOSE,
)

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
