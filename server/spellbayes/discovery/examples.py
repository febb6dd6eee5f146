"""A discovered term, with an example of its use."""

from typing import NamedTuple

from spellbayes_lexicon.discovery.term import Term

_EXAMPLE_WIDTH = 160


class Discovered(NamedTuple):
    """A term of the workspace, and a line that uses it."""

    term: Term
    path: str
    """Of the example, relative to the project's root."""
    text: str

    def as_json(self, shown_path: str) -> dict[str, object]:
        term = self.term
        return {
            "term": term.term,
            "score": round(term.score, 6),
            "count": term.count,
            "files": term.files,
            "pmi": term.pmi,
            "left_entropy": term.left_entropy,
            "right_entropy": term.right_entropy,
            "example": {"path": shown_path, "line": term.example[1] + 1, "text": self.text},
            "status": term.status.value,
            "fix": term.fix or None,
        }


def excerpt(line: str, term: str, width: int = _EXAMPLE_WIDTH) -> str:
    """The part of a line around a term, from the start of a word if there is one."""
    if len(line := line.strip()) <= width:
        return line
    at = max(line.lower().find(term.lower().partition(" ")[0]), 0)
    start = max(at - width // 3, 0)
    if start:
        start = line.find(" ", start - 1, at) + 1 or start
    return line[start : start + width]
