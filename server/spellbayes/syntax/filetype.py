"""What a file type is. The rows are in `filetypes/`, and `lookup` finds that of a file."""

from importlib import import_module
from typing import Any, NamedTuple

from spellbayes.syntax.lexical import Lexis


class FileType(NamedTuple):
    """One syntax: how to recognise it, how to read it, and how to write in it.

    A row is plain data, so that looking one up loads nothing. It names a function or a constant of `filetypes/` as
    "module:name", and holds patterns as text.
    """

    name: str
    files: str = ""
    """Suffixes, which start with a dot, and whole names, in lower case."""
    aliases: str = ""
    """Its other names in editors, in shebangs and on code fences."""
    lexis: Lexis = Lexis()

    # How it is read. The first of these that is set picks the reader.
    regions: str = ""
    """Cuts a text into regions of other types; see `regions.Splitter`."""
    grammar: str = ""
    """A tree-sitter package, and its function if that is not `language`. Its query is `queries/<name>.scm`."""
    markup: str = ""
    """A `markup.document.Markup`."""

    is_prose: bool = False
    may_be_minified: bool = False
    blank: str = ""
    """Puts spaces in the place of the bulk that is never checked, without parsing. Lines and columns stay."""
    hazard: str = ""
    """Tells whether a text would crash the grammar, or stall it beyond interruption."""
    pieces: str = ""
    """A `pieces.Cutting`, where a long text can be parsed a part at a time."""
    scoping: str = ""
    """A `scopes.marks.Scoping`, if `scopes/<name>.scm` tells its local variables."""

    # How it is written.
    apostrophe: str = "\\'"
    """How one is written between single quotes; empty if it cannot be."""
    nests_quotes: bool = True
    """Whether a string within a string's field may hold a backslash, or the outer quote."""
    has_snake_case: bool = False
    """Whether its convention joins the words of a name with underscores."""
    inert_comment: tuple[str, str] | None = None
    """What opens and closes a comment line that changes nothing, if the first of `lexis` is not it."""
    has_inert_comments: bool = True
    comment_needs_gap: bool = False
    """Whether its comment mark counts only after a blank line, and then always."""
    end_of_code: str = ""
    """Matches a line after which comment marks mean nothing."""

    # What looks like a sentence and is none.
    comments_out_keys: bool = False
    """Whether a comment that starts with `key: ` is likely a setting."""
    may_list_names: bool = False
    """Whether a word alone on its line may be a name, as in a list of packages."""
    expected_output: str = ""
    """Matches the line of a comment from which on it is a test's expected output."""
    has_fixed_widths: bool = False
    """Whether a title must fit its underline, and a cell its column."""

    @property
    def comment_marks(self) -> tuple[tuple[str, str], ...]:
        """What may open and close an inert comment on a line of its own, best first."""
        if self.inert_comment or not self.has_inert_comments:
            return (self.inert_comment,) if self.inert_comment else ()
        return (*((mark, "") for mark in self.lexis.line_comments), *self.lexis.block_comments)[:1]


def part(reference: str) -> Any:
    """What a row names as "module:name". It is imported now."""
    module, _, name = reference.partition(":")
    return getattr(import_module(f"spellbayes.syntax.filetypes.{module}"), name)
