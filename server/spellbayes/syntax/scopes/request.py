"""What is asked of a text's reader in order to rename, and what it answers. Importing it loads no grammar."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

LineColumn = tuple[int, int]
"""A line and a column."""
Rewrite = tuple[int, int, int, str]
"""A line, two columns, and what to write between them."""
HeaderReader = Callable[[str], str | None]
"""The text of another file, by its path from this one's folder; None if it cannot be read."""


class RenameRequest(NamedTuple):
    """A name, where it starts after any sigil, and what it is to become."""

    place: LineColumn
    old: str
    new: str
    read_header: HeaderReader


class Obstacle(Enum):
    """Why a name is not renamed."""

    UNPROVEN = auto()
    """It may have uses that the syntax does not show. The language's own tools may know them."""
    TAKEN = auto()
    """The new name is a keyword, or would be confused with another variable."""
