"""A text, and what in it needs a verdict.

Words come first and syntax second: set operations find the few lines that hold an unknown word, and only those
are looked up in the text's structure. A text without such a line is never parsed. An edit reads again only the
lines that it touches or whose meaning it changes.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from functools import lru_cache
from itertools import compress, count
from typing import NamedTuple

from spellbayes.checker.clues import MANY_CONTEXTS, file_clues
from spellbayes.checker.exemptions import PATTERN_SECONDS, Exemptions
from spellbayes.checker.rules import Rules
from spellbayes.checker.sightings import LineReader, Sighting
from spellbayes.checker.vocabulary import vocabulary_of
from spellbayes.syntax.directives import MARK, Directive, directives
from spellbayes.syntax.foreign import SAMPLE, is_foreign_file
from spellbayes.syntax.generated import is_generated_name, is_generated_text
from spellbayes.syntax.languages import PLAIN, Language, language_of, read
from spellbayes.syntax.spans import Role, Span, Structure
from spellbayes.syntax.tokens import chinese_lines, lines_holding, split_lines, tokens, words_in

_TYPED = 2000
"""Fewer characters than this are read word by word."""


class Passage(NamedTuple):
    """A line with Chinese in it."""

    line: int
    checked: str
    """The line, with spaces in the place of all that is not checked."""
    spans: Sequence[Span]


class Reading(NamedTuple):
    """All that a verdict needs of a text. It depends on the text and its rules, never on other files."""

    sightings: Sequence[tuple[int, Sighting]] = ()
    passages: Sequence[Passage] = ()
    lines: Mapping[int, str] = {}
    """The text of every line that the other fields name."""
    problems: Sequence[str] = ()
    names: Mapping[str, int] = {}
    """The unknown words that the text's code defines or uses, each with a line on which it does."""


class _Notes(NamedTuple):
    sightings: Sequence[Sighting] = ()
    in_code: Sequence[str] = ()
    chinese: Sequence[Span] = ()
    directives: Sequence[Directive] = ()


class _Kind(NamedTuple):
    language: Language
    is_generated: bool
    is_foreign: bool


class Document:
    def __init__(
        self, text: str, rules: Rules, path: str = "", language_id: str = "", only: Set[str] | None = None
    ) -> None:
        """`path` is relative to the workspace. With `only`, all other Latin words are passed over."""
        self.lines = split_lines(text)
        self.rules = rules
        self._path = path
        self._language_id = language_id
        self._only = only
        self._slow_patterns: set[str] = set()
        self._structure: Structure | None
        self._noted: list[tuple[int, _Notes]] = []
        self._gathered = _with_file_clues([])
        self._start_afresh()

    @property
    def language(self) -> Language:
        return self._kind.language

    @property
    def structure(self) -> Structure:
        if self._structure is None:
            self._structure = read(self.language, self.lines)
        return self._structure

    def replace(self, start: int, end: int, lines: Sequence[str]) -> None:
        """Puts `lines`, which hold no line ends, in the place of self.lines[start:end]."""
        self.lines[start:end] = lines
        if start <= self._head_lines and self._kind != self._classify():
            self._start_afresh()
            return
        self._notes[start:end] = [None] * len(lines)
        first, last = start, start + len(lines)
        if self._structure is not None and (changed := self._structure.replace(start, end, lines)):
            first, last = min(first, changed.start), max(last, changed.stop)
        self._note(first, last)

    def settle(self) -> bool:
        """For a pause in typing: makes the reading exactly a fresh one, and says whether it may have changed."""
        if self._kind.is_generated or not self.structure.settle():
            return False
        self._note(0, len(self.lines))
        return True

    def reading(self) -> Reading:
        noted = [
            (number, notes) for number in compress(count(), self._notes) if (notes := self._notes[number])
        ]
        if noted != self._noted:  # Most keys change no note.
            self._noted, self._gathered = noted, _with_file_clues(noted)
        sightings, names = self._gathered
        chinese = [(number, notes.chinese) for number, notes in noted if notes.chinese]
        lines = {number: self.lines[number] for number, notes in noted if any(notes)}
        if not sightings and not chinese:
            return Reading(lines=lines, names=names)
        found = ((number, directive) for number, notes in noted for directive in notes.directives)
        if exempt := Exemptions(self.lines, found, self.rules, self._slow_patterns):
            sightings = [(n, seen) for n, seen in sightings if not exempt.cover(n, seen.start, seen.end)]
        passages = [
            Passage(n, _keep(lines[n], spans, exempt.extents(n) if exempt else []), spans)
            for n, spans in chinese
        ]
        problems = [
            f"the pattern {pattern!r} was stopped after {PATTERN_SECONDS:g} s and is not applied"
            for pattern in sorted(self._slow_patterns)
        ]
        return Reading(sightings, passages, lines, problems, names)

    def _classify(self) -> _Kind:
        """The text's head alone decides."""
        size = self._head_lines = 0
        while self._head_lines < len(self.lines) and size < SAMPLE:
            size += len(self.lines[self._head_lines]) + 1
            self._head_lines += 1
        head = "\n".join(self.lines[: self._head_lines])[:SAMPLE]
        language = language_of(self._path, self._language_id, head.partition("\n")[0])
        return _Kind(language, is_generated(self._path, head), is_foreign_file(self._path, head))

    def _start_afresh(self) -> None:
        self._kind = self._classify()
        self._structure = None
        self._notes: list[_Notes | None] = [None] * len(self.lines)
        self._note(0, len(self.lines))

    def _note(self, first: int, last: int) -> None:
        if self._kind.is_generated:
            return
        lines = self.lines[first:last]
        text = "\n".join(lines)
        notes: dict[int, _Notes] = defaultdict(_Notes)
        notes |= {at: self._read_line(first + at, wanted) for at, wanted in self._wanted(lines, text)}
        if self.rules.chinese and not text.isascii():
            for at in chinese_lines(lines):
                spans = [span for span in self.structure.spans(first + at) if span.role in self.rules.roles]
                notes[at] = notes[at]._replace(chinese=spans)
        if MARK in text.lower():
            for at in (at for at, line in enumerate(lines) if MARK in line.lower()):
                notes[at] = notes[at]._replace(directives=directives(lines[at]))
        self._notes[first:last] = map(notes.get, range(len(lines)))

    def _wanted(self, lines: Sequence[str], text: str) -> Iterable[tuple[int, Set[str]]]:
        """The lines that need reading, each with the words to look for."""
        to_report = vocabulary_of(self.rules).to_report
        # Half-typed words would only fill the tokenizer's memory.
        if self._only is None and len(text) < _TYPED:
            by_line = (to_report({token.word for token in tokens(line)}) for line in lines)
            return [(at, wanted) for at, wanted in enumerate(by_line) if wanted]
        wanted = to_report(words_in(text)) if self._only is None else self._only
        return [(at, wanted) for at in lines_holding(lines, wanted)] if wanted else ()

    def _read_line(self, number: int, wanted: Set[str]) -> _Notes:
        spans = self.structure.spans(number)
        unparsed = not self.language.is_prose and any(span.role is Role.PROSE for span in spans)
        reader = LineReader(vocabulary_of(self.rules), self._kind.is_foreign, unparsed)
        return _Notes(*reader.read(self.lines[number], spans, wanted))


