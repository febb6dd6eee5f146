"""What discovery gives to the front ends."""

from collections.abc import Sequence
from typing import NamedTuple

from spellbayes.detectors.findings import counted
from spellbayes_lexicon.discovery.term import Status, Term

_EXAMPLE_WIDTH = 160
_FIRST_TERMS = 50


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
            "group": term.group.value,
            "removes": term.removes,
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


class Discovery(NamedTuple):
    """A workspace's candidates for its word list, best first."""

    found: Sequence[Discovered] = ()
    findings: int = 0
    """How many unknown words `check --strict` reports there."""
    is_estimate: bool = False
    """Whether that and each term's `removes` come from a sample of the files."""

    def coverage(self) -> str:
        """Such as "they remove 90% of 1,200 findings, and the first 50 remove 71%"; empty if no term removes any."""
        removed = [d.term.removes for d in self.found if d.term.status is Status.OFFERED]
        if not any(removed):
            return ""
        about = "about " * self.is_estimate
        all_of_them = (
            f"remove {about}{sum(removed) / self.findings:.0%} of {about}{counted(self.findings, 'finding')}"
        )
        if len(removed) <= _FIRST_TERMS:
            return f"they {all_of_them}"
        first = sum(removed[:_FIRST_TERMS]) / self.findings
        return f"they {all_of_them}, and the first {_FIRST_TERMS} remove {first:.0%}"
