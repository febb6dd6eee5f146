"""An open document. Edits only change its text; the checker catches up when findings are asked for."""

import logging
from collections.abc import Sequence
from typing import NamedTuple

from lsprotocol import types

from spellbayes.checker.checker import Checker
from spellbayes.checker.document import Document
from spellbayes.detectors.findings import Finding
from spellbayes.detectors.policy import Policy
from spellbayes.disk.reading import MAX_FILE_BYTES
from spellbayes.fixing.edits import Edit
from spellbayes.lsp.abilities import Abilities
from spellbayes.lsp.editor import FileEdits
from spellbayes.lsp.editor_text import EditorText, Splice
from spellbayes.lsp.folders import Location
from spellbayes.lsp.keys import cursor_after_key, moved, typed_character
from spellbayes.lsp.language_ids import is_text_off
from spellbayes.lsp.positions import Point
from spellbayes.lsp.warming import Warmer

_MOST_SPLICES = 32
"""Beyond this many waiting edits, reading the text afresh is quicker."""
_LONG_LINE = 50_000
"""A line is read whole, at 1 to 3 ms for 1,000 characters. Beyond this, keys would wait for each other."""
_log = logging.getLogger(__name__)


class Checked(NamedTuple):
    """A buffer's findings, with what it takes to advise on them and fix them."""

    document: Document
    checker: Checker
    findings: Sequence[Finding]


class Buffer:
    """A text that the editor has open, and the result of its last check."""

    def __init__(
        self, item: types.TextDocumentItem, location: Location, abilities: Abilities, warmer: Warmer
    ) -> None:
        self.uri = item.uri
        self.language_id = item.language_id
        self.version = item.version
        self.text = EditorText.of(item.text, abilities)
        self.location = location
        self.typed: Point | None = None
        """A character of the word that is being typed."""
        self.writing_at: Point | None = None
        """Where the last key left the cursor. Unlike `typed`, it outlasts a pause, since people stop to think."""
        self.is_edited = False
        """Since it was opened or saved."""
        self.problems: Sequence[str] = ()
        """Why the last check was not complete."""
        self._abilities = abilities
        self._warmer = warmer
        self._document: Document | None = None
        self._splices: list[Splice] = []
        self._checked: Checked | None = None
        self._estimate: Checked | None = None

    @property
    def name(self) -> str:
        return self.location.path or self.uri

    def relocate(self, location: Location) -> None:
        """Also takes up the folder's latest settings and evidence."""
        if location.path != self.location.path:
            self._document = None
        self.location, self._checked, self._estimate, self.problems = location, None, None, ()

    def edit(self, change: types.TextDocumentContentChangeEvent) -> None:
        before = self._checked or self._estimate
        self._checked = self._estimate = self.typed = self.writing_at = None
        self.is_edited = True
        if isinstance(change, types.TextDocumentContentChangeWholeDocument):
            self.text, self._document = EditorText.of(change.text, self._abilities), None
            return
        start, end = self.text.encoding.points(self.text.lines, change.range)
        self.typed = typed_character(start, end, change.text)
        self.writing_at = cursor_after_key(start, end, change.text)
        splice = self.text.replace(start, end, change.text)
        if before and self._is_slow_to_read(splice):
            self._estimate = before._replace(findings=moved(before.findings, start, end, len(change.text)))
        if self._splices and _covers_the_same_lines(self._splices[-1], splice):
            splice = self._splices.pop()._replace(lines=splice.lines)
        self._splices.append(splice)
        if len(self._splices) > _MOST_SPLICES:
            self._document, self._splices = None, []

    def file_edits(self, edits: Sequence[Edit]) -> FileEdits:
        return FileEdits(self.uri, self.version, self.text.text_edits(edits))

    def estimate(self) -> Checked | None:
        """`check`, but after a key in or beside a very long line only the old findings, moved. Not for edits."""
        return self._checked or self._estimate or self.check()

    def check(self, settle: bool = False) -> Checked | None:
        """None if the text is not checked. With `settle`, the result is exactly that of opening the text."""
        if (settle or not self._checked) and (policy := self._policy()):
            try:
                self._checked = self._check(self._warmer.usable_now(policy), settle)
            except Exception as error:
                _log.exception("Cannot check %s", self.uri)
                self._document = self._checked = None
                self.problems = [f"not checked, because of a fault in spellbayes: {error!r}"]
        return self._checked

    def _check(self, policy: Policy, settle: bool) -> Checked | None:
        splices, self._splices = self._splices, []
        if self._document:
            self._document.change_policy(policy)
            for splice in splices:
                self._document.replace(*splice)
            if settle and self._document.settle():
                self._checked = None
        elif len(text := "\n".join(self.text.lines)) > MAX_FILE_BYTES:
            self.problems = [f"not checked, because it is larger than {MAX_FILE_BYTES >> 20} MB"]
            return None
        else:
            self._document = Document(text, policy, self._naming_path, self.language_id)
        if self._checked:
            return self._checked
        reading, checker = self._document.reading(), self.location.folder.checker(policy)
        findings = checker.findings(reading)
        self.problems = reading.problems
        return Checked(self._document, checker, findings)

    def _is_slow_to_read(self, splice: Splice) -> bool:
        """Whether an edit that is within one line makes the checker read a very long one."""
        around = self.text.lines[max(splice.start - 1, 0) : splice.start + 2]
        return splice.end - splice.start == len(splice.lines) == 1 and max(map(len, around)) > _LONG_LINE

    def _policy(self) -> Policy | None:
        if is_text_off(self.location.display.disabled_languages, self._naming_path, self.language_id):
            return None
        return self.location.folder.settings.policy_for(self.location.path)

    @property
    def _naming_path(self) -> str:
        """A cell is not of its notebook's file type, so only a whole file's path says what it holds."""
        return self.location.path if self.location.is_whole_file else ""


def _covers_the_same_lines(earlier: Splice, later: Splice) -> bool:
    return later.start == earlier.start and later.end == earlier.start + len(earlier.lines)
