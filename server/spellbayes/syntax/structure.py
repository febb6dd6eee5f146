"""What the reader of any file type can tell of a text."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from spellbayes.syntax.filetype import FileType
from spellbayes.syntax.scopes.request import Obstacle, RenameRequest, Rewrite
from spellbayes.text.spans import Mention, Span


class Structure(ABC):
    """One text, read as its file type. Lines count from 0 and hold no line ends."""

    def __init__(self, file_type: FileType, lines: Sequence[str]) -> None:
        self._file_type = file_type
        self._lines = list(lines)

    @property
    def file_type(self) -> FileType:
        return self._file_type

    @property
    def lines(self) -> Sequence[str]:
        return self._lines

    @abstractmethod
    def spans(self, line: int) -> Sequence[Span]:
        """The checked spans of a line, sorted and disjoint. Work is done only for lines that are asked for."""

    @abstractmethod
    def joins(self, line: int) -> tuple[bool, bool]:
        """Whether the line's first paragraph runs on from the line above, and its last into the line below."""

    def mentions(self, line: int) -> Sequence[Mention]:
        """What a line has of its author's own words outside its spans, sorted and disjoint.

        Imports and the names that they bring, overridden members, link targets and listings are somebody else's.
        """
        return ()

    def file_type_at(self, line: int, column: int) -> FileType:
        """The type that governs a place: that of its innermost region."""
        return self._file_type

    def innermost(self, line: int, column: int) -> tuple["Structure", int, int]:
        """The reader of the innermost region at a place, and that place's row and column in it."""
        return self, line, column

    def cells(self) -> Sequence[tuple[int, int, int]]:
        """In a notebook: the line and column at which each checked cell starts, and its number from 1."""
        return ()

    def is_listing(self, line: int, column: int) -> bool:
        """Whether a place is in an example within prose or a comment, which must stay as it was run."""
        return False

    @property
    def has_timed_out(self) -> bool:
        """Whether some answer so far was poorer for want of time, so that another run may give a better one."""
        return False

    def replace(self, start: int, end: int, lines: Sequence[str]) -> range:
        """Puts `lines` in the place of lines[start:end]; returns the new lines whose spans may differ."""
        self._lines[start:end] = lines
        return range(start, start + len(lines))

    def settle(self) -> bool:
        """Makes the answers those of a fresh reading; returns whether any may have changed.

        A parser that recovers from an error in mid-edit may settle on another tree than a fresh one would.
        """
        return False

    def escape(self, line: int, column: int, text: str) -> str:
        """`text` as it must be written at this place, such as inside a quoted string. Empty if it cannot be."""
        return text

    def rename(self, request: RenameRequest) -> Sequence[Rewrite] | Obstacle:
        """What renames a variable that is provably local, in the order of the text."""
        return Obstacle.UNPROVEN