class Skim(Document):
    """A rough reading at a fraction of the cost: code is read as text, and each word only until it is sighted."""

    def __init__(self, text: str, rules: Rules, path: str, only: Set[str]) -> None:
        self._unseen = set(only)
        super().__init__(text, rules, path, only=only)

    @property
    def structure(self) -> Structure:
        if self._structure is None and self.language.grammar:
            self._structure = read(PLAIN, self.lines)
        return super().structure

    def _read_line(self, number: int, wanted: Set[str]) -> _Notes:
        if self._unseen.isdisjoint(words_in(self.lines[number])):
            return _Notes()
        notes = super()._read_line(number, self._unseen)
        self._unseen.difference_update(sighting.word for sighting in notes.sightings)
        return notes


def is_generated(path: str, text: str) -> bool:
    """Whether a machine wrote the file, by its name or by how it starts. Line ends make no difference."""
    head = text[:SAMPLE].replace("\r\n", "\n").replace("\r", "\n")[: SAMPLE // 2]
    return is_generated_name(path) or is_generated_text(head.encode(errors="replace"))


def _with_file_clues(
    noted: Sequence[tuple[int, _Notes]],
) -> tuple[list[tuple[int, Sighting]], dict[str, int]]:
    sightings = [(number, sighting) for number, notes in noted for sighting in notes.sightings]
    in_code = {word: number for number, notes in noted for word in notes.in_code}
    identifier = Role.IDENTIFIER
    defined = {sighting.word: number for number, sighting in sightings if sighting.role is identifier}
    # A copied line repeats a typo along with its neighbours, so only different contexts count.
    contexts = defaultdict(set)
    for _, sighting in sightings:
        contexts[sighting.word].add((sighting.left, sighting.right))
    introduced: set[str] = set()
    for at, (number, sighting) in enumerate(sightings):
        word = sighting.word
        usage = min(len(contexts[word]), MANY_CONTEXTS), word in in_code, word in defined, word in introduced
        sightings[at] = number, _in_file(sighting, *usage)
        if sighting.role is identifier:
            introduced.add(word)
    return sightings, in_code | defined


@lru_cache(maxsize=1 << 12)
def _in_file(
    sighting: Sighting, contexts: int, in_code: bool, defined: bool, defined_above: bool
) -> Sighting:
    if sighting.role is Role.IDENTIFIER:
        is_mention = defined_above
    else:
        is_mention = sighting.is_mention or (sighting.role is not Role.PROSE and (in_code or defined))
    clues = (*sighting.clues, *file_clues(contexts, in_code, defined, sighting.role))
    return sighting._replace(clues=clues, is_mention=is_mention)


def _keep(line: str, spans: Sequence[Span], exempt: Sequence[tuple[int, int]]) -> str:
    pieces: list[str] = []
    done = 0
    for start, end, _ in spans:
        pieces += " " * (start - done), line[start:end]
        done = end
    if not exempt:
        return "".join(pieces)
    kept = list("".join(pieces).ljust(len(line)))
    for start, end in exempt:
        kept[start:end] = " " * (end - start)
    return "".join(kept)
