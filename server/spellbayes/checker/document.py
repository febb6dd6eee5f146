"""A text, and what in it needs a verdict.

Words come first and syntax second: the detectors' screens find the few lines with a lead, and only those are
looked up in the text's structure. A text without such a line is never parsed. An edit reads again only the
lines that it touches or whose meaning it changes, and their neighbours.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import compress, count
from typing import Any, NamedTuple

from spellbayes.checker.checker import Reading, readers_for
from spellbayes.checker.exemptions import exemptions_of
from spellbayes.detectors.policy import Policy
from spellbayes.detectors.protocol import Line
from spellbayes.syntax.generated import is_generated_name, is_generated_text
from spellbayes.syntax.languages import Language, language_of, read
from spellbayes.syntax.structure import Structure
from spellbayes.text.directives import MARK, directives
from spellbayes.text.foreign import SAMPLE, is_foreign_file
from spellbayes.text.paragraphs import Paragraph, paragraphs_of
from spellbayes.text.raw import RawText
from spellbayes.text.spans import Role
from spellbayes.text.tokens import lines_holding, split_lines

_DIRECTIVES = ""
"""A line's directives are kept among its notes, under a name that no detector has."""


class Suspects(NamedTuple):
    """What one detector is to read of a text: the lines that hold these words, and these other lines."""

    words: frozenset[str] = frozenset()
    lines: frozenset[int] = frozenset()


class _Head(NamedTuple):
    """What the first lines of a text say of all of it."""

    language: Language
    is_generated: bool
    is_foreign: bool


class Document:
    """One text under one policy, which follows edits and gives its `reading` at any time."""

    def __init__(
        self,
        text: str,
        policy: Policy,
        path: str = "",
        language_id: str = "",
        only: Mapping[str, Suspects] | None = None,
    ) -> None:
        """`path` is relative to the workspace. A batch, which has screened the text, passes `only` by detector."""
        self.lines = split_lines(text)
        self.policy = policy
        self.path = path
        self._language_id = language_id
        self._only = only
        self._slow_patterns: set[str] = set()
        self._structure: Structure | None = None
        self._notes: list[dict[str, Sequence[Any]] | None] | None = None
        self._head = self._read_head()

    @property
    def language(self) -> Language:
        return self._head.language

    @property
    def structure(self) -> Structure:
        if self._structure is None:
            self._structure = read(self.language, self.lines)
        return self._structure

    def paragraphs(self, number: int) -> list[Paragraph]:
        """Those that have a part in a line."""
        lines, spans = self.lines, self.structure.spans(number)
        if all(span.role is Role.IDENTIFIER for span in spans):
            return paragraphs_of(lines[number], spans)
        above, below = self.structure.joins(number)
        below = below and number + 1 < len(lines)
        return paragraphs_of(
            lines[number], spans, lines[number - 1] * above, lines[number + 1] if below else ""
        )

    def replace(self, start: int, end: int, lines: Sequence[str]) -> None:
        """Puts `lines`, which hold no line ends, in the place of self.lines[start:end]."""
        self.lines[start:end] = lines
        if start <= self._head_lines and self._head != (head := self._read_head()):
            self._head, self._structure, self._notes = head, None, None
        first, last = start, start + len(lines)
        if self._structure is not None and (changed := self._structure.replace(start, end, lines)):
            first, last = min(first, changed.start), max(last, changed.stop)
        if self._notes is not None:
            self._notes[start:end] = [None] * len(lines)
            first, last = max(first - 1, 0), min(last + 1, len(self.lines))
            self._notes[first:last] = self._noted(first, last)

    def settle(self) -> bool:
        """For a pause in typing: makes the reading exactly a fresh one, and says whether it may have changed."""
        if self._head.is_generated or not self.structure.settle():
            return False
        self._notes = None
        return True

    def reading(self) -> Reading:
        if self._notes is None:
            self._notes = self._noted(0, len(self.lines))
        notes = defaultdict(list)
        lines = {}
        for number in compress(count(), self._notes):
            lines[number] = self.lines[number]
            for name, own in (self._notes[number] or {}).items():
                for note in own:
                    notes[name].append((number, note))
        found = notes.pop(_DIRECTIVES, [])
        if not notes:
            return Reading()
        return Reading(
            dict(notes), lines, exemptions_of(self.lines, lines, found, self.policy, self._slow_patterns)
        )

    def _read_head(self) -> _Head:
        size = self._head_lines = 0
        while self._head_lines < len(self.lines) and size < SAMPLE:
            size += len(self.lines[self._head_lines]) + 1
            self._head_lines += 1
        head = "\n".join(self.lines[: self._head_lines])[:SAMPLE]
        language = language_of(self.path, self._language_id, head.partition("\n")[0])
        return _Head(language, is_generated(self.path, head), is_foreign_file(self.path, head))

    def _noted(self, first: int, last: int) -> list[dict[str, Sequence[Any]] | None]:
        """The notes of each of these lines."""
        if self._head.is_generated:
            return [None] * (last - first)
        detectors = readers_for(self.policy)
        suspects = self._screened(first, last) if self._only is None else self._only
        lines = self.lines[first:last]
        wanted = defaultdict(list)
        for name, own in suspects.items():
            holding = lines_holding(lines, own.words) if own.words else ()
            for number in {*own.lines, *(first + at for at in holding)}:
                wanted[number].append(name)
        notes: dict[int, dict[str, Sequence[Any]]] = defaultdict(dict)
        for number in sorted(wanted.keys() & range(first, last)):
            facts = self.path, self._head.is_foreign, not self.language.is_prose
            line = Line(self.lines[number], self.paragraphs(number), *facts)
            for name in wanted[number]:
                if own_notes := detectors[name].read(line, suspects[name].words):
                    notes[number][name] = own_notes
        if MARK in "\n".join(lines).lower():
            for number, text in enumerate(lines, first):
                if MARK in text.lower():
                    notes[number][_DIRECTIVES] = directives(text)
        return list(map(notes.get, range(first, last)))

    def _screened(self, first: int, last: int) -> dict[str, Suspects]:
        top = max(first - 1, 0)  # A screen may look one line each way.
        raw = RawText("\n".join(self.lines[top : last + 1]))
        suspects = {}
        for name, detector in readers_for(self.policy).items():
            (leads,) = detector.screen([raw])
            words = [word for word in leads.words.split() if detector.is_suspect(word, typos_only=False)]
            suspects[name] = Suspects(frozenset(words), frozenset(top + number for number in leads.lines))
        return suspects


def is_generated(path: str, text: str) -> bool:
    """Whether a machine wrote the file, by its name or by how it starts. Line ends make no difference."""
    head = text[:SAMPLE].replace("\r\n", "\n").replace("\r", "\n")[: SAMPLE // 2]
    return is_generated_name(path) or is_generated_text(head.encode(errors="replace"))
