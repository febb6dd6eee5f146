"""An open document. Edits only change its text; the checker catches up when findings are asked for."""

import logging
from collections.abc import Sequence
from typing import NamedTuple

from spellbayes.checker.checker import Checker
from spellbayes.checker.document import Document
from spellbayes.detectors.findings import Finding
from spellbayes.detectors.policy import Policy
from spellbayes.disk.reading import MAX_FILE_BYTES
from spellbayes.lsp.folders import Location
from spellbayes.lsp.params import optional, required
from spellbayes.lsp.positions import Encoding
from spellbayes.lsp.text import Place, Splice, Text
from spellbayes.syntax.lookup import file_type_of

_MOST_SPLICES = 32
"""Beyond this many waiting edits, reading the text afresh is quicker."""
_log = logging.getLogger(__name__)


class Checked(NamedTuple):
    document: Document
    checker: Checker
    findings: Sequence[Finding]


class Buffer:
    def __init__(self, uri: str, language_id: str, version: int, text: str, location: Location) -> None:
        self.uri = uri
        self.language_id = language_id
        self.version = version
        self.text = Text(text)
        self.typed: Place | None = None
        """A character of the word that is being typed."""
        self.problems: Sequence[str] = ()
        """Why the last check was not complete."""
        self.location = location
        self._document: Document | None = None
        self._splices: list[Splice] = []
        self._checked: Checked | None = None
        self.relocate(location)

    @property
    def name(self) -> str:
        return self.location.path or self.uri

    def relocate(self, location: Location) -> None:
        """Also takes up the folder's latest settings and evidence."""
        policy = self._policy_at(location)
        if self._document and (self._document.policy != policy or location.path != self.location.path):
            self._document = None
        self.location, self._policy, self._checked, self.problems = location, policy, None, ()

    def edit(self, change: object, encoding: Encoding) -> None:
        inserted = required(change, "text", str)
        self._checked = self.typed = None
        if (extent := optional(change, "range", dict)) is None:
            self.text, self._document = Text(inserted), None
            return
        start, end = sorted(encoding.place(self.text.lines, extent.get(side)) for side in ("start", "end"))
        self.typed = _typed(start, end, inserted)
        splice = self.text.replace(start, end, inserted)
        if self._splices and (last := self._splices[-1]).start == splice.start == splice.end - len(
            last.lines
        ):
            splice = self._splices.pop()._replace(lines=splice.lines)
        self._splices.append(splice)
        if len(self._splices) > _MOST_SPLICES:
            self._document, self._splices = None, []

    def check(self, settle: bool = False) -> Checked | None:
        """None if the text is not checked. With `settle`, the result is exactly that of opening the text."""
        if self._policy and (settle or not self._checked):
            try:
                self._checked = self._check(self._policy, settle)
            except Exception as error:
                _log.exception("Cannot check %s", self.uri)
                self._document = self._checked = None
                self.problems = [f"not checked, because of a fault in spellbayes: {error!r}"]
        return self._checked

    def _check(self, policy: Policy, settle: bool) -> Checked | None:
        splices, self._splices = self._splices, []
        if self._document:
            for splice in splices:
                self._document.replace(*splice)
            if settle and self._document.settle():
                self._checked = None
        elif len(text := "\n".join(self.text.lines)) > MAX_FILE_BYTES:
            self.problems = [f"not checked, because it is larger than {MAX_FILE_BYTES >> 20} MB"]
            return None
        else:
            self._document = Document(text, policy, _naming_path(self.location), self.language_id)
        if self._checked:
            return self._checked
        reading, checker = self._document.reading(), self.location.folder.checker(policy)
        findings = checker.findings(reading)
        self.problems = reading.problems
        return Checked(self._document, checker, findings)

    def _policy_at(self, location: Location) -> Policy | None:
        settings = location.folder.settings
        names = self.language_id, file_type_of(_naming_path(location), self.language_id).name
        return settings.policy_for(location.path) if settings.disabled_languages.isdisjoint(names) else None


def _naming_path(location: Location) -> str:
    """A cell is not in its notebook's language, so only a file's path says what it holds."""
    return location.path if location.file else ""


def _typed(start: Place, end: Place, inserted: str) -> Place | None:
    """A key writes or deletes one character. An apostrophe does not end the word before it."""
    line, column = start
    if inserted in ("'", "’") or (not inserted and end == (line, column + 1)):
        return line, max(column - 1, 0)
    return start if len(inserted) == 1 and inserted.isalpha() else None
