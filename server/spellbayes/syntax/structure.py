"""What the reader of any file type can tell of a text."""

from collections.abc import Sequence
from typing import Protocol

from spellbayes.text.spans import Span


class Structure(Protocol):
    """One text, read as its language. Lines count from 0 and hold no line ends."""

    def spans(self, line: int) -> Sequence[Span]:
        """The checked spans of a line, sorted and disjoint. Work is done only for lines that are asked for."""

    def joins(self, line: int) -> tuple[bool, bool]:
        """Whether the line's first paragraph runs on from the line above, and its last into the line below."""

    def replace(self, start: int, end: int, lines: Sequence[str]) -> range:
        """Puts `lines` in the place of lines[start:end]; returns the new lines whose spans may differ."""

    def settle(self) -> bool:
        """Makes the spans those of a fresh reading; returns whether any may have changed.

        A parser that recovers from an error in mid-edit may settle on another tree than a fresh one would.
        """

    def escape(self, line: int, column: int, text: str) -> str:
        """`text` as it must be written at this place, such as inside a quoted string."""

    def uses(self, name: str, is_imported: bool = False) -> Sequence[tuple[int, int]]:
        """The line and column of each place that must change when the identifier `name` is renamed.

        `is_imported` says that it is another file's name that changes, even if this one defines it too.
        """

    def is_taken(self, name: str) -> bool:
        """Whether `name` is a keyword or already an identifier here."""
