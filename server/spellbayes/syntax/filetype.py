"""What a file type is. The rows are in `filetypes/`, and `lookup` finds that of a file."""

from enum import Enum, auto
from importlib import import_module
from typing import Any, NamedTuple

from spellbayes.syntax.lexical import Lexis


class StringsChecked(Enum):
    """Which strings are checked. Where most are names, paths or commands, the others are only mentions."""

    ALL = auto()
    PHRASES = auto()
    SENTENCES = auto()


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
    paths: str = ""
    """Matches the paths of those `.txt` and `.in` files that are of this type, unless they hold a sentence."""
    signs: tuple[tuple[str, str], ...] = ()
    """Suffixes that another type has too, each with a pattern that tells this one by how the text starts."""

    # How it is read. The first of these that is set picks the reader; without any, `lexis` is all its syntax.
    regions: str = ""
    """Cuts a text into regions of other types; see `regions.Splitter`."""
    grammar: str = ""
    """A tree-sitter package, and its function if that is not `language`. Its query is `queries/<name>.scm`."""
    markup: str = ""
    """A `markup.document.Markup`."""
    tokenizer: str = ""
    """A `lexed.Tokenizer`."""
    lexer: str = ""
    """One of Pygments's, as "module:class" within `pygments.lexers`."""

    # Verbose patterns that are matched against each line.
    skips: str = ""
    """What is not checked: with a grammar in comments, without one anywhere. It may start in the line above."""
    defines: str = ""
    """Without a grammar: its groups are defined names."""
    keys: str = ""
    """Without a grammar: its groups are keys."""

    strings: StringsChecked = StringsChecked.ALL
    has_markdown_docs: bool = False
    """Whether an indented block in a comment is a listing."""
    is_template: bool = False
    host: str = ""
    """The name of the type that a template produces, if its file's name tells."""
    embeds: str = ""
    """The name of the type of the code in its tags."""
    start_of_code: str = ""
    """What must precede a part of such a file for it to be read as code."""
    is_copy: bool = False
    """Whether it repeats the words of other files. It then gives no evidence, and `--fix` leaves it."""
    is_guessed: bool = False
    """Whether its syntax is only likely, so that `--fix` leaves it."""
    fault: str = ""
    """Says why a text is malformed, or gives an empty string."""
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
    escape: str = ""
    """Writes a correction after a given start of its line, where `apostrophe` does not tell how."""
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
    text_is_key: bool = False
    """Whether other files look its sentences up, as they do a test's steps or a catalogue's messages."""
    expected_output: str = ""
    """Matches the line of a comment from which on it is a test's expected output."""
    has_fixed_widths: bool = False
    """Whether a title must fit its underline, and a cell its column."""

    @property
    def comment_marks(self) -> tuple[tuple[str, str], ...]:
        """What may open and close an inert comment on a line of its own, best first."""
        if self.inert_comment or not self.has_inert_comments:
            return (self.inert_comment,) if self.inert_comment else ()
        marks = (*((mark, "") for mark in self.lexis.line_comments), *self.lexis.block_comments)
        return marks if self.lexer and not self.files else marks[:1]  # Without a row, they are guesses.


def part(reference: str) -> Any:
    """What a row names as "module:name". It is imported now."""
    module, _, name = reference.partition(":")
    return getattr(import_module(f"spellbayes.syntax.filetypes.{module}"), name)
