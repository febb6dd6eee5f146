"""A text, and what in it needs a verdict.

Words come first and syntax second: the detectors' screens find the few lines with a lead, and only those are
looked up in the text's structure. A text without such a line is never parsed. An edit reads again only the
lines that it touches or whose meaning it changes, and their neighbours.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from functools import cached_property, partial
from typing import Any, NamedTuple

from spellbayes.checker.checker import Reading, readers_for
from spellbayes.checker.exemptions import exemptions_of
from spellbayes.checker.notes import Notes, NotesByLine
from spellbayes.checker.policy_changes import lines_affected
from spellbayes.detectors.policy import Policy
from spellbayes.detectors.protocol import Line
from spellbayes.syntax.filetype import FileType
from spellbayes.syntax.generated import reason_in_head, reason_in_name
from spellbayes.syntax.lookup import file_type_of
from spellbayes.syntax.readers import fault_in, read, without_bulk
from spellbayes.syntax.regions import difference
from spellbayes.syntax.structure import Structure
from spellbayes.text.directives import directives, flagged_in, may_hold_directive
from spellbayes.text.foreign import SAMPLE, is_foreign_file
from spellbayes.text.paragraphs import Paragraph, paragraphs_of
from spellbayes.text.raw import RawText
from spellbayes.text.spans import Role
from spellbayes.text.tokens import places_of, split_lines

TAIL = 3
"""How many last lines `tail_memo` is about."""
_DIRECTIVES = ""
"""A line's directives are kept among its notes, under a name that no detector has."""


class Suspects(NamedTuple):
    """What one detector is to read of a text: the lines that hold these words, and these other lines."""

    words: frozenset[str] = frozenset()
    lines: frozenset[int] = frozenset()
    limits: frozenset[tuple[str, float]] = frozenset()
    """Some of the words, each with a number. One that the text holds more often than that is not read."""
    sample: int | None = None
    """Only so many of each word's uses are read, from the first."""

    def by_line(self, lines: Sequence[str], first: int) -> Mapping[int, Set[str]]:
        """The number of each line to read, where these start at `first`, and the words to look for in it."""
        places = places_of(lines, self.words) if self.words else {}
        words = self.words - {word for word, most in self.limits if len(places.get(word, ())) > most}
        sampled = defaultdict(set)
        for word in words:
            for at in places.get(word, [])[: self.sample]:
                sampled[first + at].add(word)
        # One word's sample must not depend on which others are read.
        return sampled if self.sample else dict.fromkeys([*self.lines, *sampled], words)


