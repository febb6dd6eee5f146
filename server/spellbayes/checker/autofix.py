"""Which corrections are safe to make with nobody watching."""

import re
from collections.abc import Iterable, Sequence, Set

from spellbayes.checker.document import Document
from spellbayes.checker.findings import Finding
from spellbayes.checker.fixes import Edit, fix
from spellbayes.syntax.languages import PLAIN
from spellbayes.syntax.spans import Role
from spellbayes_lexicon.lexicon import Lexicon
from spellbayes_lexicon.words import fold

SURELY_A_TYPO = 0.99
SURELY_THE_FIX = 0.99

# Between spaces and sentence marks, a word is neither quoted as an example nor a piece of something else.
_BEFORE = re.compile(r"(?:\A|\s\(?)\Z")
_AFTER = re.compile(r"\)?[.,;:!?]?(?:\s|\Z)")
_CODE = re.compile(
    r"[={}]|\w\(|\w\[|->|;\s*$|^\W*(?:import|from \S+ import|def|class|return|del|use|let|var)\b"
)
_PREFIXED = re.compile(r"(un|re|de|non|pre|sub|mis)(.{4,})")
_SUFFIXED = re.compile(r"(.{4,}?)(?:s|ed|ing|er|able)")
_REACH = 200


def is_certain(finding: Finding) -> bool:
    """Whether the typo and its fix are both near-certain, in English in a comment or in prose."""
    return (
        finding.sighting is not None
        and finding.role in (Role.COMMENT, Role.PROSE)
        and finding.probability >= SURELY_A_TYPO
        and any(suggestion.probability >= SURELY_THE_FIX for suggestion in finding.suggestions or ())
    )


def safe_fixes(document: Document, path: str, findings: Iterable[Finding], names: Set[str]) -> list[Edit]:
    """`names` are the words that code anywhere in the workspace defines or uses; mentions of them stay."""
    # A file of a kind that we do not know may well be code.
    is_prose = document.language.is_prose and not (
        document.language is PLAIN and "." in path.rpartition("/")[2]
    )
    edits: list[Edit] = []
    for finding in filter(is_certain, findings):
        assert finding.sighting and finding.suggestions
        word, correction = finding.sighting.word, finding.suggestions[0].word
        if word in names or (finding.role is Role.PROSE and not is_prose):
            continue
        if _is_in_sentence(document, finding) and not _may_be_coined(word, fold(correction)):
            edits += found.edits if (found := fix(document, finding, correction)) else ()
    return edits


def apply(text: str, edits: Sequence[Edit]) -> str:
    """The text with edits that each lie within a line. Its line ends stay as they are."""
    pieces = re.split(r"(\r\n|\r|\n)", text)
    by_line: dict[int, list[Edit]] = {}
    for edit in sorted(edits):
        by_line.setdefault(edit.line, []).append(edit)
    for number, in_line in by_line.items():
        line, done = pieces[2 * number], 0
        parts: list[str] = []
        for edit in in_line:
            parts += line[done : edit.start], edit.text
            done = edit.end
        pieces[2 * number] = "".join(parts) + line[done:]
    return "".join(pieces)


def _may_be_coined(word: str, correction: str) -> bool:
    """Whether it reads as a known word with an affix, and the correction says something else: unstall, mmaped."""
    knows = Lexicon.shipped().knows
    prefixed, suffixed = _PREFIXED.fullmatch(word), _SUFFIXED.fullmatch(word)
    if prefixed and knows(prefixed[2]) and not correction.startswith(prefixed[1]):
        return True
    return bool(suffixed and knows(suffixed[1]) and not correction.startswith(suffixed[1][:-1]))


def _is_in_sentence(document: Document, finding: Finding) -> bool:
    line = document.lines[finding.line] if finding.line < len(document.lines) else ""
    if line[finding.start : finding.end] != finding.word:  # The file has changed since it was checked.
        return False
    span = next((s for s in document.structure.spans(finding.line) if s.start <= finding.start < s.end), None)
    if span is None:
        return False
    before = line[max(span.start, finding.start - _REACH) : finding.start]
    after = line[finding.end : min(span.end, finding.end + _REACH)]
    if finding.role is Role.COMMENT and _CODE.search(before + finding.word + after):
        return False
    return bool(_BEFORE.search(before.lstrip('#/*!"')[-2:]) and _AFTER.match(after.rstrip('/*"')))
