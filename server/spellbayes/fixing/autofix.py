"""Which corrections are safe to make with nobody watching."""

import re
from collections.abc import Iterable, Sequence, Set
from functools import cache, lru_cache

from spellbayes.checker.document import Document
from spellbayes.detectors.findings import Advice, Finding
from spellbayes.detectors.vocabulary import vocabulary_of
from spellbayes.fixing.edits import Edit, change, disjoint
from spellbayes.fixing.ownership import borrowed_rows, is_own_file
from spellbayes.fixing.sentences import LineContext, is_in_sentence
from spellbayes.fixing.spot import REACH, Spot
from spellbayes.text.paragraphs import words_of
from spellbayes.text.spans import Role
from spellbayes.text.tokens import lines_holding
from spellbayes_lexicon.words import fold

_UNDERLINE = re.compile(r"\s*+([^\w\s])\1{2,}\s*+")
_NEXT_COLUMN = re.compile(r"[^\s.]  +\S| \|")


def is_certain(finding: Finding, advice: Advice) -> bool:
    """Whether the typo and its fix are both near-certain, in a comment or in prose."""
    return advice.is_safe and finding.role in (Role.COMMENT, Role.PROSE)


def words_in_code(document: Document, words: Set[str]) -> set[str]:
    """Those of the words that the document's code defines or uses."""
    found: set[str] = set()
    for number in lines_holding(document.shown_lines, words):
        paragraphs = document.paragraphs(number)
        checked, in_code = words_of(document.shown_lines[number], paragraphs)
        for paragraph, own in zip(paragraphs, checked, strict=True):
            in_code += own if paragraph.role is Role.IDENTIFIER else ()
        found.update(token.word for token in in_code if token.word in words)
    return found


def safe_fixes(
    document: Document, advised: Iterable[tuple[Finding, Advice]], names: Set[str], named: str = ""
) -> list[Edit]:
    """`names` are the words that code anywhere in the workspace defines or uses; mentions of them stay.

    `named` is the path, relative to the workspace, by which the user asked for this file: its own, or that of a
    folder above it. Others' code and test data are left, unless that path leads into them.
    """
    if not is_own_file(document, named):
        return []
    knows, borrowed = vocabulary_of(document.policy).knows, cache(lambda own: set(borrowed_rows(own)))
    row_of = lru_cache(1)(LineContext.of)
    edits: list[Edit] = []
    for finding, advice in advised:
        if not is_certain(finding, advice) or fold(finding.entry) in names:
            continue
        spot, correction = Spot.of(document, finding), advice.suggestions[0].word
        if (
            spot.row not in borrowed(spot.structure)
            and is_in_sentence(
                spot, row_of(spot.structure, spot.row), correction, knows if finding.is_english else None
            )
            and (len(correction) == len(finding.word) or not _has_fixed_width(spot))
            and (found := change(document, finding, correction))
        ):
            edits += found.edits
    return disjoint(edits)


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
        if done > len(line):
            pieces[2 * number + 1 : 2 * number + 2] = [""]
    return "".join(pieces)


def _has_fixed_width(spot: Spot) -> bool:
    """In reStructuredText, a title must fit its underline and a cell its column."""
    below = spot.rows[spot.row + 1 : spot.row + 2]
    return spot.structure.file_type.has_fixed_widths and bool(
        any(map(_UNDERLINE.fullmatch, below))
        or _NEXT_COLUMN.search(spot.line, spot.end - 1, spot.end + REACH)
    )