class _Head(NamedTuple):
    """What the first lines of a text say of all of it."""

    file_type: FileType
    passed_over: str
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
        self.tail_memo: dict[str, Any] = {}
        """For what a caller has worked out from the last lines. It is emptied when they may read differently."""
        self._language_id = language_id
        self._only = only
        self._slow_patterns: set[str] = set()
        self._structure: Structure | None = None
        self._notes: Notes | None = None
        self._head = self._read_head()

    @cached_property
    def shown_lines(self) -> list[str]:
        """The lines as detectors see them: without the bulk that is never checked."""
        if not self.file_type.blank:
            return self.lines
        return without_bulk(self.file_type, "\n".join(self.lines)).split("\n")

    @cached_property
    def _language(self) -> str:
        """The natural language of its first lines. Empty if only English is listed."""
        if not self.policy.dictionaries:
            return ""
        from spellbayes.detectors.hunspell.languages import language_of_file

        return language_of_file(self._shown_head(), self.policy.dictionaries)

    @property
    def file_type(self) -> FileType:
        return self._head.file_type

    @property
    def passed_over(self) -> str:
        """Why nothing in it is checked; empty if it is checked."""
        return self._head.passed_over

    @cached_property
    def fault(self) -> str:
        """Why the text is malformed. A text in mid-edit often is, so this is empty after any edit."""
        return "" if self.passed_over else fault_in(self.file_type, "\n".join(self.lines))

    @cached_property
    def _flagged(self) -> frozenset[str]:
        return flagged_in("\n".join(self.shown_lines))

    @property
    def structure(self) -> Structure:
        if self._structure is None:
            self._structure = read(self.file_type, self.lines)
        return self._structure

    def paragraphs(self, number: int) -> list[Paragraph]:
        """Those that have a part in a line."""
        lines, spans = self.shown_lines, self.structure.spans(number)
        if all(span.role is Role.IDENTIFIER for span in spans):
            return paragraphs_of(lines[number], spans)
        above, below = self.structure.joins(number)
        below = below and number + 1 < len(lines)
        return paragraphs_of(
            lines[number], spans, lines[number - 1] * above, lines[number + 1] if below else ""
        )

    def replace(self, start: int, end: int, lines: Sequence[str]) -> None:
        """Puts `lines`, which hold no line ends, in the place of self.lines[start:end]."""
        touches_directive = may_hold_directive("\n".join([*self.lines[start:end], *lines]))
        self.lines[start:end] = lines
        self.fault = ""
        shown = vars(self).pop("shown_lines", self.lines)
        if start <= self._head_lines and self._head != (head := self._read_head()):
            self._head, self._structure, self._notes = head, None, None
        if touches_directive and vars(self).pop("_flagged", None) != self._flagged:
            self._notes = None
        if (language := vars(self).pop("_language", None)) and language != self._language:
            self._notes = None
        first, last = start, start + len(lines)
        if self._structure is not None and (changed := self._structure.replace(start, end, lines)):
            first, last = min(first, changed.start), max(last, changed.stop)
        if self._structure is None or last >= len(self.lines) - TAIL:
            self.tail_memo.clear()
        if self._notes is not None:
            if shown is not self.lines:  # An edit can turn other lines into bulk, or out of it.
                shown[start:end] = self.shown_lines[start : start + len(lines)]
                if shown != self.shown_lines:
                    top, _, bottom = difference(shown, self.shown_lines)
                    first, last = min(first, top), max(last, bottom)
            self._notes.remove_lines(start, end, len(lines))
            first, last = max(first - 1, 0), min(last + 1, len(self.lines))
            self._notes.put(first, last, self._noted(first, last))

    def change_policy(self, policy: Policy) -> None:
        """The structure stays, since no setting changes how a text is parsed."""
        if policy == self.policy:
            return
        vars(self).pop("_language", None)
        affected, self.policy = lines_affected(self.shown_lines, self.policy, policy), policy
        # Reading a line again with its neighbours costs about as much as screening twenty.
        if self._notes is None or affected is None or len(affected) > len(self.lines) // 20:
            self._notes, self._slow_patterns = None, set()
            return
        for number in affected:
            first, last = max(number - 1, 0), min(number + 2, len(self.lines))
            self._notes.put(first, last, self._noted(first, last))

    def settle(self) -> bool:
        """For a pause in typing: makes the reading exactly a fresh one, and says whether it may have changed."""
        if self._head.passed_over or not self.structure.settle():
            return False
        self._notes, self.tail_memo = None, {}
        return True

    def reading(self) -> Reading:
        if self._notes is None:
            self._notes = Notes()
            self._notes.put(0, 0, self._noted(0, len(self.lines)))
        notes, numbers = self._notes.copy(), self._notes.numbers()
        lines = dict(zip(numbers, map(self.lines.__getitem__, numbers), strict=True))
        found = notes.pop(_DIRECTIVES, [])
        has_timed_out = self._structure is not None and self._structure.has_timed_out
        failures = [self.fault] if self.fault else ()
        if not notes:
            return Reading(failures=failures, has_timed_out=has_timed_out)
        exemptions = exemptions_of(self.lines, lines, found, self.policy, self._slow_patterns)
        return Reading(notes, lines, exemptions, failures, has_timed_out, self.structure.cells())

    def _read_head(self) -> _Head:
        size = self._head_lines = 0
        while self._head_lines < len(self.lines) and size < SAMPLE:
            size += len(self.lines[self._head_lines]) + 1
            self._head_lines += 1
        head = "\n".join(self.lines[: self._head_lines])[:SAMPLE]
        file_type = file_type_of(self.path, self._language_id, head)
        # A catalogue's source strings are in the project's own language, whatever its folder is named.
        is_foreign = not file_type.is_copy and is_foreign_file(self.path, head)
        is_screened = self._only is not None
        return _Head(
            file_type, "" if is_screened else why_passed_over(self.path, head, self._language_id), is_foreign
        )

    def _noted(self, first: int, last: int) -> NotesByLine:
        if self._head.passed_over:
            return {}
        detectors = readers_for(self.policy)
        suspects = self._screened(first, last) if self._only is None else self._only
        lines = self.shown_lines[first:last]
        wanted: dict[int, dict[str, Set[str]]] = defaultdict(dict)
        for name, own in suspects.items():
            for number, words in own.by_line(lines, first).items():
                wanted[number][name] = words
        notes: dict[int, dict[str, Sequence[Any]]] = defaultdict(dict)
        for number in sorted(number for number in wanted if first <= number < last):
            paragraphs = self._with_languages(self.paragraphs(number))
            facts = self.path, self._head.is_foreign, not self._is_prose(number, paragraphs)
            line = Line(
                self.shown_lines[number], paragraphs, *facts, partial(self.structure.mentions, number)
            )
            english = _in_english(line) if self._language or not self.policy.english else line
            for name, words in wanted[number].items():
                shown = line if detectors[name].reads_every_language else english
                if shown and (own_notes := detectors[name].read(shown, words)):
                    notes[number][name] = own_notes
        if may_hold_directive("\n".join(lines)):
            for number, text in enumerate(lines, first):
                if may_hold_directive(text):
                    notes[number][_DIRECTIVES] = directives(text)
        return notes

    def _is_prose(self, number: int, paragraphs: Sequence[Paragraph]) -> bool:
        """Whether a line is in prose, by its innermost region: Perl's POD is, and a page's script is not."""
        if not (self.file_type.regions and paragraphs):
            return self.file_type.is_prose
        return self.structure.file_type_at(number, paragraphs[0].spans[0].start).is_prose

    def _with_languages(self, paragraphs: list[Paragraph]) -> list[Paragraph]:
        if not self._language:  # If English is not listed either, a dictionary is missing.
            return paragraphs if self.policy.english else [p._replace(language="und") for p in paragraphs]
        from spellbayes.detectors.hunspell.languages import with_languages

        return with_languages(paragraphs, self.policy, self._language)

    def _shown_head(self) -> str:
        return "\n".join(self.shown_lines[: self._head_lines])[:SAMPLE]

    def _screened(self, first: int, last: int) -> dict[str, Suspects]:
        top = max(first - 1, 0)  # A screen may look one line each way.
        raw = RawText("\n".join(self.shown_lines[top : last + 1]))
        raw.flagged = self._flagged
        raw.head = self._shown_head() if self._language else ""
        suspects = {}
        for name, detector in readers_for(self.policy).items():
            (leads,) = detector.screen([raw])
            words = [word for word in leads.words.split() if detector.is_suspect(word, typos_only=False)]
            suspects[name] = Suspects(frozenset(words), frozenset(top + number for number in leads.lines))
        return suspects


def _in_english(line: Line) -> Line | None:
    """The line without its paragraphs in other languages; None if it has only such."""
    paragraphs = [paragraph for paragraph in line.paragraphs if not paragraph.language]
    return line._replace(paragraphs=paragraphs) if paragraphs or not line.paragraphs else None


def why_passed_over(path: str, text: str, language_id: str = "") -> str:
    """Why a file is not checked, by its name or by how it starts, as a clause; empty if it is checked."""
    head = text[:SAMPLE].replace("\r\n", "\n").replace("\r", "\n")[: SAMPLE // 2]
    return reason_in_name(path) or reason_in_head(file_type_of(path, language_id, head), head)
